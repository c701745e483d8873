"""One run of pySHACL. Worker processes import this module, so it imports little."""

import logging
from functools import cache
from typing import TypeVar, cast

import pyoxigraph
import pyshacl
from rdflib import RDF, SH, XSD, BNode, Graph, Literal, URIRef
from rdflib.plugins.stores.memory import SimpleMemory
from rdflib.term import Node

# rdflib logs a traceback for each ill-typed literal, which the shapes report in plain words.
logging.getLogger("rdflib.term").setLevel(logging.ERROR)


Violation = tuple[str, str]  # the node at fault, as N-Triples writes it, and the shape's message
T = TypeVar("T")


class _OneGraph(SimpleMemory):
    """rdflib's quicker store, which ignores graph names. pySHACL asks for one that accepts them."""

    context_aware = graph_aware = True


@cache
def _parsed(shapes: bytes) -> Graph:
    return Graph(_OneGraph()).parse(data=shapes, format="turtle")


def _violations(graph: Graph, shapes: bytes) -> set[Violation]:
    _, report, _ = pyshacl.validate(graph, shacl_graph=_parsed(shapes), inplace=True)
    if not isinstance(report, Graph):
        raise report
    found = set()
    for result in report.subjects(RDF.type, SH.ValidationResult):
        by_query = (result, SH.sourceConstraintComponent, SH.SPARQLConstraintComponent) in report
        node = report.value(result, SH.value if by_query else SH.focusNode)
        found.add((cast(Node, node).n3(), str(report.value(result, SH.resultMessage))))
    return found


def run_job(tag: T, triples: bytes, shapes: bytes) -> tuple[T, set[Violation]]:
    """Validate N-Triples. The tag comes back with the result, since jobs end in any order."""
    graph, node = Graph(_OneGraph(), bind_namespaces="none"), cache(_node)
    for subject, predicate, value, _ in pyoxigraph.parse(
        triples, pyoxigraph.RdfFormat.N_TRIPLES, lenient=True
    ):
        graph.store.add((node(subject), node(predicate), node(value)), graph)
    return tag, _violations(graph, shapes)


def _node(term: object) -> Node:
    match term:
        case pyoxigraph.NamedNode():
            return URIRef(term.value)
        case pyoxigraph.BlankNode():
            return BNode(term.value)
        case pyoxigraph.Literal() if term.language or term.datatype.value == str(XSD.string):
            return Literal(term.value, lang=term.language)
        case pyoxigraph.Literal():
            return Literal(term.value, datatype=term.datatype.value)
    return BNode()  # an RDF 1.2 triple term, which rdflib cannot hold
