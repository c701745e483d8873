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
from wn_homonymy.paths import DEFAULT_OUT
from wn_homonymy.pipeline.destination import Destination
from wn_homonymy.pipeline.gather import gather_evidence
from wn_homonymy.pipeline.manifest import describe
from wn_homonymy.pipeline.recipe import Recipe, read_recipe
from wn_homonymy.pipeline.reviews import ReviewFiles
from wn_homonymy.pipeline.sources import read_wordnets
from wn_homonymy.release import Release
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.wordnets.inventory import take_inventory
from wn_homonymy.wordnets.read import is_wndb
from wn_homonymy.wordnets.wndb import write_lexicon


def build(
    recipe: Recipe | Path | str | None = None,
    out: Path | str = DEFAULT_OUT,
    *,
    variant: Variant = DEFAULT_VARIANT,
    reviews: Sequence[Path] = (),
    rdf_formats: Sequence[DumpFormat] = (),
    parameters: Path = SHIPPED,
    from_evidence: bool = False,
) -> Release:
    """Build a release in `out`. If anything fails, what was there stays as it was."""
    recipe = recipe if isinstance(recipe, Recipe) else read_recipe(recipe)
    variant, fitted = parse_variant(variant), read_parameters(parameters)
    review_files = ReviewFiles.read(recipe.reviews, reviews)
    destination = Destination(Path(out), recipe)

    with destination.staged() as (folder, records):
        with collector_paused():
            wordnets = read_wordnets(recipe)
            bases = list(wordnets.values())
            inventory = take_inventory(bases)
            previous = recipe.history()
            decisions = review_files.resolve(inventory, previous)
            evidence, dictionaries = gather_evidence(
                recipe, inventory, previous.placements, stored=from_evidence
            )
            layer, ids = group(inventory, evidence, decisions, destination.history(previous, bases), fitted)

            write_evidence(evidence, records / "evidence")
            write_ids(ids, records / "ids.tsv")
            manifest = describe(recipe, variant, wordnets, dictionaries, evidence)
            manifest = write_tables(layer, bases, manifest, folder)
            del layer, ids, evidence, previous, inventory  # the gate needs the memory
        manifest = replace(manifest, reviews=review_files.digests, shares_recipe_folder=destination.is_cut)
        for source, base in wordnets.items():
            if source.path and is_wndb(source.path):
                write_lexicon(source.path, folder / "wordnets" / f"{base.lexicon.slug}.tar.xz")
        lmf, rdf = recipe.lmf_bases(bases), recipe.rdf_bases(bases)
        assemble(folder, manifest, lmf=lmf, rdf=rdf, rdf_formats=rdf_formats)
    return Release(out)


def align(recipe: Recipe, out: Path, *, context: bool = False) -> None:
    """Write evidence alone. `context` adds the scores that `consensus`, and so a build, needs."""
    with Destination(out, recipe).staged_evidence() as folder, collector_paused():
        inventory = take_inventory(list(read_wordnets(recipe).values()))
        previous = recipe.history().placements if any(d.optional for d in recipe.dictionaries) else {}
        write_evidence(gather_evidence(recipe, inventory, previous, context=context)[0], folder)
