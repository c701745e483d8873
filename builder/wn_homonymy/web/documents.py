"""The RDF behind the pages that belong to no wordform, and how a page shows it."""

from collections.abc import Iterable

from pyoxigraph import NamedNode, Triple

from wn_homonymy.emit.iris import PREFIXES, PUBLIC_SYNSETS, Iris
from wn_homonymy.emit.rdf import dataset_triples
from wn_homonymy.emit.triples import describe, term, text
from wn_homonymy.view import View

_PREFIXES = PREFIXES | {"vann": "http://purl.org/vocab/vann/"}


def resources(triples: Iterable[Triple]) -> dict[str, dict[str, list[object]]]:
    """The values of each IRI, by property, as `rdfs:label`."""
    found: dict[str, dict[str, list[object]]] = {}
    for subject, predicate, value in ((t.subject, t.predicate, t.object) for t in triples):
        if isinstance(subject, NamedNode):
            found.setdefault(subject.value, {}).setdefault(short_name(predicate.value), []).append(value)
    return found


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
