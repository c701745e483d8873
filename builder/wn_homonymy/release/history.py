"""The last release, from which a build takes its lemma ids."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from wn_homonymy.core.ids import IdEvent, read_ids
from wn_homonymy.core.layer import Placement
from wn_homonymy.release import Release


@dataclass(frozen=True)
class History:
    events: list[IdEvent] = field(default_factory=list)
    placements: Mapping[str, tuple[Placement, ...]] = field(default_factory=dict)
    # Only a build that replaces the release retires the ids of wordforms that it lacks.
    is_replaced: bool = False
    release: Release | None = None


def read_history(ids: Path | None, folder: Path | None) -> History:
    events = read_ids(ids) if ids and ids.exists() else []
    if folder is None or not (folder / "manifest.json").exists():
        return History(events)
    previous = Release(folder)
    return History(events or previous.ids, previous.layer.placements, release=previous)
