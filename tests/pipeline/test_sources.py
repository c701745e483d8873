import gzip
import os
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from wn_homonymy.dictionaries import dictionary_digest
from wn_homonymy.paths import RECIPE
from wn_homonymy.pipeline.recipe import DebianPackage, DictionarySource, Recipe, WordnetSource, read_recipe
from wn_homonymy.pipeline.sources import locate_dictionary, locate_wordnets
from wn_homonymy.support import downloads
from wn_homonymy.support.errors import HomonymyError, InputError

TABLE = b"wordform,entry,pos,definition\nbank,1,n,a slope\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        if self.path not in self.server.files:
            return self.send_error(404)
        content = self.server.files[self.path]
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return self.wfile.write(content[:9] if self.server.cuts_off else content)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("WN_HOMONYMY_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("WN_HOMONYMY_OFFLINE", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("wn_homonymy.wordnets.database.database_path", lambda: tmp_path / "wn.db")


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests, server.cuts_off = {"/mine.csv": TABLE}, 0, False
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def refusing():
    """An address of our own at which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}/file.gz"


@pytest.fixture
def source(server, tmp_path):
    (tmp_path / "mine.csv").write_bytes(TABLE)
    checksum, urls = dictionary_digest("table", tmp_path / "mine.csv"), (f"{server.url}/mine.csv",)
    return DictionarySource(kind="table", name="mine", file="mine.csv", downloads=urls, checksum=checksum)


def place(found):
    return found.location, found.how


def wordnets(*sources):
    return list(map(place, locate_wordnets(Recipe(Path("recipe.toml"), sources, ()))))


def test_a_download_happens_once_even_for_builds_side_by_side(server, source):
    with ThreadPoolExecutor() as pool:
        (found,) = set(pool.map(locate_dictionary, [source] * 3))
    assert (found.location.read_bytes(), found.how, server.requests) == (TABLE, "downloaded", 1)


def test_several_addresses_make_a_folder(server):
    server.files = {"/1.txt": b"one", "/2.txt": b"two"}
    urls = tuple(server.url + name for name in server.files)
    folder = locate_dictionary(DictionarySource(kind="chambers", downloads=urls)).location
    assert sorted(file.read_bytes() for file in folder.iterdir()) == [b"one", b"two"]


def test_the_data_folder_comes_before_the_network_and_is_checked(server, source, tmp_path, monkeypatch):
    monkeypatch.setenv("WN_HOMONYMY_DATA", str(tmp_path))
    assert place(locate_dictionary(source)) == (tmp_path / "mine.csv", "data folder")
    (tmp_path / "mine.csv").write_bytes(TABLE + b"more")
    with pytest.raises(InputError, match="wrong checksum"):
        locate_dictionary(replace(source, optional=True))
    assert server.requests == 0


def test_a_cut_off_download_does_not_poison_the_next_run(server, source):
    server.cuts_off = True
    with pytest.raises(HomonymyError, match="cut off"):
        locate_dictionary(source)
    server.cuts_off = False
    assert locate_dictionary(source).location.read_bytes() == TABLE


def test_a_damaged_cache_is_downloaded_again(source, tmp_path):
    locate_dictionary(source)
    for file in filter(Path.is_file, (tmp_path / "cache").rglob("*")):
        file.write_bytes(b"\xff damage")
    assert locate_dictionary(source).location.read_bytes() == TABLE


def test_a_wrong_checksum_is_never_a_fallback_and_is_not_kept(server, source):
    server.files["/mine.csv"] = b"something else"
    with pytest.raises(InputError, match="wrong checksum for mine"):
        locate_dictionary(replace(source, optional=True))
    server.files["/mine.csv"] = TABLE
    assert locate_dictionary(source).location.read_bytes() == TABLE


def test_only_an_optional_dictionary_may_be_out_of_reach(source, refusing):
    source = replace(source, downloads=(refusing,))
    assert locate_dictionary(replace(source, optional=True)) is None
    with pytest.raises(HomonymyError, match=r"Cannot get the dictionary mine: .* cannot be reached"):
        locate_dictionary(source)


def test_a_silent_host_is_waited_for_once(source, monkeypatch):
    monkeypatch.setattr(downloads, "TIMEOUTS", (0.1, 0.1))
    monkeypatch.setattr(downloads, "_silent_hosts", set())
    with socket.create_server(("127.0.0.1", 0)) as silent:
        for name in "ab":
            url = f"http://127.0.0.1:{silent.getsockname()[1]}/{name}"
            assert locate_dictionary(replace(source, downloads=(url,), optional=True)) is None
        silent.setblocking(False)
        silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()


def test_offline_uses_the_cache_and_nothing_else(server, source, monkeypatch):
    found = locate_dictionary(source)
    monkeypatch.setenv("WN_HOMONYMY_OFFLINE", "1")
    assert locate_dictionary(source) == found
    assert locate_dictionary(replace(source, downloads=(f"{server.url}/other",), optional=True)) is None
    assert server.requests == 1


def test_a_missing_file_or_package_is_named(source, tmp_path):
    with pytest.raises(InputError, match="no such file"):
        locate_dictionary(replace(source, path=tmp_path / "absent.csv", optional=True))
    with pytest.raises(HomonymyError, match="apt-get install dict-mine"):
        locate_dictionary(replace(source, downloads=(), debian=DebianPackage("dict-mine", tmp_path / "no")))


def test_a_wordnet_comes_from_the_first_mirror_in_wns_index_that_answers(server, refusing, monkeypatch):
    import wn

    server.files["/mine.xml.gz"] = content = gzip.compress(b"<LexicalResource/>")
    urls = [refusing, f"{server.url}/gone.xml.gz", f"{server.url}/mine.xml.gz"]
    monkeypatch.setitem(wn.config.index, "mine", {"versions": {"1": {"resource_urls": urls}}})
    (found,) = wordnets(WordnetSource(specifier="mine:1"))
    found[0].write_bytes(content[:-9])
    assert wordnets(WordnetSource(specifier="mine")) == [found]
    assert found[0].read_bytes() == content
    with pytest.raises(HomonymyError, match="The versions of mine are: 1"):
        wordnets(WordnetSource(specifier="mine:2"))


def test_a_wordnet_in_the_wn_database_is_not_downloaded(toy_wordnet, refusing, tmp_path):
    add = "import sys, wn; wn.add(sys.argv[1], None); print(wn.lexicons()[0].specifier())"
    environment = {**os.environ, "WN_DATA_DIR": str(tmp_path)}
    specifier = subprocess.check_output([sys.executable, "-c", add, toy_wordnet], env=environment, text=True)
    source = WordnetSource(specifier=specifier.strip(), downloads=(refusing,))
    assert wordnets(source) == [(source.specifier, "wn database")]


def test_debians_wordnet_stands_in_only_for_an_optional_one(refusing, tmp_path):
    other = WordnetSource(specifier="other:1", downloads=(refusing,), optional=True)
    first = replace(other, specifier="first:1", debian=DebianPackage("wordnet-base", tmp_path))
    assert wordnets(first, other) == [(tmp_path, "Debian package")]
    with pytest.raises(HomonymyError, match="Cannot get the wordnet first:1"):
        wordnets(replace(first, optional=False))
    with pytest.raises(HomonymyError, match="No wordnet is on this machine"):
        wordnets(other)


def test_the_real_sources_match_the_shipped_recipe(shared_data, monkeypatch):
    monkeypatch.setenv("WN_HOMONYMY_DATA", str(shared_data))
    monkeypatch.setenv("WN_HOMONYMY_OFFLINE", "1")
    recipe = read_recipe(RECIPE)
    assert [found.how for found in locate_wordnets(recipe)] == ["data folder"] * 5
    assert {locate_dictionary(source).how for source in recipe.dictionaries if source.downloads} == {
        "data folder"
    }
