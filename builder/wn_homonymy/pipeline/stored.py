"""What `--from-evidence` takes from the recipe's previous release, in place of the wordnets."""

import logging
from dataclasses import replace
from pathlib import Path

from wn_homonymy.core.sense import Base
from wn_homonymy.pipeline.recipe import Recipe, WordnetSource
from wn_homonymy.release import Release
from wn_homonymy.release.bases import BASES, write_bases
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.files import file_digest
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


def write_wordnets(wordnets: dict[WordnetSource, Base], stored: Release | None, folder: Path) -> None:
    if stored:
        copy_stored(stored, folder, BASES, "wordnets/")
        return
    write_bases(list(wordnets.values()), folder)
    for source, base in wordnets.items():
        if source.path and is_wndb(source.path):  # `wn` must have a base, as WN-LMF, before its extension
            write_lexicon(source.path, folder / "wordnets" / f"{base.lexicon.slug}.tar.xz")


def copy_stored(stored: Release, folder: Path, *starts: str) -> None:
    """Its files whose names start so, each held to its checksum."""
    for name in *stored.manifest.inputs, *stored.manifest.files:
        if name.startswith(starts) and ".." not in name:
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(stored.read(name))
