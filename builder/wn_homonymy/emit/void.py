"""The VoID and lime descriptions of a dump and of a bridge."""

from collections.abc import Iterator

from pyoxigraph import Literal, NamedNode, Triple

from wn_homonymy.emit.context import Bridge
from wn_homonymy.emit.iris import ILI, Iris
from wn_homonymy.emit.rdf import RdfCounts
from wn_homonymy.emit.triples import ENGLISH, describe, point_to, term, text


def dump_description(counts: RdfCounts, url: NamedNode | None, iris: Iris) -> Iterator[Triple]:
    def part(name: str) -> NamedNode:
        return NamedNode(iris.on_dataset(f"{name}-{iris.scope}"))

    dump, lexicon = part("dump"), NamedNode(iris.lime_lexicon)
    concepts, about_concepts = _space(iris, f"synsets-{iris.lexicon.slug}", iris.synset_space)
    entries = ("lime:lexicalEntries", Literal(counts.entries))
    size = ("void:triples", Literal(counts.triples)), ("void:dataDump", url), ("void:subset", lexicon)
    yield from point_to(NamedNode(iris.dataset), "void:subset", dump.value, "void:Dataset", *size)
    for name, kind, count in (
        ("lemmas", "lexicog:Entry", counts.lemmas),
        ("entries", "ontolex:LexicalEntry", counts.entries),
        ("senses", "ontolex:LexicalSense", counts.senses),
    ):
        partition = ("void:class", term(kind)), ("void:entities", Literal(count))
        yield from point_to(
            dump, "void:classPartition", part(f"all-{name}").value, "void:Dataset", *partition
        )
    yield from describe(lexicon, ("a", term("lime:Lexicon")), ("lime:language", ENGLISH), entries)
    yield from (*about_concepts, *describe(concepts, ("a", term("ontolex:ConceptSet"))))
    yield from describe(
        part("conceptualizations"),
        ("a", term("lime:ConceptualizationSet")),
        ("lime:lexiconDataset", lexicon),
        ("lime:conceptualDataset", concepts),
        entries,
        ("lime:concepts", Literal(counts.synsets)),
        ("lime:conceptualizations", Literal(counts.senses)),
    )
    yield from _linkset(part("synset-links"), "ontolex:reference", counts.senses, dump, concepts, iris)
    if counts.ili_links:
        ili, about_ili = _space(iris, "ili", ILI)
        yield from about_ili
        yield from _linkset(part("ili-links"), "wn:ili", counts.ili_links, concepts, ili, iris)


def bridge_description(bridge: Bridge, url: NamedNode | None, iris: Iris) -> list[Triple]:
    node = NamedNode(iris.on_dataset(f"{bridge.name}-bridge"))
    ours, about_ours = _space(iris, bridge.name, bridge.ours)
    theirs, about_theirs = _space(iris, f"other-{bridge.name}", bridge.theirs)
    linkset = _linkset(node, "owl:sameAs", len(bridge.ids), ours, theirs, iris)
    return [*linkset, *describe(node, ("void:dataDump", url)), *about_ours, *about_theirs]


def _space(iris: Iris, name: str, start: str) -> tuple[NamedNode, list[Triple]]:
    """The dataset of the IRIs that start so, and its description."""
    node = NamedNode(iris.on_dataset(name))
    return node, describe(node, ("a", term("void:Dataset")), ("void:uriSpace", text(start)))


def _linkset(
    node: NamedNode, predicate: str, links: int, subjects: NamedNode, objects: NamedNode, iris: Iris
) -> list[Triple]:
    return point_to(
        NamedNode(iris.dataset),
        "void:subset",
        node.value,
        "void:Linkset",
        ("void:linkPredicate", term(predicate)),
        ("void:triples", Literal(links)),
        ("void:subjectsTarget", subjects),
        ("void:objectsTarget", objects),
    )
