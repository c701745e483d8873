"""The build, from a recipe to a release that has passed the gate."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wn_homonymy.destination import Destination
from wn_homonymy.emit.release import RdfFormat, write_release
from wn_homonymy.errors import HomonymyError
from wn_homonymy.evidence import write_evidence
from wn_homonymy.gate.release import check_release
from wn_homonymy.gate.report import Report
from wn_homonymy.gather import gather_evidence, gather_wordnets
from wn_homonymy.group.assemble import group
from wn_homonymy.group.parameters import SHIPPED, read_parameters
from wn_homonymy.history import continued_in, recipe_history
from wn_homonymy.ids import write_ids
from wn_homonymy.inventory import take_inventory
from wn_homonymy.layer import DEFAULT_VARIANT, Variant, parse_variant
from wn_homonymy.manifest import LICENSE, NOT_REDISTRIBUTABLE, Manifest, file_digest, write_manifest
from wn_homonymy.recipe import Recipe, read_recipe
from wn_homonymy.release import Release
from wn_homonymy.review.model import read_reviews
from wn_homonymy.review.resolve import resolve_reviews
from wn_homonymy.wordnets.read import collector_paused

logger = logging.getLogger(__name__)

DEFAULT_OUT = Path("build/release")
_FINDINGS_SHOWN = 20


def build(
    recipe: Recipe | Path | str | None = None,
    out: Path | str = DEFAULT_OUT,
    *,
    variant: Variant = DEFAULT_VARIANT,
    reviews: Sequence[Path] = (),
    rdf_formats: Sequence[RdfFormat] = (),
    parameters: Path = SHIPPED,
    from_evidence: bool = False,
) -> Release:
    """Build a release in `out`. If anything fails, what was there stays as it was."""
    recipe = _recipe(recipe)
    variant, fitted = parse_variant(variant), read_parameters(parameters)
    own_reviews = [recipe.reviews] if recipe.reviews and recipe.reviews.exists() else []
    review_files = [*own_reviews, *map(Path, reviews)]
    reviewed = [{}] * (not own_reviews) + [read_reviews(path) for path in review_files]
    destination = Destination(Path(out), recipe)

    with destination.staged() as (folder, records):
        with collector_paused():
            wordnets = gather_wordnets(recipe)
            bases = [wordnet.base for wordnet in wordnets]
            inventory = take_inventory(bases)
            history = recipe_history(recipe)
            resolved = resolve_reviews(reviewed[0], reviewed[1:], inventory, history.placements)
            evidence, dictionaries = gather_evidence(
                recipe, inventory, history.placements, stored=from_evidence
            )
            history = (
                replace(history, is_replaced=True)
                if destination.is_cut
                else continued_in(Path(out), history, bases)
            )
            layer, ids = group(inventory, evidence, resolved, history, fitted)

            write_evidence(evidence, records / "evidence")
            write_ids(ids, records / "ids.tsv")
            is_open = all(file.stamp.redistributable for file in evidence.dictionaries)
            manifest = Manifest(
                version="",
                variant=variant,
                model=evidence.dictionaries[0].stamp.model,
                proximity=recipe.proximity,
                wordnets=tuple(wordnet.record for wordnet in wordnets),
                dictionaries=dictionaries,
                rdf_base=recipe.rdf_bases([base.lexicon.specifier for base in bases])[-1],
                redistributable=is_open,
                license=LICENSE if is_open else NOT_REDISTRIBUTABLE,
                shares_recipe_folder=destination.is_cut,
                reviews=tuple(map(file_digest, review_files)),
            )
            manifest = write_release(layer, ids, manifest, wordnets, recipe, folder, rdf_formats)
            del layer, ids, evidence, history, inventory

        logger.info("Checking the release")
        report = check_release(folder, bases)
        _require_passed(report)
        write_manifest(replace(manifest, checks=report.checks), folder)
    return Release(out)


def _recipe(recipe: Recipe | Path | str | None) -> Recipe:
    if isinstance(recipe, Recipe):
        return recipe
    return read_recipe() if recipe is None else read_recipe(Path(recipe))


def _require_passed(report: Report) -> None:
    if report.findings:
        shown = "\n".join(map(str, report.findings[:_FINDINGS_SHOWN]))
        raise HomonymyError(
            f"the gate found {len(report.findings):,} faults, so nothing was released:\n{shown}"
        )
    for rule, note in dict.fromkeys((c.rule, c.note) for c in report.checks if c.outcome == "not run"):
        logger.warning("Not checked: %s (%s)", rule, note)
