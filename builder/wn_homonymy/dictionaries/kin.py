"""Which of a wordform's entries a dictionary itself treats as one word."""

from collections.abc import Iterable
from itertools import combinations

from wn_homonymy.core.entry import Entry, Formation
from wn_homonymy.core.evidence import EntryFacts
from wn_homonymy.support.partitions import components

_NEW_WORDS = (Formation.ACRONYM, Formation.CLIPPING)


def kin(entries: Iterable[Entry | EntryFacts]) -> dict[str, str]:
    """Join entries that continue or derive from one another, or share a parent or an etymon."""
    by_id = {entry.id: entry for entry in entries}
    if len(by_id) == 1:
        return {id: id for id in by_id}
    roots = {id: _roots(entry) for id, entry in by_id.items()}
    return components(by_id, ((a, b) for a, b in combinations(by_id, 2) if roots[a] & roots[b]))


def _roots(entry: Entry | EntryFacts) -> set[object]:
    etymology = entry.etymology
    parents = {r.entry for r in etymology.derived_from if r.entry and etymology.formation not in _NEW_WORDS}
    etymons = {etymon for etymon in etymology.origins if etymon.form}
    return {entry.id, entry.continues or entry.id, *(parents or etymons)}
