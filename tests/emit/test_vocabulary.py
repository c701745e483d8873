"""Each term that we use exists, and is used within its domain and range."""

from datetime import date

import pyoxigraph
import pytest
from rdflib import OWL, PROV, RDF, RDFS, BNode, Graph, Literal, URIRef

from wn_homonymy.core.ids import IdEvent
from wn_homonymy.emit.context import bridges, context_turtle
from wn_homonymy.emit.iris import PREFIXES, Iris
from wn_homonymy.emit.metadata import Publication, metadata_triples
from wn_homonymy.emit.rdf import layer_pieces, write_rdf
from wn_homonymy.emit.triples import to_bytes, write_turtle
from wn_homonymy.emit.turtle import parsed
from wn_homonymy.paths import ONTOLOGY, SHAPES

STANDARD = ("ontolex", "lexicog", "lime", "lexinfo", "ety", "wn", "dcat", "void", "prov")


@pytest.fixture(scope="module")
def data(projection, manifest, base, tmp_path_factory):
    folder, home = tmp_path_factory.mktemp("all"), manifest.base_iri
    dumps = {folder / "a.nt": write_rdf(projection, manifest, folder / "a.nt", base_iri=home)}
    [bridge] = bridges([base])
    write_turtle(bridge.turtle(), folder / bridge.path)
    publication = Publication("A", "https://example.org/contact", date(2027, 1, 2))
    retired = [IdEvent("curated", "bank-9", "bank", "retired", "bank-1")]
    triples = [
        *parsed(layer_pieces(projection, manifest, home, retired)),
        *parsed(context_turtle(base, Iris(home, base.lexicon, "curated"))),
        *metadata_triples(folder, manifest, dumps, bridges=[bridge], publication=publication),
    ]
    return Graph().parse(data=to_bytes(triples))


@pytest.fixture(scope="module")
def ontology():
    return Graph().parse(ONTOLOGY / "wn-homonymy.ttl")


@pytest.fixture(scope="module")
def vocabularies(shared_data, ontology):
    graph = Graph() + ontology
    for path in (shared_data / "vocabularies").iterdir():
        quads = pyoxigraph.parse(
            path=path, base_iri="https://example.org/", rename_blank_nodes=True, lenient=True
        )
        triples = (quad.triple for quad in quads if not isinstance(quad.object, pyoxigraph.Literal))
        graph.parse(data=to_bytes(triples, ".nt"), format="nt")
    # OWL's own axioms, which the files take for granted.
    graph.add((OWL.Class, RDFS.subClassOf, RDFS.Class))
    graph.add((OWL.ObjectProperty, RDFS.subClassOf, RDF.Property))
    graph.add((OWL.sameAs, RDF.type, RDF.Property))
    # lexicog.rdf gives the top property a domain, which would make everything a lexicographic component.
    graph.remove((OWL.topObjectProperty, RDFS.domain, None))
    return graph


def terms(graph, *prefixes):
    spaces = tuple(PREFIXES[prefix] for prefix in prefixes)
    nodes = {node for triple in graph for node in triple if isinstance(node, URIRef)}
    return {node for node in nodes if str(node).startswith(spaces) and str(node) not in spaces}


def test_the_ontology_defines_the_terms_of_ours_that_are_used_and_no_others(data, ontology):
    assert terms(data, "wnh") == terms(ontology, "wnh") >= terms(Graph().parse(SHAPES / "layer.ttl"), "wnh")
    assert all(ontology.value(t, RDFS.label) and ontology.value(t, RDFS.comment) for t in terms(data, "wnh"))


def test_each_standard_term_exists(data, ontology, vocabularies):
    used = terms(data + ontology + Graph().parse(SHAPES / "layer.ttl"), *STANDARD)
    assert len(used) > 60
    assert {term for term in used if (term, RDF.type, None) not in vocabularies} == set()


def misuses(data, vocabularies):
    both = data + vocabularies

    def fits(node, kind):
        if union := vocabularies.value(kind, OWL.unionOf):
            return any(fits(node, member) for member in vocabularies.items(union))
        if isinstance(node, Literal):
            datatype = node.datatype or (
                RDF.langString if node.language else URIRef(PREFIXES["xsd"] + "string")
            )
            return kind in (datatype, RDFS.Literal)
        kinds = {
            above
            for own in both.objects(node, RDF.type)
            for above in vocabularies.transitive_objects(own, RDFS.subClassOf)
        }
        if kind == PROV.Entity:  # anything but an activity
            return PROV.Activity not in kinds
        return kind in (*kinds, RDFS.Resource, OWL.Thing)

    found = set()
    for subject, predicate, value in data:
        for each in vocabularies.transitive_objects(predicate, RDFS.subPropertyOf):
            for node, axiom in (subject, RDFS.domain), (value, RDFS.range):
                for kind in vocabularies.objects(each, axiom):
                    if not fits(node, kind):
                        found.add((predicate, axiom, None if isinstance(kind, BNode) else kind))
            wrong_kind = OWL.ObjectProperty if isinstance(value, Literal) else OWL.DatatypeProperty
            if (each, RDF.type, wrong_kind) in vocabularies:
                found.add((predicate, RDF.type, wrong_kind))
    return found


def test_each_term_is_within_its_domain_and_range(data, vocabularies):
    assert misuses(data, vocabularies) == set()


def test_a_list_of_lemmas_has_what_lexicog_requires(data, vocabularies):
    kind = URIRef(PREFIXES["lexicog"] + "LexicographicResource")
    [required] = vocabularies.objects(kind, RDFS.subClassOf / OWL.onProperty)
    assert data.value(data.value(None, RDF.type, kind), required) == Literal("en")


def test_a_misuse_would_be_noticed(vocabularies):
    wrong = Graph().parse(data=f"<urn:a> a <{PREFIXES['ontolex']}Form>; <{PREFIXES['ontolex']}sense> 1 .")
    assert {axiom for _, axiom, _ in misuses(wrong, vocabularies)} == {RDFS.domain, RDFS.range, RDF.type}
