"""The manifest's account of what a release was made from."""

import hashlib
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from wn_homonymy.core.evidence import Evidence
from wn_homonymy.core.manifest import LICENSE, NOT_REDISTRIBUTABLE, DictionaryRecord, Manifest, WordnetRecord
from wn_homonymy.core.variant import DEFAULT_VARIANT
from wn_homonymy.pipeline.gather import STORED_EVIDENCE
from wn_homonymy.pipeline.recipe import Recipe
from wn_homonymy.pipeline.stored import stored_records
from wn_homonymy.release import Release
from wn_homonymy.release.tables import LAYER, LEMMAS
from wn_homonymy.support.files import file_digest


def describe(
    recipe: Recipe,
    wordnets: tuple[WordnetRecord, ...],
    dictionaries: tuple[DictionaryRecord, ...],
    evidence: Evidence,
) -> Manifest:
    is_open = all(file.stamp.redistributable for file in evidence.dictionaries)
    return Manifest(
        version="",
        variant=DEFAULT_VARIANT,
        model=evidence.dictionaries[0].stamp.model,
        proximity=recipe.proximity,
        wordnets=wordnets,
        dictionaries=dictionaries,
        rdf_base=recipe.rdf_bases([record.lexicon for record in wordnets])[-1].specifier,
        redistributable=is_open,
        license=LICENSE if is_open else NOT_REDISTRIBUTABLE,
    )


def describe_stored(stored: Release) -> Manifest:
    """For a release with the same sources as the stored one, all taken from it."""
    return replace(
        stored.manifest,
        wordnets=stored_records(stored),
        dictionaries=tuple(replace(x, obtained=STORED_EVIDENCE) for x in stored.manifest.dictionaries),
        checks=(),
    )


def versioned(manifest: Manifest, folder: Path) -> Manifest:
    """With the version that the folder's tables give it."""
    tables = "".join(file_digest(folder / name) for name in (LAYER, LEMMAS)).encode()
    return replace(manifest, version=f"{version('wn-homonymy')}-{hashlib.sha256(tables).hexdigest()[:8]}")
