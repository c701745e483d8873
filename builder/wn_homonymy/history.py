"""The last release, from which a build takes its lemma ids."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from wn_homonymy.errors import InputError
from wn_homonymy.ids import IdEvent, read_ids
from wn_homonymy.layer import Placement
from wn_homonymy.recipe import Recipe
from wn_homonymy.release import Release
from wn_homonymy.wordnets.model import Base


@dataclass(frozen=True)
class History:
    events: list[IdEvent] = field(default_factory=list)
    placements: Mapping[str, tuple[Placement, ...]] = field(default_factory=dict)
    # Only a build that replaces the release retires the ids of wordforms that it lacks.
    is_replaced: bool = False


def recipe_history(recipe: Recipe) -> History:
    events = read_ids(recipe.ids) if recipe.ids and recipe.ids.exists() else []
    if recipe.previous is None or not (recipe.previous / "manifest.json").exists():
        return History(events)
    previous = Release(recipe.previous)
    return History(events or previous.ids, previous.layer.placements)


def continued_in(out: Path, history: History, bases: Sequence[Base]) -> History:
    """A release in `out` carries the ids on, if it has these wordnets and knows all the ids of `history`."""
    with suppress(InputError, OSError):
        earlier = Release(out)
        known = {lexicon.id for lexicon in earlier.lexicons}
        if (
            known & {base.lexicon.id for base in bases}
            and earlier.ids[: len(history.events)] == history.events
        ):
            return History(earlier.ids, {**history.placements, **earlier.layer.placements})
    return history
