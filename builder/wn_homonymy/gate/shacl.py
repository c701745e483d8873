"""One run of pySHACL. Worker processes import this module, so it imports little.

pySHACL spends most of its time in rdflib's stores and SPARQL engine. It is handed graphs that answer the same
questions from plain dictionaries, and its SPARQL constraints through Oxigraph.
"""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar, cast

import pyoxigraph
import pyshacl
from pyoxigraph import RdfFormat
from rdflib import RDF, SH, XSD, BNode, Graph, Literal, URIRef, Variable
from rdflib.query import Result
from rdflib.term import Node

from wn_homonymy.support.memory import collector_paused

# rdflib logs a traceback for each ill-typed literal, which the shapes report in plain words.
logging.getLogger("rdflib.term").setLevel(logging.ERROR)

Violation = tuple[str, str]  # the node at fault, as N-Triples writes it, and the shape's message
Index = dict[Node, list[Node]]
T = TypeVar("T")


class _Nodes(dict[str, Node]):
    """One object for each N-Triples term, since rdflib is slow to compare two that are merely equal."""

    def __missing__(self, term: str) -> Node:
        self[term] = node = _node(term)
        return node


def _node(term: str) -> Node:
    if term[0] == "_":
        return BNode(term[2:])
    if term[0] == "<":  # the parser has checked the IRI; rdflib cannot hold an RDF 1.2 triple term
        return BNode() if term[1] == "<" else str.__new__(URIRef, term[1:-1])
    text, _, mark = term[1:].rpartition('"')
    if "\\" in text:
        text = next(pyoxigraph.parse(f'_:a <a:b> "{text}" .', RdfFormat.N_TRIPLES)).object.value
    if mark.startswith("^^") and mark[3:-1] != str(XSD.string):
        return Literal(text, datatype=mark[3:-1])
    return Literal(text, lang=mark[1:].partition("--")[0] if mark.startswith("@") else None)


class _Shapes(Graph):
    """pySHACL reads a shape's path anew for each focus node."""

    def __init__(self, turtle: bytes) -> None:
        super().__init__()
        self.nodes = _Nodes({f"<{RDF.type}>": pyshacl.consts.RDF_type})
        self._answers: dict[tuple[Node, Node], list[Node]] = {}
        for quad in pyoxigraph.parse(turtle, RdfFormat.TURTLE):
            self.add(cast(Any, tuple(self.nodes[str(term)] for term in quad.triple)))

    def objects(self, subject: Any = None, predicate: Any = None, unique: bool = False) -> Any:
        if (found := self._answers.get(question := (subject, predicate))) is None:
            found = self._answers[question] = [*super().objects(subject, predicate, unique=True)]
        return iter(found)


class _Data(Graph):
    """Triples by predicate, each indexed in the direction in which it is first asked for."""

    def __init__(self, triples: bytes, classes: bytes, nodes: _Nodes) -> None:
        super().__init__(bind_namespaces="none")
        self._nodes, self._rows = nodes, defaultdict(list)
        for line in dict.fromkeys(triples.decode().split(" .\n")[:-1]):
            row = line.split(" ", 2)
            self._rows[row[1]].append(row)
        self._outside = [line.split(" ", 2) for line in classes.decode().split(" .\n")[:-1]]
        self._forward: dict[Node, Index] = {}
        self._backward: dict[Node, Index] = {}

    def _index(self, predicate: Node, near: int, far: int) -> Index:
        """An outside node has its classes, yet is not found among their members, and so is not validated."""
        rows, nodes, index = self._rows[predicate.n3()], self._nodes, defaultdict(list)
        for row in rows + self._outside if predicate == RDF.type and not near else rows:
            index[nodes[row[near]]].append(nodes[row[far]])
        return index

    def objects(self, subject: Any = None, predicate: Any = None, unique: bool = False) -> Any:
        if (index := self._forward.get(predicate)) is None:
            index = self._forward[predicate] = self._index(predicate, 0, 2)
        return index.get(subject, ())

    def subjects(self, predicate: Any = None, object: Any = None, unique: bool = False) -> Any:
        if (index := self._backward.get(predicate)) is None:
            index = self._backward[predicate] = self._index(predicate, 2, 0)
        return index.get(object, ())

    def subject_objects(self, predicate: Any = None, unique: bool = False) -> Any:
        self.objects(None, predicate)
        return [(subject, value) for subject, values in self._forward[predicate].items() for value in values]

    def triples(self, pattern: Any) -> Any:
        for name in [pattern[1].n3()] if pattern[1] else list(self._rows):
            for row in self._rows[name]:
                triple = self._nodes[row[0]], self._nodes[name], self._nodes[row[2]]
                if pattern[0] in (None, triple[0]) and pattern[2] in (None, triple[2]):
                    yield triple

    def query(self, text: str, *_: Any, **__: Any) -> Result:  # type: ignore[override]
        """Each `?value`, over the predicates that the query names."""
        names, store, result = set(re.findall(r"(?<=:)\w+", text)), pyoxigraph.Store(), Result("SELECT")
        named = (rows for iri, rows in self._rows.items() if re.split("[#/]", iri[:-1])[-1] in names)
        lines = "".join([f"{' '.join(row)} .\n" for rows in named for row in rows])
        store.extend(pyoxigraph.parse(lines, RdfFormat.N_TRIPLES, lenient=True))
        found = cast(Any, store.query(text))
        result.vars = [value := Variable("value")]
        result.bindings = [{value: cast(Any, self._nodes[str(row["value"])])} for row in found]
        return result


_parsed = cache(_Shapes)


def _violations(report: Graph) -> Iterator[Violation]:
    for result in report.subjects(RDF.type, SH.ValidationResult):
        by_query = (result, SH.sourceConstraintComponent, SH.SPARQLConstraintComponent) in report
        node = report.value(result, SH.value if by_query else SH.focusNode)
        yield cast(Node, node).n3(), str(report.value(result, SH.resultMessage))


@collector_paused()
def run_job(tag: T, triples: bytes, classes: bytes, shapes: bytes) -> tuple[T, set[Violation]]:
    """Validate N-Triples, given the classes of the outside nodes that they mention.

    The tag comes back with the result, since jobs end in any order.
    """
    rules = _parsed(shapes)
    graph = _Data(triples, classes, _Nodes(rules.nodes))
    _, report, _ = pyshacl.validate(graph, shacl_graph=rules, inplace=True)
    if not isinstance(report, Graph):
        raise report
    vars(graph).clear()  # it is in a cycle, and the caller may have paused the collector
    return tag, set(_violations(report))
