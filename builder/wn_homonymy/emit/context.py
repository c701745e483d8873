"""The graphs beside the layer: what the base says of its synsets, and the bridge between ILI spellings."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from pyoxigraph import NamedNode, Triple

from wn_homonymy.core.sense import Base
from wn_homonymy.emit.iris import ILI, OTHER_ILI, Iris, escape
from wn_homonymy.emit.triples import describe, text, write_triples


def context_triples(base: Base, iris: Iris) -> Iterator[Triple]:
    """Each synset's lexicographer file, and its gloss and examples where the base has them."""
    synsets = {sense.synset_id: sense for senses in base.words.values() for sense in senses}
    for synset_id, sense in synsets.items():
        yield from describe(
            NamedNode(iris.synset(synset_id)),
            ("wn:lexfile", text(sense.lexfile)),
            ("skos:definition", text(sense.gloss, "en")),
            *(("skos:example", text(example, "en")) for example in dict.fromkeys(sense.examples)),
        )


def bridge_triples(bases: Iterable[Base]) -> Iterator[Triple]:
    """One link for each ILI of the bases, to the same concept in the other namespace."""
    ilis = {sense.ili for base in bases for senses in base.words.values() for sense in senses if sense.ili}
    for ili in map(escape, sorted(ilis)):
        yield from describe(NamedNode(ILI + ili), ("owl:sameAs", NamedNode(OTHER_ILI + ili)))


def write_ili_bridge(bases: Iterable[Base], path: Path) -> int:
    """Write the bridge linkset, and return the number of its links."""
    return write_triples(bridge_triples(bases), path)
