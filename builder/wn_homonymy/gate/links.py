"""The rules for links between lemmas, which are the same in the tables, in LMF and in RDF."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from wn_homonymy.emit.links import PARENT, Links
from wn_homonymy.release.projection import Projection

RULE = "a link joins two lemmas; parents form no cycle, and other links go both ways"

Link = tuple[str, str, str]  # a lemma id, the kind of link, and another id
Faults = Iterator[tuple[str, str]]  # place and message

_SHOWN = 12  # of a cycle's members


class Stated(NamedTuple):
    """What an LMF or RDF file says of its base."""

    grouping: dict[str, str]  # each sense id's lemma id
    links: set[Link]

    @classmethod
    def by(cls, projection: Projection) -> "Stated":
        of = Links.within(projection).of
        links = {(lemma.id, kind, other.id) for lemma in projection.lemmas for kind, other in of(lemma)}
        return cls(projection.grouping, links)


def link_faults(links: Collection[Link], lemmas: Collection[str]) -> Faults:
    for id, kind, other in links:
        if other == id or other not in lemmas:
            yield id, f"has the {kind} {other}, which is {'itself' if other == id else 'no lemma here'}"
        elif kind != PARENT and (other, kind, id) not in links:
            yield id, f"has the {kind} {other}, which has no such link back"
    yield from cycle_faults((id, other) for id, kind, other in links if kind == PARENT and id != other)


def cycle_faults(steps: Iterable[tuple[str, str]]) -> Faults:
    """One cycle, if there is any, given pairs of a word and what it came from."""
    sources = defaultdict(list)
    for word, source in sorted(steps):
        sources[word].append(source)
    try:
        TopologicalSorter(sources).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        yield cycle[0], f"comes from itself: {' < '.join(cycle[:_SHOWN])}{' < …' * (len(cycle) > _SHOWN)}"
