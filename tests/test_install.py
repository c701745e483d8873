import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import wn
from lmf_samples import WORDNET, dump, layer_for, lemma_links, wn_database, write, write_release
from serving import file_host

from wn_homonymy.core.layer import Layer
from wn_homonymy.emit.lmf import write_package
from wn_homonymy.install import install, uninstall
from wn_homonymy.release import Release
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.wordnets import read_base

THEIRS = """{header}
<LexiconExtension id="homonymy-mine" label="Mine" language="en" email="" license="" version="1">
<Extends ref="{}" version="{}"/></LexiconExtension></LexicalResource>""".replace(
    "{header}", "\n".join(WORDNET.splitlines()[:3])
)
# Installs with a one-page cache, so that files are written to early. It dies at the named statement,
# or some pages into copying the draft back.
KILLED_INSTALL = """
import os, signal, sqlite3, sys
from wn_homonymy.install import install

def die_if(condition):
    if condition:
        os.kill(os.getpid(), signal.SIGKILL)

class Connection(sqlite3.Connection):
    def backup(self, target, progress=None):
        is_fatal = progress and sys.argv[2] == "copying back"
        super().backup(target, pages=1, progress=lambda _, left, total: die_if(is_fatal and left < 2))

def connect(*arguments, connect=sqlite3.connect, **options):
    connection = connect(*arguments, **options, factory=Connection)
    connection.execute("PRAGMA cache_size = 1")
    connection.set_trace_callback(lambda sql: die_if(sys.argv[2] in sql))
    return connection

sqlite3.connect = connect
install(variant="raw", release=sys.argv[1])
"""


@pytest.fixture
def source(tmp_path):
    return write(tmp_path / "mini.xml")


@pytest.fixture
def release(source, tmp_path):
    return write_release(tmp_path / "release", layer_for(read_base(source)))


@pytest.fixture
def database(source, tmp_path):
    with wn_database(tmp_path / "wn", source) as path:
        yield path


def specifiers():
    return [lexicon.specifier() for lexicon in wn.lexicons()]


def test_the_printed_lines_run(database, release, cli, capfd):
    outcome = cli("install", "--from", release)
    assert outcome.code == 0
    assert "on mini:1+: 12 senses, 0 not covered" in outcome.out
    exec("if True:" + outcome.out.partition("Use it in Python:")[2])
    assert {"bank-1 where the river stops", "bank-2 hand coins over to be minded"} < {
        *capfd.readouterr().out.split("\n")
    }
    assert "Removed wn-homonymy-mini-1-plus:1.0.0-aaaa" in cli("uninstall").out
    assert "No layer" in cli("uninstall").out


def test_install_writes_what_wn_add_would(database, source, release, tmp_path):
    install(release=release)
    package = write_package(Release(release).project(read_base(source)), tmp_path)
    with wn_database(tmp_path / "other", source, package) as other:
        assert dump(database) == dump(other)


def test_the_base_alone_answers_as_before(database, release):
    def answers():
        return [
            (s.id, s.word().forms(), [t.id for t in s.get_related()]) for s in wn.Wordnet("mini").senses()
        ]

    before, base = answers(), read_base("mini")
    install(release=release)
    assert (answers(), read_base("mini")) == (before, base)


def test_another_variant_release_or_content_replaces_the_earlier(database, source, release, tmp_path):
    install(release=release)
    (installed,) = install(variant="raw", release=release)
    assert installed.replaced == ("wn-homonymy-mini-1-plus:1.0.0-aaaa",)
    for version in ("1.0.0-aaaa", "2"):
        install(
            variant="raw",
            release=write_release(tmp_path / version, layer_for(read_base(source), {}), version),
        )
        assert specifiers() == ["mini:1+", f"wn-homonymy-mini-1-plus:{version}"]
        assert {link["identifier"] for link in lemma_links(installed.lexicons, "bank").values()} == {"bank-1"}


def test_any_version_gets_the_layer_and_new_senses_are_counted(database, release, tmp_path):
    later = WORDNET.replace('"1+"', '"2"').replace("where the river stops", "a tilt").replace('"b2"', '"z2"')
    wn.add(write(tmp_path / "2.xml", later), progress_handler=None)
    assert [layer.base.version for layer in install("mini:2", release=release)] == ["2"]
    first, second = install(release=release)
    assert (first.uncovered, [sense.id for sense in second.uncovered]) == ((), ["b1"])
    assert set(lemma_links(second.lexicons, "bank")) == {"z2", "b3", "b4", "c1", "c2"}


def test_a_layer_under_its_old_id_is_replaced_and_the_new_id_named(database, release, tmp_path, cli):
    old = THEIRS.format("mini", "1+").replace("homonymy-mine", "homonymy-raw-mini-1-plus")
    wn.add(write(tmp_path / "old.xml", old), progress_handler=None)
    said = cli("install", "--from", release).out
    assert "replace homonymy-raw-mini-1-plus with wn-homonymy-mini-1-plus" in said
    assert specifiers() == ["mini:1+", "wn-homonymy-mini-1-plus:1.0.0-aaaa"]
    assert "id has changed" not in cli("install", "--from", release).out


def test_rebuilding_the_database_restores_every_indexed_wordnet(release, tmp_path, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    assert max(project["id"] for project in wn.projects()) < "pwn-mini"
    monkeypatch.setattr(wn.config, "_projects", {})
    source = write(tmp_path / "last.xml", WORDNET.replace('id="mini"', 'id="pwn-mini"'))
    with file_host(tmp_path) as (address, _), wn_database(tmp_path / "wn", source):
        wn.config.add_project("pwn-mini")
        wn.config.add_project_version("pwn-mini", "1+", url=f"{address}last.xml")
        install(release=release)
        with pytest.raises(wn.ProjectError, match="wn-homonymy"):
            wn.reset_database(rebuild=True)
        assert specifiers() == ["pwn-mini:1+"]
        assert not install(release=release)[0].replaced


@pytest.mark.parametrize(("variant", "of_bank"), [("curated", 0.75), ("raw", 0)])
def test_a_link_with_no_score_has_no_confidence(database, release, variant, of_bank):
    wordnet = wn.Wordnet(install(variant=variant, release=release)[0].lexicons)
    for wordform, expected in ("bank", of_bank), ("low-key", 0):
        links = (link for sense in wordnet.senses(wordform) for link in sense.relations("other", data=True))
        assert {link.confidence() for link in links if link.subtype == "etymological_lemma"} == {expected}


@pytest.mark.parametrize("name", ["layer.tsv", "lemmas.tsv"])
def test_a_table_cut_at_a_line_end_installs_nothing(toy_release, toy_wordnet, tmp_path, cli, name):
    copy = shutil.copytree(toy_release, tmp_path / "copy")
    (copy / name).write_bytes(b"".join((copy / name).read_bytes().splitlines(True)[:-2]))
    with wn_database(tmp_path / "wn", toy_wordnet):
        outcome = cli("install", "--from", copy)
        assert (outcome.code, specifiers()) == (1, ["toy:1"])
    assert f"{name}: is damaged" in outcome.err


def test_an_unrelated_english_lexicon_is_passed_over(database, release, tmp_path, caplog):
    other = WORDNET.replace('"1+"', '"2"').replace('writtenForm="', 'writtenForm="x')
    wn.add(write(tmp_path / "2.xml", other), progress_handler=None)
    assert [layer.base.version for layer in install(release=release)] == ["1+"]
    assert "Skipped mini:2" in caplog.text


def test_uninstall_removes_only_what_we_added(database, release, tmp_path):
    wn.add(write(tmp_path / "theirs.xml", THEIRS.format("mini", "1+")), progress_handler=None)
    before = dump(database)
    install(release=release)
    uninstall()
    # The name of the relation type stays in a table that all lexicons share, as after `wn.remove`.
    assert [row for row in dump(database) if not row.endswith(",'other');")] == before


def test_an_extension_of_our_layer_is_not_lost(database, release, tmp_path):
    (installed,) = install(release=release)
    wn.add(
        write(tmp_path / "theirs.xml", THEIRS.format(*installed.specifier.split(":"))), progress_handler=None
    )
    with pytest.raises(HomonymyError, match="homonymy-mine:1 extends"):
        uninstall()
    assert len(specifiers()) == 3


def test_a_lexicon_that_requires_our_layer_finds_it_after_another_install(database, release, tmp_path):
    (installed,) = install(release=release)
    requires = '<Requires ref="{}" version="{}"/>'.format(*installed.specifier.split(":"))
    theirs = THEIRS.format("mini", "1+").replace("</LexiconExtension>", f"{requires}</LexiconExtension>")
    wn.add(write(tmp_path / "theirs.xml", theirs), progress_handler=None)
    install(release=release)
    (required,) = wn.Wordnet("homonymy-mine").expanded_lexicons()
    assert required.specifier() == installed.specifier


def test_refusals_leave_the_earlier_layer(database, release, tmp_path):
    install(release=release)
    before, empty = dump(database), write_release(tmp_path / "empty", Layer({}, {}))
    for options, message in [
        ({"wordnet": "mini:1"}, "It has mini:1"),
        ({"variant": "best"}, "no variant"),
        ({"release": tmp_path}, "not a release"),
        ({"release": empty}, "knows none of its senses"),
    ]:
        with pytest.raises(HomonymyError, match=message):
            install(**{"release": release} | options)
    assert dump(database) == before


def test_with_no_wordnet_it_says_how_to_get_one(release, tmp_path, cli):
    with wn_database(tmp_path / "none") as path:
        outcome = cli("install", "--from", release)
        assert (outcome.code, uninstall(), path.exists()) == (1, [], False)
    assert "python -m wn download" in outcome.err


@pytest.mark.parametrize(
    "statement", ["DELETE FROM", "INSERT INTO lexicons", "INSERT INTO sense_rel", "copying back"]
)
def test_a_kill_leaves_the_earlier_layer(database, release, monkeypatch, statement):
    install(release=release)
    before = dump(database)
    monkeypatch.setenv("WN_DATA_DIR", str(database.parent))
    assert (
        subprocess.run([sys.executable, "-c", KILLED_INSTALL, release, statement]).returncode
        == -signal.SIGKILL
    )
    assert dump(database) == before
    install(variant="raw", release=release)
    assert specifiers() == ["mini:1+", "wn-homonymy-mini-1-plus:1.0.0-aaaa"]
    assert wn.lexicons()[1].metadata()["subject"] == "raw"
    assert list(database.parent.iterdir()) == [database]


def test_no_other_writer_is_undone(database, release, monkeypatch):
    def add(*arguments, add=wn.add_lexical_resource):
        with closing(sqlite3.connect(database, timeout=0)) as other:
            assert other.execute("SELECT count(*) FROM lexicons").fetchone() == (1,)
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                other.execute("UPDATE lexicons SET label = 'Theirs'")
        add(*arguments)

    monkeypatch.setattr(wn, "add_lexical_resource", add)
    install(release=release)
    assert len(specifiers()) == 2


def test_a_full_disk_leaves_the_earlier_layer(database, source, release, tmp_path, monkeypatch):
    def connect(*arguments, connect=sqlite3.connect, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA max_page_count = 1")  # the file may not grow
        return connection

    install(release=release)
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("VACUUM")
    before, larger = (
        dump(database),
        write_release(tmp_path / "large", layer_for(read_base(source)), "9" * 9000),
    )
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", connect)
        with pytest.raises(HomonymyError, match="disk is full; nothing was changed"):
            install(release=larger)
    assert dump(database) == before
    assert install(release=larger)[0].replaced
