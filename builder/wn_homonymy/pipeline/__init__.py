"""The build, from a recipe to a release that has passed the gate."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wn_homonymy.core.evidence import write_evidence
from wn_homonymy.core.ids import write_ids
from wn_homonymy.core.manifest import Manifest
from wn_homonymy.core.variant import DEFAULT_VARIANT, Variant, parse_variant
from wn_homonymy.emit.triples import DumpFormat
from wn_homonymy.gate.assemble import assemble
from wn_homonymy.group.assemble import group
from wn_homonymy.group.parameters import SHIPPED, Parameters, read_parameters
from wn_homonymy.pipeline.correction import can_correct, correct
from wn_homonymy.pipeline.destination import Destination, staged_evidence
from wn_homonymy.pipeline.gather import gather_evidence
from wn_homonymy.pipeline.kept_reviews import gather_reviews
from wn_homonymy.pipeline.manifest import describe, describe_stored, versioned
from wn_homonymy.pipeline.recipe import Recipe, read_recipe, with_fallbacks
from wn_homonymy.pipeline.reviews import ReviewFiles
from wn_homonymy.pipeline.sources import locate_dtd, read_wordnets
from wn_homonymy.pipeline.stored import gather_wordnets, stored_release
from wn_homonymy.release import Release
from wn_homonymy.release.history import History
from wn_homonymy.release.tables import write_layer
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.memory import collector_paused, give_back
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

    with destination.staged() as (folder, records), collector_paused():
        files = gather_reviews(recipe, reviews, destination, folder, forget_reviews, model_reviews)
        previous = recipe.history()
        history = destination.history(previous)
        stored = stored_release(recipe, previous.release) if from_evidence else None

        only = None
        if stored and not (cut or parameters) and can_correct(stored, recipe, files):
            only = correct(stored, files, previous, history, folder)
        if stored and only:
            manifest = describe_stored(stored)
        else:
            manifest = _rebuild(recipe, files, history, fitted, from_evidence, stored, folder, records)
        del previous, history, stored
        give_back()  # the gate needs the memory

        manifest = replace(manifest, variant=variant, reviews=files.digests, shares_recipe_folder=cut)
        bases = [wordnet.lexicon for wordnet in manifest.wordnets]
        lmf, rdf = (recipe.lmf_bases(bases), recipe.rdf_bases(bases)) if has_dumps else ([], [])
        made = assemble(
            folder, versioned(manifest, folder), lmf=lmf, rdf=rdf, rdf_formats=rdf_formats, dtd=dtd, only=only
        )
        if cut and (skipped := [check.note for check in made.manifest.checks if check.outcome == "not run"]):
            raise HomonymyError(f"a cut skips no check, but one was not run: {skipped[0]}")
    return Release(destination.out)


def _rebuild(
    recipe: Recipe,
    files: ReviewFiles,
    history: History,
    parameters: Parameters,
    from_evidence: bool,
    stored: Release | None,
    folder: Path,
    records: Path,
) -> Manifest:
    """Every stage up to the tables."""
    inventory, wordnets = gather_wordnets(recipe, stored, folder)
    reviews = files.resolve(inventory, history)
    evidence, dictionaries = gather_evidence(recipe, inventory, history.placements, stored=from_evidence)
    layer, ids = group(inventory, evidence, reviews, history, parameters)
    layer = trace(layer, inventory, evidence, reviews)

    write_layer(layer, folder)
    write_evidence(evidence, records / "evidence")
    write_ids(ids, records / "ids.tsv")
    return describe(recipe, wordnets, dictionaries, evidence)


def align(recipe: Recipe, out: Path, *, context: bool = False) -> None:
    """Write evidence alone. `context` adds the scores that `consensus`, and so a build, needs."""
    with staged_evidence(out, recipe) as folder, collector_paused():
        bases = read_wordnets(recipe).values()
        inventory = take_inventory([base if context else base.papers_scope() for base in bases])
        previous = recipe.history().placements if any(d.optional for d in recipe.dictionaries) else {}
        write_evidence(gather_evidence(recipe, inventory, previous, context=context)[0], folder)
