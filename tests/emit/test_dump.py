import gzip
from collections import Counter
from dataclasses import replace

import pytest
from msgspec import structs
from random_layer import AWKWARD_TEXT
from rdflib import Graph, Literal, URIRef

from wn_homonymy.core.ids import IdEvent
from wn_homonymy.emit.context import context_triples, write_ili_bridge
from wn_homonymy.emit.iris import DATASET, PREFIXES, SYNSETS, Iris, document_path
from wn_homonymy.emit.rdf import dataset_triples, layer_triples, word_triples, write_rdf
from wn_homonymy.emit.rdf_word import synset_triples
from wn_homonymy.emit.triples import term, to_bytes
from wn_homonymy.release.projection import Word, project
from wn_homonymy.support.errors import InputError

BASE = "https://example.org/homonymy/"
RETIRED = [
    IdEvent("curated", "bank-9", "bank", "retired", "bank-1"),
    IdEvent("curated", "x-1", "x", "retired"),
]


@pytest.fixture(scope="module")
def triples(projection, manifest):
    return list(layer_triples(projection, manifest, base_iri=BASE, retired=RETIRED))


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


def test_the_documents_add_up_to_the_dump_and_each_describes_its_own_iris(projection, manifest, triples):
    iris = Iris(BASE, projection.lexicon, "curated")
    senses = [member for word in projection.words for group in word.lemmas for member in group.senses]
    documents = {
        DATASET: dataset_triples(projection, manifest, iris),
        SYNSETS: list(synset_triples(senses, iris)),
    }
    for word in *projection.words, Word("x", ()):
        retired = [event for event in RETIRED if event.wordform == word.wordform]
        documents[document_path(word.wordform)] = word_triples(word, iris, retired)
    assert {triple for found in documents.values() for triple in found} == set(triples)
    for triple in triples:
        if triple.subject.value.startswith(BASE) and triple.predicate == term("a"):
            assert triple in documents[triple.subject.value.removeprefix(BASE).partition("#")[0]]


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
        if lemma.labeller and lemma.origin
    }
    assert expected and {tuple(map(str, row)) for row in rows} == expected


def test_a_pronunciation_belongs_to_its_own_entry_alone(graph):
    query = """SELECT ?entry ?sound {
        ?entry ontolex:lexicalForm|ontolex:canonicalForm ?form . ?form ontolex:phoneticRep ?sound }"""
    [(entry, sound)] = graph.query(query, initNs=PREFIXES)
    assert sound == Literal("bæt", lang="en-fonipa")
    assert URIRef(f"{BASE}word/bat/#toy-1-curated-sense-n1") in graph.objects(entry)


def test_a_retired_lemma_names_its_successor(graph):
    query = "SELECT ?id ?to { [] a wnh:RetiredLemma; dct:identifier ?id; dct:isReplacedBy ?to }"
    [(id, successor)] = graph.query(query, initNs=PREFIXES)
    assert (str(id), str(successor)) == ("bank-9", f"{BASE}word/bank/#curated-lemma-bank-1")


def test_dumps_loaded_together_give_no_functional_property_two_values(layer, base, manifest):
    bases = base, replace(base, lexicon=replace(base.lexicon, version="2"))
    projections = [
        project(layer, each, variant, manifest) for each in bases for variant in ("raw", "curated")
    ]
    union = {triple for each in projections for triple in layer_triples(each, manifest, base_iri=BASE)}
    for name in "ontolex:isSenseOf", "ontolex:reference", "ontolex:canonicalForm", "wnh:variant":
        assert set(Counter(t.subject for t in union if t.predicate == term(name)).values()) == {1}


def test_the_context_has_prose_only_where_the_base_has(base):
    iris = Iris(BASE, base.lexicon, "curated")
    bare = {
        form: tuple(structs.replace(s, gloss="", examples=()) for s in found)
        for form, found in base.words.items()
    }
    said = Counter(triple.predicate for triple in context_triples(base, iris))
    assert said == {term("wn:lexfile"): 60, term("skos:definition"): 60, term("skos:example"): 1}
    assert {t.predicate for t in context_triples(replace(base, words=bare), iris)} == {term("wn:lexfile")}


def test_the_bridge_links_each_ili_once(base, tmp_path):
    assert write_ili_bridge([base, base], tmp_path / "ili.nt") == 60
    link = "<http://globalwordnet.org/ili/i900000> <http://www.w3.org/2002/07/owl#sameAs> <http://ili.global"
    assert (tmp_path / "ili.nt").read_text().startswith(link)
