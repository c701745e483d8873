import gzip
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import toy
import wn
from lmf_samples import wn_database
from pyoxigraph import Store
from sparql_rows import rows

import wn_homonymy
from wn_homonymy.paths import ONTOLOGY
from wn_homonymy.pipeline import build
from wn_homonymy.release.wordnet import find_wordnet
from wn_homonymy.sparql.examples import examples
from wn_homonymy.sparql.store import cached_store, open_store
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.view import open_view


def test_the_store_is_built_once_and_rebuilt_when_damaged(release, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("WN_HOMONYMY_CACHE", str(tmp_path))
    caplog.set_level("INFO", "wn_homonymy")
    with ThreadPoolExecutor(3) as pool:
        (folder,) = set(pool.map(lambda _: cached_store(open_view(release)), range(3)))
    assert caplog.text.count("Building") == 1
    size = len(Store.read_only(str(folder)))

    def overwrite():
        table = max(folder.glob("*.sst"), key=lambda path: path.stat().st_size)
        table.write_bytes(bytes(table.stat().st_size))

    for damage in overwrite, (folder / "CURRENT").unlink, (folder / "checksums").unlink:
        damage()
        assert len(Store.read_only(str(cached_store(open_view(release))))) == size
    assert caplog.text.count("Building") == 4


@pytest.fixture
def copy(toy_release, tmp_path):
    return Path(shutil.copytree(toy_release, tmp_path / "copy"))


def edit(path, old, new):
    unpack, pack = (gzip.decompress, gzip.compress) if path.suffix == ".gz" else (bytes, bytes)
    path.write_bytes(pack(unpack(path.read_bytes()).replace(old.encode(), new.encode())))


def says(view, value):
    return any(quad.object.value == value for quad in open_store(view))


def test_a_rebuilt_release_is_answered_as_it_now_is(tmp_path):
    def built(senses):
        return build(toy.write_recipe(tmp_path, senses), tmp_path / "out").folder

    early = open_view(built(toy.SENSES))
    assert early.projection.words
    folder = built([*toy.SENSES, ("late%3:00:00::", "after its time", "1", "", "")])
    cached_store(early)
    assert says(open_view(folder), "late")


@pytest.mark.parametrize("name", ["layer.tsv", "lemmas.tsv", "bases.zip", "ids.tsv"])
def test_damage_is_noticed_even_with_a_store_in_the_cache(copy, cli, name):
    assert cli("query", "word", "--from", copy).code == 0
    (copy / name).write_bytes((copy / name).read_bytes()[:-1])
    assert f"{name}: is damaged" in cli("query", "word", "--from", copy).err


def test_a_change_during_the_build_leaves_no_stale_store(toy_release, tmp_path, monkeypatch):
    def change():
        edit(path, "'c'", "'d'")
        return []

    (path := tmp_path / "changing.ttl").write_text("<urn:a> <urn:b> 'c' .")
    monkeypatch.setattr("wn_homonymy.sparql.contents.ontology_triples", change)
    with pytest.raises(HomonymyError, match="changed while"):
        cached_store(open_view(toy_release), [path])


def test_another_wordnet_lends_its_glosses(release):
    folder = cached_store(open_view(release), lender=find_wordnet(release.with_name("toy.xml")))
    assert "sloping ground" in rows(Store.read_only(str(folder)), examples()["word"].text)[0][-1]


def test_data_under_either_of_en_word_nets_iris_joins(toy_release, toy_wordnet, tmp_path):
    oewn, theirs = tmp_path / "oewn.xml", tmp_path / "theirs.ttl"
    oewn.write_text(
        toy_wordnet.read_text("utf-8").replace('id="toy', 'id="oewn').replace('="toy-', '="oewn-'), "utf-8"
    )
    theirs.write_text(
        "<https://en-word.net/id/oewn-0> <urn:is> 1 . <https://en-word.net/synset/1> <urn:is> 2 ."
    )
    text = """SELECT ?key { ?sense ontolex:reference/owl:sameAs? ?synset ; wnh:senseKey ?key .
        GRAPH ?theirs { ?synset <urn:is> ?number } } ORDER BY ?number"""
    store = open_store(open_view(toy_release, wordnet=str(oewn)), [theirs])
    assert rows(store, text) == [[toy.SENSES[0][0]], [toy.SENSES[1][0]]]


def test_an_origin_needs_no_etymon_and_a_family_holds_its_older_stages(tmp_path):
    origins = ("Old Norse", ""), ("Old French", "banc"), ("Anglo-Norman", "")
    reviews = "wordform\tsenses\torigin\tetymon\treason\tlabeller_kind\tlabeller\n" + "".join(
        f"bank\t{senses}\t{origin}\t{etymon}\tThree words.\tmodel\ttoy-model\n"
        for senses, (origin, etymon) in zip(
            ("bank%1:17:01::", "bank%1:14:00:: bank%1:06:00::", "bank%2:40:00::"), origins, strict=True
        )
    )
    store = open_store(open_view(build(toy.write_recipe(tmp_path, reviews=reviews), tmp_path / "out").folder))
    assert [etymon for id, etymon in rows(store, examples()["origin"].text) if "bank" in id] == [""]
    french = rows(store, examples()["language-family"].text)
    assert {language for id, language in french if "bank" in id} == {"Old French", "Anglo-Norman"}


def test_a_wordnet_added_again_to_wn_is_answered_as_it_now_is(toy_release, toy_wordnet, tmp_path):
    source = Path(shutil.copy(toy_wordnet, tmp_path))
    with wn_database(tmp_path / "wn", source):
        before = cached_store(open_view(toy_release))
        assert cached_store(open_view(toy_release)) == before
        edit(source, "a gadget with no use", "a gadget with one use")
        wn.remove("toy:1", progress_handler=None)
        wn.add(source, progress_handler=None)
        assert says(open_view(toy_release), "a gadget with one use")


def test_an_added_file_may_have_a_byte_order_mark(toy_release, tmp_path):
    (path := tmp_path / "mine.ttl").write_text("<urn:a> <urn:b> 'c' .\r\n", encoding="utf-8-sig")
    added = open_store(open_view(toy_release), [path])
    assert rows(added, "SELECT ?o { GRAPH <file:mine.ttl> { ?s ?p ?o } }") == [["c"]]


@pytest.mark.parametrize(
    "content", [b"<urn:a> <urn:b> 'c' .", gzip.compress(b"", mtime=0)[:10] + b"\xff" * 40]
)
def test_an_added_file_that_is_not_sound_gzip_is_named(toy_release, tmp_path, content):
    (path := tmp_path / "mine.ttl.gz").write_bytes(content)
    with pytest.raises(HomonymyError, match=r"mine\.ttl\.gz: is not the RDF"):
        cached_store(open_view(toy_release), [path])


def test_a_changed_rdf_writer_gets_another_store(toy_release, tmp_path):
    code = Path(shutil.copytree(Path(wn_homonymy.__file__).parent, tmp_path / "wn_homonymy"))
    (code / "data").mkdir(exist_ok=True)
    shutil.copytree(ONTOLOGY, code / "data" / "ontology", dirs_exist_ok=True)
    script = """import sys; from wn_homonymy import view; from wn_homonymy.sparql import store
print(store.cached_store(view.open_view(sys.argv[1])).name)"""

    def store_name():
        return subprocess.check_output([sys.executable, "-c", script, toy_release], cwd=tmp_path, text=True)

    before = store_name()
    assert before.strip() == cached_store(open_view(toy_release)).name
    with (code / "emit" / "rdf.py").open("a") as file:
        file.write("# changed\n")
    assert store_name() != before
