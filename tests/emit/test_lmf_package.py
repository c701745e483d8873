import random
import tarfile
from dataclasses import replace

import pytest
import wn
from lmf_samples import ETYMON, lemma_links, projection_for, wn_database, write
from random_layer import awkward_base

from wn_homonymy.core.kinship import Kinship
from wn_homonymy.core.lemma import format_descent
from wn_homonymy.core.variant import VARIANTS
from wn_homonymy.emit.lmf import write_package
from wn_homonymy.gate.lmf import check_lmf
from wn_homonymy.wordnets import read_base


@pytest.fixture
def source(tmp_path):
    return write(tmp_path / "mini.xml")


def homonym_links(lexicons):
    senses = wn.Wordnet(lexicons).senses()
    found = ((sense, link) for sense in senses for link in sense.relations("other", data=True))
    return {(sense.id, link.target_id) for sense, link in found if link.subtype == "homonym"}


def test_plain_wn_reads_every_fact(source, tmp_path):
    lexicons = "mini:1+ wn-homonymy-mini-1-plus"
    with wn_database(tmp_path / "wn", source, write_package(projection_for(read_base(source)), tmp_path)):
        links = lemma_links(lexicons, "bank")
        assert links["b3"] == {
            "type": "etymological_lemma",
            "identifier": "bank-2",
            "confidenceScore": "0.750",
            "note": "aligned",
            "status": "reviewed",
            "contributor": "model",
        }
        assert links["b2"] == links["b3"] | {"source": "Italian", "relation": ETYMON}
        assert (links["b1"]["identifier"], links["b1"]["status"]) == ("bank-1", "automatic")
        unknown, _ = lemma_links(lexicons, "low-key").values()
        assert (unknown["note"], unknown["status"]) == ("no entry found", "no evidence")
        assert "confidenceScore" not in unknown
        assert homonym_links(lexicons) == {("b1", "b2"), ("b2", "b1")}


def test_a_link_with_no_score_is_not_certain(source, tmp_path):
    with wn_database(tmp_path / "wn", source, write_package(projection_for(read_base(source)), tmp_path)):
        links = [link for sense in wn.senses() for link in sense.relations("other", data=True)]
        assert {(x.metadata().get("note"), x.confidence()) for x in links if x.subtype != "homonym"} == {
            ("aligned", 0.75),
            ("no entry found", 0),
        }


def test_another_variant_states_no_confidence_or_basis(source, tmp_path):
    package = write_package(projection_for(read_base(source), "raw"), tmp_path)
    with wn_database(tmp_path / "wn", source, package):
        said = {name for link in lemma_links("*", None).values() for name in link}
    assert "identifier" in said and not said & {"note", "confidenceScore"}


def test_plain_wn_reads_the_graph_and_the_base_answers_as_before(projection, tmp_path):
    def answers():
        senses = wn.Wordnet("toy:1").senses()
        return [(s.id, s.relations(), s.counts(), s.examples(), s.word().forms()) for s in senses]

    awkward_base(tmp_path / "toy.xml")
    with wn_database(tmp_path / "wn", tmp_path / "toy.xml"):
        before = answers()
        wn.add(write_package(projection, tmp_path), progress_handler=None)
        assert answers() == before
        said = {
            (link.source_id, link.subtype, link.target_id): link.metadata()
            for sense in wn.Wordnet("toy:1 wn-homonymy-toy-1").senses()
            for link in sense.relations("other", data=True)
        }
    heads, kinship = {x.id: x.senses[0].id for x in projection.lemmas}, Kinship(projection.layer, "curated")
    for lemma in projection.lemmas:
        head = heads[lemma.id]
        own = said[head, "etymological_lemma", head]
        assert (own["title"], own.get("description", "")) == (lemma.guideword, format_descent(lemma.descent))
        for kind in "parent", "doublet", "respelling", "homophone", "homonym":
            found = {
                x["identifier"]: x for (source, each, _), x in said.items() if (source, each) == (head, kind)
            }
            assert found.keys() == set(getattr(lemma, f"{kind}s"))
            for id, link in found.items():
                assert said[head, kind, heads[id]] == link and link["title"] == lemma.guideword
                assert (link.get("status") == "guess") == (kind == "parent" and lemma.is_guess)
                meeting = kinship.common_ancestor(lemma, projection.layer.lemma(id, "curated"))
                assert (link.get("note") == "cognate") == bool(kind == "homonym" and meeting)


def test_within_pos_calls_no_verb_a_homonym_of_a_noun(source, tmp_path):
    with wn_database(
        tmp_path / "wn", source, write_package(projection_for(read_base(source), "within_pos"), tmp_path)
    ):
        assert homonym_links("mini wn-homonymy-mini-1-plus") == {("b1", "b2"), ("b2", "b1")}


def test_a_package_is_reproducible_and_credits_its_sources(source, tmp_path):
    projection = replace(projection_for(read_base(source)), credits=("A {Curly} & Co. Dictionary\x07 (CC0)",))
    first, second = (write_package(projection, tmp_path / name, email="a@example.org") for name in "ab")
    assert first.read_bytes() == second.read_bytes()
    assert check_lmf(first, None)[0].findings == ()
    with tarfile.open(first) as archive:
        assert {member.mtime for member in archive} == {0}
        files = {m.name.split("/")[1]: archive.extractfile(m).read().decode() for m in archive}
    assert set(files) == {"wn-homonymy-mini-1-plus.xml", "README.md", "LICENSE", "citation.bib"}
    assert projection.credits[0] in files["LICENSE"]
    assert 'email="a@example.org"' in files["wn-homonymy-mini-1-plus.xml"]


@pytest.mark.parametrize("seed", range(10))
def test_a_random_layer_survives_lmf_the_gate_and_wn(source, tmp_path, seed):
    base, chance = read_base(source), random.Random(seed)
    numbers = {sense.id: chance.randint(1, 3) for senses in base.words.values() for sense in senses}
    projection = projection_for(base, list(VARIANTS)[seed % len(VARIANTS)], numbers)
    expected = projection.grouping
    package = write_package(projection, tmp_path)
    report, stated = check_lmf(package, base)
    assert (report.findings, stated.grouping) == ((), expected)
    with wn_database(tmp_path / "wn", source, package):
        assert {id: link["identifier"] for id, link in lemma_links("*", None).items()} == expected
