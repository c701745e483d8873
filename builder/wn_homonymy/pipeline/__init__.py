"""The build, from a recipe to a release that has passed the gate."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wn_homonymy.core.evidence import Evidence, write_evidence
from wn_homonymy.core.ids import write_ids
from wn_homonymy.core.manifest import (
    LICENSE,
    NOT_REDISTRIBUTABLE,
    DictionaryRecord,
    Manifest,
)
from wn_homonymy.core.variant import DEFAULT_VARIANT, Variant, parse_variant
from wn_homonymy.emit.tables import write_tables
from wn_homonymy.emit.triples import DumpFormat
from wn_homonymy.gate.assemble import assemble
from wn_homonymy.group.assemble import group
from wn_homonymy.group.parameters import SHIPPED, read_parameters
from wn_homonymy.pipeline.destination import Destination
from wn_homonymy.pipeline.gather import Wordnet, gather_evidence, gather_wordnets
from wn_homonymy.pipeline.recipe import Recipe, read_recipe
from wn_homonymy.pipeline.reviews import ReviewFiles
from wn_homonymy.release import Release
from wn_homonymy.release.history import recipe_history
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.wordnets.inventory import take_inventory
from wn_homonymy.wordnets.read import is_wndb
from wn_homonymy.wordnets.wndb import write_lexicon

DEFAULT_OUT = Path("build/release")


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
    recipe = _recipe(recipe)
    variant, fitted = parse_variant(variant), read_parameters(parameters)
    review_files = ReviewFiles.read(recipe.reviews, reviews)
    destination = Destination(Path(out), recipe)

    with destination.staged() as (folder, records):
        with collector_paused():
            wordnets = gather_wordnets(recipe)
            bases = [wordnet.base for wordnet in wordnets]
            inventory = take_inventory(bases)
            previous = recipe_history(recipe)
            decisions = review_files.resolve(inventory, previous)

            evidence, dictionaries = gather_evidence(
                recipe, inventory, previous.placements, stored=from_evidence
            )
            layer, ids = group(inventory, evidence, decisions, destination.history(previous, bases), fitted)

            write_evidence(evidence, records / "evidence")
            write_ids(ids, records / "ids.tsv")
            manifest = _describe(recipe, variant, wordnets, dictionaries, evidence)
            manifest = replace(
                manifest, reviews=review_files.digests, shares_recipe_folder=destination.is_cut
            )
            manifest = write_tables(layer, bases, manifest, folder)
            del layer, ids, evidence, previous, inventory  # the gate needs the memory

        for wordnet in wordnets:
            if is_wndb(source := Path(wordnet.location)):
                write_lexicon(source, folder / "wordnets" / f"{wordnet.base.lexicon.slug}.tar.xz")
        named = {base.lexicon.specifier: base for base in bases}
        lmf, rdf = (
            [named[x] for x in choose(list(named))] for choose in (recipe.lmf_bases, recipe.rdf_bases)
        )
        assemble(folder, manifest, lmf=lmf, rdf=rdf, rdf_formats=rdf_formats)
    return Release(out)


def _describe(
    recipe: Recipe,
    variant: Variant,
    wordnets: Sequence[Wordnet],
    dictionaries: tuple[DictionaryRecord, ...],
    evidence: Evidence,
) -> Manifest:
    is_open = all(file.stamp.redistributable for file in evidence.dictionaries)
    return Manifest(
        version="",
        variant=variant,
        model=evidence.dictionaries[0].stamp.model,
        proximity=recipe.proximity,
        wordnets=tuple(wordnet.record for wordnet in wordnets),
        dictionaries=dictionaries,
        rdf_base=recipe.rdf_bases([wordnet.base.lexicon.specifier for wordnet in wordnets])[-1],
        redistributable=is_open,
        license=LICENSE if is_open else NOT_REDISTRIBUTABLE,
    )


def _recipe(recipe: Recipe | Path | str | None) -> Recipe:
    if isinstance(recipe, Recipe):
        return recipe
    return read_recipe() if recipe is None else read_recipe(Path(recipe))
