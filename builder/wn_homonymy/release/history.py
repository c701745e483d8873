"""The last release, from which a build takes its lemma ids."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wn_homonymy.core.ids import IdEvent, read_ids
from wn_homonymy.core.layer import Placement
from wn_homonymy.pipeline.recipe import Recipe
from wn_homonymy.release import Release


@dataclass(frozen=True)
class History:
    events: list[IdEvent] = field(default_factory=list)
    placements: Mapping[str, tuple[Placement, ...]] = field(default_factory=dict)
    # Only a build that replaces the release retires the ids of wordforms that it lacks.
    is_replaced: bool = False
    release: Release | None = None


def recipe_history(recipe: Recipe) -> History:
    events = read_ids(recipe.ids) if recipe.ids and recipe.ids.exists() else []
    if recipe.previous is None or not (recipe.previous / "manifest.json").exists():
        return History(events)
    previous = Release(recipe.previous)
    return History(events or previous.ids, previous.layer.placements, release=previous)
