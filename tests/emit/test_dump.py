import gzip
import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise, product

import pyoxigraph
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs
from random_graph import ETYMONS
from random_layer import AWKWARD_TEXT
from rdflib import Graph

from wn_homonymy.core.ids import IdEvent
from wn_homonymy.core.kinship import Kinship
from wn_homonymy.core.variant import VARIANTS
from wn_homonymy.emit.context import bridges, context_turtle
from wn_homonymy.emit.iris import DATASET, PREFIXES, SYNSETS, Iris, document_path, etymon_path
from wn_homonymy.emit.links import Links
from wn_homonymy.emit.rdf import (
    dataset_triples,
    etymon_turtle,
    layer_pieces,
    word_turtle,
    write_rdf,
)
from wn_homonymy.emit.rdf_descent import language_pieces
from wn_homonymy.emit.rdf_word import lemma_parts, synset_turtle
from wn_homonymy.emit.triples import convert, term, to_bytes
from wn_homonymy.emit.turtle import about, literal, parsed
from wn_homonymy.release.projection import Word, project
from wn_homonymy.support.errors import InputError

BASE = "https://example.org/homonymy/"
RETIRED = [
    IdEvent("curated", "bank-9", "bank", "retired", "bank-1"),
    IdEvent("curated", "x-1", "x", "retired"),
]


@pytest.fixture(scope="module")
def triples(projection, manifest):
    return list(parsed(layer_pieces(projection, manifest, BASE, RETIRED)))


@pytest.fixture(scope="module")
def graph(triples):
    return Graph().parse(data=to_bytes(triples))


@pytest.mark.parametrize("suffix", [".ttl", ".nt", ".jsonld", ".ttl.gz", ".nt.gz", ".jsonld.gz"])
def test_each_format_holds_the_same_graph_in_the_same_bytes(projection, manifest, graph, tmp_path, suffix):
    first, second = tmp_path / f"a{suffix}", tmp_path / f"b{suffix}"
    for path in first, second:
        counts = write_rdf(projection, manifest, path, base_iri=BASE, retired=RETIRED)
    content = first.read_bytes()
    assert content == second.read_bytes()
    content = gzip.decompress(content) if suffix.endswith(".gz") else content
    read = Graph().parse(data=content, format="json-ld" if "json" in suffix else "turtle")
    assert set(read) == set(graph)
    assert counts.triples == len(graph)


def test_an_unknown_suffix_is_refused(projection, manifest, tmp_path):
    with pytest.raises(InputError, match=r"\.ttl, \.nt, \.jsonld"):
        write_rdf(projection, manifest, tmp_path / "a.rdf", base_iri=BASE)


def read(turtle, format=pyoxigraph.RdfFormat.TURTLE):
    return [quad.triple for quad in pyoxigraph.parse(turtle, format)]


def select(graph, query):
    return {tuple(map(str, row)) for row in graph.query(query, initNs=PREFIXES)}


def test_the_documents_add_up_to_the_dump_and_each_describes_its_own_iris(
    base, projection, manifest, triples
):
    iris = Iris(BASE, projection.lexicon, "curated")
    links = Links(projection.layer, "curated", base.words.get)
    senses = [sense for lemma in projection.lemmas for sense in lemma.senses]
    documents = {
        DATASET: dataset_triples(projection.lemmas, manifest, iris),
        SYNSETS: list(parsed(synset_turtle(senses, iris))),
        **{etymon_path(step): read(etymon_turtle([step], iris)) for step in ETYMONS if step.form},
    }
    for word in *projection.words, Word("x", ()):
        retired = [event for event in RETIRED if event.wordform == word.wordform]
        documents[document_path(word.wordform)] = read(word_turtle(word, iris, links, retired))
    unpublished = set(triples) ^ {triple for found in documents.values() for triple in found}
    assert unpublished <= set(parsed(language_pieces(projection.lemmas, (), with_families=True)))
    for triple in triples:
        if triple.subject.value.startswith(BASE) and triple.predicate == term("a"):
            assert triple in documents[triple.subject.value.removeprefix(BASE).partition("#")[0]]
    parts = {iris.lemma_part(x.wordform, x.id, part) for x in projection.lemmas for part in lemma_parts(x)}
    assert parts == {t.subject.value for t in triples if re.search(r"-lemma-.*\.", t.subject.value)}


def test_a_converted_document_holds_the_same_triples(projection):
    turtle = word_turtle(
        projection.words[0], Iris(BASE, projection.lexicon, "curated"), Links.within(projection)
    )
    assert read(convert(turtle, ".nt"), pyoxigraph.RdfFormat.N_TRIPLES) == read(turtle)


@settings(derandomize=True, database=None)
@given(st.text())
def test_any_text_stays_text_on_one_line(text):
    [triple] = parsed([piece := about("urn:a", f"rdfs:label {literal(text)}")])
    assert (triple.object.value, piece.count("\n"), piece.count("<")) == (text, 1, 1)


def test_a_path_leads_to_the_ancestors_that_python_gives(graph, projection):
    kinship = Kinship(projection.layer, "curated")
    expected = {(lemma.id, each.id) for lemma in projection.lemmas for each in kinship.ancestors(lemma)}
    query = """SELECT ?id ?from {
        [] dct:identifier ?id; lexicog:describes/lexinfo:etymologicalRoot+ ?root .
        ?root (^lexicog:describes)?/dct:identifier ?from }"""
    assert select(graph, query) == expected != set()


def test_each_step_has_its_source_and_stays_a_guess(graph, projection):
    query = """SELECT ?id ?etymon ?target ?source (BOUND(?guess) AS ?isGuess) {
        [] dct:identifier ?id; ety:etymology/ety:hasEtyLink ?step .
        ?step ety:etySource/dct:identifier ?etymon; ety:etyTarget/dct:identifier ?target;
            wnh:originSource ?source OPTIONAL { ?step wnh:isGuess ?guess } }"""
    expected = {
        (lemma.id, step.id, target.id, step.source, str(step.is_guess).lower())
        for lemma in projection.lemmas
        for target, step in pairwise([lemma, *(step for step in lemma.descent if step.form)])
    }
    assert select(graph, query) == expected and {row[-1] for row in expected} == {"true", "false"}


@pytest.mark.parametrize("name", ["wnh:doublet", "wnh:respelling", "lexinfo:homophone"])
def test_links_join_the_lemmas_that_the_table_joins(name, graph, projection):
    query = f"""SELECT ?a ?b {{
        [] dct:identifier ?a; lexicog:describes/{name}/^lexicog:describes/dct:identifier ?b }}"""
    expected = {(x.id, id) for x in projection.lemmas for id in getattr(x, name.partition(":")[2] + "s")}
    assert select(graph, query) == expected != set()


def test_a_link_to_a_lemma_that_the_base_lacks_is_left_out(layer, base, manifest, tmp_path):
    some = replace(base, words=dict(list(base.words.items())[::2]))
    write_rdf(project(layer, some, "curated", manifest), manifest, tmp_path / "a.ttl", base_iri=BASE)
    graph = Graph().parse(tmp_path / "a.ttl")
    assert {node for node in graph.objects() if node.startswith(BASE)} <= set(graph.subjects())


def test_homonyms_are_cognate_or_not_as_in_python(graph, projection):
    kinship = Kinship(projection.layer, "curated")
    expected = {
        (lemma.id, other.id, str(bool(kinship.common_ancestor(lemma, other))).lower())
        for word in projection.words
        for lemma in word.lemmas
        for other in word.homonyms(lemma)
    }
    query = """SELECT ?first ?second (BOUND(?at) AS ?cognate) {
        ?a lexinfo:homograph ?b; ^lexicog:describes/dct:identifier ?first .
        ?b ^lexicog:describes/dct:identifier ?second
        OPTIONAL { ?a ety:cognate ?b; wnh:meetsAt ?at } }"""
    assert select(graph, query) == expected and {row[-1] for row in expected} == {"true", "false"}


def test_french_finds_old_french(graph):
    query = """SELECT ?name { [] wnh:origin ?language .
        ?language rdfs:label ?name; dct:isPartOf?/rdfs:label "French"@en }"""
    assert select(graph, query) == {("French",), ("Old French",)}


def test_a_reviewed_lemma_says_who_labelled_it_and_text_stays_text(graph, projection):
    rows = graph.query(
        """SELECT ?id ?kind ?class ?reason ?language ?etymon {
            ?lemma wnh:status "reviewed"; dct:identifier ?id; wnh:labellerKind ?kind; rdfs:comment ?reason;
                prov:wasAttributedTo/a ?class; wnh:origin/rdfs:label ?language;
                ety:etymology/ety:etymon/rdfs:label ?etymon; prov:wasDerivedFrom/dct:identifier "toy" }""",
        initNs=PREFIXES,
    )
    classes = {"model": PREFIXES["prov"] + "SoftwareAgent", "human": PREFIXES["prov"] + "Person"}
    expected = {
        (
            lemma.id,
            lemma.labeller_kind,
            classes[lemma.labeller_kind],
            AWKWARD_TEXT,
            lemma.origin,
            AWKWARD_TEXT,
        )
        for word in projection.words
        for lemma in (group for group in word.lemmas)
        if lemma.labeller and lemma.entries
    }
    assert expected and {tuple(map(str, row)) for row in rows} == expected


def test_a_lemma_has_its_own_sounds_and_spellings(graph, projection):
    query = """SELECT ?id ?sound ?spelling { [] dct:identifier ?id; lexicog:describes ?entry .
        ?entry ontolex:lexicalForm [ ontolex:phoneticRep ?sound; ontolex:writtenRep ?spelling ] }"""
    expected = {(x.id, *pair) for x in projection.lemmas for pair in product(x.pronunciations, x.spellings)}
    assert select(graph, query) == expected != set()


def test_only_curated_states_a_confidence_or_a_basis(layer, base, manifest):
    for variant in VARIANTS:
        text = "".join(layer_pieces(project(layer, base, variant, manifest), manifest, BASE))
        assert ("wn:confidenceScore" in text) == ("wnh:basis" in text) == (variant == "curated")


def test_a_retired_lemma_names_its_successor(graph):
    query = "SELECT ?id ?to { [] a wnh:RetiredLemma; dct:identifier ?id; dct:isReplacedBy ?to }"
    [(id, successor)] = graph.query(query, initNs=PREFIXES)
    assert (str(id), str(successor)) == ("bank-9", f"{BASE}word/bank/#curated-lemma-bank-1")


def test_dumps_loaded_together_give_no_functional_property_two_values(layer, base, manifest):
    bases = base, replace(base, lexicon=replace(base.lexicon, version="2"))
    projections = [
        project(layer, each, variant, manifest) for each in bases for variant in ("raw", "curated")
    ]
    union = {triple for each in projections for triple in parsed(layer_pieces(each, manifest, BASE))}
    for name in "ontolex:isSenseOf", "ontolex:reference", "ontolex:canonicalForm", "wnh:variant":
        assert set(Counter(t.subject for t in union if t.predicate == term(name)).values()) == {1}


def test_the_context_has_prose_only_where_the_base_has(base):
    iris = Iris(BASE, base.lexicon, "curated")
    bare = {
        form: tuple(structs.replace(s, gloss="", examples=()) for s in found)
        for form, found in base.words.items()
    }
    said = Counter(triple.predicate for triple in parsed(context_turtle(base, iris)))
    assert said == {term("wn:lexfile"): 60, term("skos:definition"): 60, term("skos:example"): 1}
    assert {t.predicate for t in parsed(context_turtle(replace(base, words=bare), iris))} == {
        term("wn:lexfile")
    }


def test_the_bridges_link_each_ili_and_each_oewn_synset_once(base):
    [ili] = bridges([base, base])
    assert len(links := list(parsed(ili.turtle()))) == 60
    assert (links[0].subject.value, links[0].object.value) == (
        "http://globalwordnet.org/ili/i900000",
        "http://ili.globalwordnet.org/ili/i900000",
    )
    bank = [structs.replace(sense, synset_id="oewn-08437235-n") for sense in base.words["bank"]]
    oewn = replace(base, lexicon=replace(base.lexicon, id="oewn"), words={"bank": bank})
    [link] = parsed(bridges([oewn])[1].turtle())
    assert link.subject.value == Iris(BASE, oewn.lexicon, "raw").synset("oewn-08437235-n")
    assert link.object.value == "https://en-word.net/synset/08437235-n"
