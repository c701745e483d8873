import json
from pathlib import Path

import pytest
from pyoxigraph import RdfFormat
from rdflib import Dataset, Graph
from serving import RUNAWAY
from sparql_rows import rows

from wn_homonymy.emit.iris import PREFIXES
from wn_homonymy.sparql.examples import examples
from wn_homonymy.sparql.store import open_store
from wn_homonymy.view import open_view

# For each documented query, its number of rows and the start of the first.
EXPECTED = {
    "word": (4, ["bank-1", "river edge", "bank%1:17:01::", "noun.artifact"]),
    "most-lemmas": (3, ["bank", "2"]),
    "across-pos": (2, ["bank-1", "bank-2"]),
    "origin-pairs": (2, ["French", "Old Norse", "1", "bank"]),
    "ili-join": (4, ["bank-1", "http://globalwordnet.org/ili/i900000"]),
    "least-certain": (6, []),
    "regular-polysemy": (1, ["noun.artifact", "1", "mole"]),
    "sound-different": (1, ["bat-1", "bat", "bat-2", "baɪt"]),
    "origin": (1, ["bank-1", "bakki"]),
    "reviews": (4, ["bank-1", "model", "As traced."]),
    "doublets": (2, ["bank-1", "from Old Norse bakki", "bank-2", "from French banque"]),
    "family": (2, ["bank-1", "river edge", "riverbank-1"]),
    "cognate": (3, ["bank-1", "bank-2", "cognate"]),
    "homophones": (1, ["knight-1", "", "night-1"]),
    "language-family": (2, ["bank-2", "French"]),
    "en-word": (4, ["bank-1"]),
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
    assert [name for name in examples() if f"`{name}`" not in page] == []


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
    assert len(Graph().parse(data=run(construct).out, format="turtle")) == 6
    assert "CONSTRUCT and DESCRIBE turtle, nt" in run(construct, "--format", "csv").err


def test_the_default_csv_holds_no_formula(cli, release):
    text = """SELECT * { VALUES ?x { '-ness' '=A1,"-b"' 'a,-b' -1.5 } }"""
    default, standard = (cli("query", text, "--from", release, *x).out for x in ((), ("--format", "csv")))
    assert default.split() == ["x", "'-ness", '"\'=A1,""-b"""', '"a,-b"', "-1.5"]
    assert standard == default.replace("'", "")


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


def test_a_format_that_does_not_suit_is_explained_in_the_option_s_words(cli, release):
    outcome = cli("query", "ASK {}", "--format", "turtle", "--from", release)
    assert outcome.code == 1
    assert "--format turtle does not suit this query. SELECT and ASK take csv" in outcome.err
