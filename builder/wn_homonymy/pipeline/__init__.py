"""The build, from a recipe to a release that has passed the gate."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wn_homonymy.core.evidence import write_evidence
from wn_homonymy.core.ids import write_ids
from wn_homonymy.core.variant import DEFAULT_VARIANT, Variant, parse_variant
from wn_homonymy.emit.tables import write_tables
from wn_homonymy.emit.triples import DumpFormat
from wn_homonymy.gate.assemble import assemble
from wn_homonymy.group.assemble import group
from wn_homonymy.group.parameters import SHIPPED, read_parameters
from wn_homonymy.pipeline.destination import Destination, staged_evidence
from wn_homonymy.pipeline.gather import gather_evidence
from wn_homonymy.pipeline.kept_reviews import keep_reviews, users_files
from wn_homonymy.pipeline.manifest import describe
from wn_homonymy.pipeline.recipe import Recipe, read_recipe, with_fallbacks
from wn_homonymy.pipeline.reviews import ReviewFiles
from wn_homonymy.pipeline.sources import locate_dtd, read_wordnets
from wn_homonymy.pipeline.stored import stored_release, stored_wordnets, write_packages
from wn_homonymy.release import Release
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.trace.run import trace
from wn_homonymy.wordnets.inventory import take_inventory


def build(
    recipe: Recipe | Path | str | None = None,
    out: Path | str | None = None,
    *,
    variant: Variant | None = None,
    reviews: Sequence[Path | str] = (),
    forget_reviews: bool = False,
    model_reviews: bool = False,
    rdf_formats: Sequence[DumpFormat] = (),
    parameters: Path | str | None = None,
    from_evidence: bool = False,
    cut: bool = False,
) -> Release:
    """Build a release, as the command does. If anything fails, what was in `out` stays as it was."""
    recipe = recipe if isinstance(recipe, Recipe) else read_recipe(recipe)
    recipe = with_fallbacks(recipe, False) if cut else recipe
    destination = Destination(out, recipe, cut=cut)
    has_dumps = bool(cut or variant or rdf_formats or not (from_evidence and recipe.is_shipped))
    variant, fitted = parse_variant(variant or DEFAULT_VARIANT), read_parameters(Path(parameters or SHIPPED))
    dtd = locate_dtd(recipe.dtd, required=cut) if has_dumps else None

    with destination.staged() as (folder, records):
        paths = [*map(Path, reviews)]
        paths = (
            paths if forget_reviews else users_files(recipe, paths, destination.out, destination.earlier())
        )
        with_models = model_reviews or not recipe.named_dictionaries
        review_files = ReviewFiles.read(recipe.reviews, paths, with_models=with_models)
        keep_reviews(review_files, paths, destination.out, folder, cut=cut)
        with collector_paused():
            history = destination.history(recipe.history())
            stored = stored_release(recipe, history.release) if from_evidence else None

            wordnets = stored_wordnets(recipe, stored) if stored else read_wordnets(recipe)
            bases = list(wordnets.values())
            inventory = stored.inventory(bases) if stored else take_inventory(bases)
            decisions = review_files.resolve(inventory, history)
            evidence, dictionaries = gather_evidence(
                recipe, inventory, history.placements, stored=from_evidence
            )
            layer, ids = group(inventory, evidence, decisions, history, fitted)
            layer = trace(layer, inventory, evidence, decisions)

            write_evidence(evidence, records / "evidence")
            write_ids(ids, records / "ids.tsv")
            write_packages(wordnets, stored, folder)
            manifest = describe(recipe, variant, wordnets, dictionaries, evidence)
            manifest = write_tables(layer, bases, manifest, folder)
            del layer, ids, evidence, history, stored, inventory  # the gate needs the memory
        manifest = replace(manifest, reviews=review_files.digests, shares_recipe_folder=cut)
        lmf, rdf = (recipe.lmf_bases(bases), recipe.rdf_bases(bases)) if has_dumps else ([], [])
        checks = assemble(
            folder, manifest, lmf=lmf, rdf=rdf, rdf_formats=rdf_formats, dtd=dtd
        ).manifest.checks
        if cut and (skipped := [check for check in checks if check.outcome == "not run"]):
            raise HomonymyError(
                f"a cut skips no check, but {skipped[0].code} was not run ({skipped[0].note})"
            )
    return Release(destination.out)


def align(recipe: Recipe, out: Path, *, context: bool = False) -> None:
    """Write evidence alone. `context` adds the scores that `consensus`, and so a build, needs."""
    with staged_evidence(out, recipe) as folder, collector_paused():
        inventory = take_inventory(list(read_wordnets(recipe).values()))
        previous = recipe.history().placements if any(d.optional for d in recipe.dictionaries) else {}
        write_evidence(gather_evidence(recipe, inventory, previous, context=context)[0], folder)
