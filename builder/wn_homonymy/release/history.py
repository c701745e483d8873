"""The ids that earlier releases gave out, and the senses that had them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from wn_homonymy.core.ids import IdEvent, read_ids
from wn_homonymy.core.layer import Placement
from wn_homonymy.core.variant import Variant
from wn_homonymy.release import Release
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.memory import collector_paused

Rows = Mapping[str, tuple[Placement, ...]]  # by wordform


@dataclass(frozen=True)
class History:
    events: Sequence[IdEvent] = ()
    placements: Rows = field(default_factory=dict)  # of the recipe's release
    release: Release | None = None
    own_placements: Rows = field(default_factory=dict)  # of the release that is already in the folder
    # Ids are numbered 1, 2, 3 only where no one else can give out the same: in a cut, or with no record.
    counts: bool = True
    is_cut: bool = False  # only a cut retires the ids of wordforms that it lacks

    def continued(self, events: Sequence[IdEvent], placements: Rows) -> "History":
        """With a folder's own history first. Of an id that it knows, the recipe's record has no say."""
        if events[: len(self.events)] != self.events:
            known = {event[:2] for event in events}
            events = [*events, *(event for event in self.events if event[:2] not in known)]
        return replace(self, events=events, own_placements=placements)


def read_history(ids: Path | None, folder: Path | None) -> History:
    previous = Release(folder) if folder and (folder / "manifest.json").exists() else None
    events = (read_ids(ids) if ids and ids.exists() else []) or (previous.ids if previous else [])
    if events and folder and not previous:
        raise InputError(
            folder, f"is missing, and only it says which senses have the ids in {ids}; restore it"
        )
    return History(events, previous.layer.placements if previous else {}, previous, counts=not events)


@collector_paused()
def changed_ids(old: Release, new: Release) -> list[str]:
    """A sentence for each id of `old` that would lose its meaning if `new` took its place."""
    before, after = ({event[:2]: event.event for event in release.ids} for release in (old, new))
    faults = [
        f"{id} ({variant}) "
        + ("was retired, and would return" if (variant, id) in after else "would be lost")
        for (variant, id), state in before.items()
        if after.get((variant, id)) not in (state, "retired")
    ]
    for wordform, rows in old.layer.placements.items():
        if (now := new.layer.placements.get(wordform, ())) != rows:
            faults += _given_to_others(rows, now)
    return faults


def _given_to_others(before: Sequence[Placement], after: Sequence[Placement]) -> Iterator[str]:
    was = _marks(before)
    for (variant, id), marks in _marks(after).items():
        if marks.isdisjoint(was.get((variant, id), marks)):
            keys = [row.sense_key for row in after if row.lemma_ids.get(variant) == id]
            yield f"{id} ({variant}) would have none of its senses, and mean {' '.join(keys)}"


def _marks(rows: Sequence[Placement]) -> dict[tuple[Variant, str], set[str]]:
    """All by which each lemma's senses are recognised."""
    found: dict[tuple[Variant, str], set[str]] = {}
    for row in rows:
        for lemma in row.lemma_ids.items():
            found.setdefault(lemma, set()).update((row.sense_key, *row.ilis, *row.gloss_digests))
    return found
