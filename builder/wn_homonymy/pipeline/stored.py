"""The wordnets that a release stores: writing them, and taking them back for `--from-evidence`."""

import logging
from dataclasses import replace
from pathlib import Path

from wn_homonymy.core.manifest import WordnetRecord
from wn_homonymy.core.sense import Base
from wn_homonymy.pipeline.recipe import Recipe, WordnetSource
from wn_homonymy.pipeline.sources import read_wordnets
from wn_homonymy.release import Release
from wn_homonymy.release.bases import BASES, write_bases
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.files import file_digest
from wn_homonymy.support.workers import workers
from wn_homonymy.wordnets.inventory import Inventory, take_inventory
from wn_homonymy.wordnets.packed import count_senses
from wn_homonymy.wordnets.read import is_wndb
from wn_homonymy.wordnets.wndb import write_lexicon

logger = logging.getLogger(__name__)

_STORED = "stored in the previous release"
_MANY_SENSES = 50_000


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
    logger.info("Wordnets (%s): %s", _STORED, ", ".join(lexicon.specifier for lexicon in previous.lexicons))
    return previous


def gather_wordnets(
    recipe: Recipe, stored: Release | None, folder: Path
) -> tuple[Inventory, tuple[WordnetRecord, ...]]:
    """Store the wordnets in the folder. Only their inventory is kept in memory."""
    if stored:
        copy_stored(stored, folder, BASES, "wordnets/")
        return stored.inventory(), stored_records(stored)
    wordnets = read_wordnets(recipe)
    bases = list(wordnets.values())
    with workers(sum(map(count_senses, bases)) > _MANY_SENSES) as pool:
        writing = pool.submit(_write, wordnets, folder)
        inventory = take_inventory(bases)
        writing.result()
    return inventory, tuple(
        WordnetRecord(x.lexicon, x.digest, source.how, len(x.words), count_senses(x), source.credit)
        for source, x in wordnets.items()
    )


def stored_records(stored: Release) -> tuple[WordnetRecord, ...]:
    return tuple(replace(record, obtained=_STORED) for record in stored.manifest.wordnets)


def _write(wordnets: dict[WordnetSource, Base], folder: Path) -> None:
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
