"""The manifest's account of what a release was made from."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from wn_homonymy.core.evidence import Evidence
from wn_homonymy.core.manifest import LICENSE, NOT_REDISTRIBUTABLE, DictionaryRecord, Manifest, WordnetRecord
from wn_homonymy.core.sense import Base
from wn_homonymy.core.variant import DEFAULT_VARIANT
from wn_homonymy.pipeline.gather import STORED_EVIDENCE
from wn_homonymy.pipeline.recipe import Recipe, WordnetSource
from wn_homonymy.pipeline.stored import STORED
from wn_homonymy.release import Release
from wn_homonymy.release.tables import LAYER, LEMMAS
from wn_homonymy.support.files import file_digest
from wn_homonymy.wordnets.packed import count_senses


def describe(
    recipe: Recipe,
    wordnets: Mapping[WordnetSource, Base],
    dictionaries: tuple[DictionaryRecord, ...],
    evidence: Evidence,
) -> Manifest:
    is_open = all(file.stamp.redistributable for file in evidence.dictionaries)
    return Manifest(
        version="",
        variant=DEFAULT_VARIANT,
        model=evidence.dictionaries[0].stamp.model,
        proximity=recipe.proximity,
        wordnets=tuple(
            WordnetRecord(x.lexicon, x.digest, s.how, len(x.words), count_senses(x), s.credit)
            for s, x in wordnets.items()
        ),
        dictionaries=dictionaries,
        rdf_base=recipe.rdf_bases([base.lexicon for base in wordnets.values()])[-1].specifier,
        redistributable=is_open,
        license=LICENSE if is_open else NOT_REDISTRIBUTABLE,
    )


def describe_stored(stored: Release) -> Manifest:
    """For a release with the same sources as the stored one, all taken from it."""
    return replace(
        stored.manifest,
        wordnets=tuple(replace(record, obtained=STORED) for record in stored.manifest.wordnets),
        dictionaries=tuple(replace(x, obtained=STORED_EVIDENCE) for x in stored.manifest.dictionaries),
        checks=(),
    )


def versioned(manifest: Manifest, folder: Path) -> Manifest:
    """With the version that the folder's tables give it."""
    tables = "".join(file_digest(folder / name) for name in (LAYER, LEMMAS)).encode()
    return replace(manifest, version=f"{version('wn-homonymy')}-{hashlib.sha256(tables).hexdigest()[:8]}")
