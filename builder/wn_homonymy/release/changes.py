"""What split, merged or moved between two releases. Senses are compared, since ids may differ too."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from wn_homonymy.core.layer import Layer
from wn_homonymy.core.variant import Variant, parse_variant
from wn_homonymy.release import Release
from wn_homonymy.support.partitions import components


class Kind(StrEnum):
    SPLIT = "split"
    MERGED = "merged"
    MOVED = "moved"
    RENAMED = "renamed"  # the same senses under another id
    ADDED = "added"
    REMOVED = "removed"


@dataclass(frozen=True, slots=True)
class Flow:
    """The senses that went from one lemma to another, or stayed. None stands for outside the layer."""

    old: str | None
    new: str | None
    sense_keys: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Change:
    kind: Kind
    wordform: str
    flows: tuple[Flow, ...]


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


def diff(old: Path | str, new: Path | str, variant: str | None = None) -> Diff:
    """Compare the releases in two folders."""
    before, after = Release(old), Release(new)
    chosen = parse_variant(variant or after.manifest.variant)
    wordforms = sorted({*before.layer.placements, *after.layer.placements})
    changes = (change for form in wordforms for change in _changes(form, before.layer, after.layer, chosen))
    return Diff(before.manifest.version, after.manifest.version, chosen, tuple(changes))


def _changes(wordform: str, was: Layer, now: Layer, variant: Variant) -> Iterator[Change]:
    old, new = (
        {r.sense_key: r.lemma_ids[variant] for r in x.placements.get(wordform, ())} for x in (was, now)
    )
    if old == new:
        return
    routes: dict[tuple[str | None, str | None], list[str]] = {}
    for key in old | new:
        routes.setdefault((old.get(key), new.get(key)), []).append(key)
    flows = [Flow(*route, tuple(keys)) for route, keys in routes.items()]
    kept = [flow for flow in flows if flow.old and flow.new]
    group = components(kept, ((a, b) for a in kept for b in kept if a.old == b.old or a.new == b.new))
    for first in dict.fromkeys(group.values()):
        tangle = [flow for flow in kept if group[flow] == first]
        if any(flow.old != flow.new for flow in tangle):
            several = len({flow.old for flow in tangle}) > 1, len({flow.new for flow in tangle}) > 1
            yield Change(_REGROUPINGS[several], wordform, tuple(tangle))
    if added := tuple(flow for flow in flows if not flow.old):
        yield Change(Kind.ADDED, wordform, added)
    if removed := tuple(flow for flow in flows if not flow.new):
        yield Change(Kind.REMOVED, wordform, removed)
