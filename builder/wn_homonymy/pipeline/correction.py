"""A user's reviews of a few words, laid over the previous release without rebuilding the rest of it.

The words and their neighbours are grouped and traced twice, without those reviews and with them. Any word
that comes out differently brings in its own neighbours, until no more do. The rows that changed are then
put into the release's tables, provided that the first run gave just the rows that they replace.
"""

import logging
from collections.abc import Collection, Set
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from wn_homonymy.core.evidence import Evidence, EvidenceFile
from wn_homonymy.core.ids import IdEvent, write_ids
from wn_homonymy.core.layer import Layer
from wn_homonymy.core.lemma import wordform_of
from wn_homonymy.core.review import Reviews
from wn_homonymy.core.sense import fold
from wn_homonymy.encoders import load_encoder
from wn_homonymy.group.assemble import group
from wn_homonymy.group.parameters import read_parameters
from wn_homonymy.pipeline.recipe import Recipe
from wn_homonymy.pipeline.reviews import ReviewFiles
from wn_homonymy.pipeline.stored import copy_stored
from wn_homonymy.release import Release
from wn_homonymy.release.bases import BASES
from wn_homonymy.release.history import History
from wn_homonymy.release.tables import lemma_cells, placement_cells, write_changed
from wn_homonymy.support.text import as_typed, counted
from wn_homonymy.support.tsv import WordformTable, to_cell
from wn_homonymy.trace.neighbours import Neighbours, claimed
from wn_homonymy.trace.run import trace
from wn_homonymy.wordnets.inventory import Inventory

logger = logging.getLogger(__name__)

MOST_WORDFORMS = 20_000  # beyond which a whole rebuild is as quick


def can_correct(stored: Release, recipe: Recipe, files: ReviewFiles) -> bool:
    """Whether this build differs from the stored one only by a user's reviews."""
    manifest = stored.manifest
    return (
        bool(files.overlays)
        and not recipe.named_dictionaries
        and manifest.reviews == files.digests[: -len(files.overlays)]
        and manifest.version.startswith(f"{version('wn-homonymy')}-")
        and (manifest.model, manifest.proximity) == (load_encoder(recipe.model).stamp, recipe.proximity)
        and [x.name for x in manifest.dictionaries] == [x.name for x in recipe.dictionaries]
    )


def correct(
    stored: Release, files: ReviewFiles, previous: History, history: History, folder: Path
) -> set[str] | None:
    """Write the tables, ids and evidence, and return the wordforms read. None if all must be rebuilt."""
    changed = set(files.users)
    if isinstance(history.own_placements, WordformTable):  # what earlier builds in the folder changed
        changed |= stored.layer.placements.differing(history.own_placements)
    near = changed | _parents(files.users)
    inventory = stored.inventory(stored.bases(only=near))
    corrections = _about(files, files.users.keys())
    mine = corrections.resolve(inventory, history, quietly=True)  # a whole rebuild would say it again
    neighbours = Neighbours(stored.layer.traced("curated"))
    origins = stored.evidence.origins.words if stored.evidence.origins else {}
    new: Layer = stored.layer
    tried: set[str] = set()
    while True:
        for form in changed:
            near |= claimed(origins[form]) if form in origins else set()
            for layer in stored.layer, new:
                near.update(*map(neighbours.of, layer.word(form, "curated").values()))
        if near == tried:
            break
        if len(near) > MOST_WORDFORMS:
            return None
        more = stored.inventory(stored.bases(only=near - inventory.words.keys()))
        inventory = Inventory(dict(sorted((inventory.words | more.words).items())), more.digest)
        ours = replace(_about(files, near), overlays=()).resolve(inventory, history, quietly=True)
        old, _ = _rebuild(stored, inventory, ours, previous)
        new, events = _rebuild(stored, inventory, {**ours, **mine}, history)
        changed |= {form for form in inventory.words if _rows(old, form) != _rows(new, form)}
        tried = set(near)
    if not tried or not all(_is_faithful(form, stored.layer, old, new) for form in changed):
        return None

    corrections.resolve(inventory, history)
    copy_stored(stored, folder, BASES, "wordnets/", "evidence/")
    write_ids([*history.events, *events], folder / "ids.tsv")
    write_changed(stored.layer, _changes(sorted(changed), stored.layer, new), folder)
    logger.info(
        f"Rebuilt {counted(len(changed), 'wordform')}. The others are as in {stored.manifest.version}, "
        f"which has the recipe's reviews of {counted(len(files.own), 'wordform')}."
    )
    return near


def _parents(reviews: Reviews) -> set[str]:
    names = [as_typed(name) for review in reviews.values() for lemma in review for name in lemma.parents]
    return {form for name in names for form in (fold(name.partition("%")[0]), wordform_of(name))}


def _about(files: ReviewFiles, wordforms: Set[str]) -> ReviewFiles:
    return replace(files, own={form: files.own[form] for form in sorted(wordforms) if form in files.own})


def _rebuild(
    stored: Release, inventory: Inventory, reviews: Reviews, history: History
) -> tuple[Layer, list[IdEvent]]:
    """The inventory's wordforms, and the events that they add to the history."""
    evidence = _with_stems(stored.evidence, inventory.words)
    history = replace(history, events=[x for x in history.events if x.wordform in inventory.words])
    has_counts = any(
        lemma.count is not None for form in inventory.words for lemma in stored.layer.lemmas[form]
    )
    layer, events = group(inventory, evidence, reviews, history, read_parameters(), has_counts=has_counts)
    return trace(layer, inventory, evidence, reviews), events[len(history.events) :]


def _with_stems(evidence: Evidence, wordforms: Collection[str]) -> Evidence:
    """Only the wordforms are grouped, and the stems from which they may inherit a split."""
    assert evidence.siblings
    siblings, found, waiting = evidence.siblings.words, {}, [*wordforms]
    while waiting:
        if (form := waiting.pop()) in siblings and form not in found:
            found[form] = siblings[form]
            waiting += found[form].stems
    return replace(evidence, siblings=EvidenceFile(evidence.siblings.stamp, found))


def _rows(layer: Layer, wordform: str, *, curated: bool = True) -> list[tuple[str, ...]]:
    """The wordform's senses and curated lemmas, or else its other lemmas, as the tables hold them."""
    lemmas = [x for x in layer.lemmas.get(wordform, ()) if (x.variant == "curated") == curated]
    senses = layer.placements.get(wordform, ()) if curated else ()
    return [tuple(map(to_cell, row)) for row in (*map(placement_cells, senses), *map(lemma_cells, lemmas))]


def _is_faithful(form: str, stored: Layer, old: Layer, new: Layer) -> bool:
    is_only_curated = _rows(old, form, curated=False) == _rows(new, form, curated=False)
    return is_only_curated and _rows(old, form) == _rows(stored, form)


def _changes(wordforms: list[str], stored: Layer, new: Layer) -> Layer:
    """A review changes only `curated`. The other variants were traced without their own neighbours."""
    wordforms = [form for form in wordforms if form in new.placements]
    lemmas = {
        form: (
            *(x for x in stored.lemmas[form] if x.variant != "curated"),
            *new.word(form, "curated").values(),
        )
        for form in wordforms
    }
    return Layer({form: new.placements[form] for form in wordforms}, lemmas)
