"""What `--from-evidence` takes from the recipe's previous release, in place of the wordnets."""

import logging
from dataclasses import replace
from pathlib import Path

from wn_homonymy.core.sense import Base
from wn_homonymy.pipeline.recipe import Recipe, WordnetSource
from wn_homonymy.release import Release
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.files import copy_file, file_digest
from wn_homonymy.wordnets.read import is_wndb
from wn_homonymy.wordnets.wndb import write_lexicon

logger = logging.getLogger(__name__)

STORED = "stored in the previous release"


def stored_release(recipe: Recipe, previous: Release | None) -> Release | None:
    """The previous release, if it was made from the recipe's wordnets and evidence as they are now."""
    if own := [text for text in recipe.named_dictionaries if "=" in text]:
        raise HomonymyError(f"--from-evidence reads no dictionary; leave it out to align {own[0]}")
    # Format 1 stored only the senses in the paper's scope.
    if not (previous and recipe.evidence) or previous.manifest.format_version == 1 or recipe.named_wordnets:
        return None
    if len(recipe.wordnets) != len(previous.lexicons) or any(
        source.specifier not in ("", lexicon.id, lexicon.specifier)
        for source, lexicon in zip(recipe.wordnets, previous.lexicons, strict=True)
    ):
        return None
    for name, digest in previous.manifest.inputs.items():
        path = recipe.evidence / name.removeprefix("evidence/")
        if name.startswith("evidence/") and not (path.is_file() and file_digest(path) == digest):
            return None
    logger.info("Wordnets (%s): %s", STORED, ", ".join(lexicon.specifier for lexicon in previous.lexicons))
    return previous


def stored_wordnets(recipe: Recipe, stored: Release) -> dict[WordnetSource, Base]:
    return {replace(s, how=STORED): base for s, base in zip(recipe.wordnets, stored.bases(), strict=True)}


def write_packages(wordnets: dict[WordnetSource, Base], stored: Release | None, folder: Path) -> None:
    """Each WNDB folder as WN-LMF, since `wn` must have a base before its extension."""
    for source, base in wordnets.items():
        name = f"wordnets/{base.lexicon.slug}.tar.xz"
        if stored and name in stored.manifest.files:
            copy_file(stored.folder / name, folder / name)
        elif not stored and source.path and is_wndb(source.path):
            write_lexicon(source.path, folder / name)
