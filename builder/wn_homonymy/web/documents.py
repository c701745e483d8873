"""The RDF behind the pages that belong to no wordform, and how a page shows it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from pyoxigraph import Literal, NamedNode, Triple

from wn_homonymy.emit.iris import PREFIXES, PUBLIC_SYNSETS, Iris
from wn_homonymy.emit.rdf import dataset_triples
from wn_homonymy.emit.triples import describe, term, text
from wn_homonymy.view import View

_PREFIXES = PREFIXES | {"vann": "http://purl.org/vocab/vann/"}


@dataclass(frozen=True)
class Resource:
    iri: str
    values: dict[str, list[NamedNode | Literal]] = field(default_factory=dict)  # by property, as `rdfs:label`

    @property
    def fragment(self) -> str:
        return self.iri.partition("#")[2]


def resources(triples: Iterable[Triple]) -> list[Resource]:
    found: dict[str, Resource] = {}
    for subject, predicate, value in ((t.subject, t.predicate, t.object) for t in triples):
        if isinstance(subject, NamedNode) and isinstance(value, NamedNode | Literal):
            resource = found.setdefault(subject.value, Resource(subject.value))
            resource.values.setdefault(short_name(predicate.value), []).append(value)
    return list(found.values())


def short_name(iri: str) -> str:
    names = (
        f"{prefix}:{iri.removeprefix(start)}" for prefix, start in _PREFIXES.items() if iri.startswith(start)
    )
    return next(names, iri)


def dataset_document(view: View, metadata: Iterable[Triple]) -> list[Triple]:
    iris = view.iris
    context = describe(
        NamedNode(iris.context_graph),
        ("a", term("void:Dataset")),
        ("rdfs:label", text(f"What {iris.lexicon.label} says of its synsets: a named graph in SPARQL", "en")),
    )
    own = dataset_triples(view.projection, view.release.manifest, iris)
    return list(dict.fromkeys((*metadata, *own, *context)))


def without_public_synsets(view: View) -> list[Iris]:
    """The wordnets whose synsets have IRIs of ours, in the dump or in SPARQL."""
    return [iris for iris in (view.iris, *view.other_wordnets) if iris.lexicon.id not in PUBLIC_SYNSETS]


def synsets_document(view: View) -> list[Triple]:
    return [triple for iris in without_public_synsets(view) for triple in view.synsets(iris)]
