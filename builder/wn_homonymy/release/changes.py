"""What changed between two releases. Senses are compared, since ids may differ too."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from wn_homonymy.core.lemma import Lemma
from wn_homonymy.core.variant import Variant, parse_variant
from wn_homonymy.release import Release
from wn_homonymy.release.tables import LEMMA_COLUMNS, StoredLayer, lemma_cells
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.support.partitions import components


class Kind(StrEnum):
    SPLIT = "split"
    MERGED = "merged"
    MOVED = "moved"
    RENAMED = "renamed"  # the same senses under another id
    ADDED = "added"
    REMOVED = "removed"
    ORIGIN = "origin"
    GUIDEWORD = "guideword"
    SOUND = "sound"


@dataclass(frozen=True, slots=True)
class Flow:
    """The senses that went from one lemma to another, or stayed. None stands for outside the layer."""

    old: str | None
    new: str | None
    sense_keys: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Edit:
    """A field of a lemma, as `lemmas.tsv` had it and has it."""

    lemma: str  # its new id
    field: str
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class Change:
    kind: Kind
    wordform: str
    flows: tuple[Flow, ...] = ()
    edits: tuple[Edit, ...] = ()


@dataclass(frozen=True, slots=True)
class Diff:
    old_version: str
    new_version: str
    variant: Variant
    changes: tuple[Change, ...]  # by wordform


# By whether there are several old lemmas, and several new ones.
_REGROUPINGS = {
    (False, False): Kind.RENAMED,
    (False, True): Kind.SPLIT,
    (True, False): Kind.MERGED,
    (True, True): Kind.MOVED,
}
# Doublets and homophones follow from these.
_FIELDS = {
    Kind.ORIGIN: (
        "formation",
        "origin",
        "etymon",
        "parents",
        "affixes",
        "is_guess",
        "descent",
        "respellings",
    ),
    Kind.GUIDEWORD: ("guideword",),
    Kind.SOUND: ("pronunciations",),
}
_FORMAT_1_FIELDS = {Kind.ORIGIN: _FIELDS[Kind.ORIGIN][:3], Kind.SOUND: _FIELDS[Kind.SOUND]}


@collector_paused()
def diff(old: Path | str, new: Path | str, variant: str | None = None) -> Diff:
    """Compare the releases in two folders."""
    before, after = Release(old), Release(new)
    chosen = parse_variant(variant or after.manifest.variant)
    was, now = before.layer, after.layer
    wordforms = sorted(was.placements.differing(now.placements) | was.lemmas.differing(now.lemmas))
    # What format 1 could not state is no change.
    fields = _FIELDS if min(x.manifest.format_version for x in (before, after)) > 1 else _FORMAT_1_FIELDS
    changes = (change for wordform in wordforms for change in _changes(wordform, was, now, chosen, fields))
    return Diff(before.manifest.version, after.manifest.version, chosen, tuple(changes))


def _changes(
    wordform: str, was: StoredLayer, now: StoredLayer, variant: Variant, compared: dict[Kind, tuple[str, ...]]
) -> Iterator[Change]:
    before, after = was.word(wordform, variant), now.word(wordform, variant)
    old, new = ({key: id for id in lemmas for key in lemmas[id].sense_keys} for lemmas in (before, after))
    routes: dict[tuple[str | None, str | None], list[str]] = {}
    for key in old | new:
        routes.setdefault((old.get(key), new.get(key)), []).append(key)
    flows = [Flow(*route, tuple(keys)) for route, keys in routes.items()]
    kept = [flow for flow in flows if flow.old and flow.new]
    group = components(kept, ((a, b) for a in kept for b in kept if a.old == b.old or a.new == b.new))
    pairs: list[tuple[str | None, str | None]] = []
    for first in dict.fromkeys(group.values()):
        tangle = [flow for flow in kept if group[flow] == first]
        # A lemma goes on under its id, or under a new one if it keeps its senses and gains none.
        pairs += [(x.old, x.new) for x in tangle if x.old == x.new or len(tangle) == 1]
        if any(flow.old != flow.new for flow in tangle):
            several = len({flow.old for flow in tangle}) > 1, len({flow.new for flow in tangle}) > 1
            yield Change(_REGROUPINGS[several], wordform, tuple(tangle))
    if added := tuple(flow for flow in flows if not flow.old):
        yield Change(Kind.ADDED, wordform, added)
    if removed := tuple(flow for flow in flows if not flow.new):
        yield Change(Kind.REMOVED, wordform, removed)
    cells = [(_cells(before[a]), _cells(after[b])) for a, b in pairs if a and b]
    for kind, fields in compared.items():
        if edits := tuple(Edit(b["lemma"], x, a[x], b[x]) for a, b in cells for x in fields if a[x] != b[x]):
            yield Change(kind, wordform, edits=edits)


def _cells(lemma: Lemma) -> dict[str, str]:
    return dict(zip(LEMMA_COLUMNS, lemma_cells(lemma), strict=True))
