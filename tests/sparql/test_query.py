import csv
import gzip
import io
import json
import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import wn
from lmf_samples import wn_database
from pyoxigraph import RdfFormat, Store
from rdflib import Dataset, Graph
from serving import RUNAWAY

import wn_homonymy
from wn_homonymy.emit.iris import PREFIXES
from wn_homonymy.paths import ONTOLOGY
from wn_homonymy.sparql.answer import MEDIA_TYPES, answer
from wn_homonymy.sparql.examples import examples
from wn_homonymy.sparql.limits import QueryError
from wn_homonymy.sparql.store import cached_store, open_store
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.view import open_view


@pytest.fixture(scope="module")
def store(release):
    return open_store(open_view(release))


def rows(store, text):
    return list(csv.reader(io.StringIO(answer(store, text, ["text/csv"]).content.decode())))[1:]


# For each documented query, its number of rows and the start of the first.
EXPECTED = {
    "word": (4, ["bank-1", "bank%1:17:01::", "noun.artifact"]),
    "most-lemmas": (3, ["bank", "2"]),
    "across-pos": (2, ["bank-1", "bank-2"]),
    "origin-pairs": (2, ["French", "Old Norse", "1", "bank"]),
    "ili-join": (4, ["bank-1", "http://globalwordnet.org/ili/i900000"]),
    "least-certain": (6, []),
    "regular-polysemy": (1, ["noun.artifact", "1", "mole"]),
    "sound-different": (1, ["bat-1", "bat", "bat-2", "bɑːt"]),
    "origin": (1, ["bank-1", "bakki"]),
    "reviews": (2, ["bat-1", "model", "The animal is a <i>Norse</i> word."]),
}


@pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
@pytest.mark.parametrize("name", examples())
def test_a_documented_query_gives_what_rdflib_gives(store, name):
    text, (count, first) = examples()[name].text, EXPECTED[name]
    found = rows(store, text)
    assert (len(found), found[0][: len(first)]) == (count, first)
    dataset = Dataset().parse(data=store.dump(format=RdfFormat.N_QUADS), format="nquads")
    assert found == [[str(cell or "") for cell in row] for row in dataset.query(text, initNs=PREFIXES)]


def test_a_store_in_memory_holds_the_same(store, release):
    assert set(open_store(open_view(release), in_memory=True)) == set(store)


def test_the_docs_list_every_example():
    page = (Path(__file__).parents[2] / "docs" / "sparql.md").read_text(encoding="utf-8")
    assert [name for name in examples() if f"[`{name}`]" not in page] == []


def test_the_command_takes_text_a_file_or_a_name(cli, release, tmp_path):
    text = examples()["origin"].text
    (tmp_path / "q.rq").write_text(text.replace("\n", "\r\n"), encoding="utf-16")
    for argument in text, tmp_path / "q.rq", "origin":
        assert cli("query", argument, "--from", release).out.split() == ["lemma,etymon", "bank-1,bakki"]
    assert "origin-pairs" in cli("query", "nothing.rq", "--from", release).err


def test_formats(cli, release):
    def run(text, *options):
        return cli("query", text, "--from", release, *options)

    assert run("origin", "--format", "tsv").out == '?lemma\t?etymon\n"bank-1"\t"bakki"\n'
    assert json.loads(run("ASK { ?s a wnh:RetiredLemma }", "--format", "json").out)["boolean"] is True
    construct = "CONSTRUCT WHERE { ?s ontolex:phoneticRep ?o }"
    assert len(Graph().parse(data=run(construct).out, format="turtle")) == 2
    assert "CONSTRUCT and DESCRIBE turtle, nt" in run(construct, "--format", "csv").err


def test_glosses_variants_and_other_wordnets_are_one_option_away(cli, release, glossed, tmp_path):
    assert "python -m wn download toy:2" in cli("query", "word", "--from", release).err
    assert "sloping ground" in cli("query", "word", "--from", release, "--wordnet", glossed).out
    raw = cli("query", "SELECT DISTINCT ?v { ?s wnh:variant ?v }", "--from", release, "--variant", "raw")
    assert raw.out.split() == ["v", "raw"]
    french = tmp_path / "french.nt"
    french.write_text(f"<https://example.org/rive> <{PREFIXES['wn']}ili> <{PREFIXES['ili']}i900000> .")
    joined = cli("query", "ili-join", "--from", release, "--with", french).out
    assert "bank-1,http://globalwordnet.org/ili/i900000,file:french.nt,https://example.org/rive" in joined
    for content, cause in ("<cut", "is not the RDF"), ("", "holds no triples"):
        french.write_text(content)
        assert f"french.nt: {cause}" in cli("query", "ili-join", "--from", release, "--with", french).err
    for path, cause in (tmp_path / "absent.nt", "no such file"), (tmp_path, "is not a file"):
        assert cli("query", "ili-join", "--from", release, "--with", path).err == f"error: {path}: {cause}"


def test_the_command_stops_a_runaway_query(cli, release):
    outcome = cli("query", RUNAWAY, "--from", release, "--timeout", 0.2)
    assert (outcome.code, outcome.out) == (1, "")
    assert "time limit of 0.2 seconds" in outcome.err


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


@pytest.mark.parametrize(
    ("name", "old", "new", "value"),
    [
        ("lemmas.tsv", "bakki", "banki", "banki"),
        ("bases/toy-1.json.gz", "noun.artifact", "noun.Tops", "noun.Tops"),
        ("ids.tsv", "raw\tnull-1\tnull\tminted", "curated\tnull-9\tnull\tretired", "null-9"),
    ],
)
def test_a_changed_release_is_answered_as_it_now_is(copy, name, old, new, value):
    assert not says(open_view(copy), value)
    edit(copy / name, old, new)
    assert says(open_view(copy), value)


def test_a_view_opened_before_a_change_leaves_no_stale_store(copy):
    early = open_view(copy)
    assert early.projection.words
    edit(copy / "lemmas.tsv", "bakki", "bekki")
    cached_store(early)
    assert says(open_view(copy), "bekki")


def test_a_change_during_the_build_leaves_no_stale_store(copy, monkeypatch):
    def change():
        edit(copy / "lemmas.tsv", "bikki", "bokki")
        return []

    edit(copy / "lemmas.tsv", "bakki", "bikki")
    monkeypatch.setattr("wn_homonymy.sparql.store.ontology_triples", change)
    with pytest.raises(HomonymyError, match="changed while"):
        cached_store(open_view(copy))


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


FETCHING = [
    "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
    "ASK{sErViCe<URL>{}}",
    "ASK { SERVICE SILENT <URL> {} }",
    "ASK{SERVICESILENT<URL>{}}",
    "ASK { SERVICE # } \n <URL> {} }",
    "ASK { # a comment\rSERVICE <URL> {} }",
    "PREFIX : <URL> ASK { SERVICE:x {} }",
    "PREFIX : <URL> ASK { OPTIONAL { ?s ?p 1SERVICE:x {} } }",
    "PREFIX : <URL> ASK { OPTIONAL { ?s ?p trueSERVICE:x {} } }",
    "ASK { BIND(<urn:a#> AS ?a) SERVICE <URL> {} }",
    "ASK { BIND('''a ' \"''' AS ?a) SERVICE <URL> {} BIND('\"' AS ?b) }",
    'ASK { BIND("\\\\" AS ?a) SERVICE <URL> {} BIND("" AS ?b) }',
    "PREFIX u: <urn:> ASK { BIND(u:a\\# AS ?a) SERVICE <URL> {} }",
    "ASK { BIND(1 AS ?a) FILTER(0<?a)SERVICE<URL>{} }",
    "ASK { VALUES ?u { <URL> } SERVICE ?u {} }",
    "ASK { FILTER EXISTS { { SELECT * { SERVICE <URL> {} } } } }",
    "ASK { \\u0053ERVICE <URL> {} }",
    "ASK { SERV\\U00000049CE <URL> {} }",
]


@pytest.mark.parametrize("text", FETCHING)
def test_service_is_refused_and_nothing_is_fetched(store, host, text):
    _, address, requests = host
    requests.clear()
    with pytest.raises(QueryError, match="SERVICE is not supported"):
        answer(store, text.replace("URL", address), MEDIA_TYPES)
    assert requests == []


def test_the_listener_would_hear_an_unguarded_query(host):
    _, address, requests = host
    requests.clear()
    assert Store().query(f"ASK {{ SERVICE SILENT <{address}> {{}} }}")
    assert requests


def test_no_mutation_of_a_fetching_query_fetches(store, host):
    _, address, requests = host
    requests.clear()
    chance, refused = random.Random(4), 0
    pieces = [*" #\n\r'\"\\.;:?<>{}", '"""', "service", "from", "\\u0022"]
    for _ in range(1500):
        # The address is kept whole, so that no mutation can name another host.
        parts = list(chance.choice(FETCHING).replace("<URL>", "\0"))
        for _ in range(chance.randint(1, 3)):
            parts.insert(chance.randrange(len(parts)), chance.choice(pieces))
        try:
            answer(store, "".join(parts).replace("\0", f"<{address}>"), MEDIA_TYPES)
        except QueryError as error:
            refused += "SERVICE is not" in str(error)
    assert requests == []
    assert refused > 50


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("SELECT * FROM <URL> {}", "FROM is not supported"),
        ("SELECT*FROM NAMED<URL>{}", "FROM is not supported"),
        ("PREFIX a: <urn:a#> # now\nLOAD <URL>", "read-only"),
        ("INSERT DATA { <urn:a> <urn:b> 'service' }", "read-only"),
        ("# add a word\nSELECT ?service { ?service }", "not valid SPARQL at line 2"),
        ("SELECT ?service { ?service }", "not valid SPARQL at line 1"),
    ],
)
def test_other_refusals_name_their_cause(store, host, text, cause):
    host[2].clear()
    with pytest.raises(QueryError, match=cause):
        answer(store, text.replace("URL", host[1]), MEDIA_TYPES)
    assert host[2] == []


def test_the_words_service_and_from_are_not_refused(store):
    text = """PREFIX service: <urn:service/> PREFIX from: <urn:from#>
        SELECT ?service ?Service ?from ?other {  # SERVICE <urn:x> {} FROM
          BIND("SERVICE <urn:x> {}" AS ?service) BIND(service:SERVICE AS ?Service)
          BIND(from:from AS ?from) BIND("\\from \\\\u0053"@en-service AS ?other) }"""
    expected = ["SERVICE <urn:x> {}", "urn:service/SERVICE", "urn:from#from", "\from \\u0053"]
    assert rows(store, text) == [expected]


def test_a_format_that_does_not_suit_is_explained_in_the_option_s_words(cli, release):
    outcome = cli("query", "ASK {}", "--format", "turtle", "--from", release)
    assert outcome.code == 1
    assert "--format turtle does not suit this query. SELECT and ASK take csv" in outcome.err
