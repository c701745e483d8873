"""The wordnets that a release stores: writing them, and taking them back for `--from-evidence`."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from wn_homonymy.core.sense import Base
from wn_homonymy.pipeline.recipe import Recipe, WordnetSource
from wn_homonymy.release import Release
from wn_homonymy.release.bases import BASES, write_bases
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.files import file_digest
from wn_homonymy.support.workers import workers
from wn_homonymy.wordnets.packed import count_senses, pack
from wn_homonymy.wordnets.read import is_wndb
from wn_homonymy.wordnets.wndb import write_lexicon

logger = logging.getLogger(__name__)

STORED = "stored in the previous release"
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
    logger.info("Wordnets (%s): %s", STORED, ", ".join(lexicon.specifier for lexicon in previous.lexicons))
    return previous


def stored_wordnets(recipe: Recipe, stored: Release) -> dict[WordnetSource, Base]:
    return {
        replace(s, how=STORED): pack(base) for s, base in zip(recipe.wordnets, stored.bases(), strict=True)
    }


@contextmanager
def writing_wordnets(
    wordnets: dict[WordnetSource, Base], stored: Release | None, folder: Path
) -> Iterator[None]:
    """In another process, while the block runs."""
    if stored:
        copy_stored(stored, folder, BASES, "wordnets/")
        yield
        return
    bases = list(wordnets.values())
    with workers(sum(map(count_senses, bases)) > _MANY_SENSES) as pool:
        jobs = [pool.submit(write_bases, bases, folder)]
        for source, base in wordnets.items():
            if source.path and is_wndb(source.path):  # `wn` must have a base, as WN-LMF, before its extension
                jobs.append(
                    pool.submit(write_lexicon, source.path, folder / f"wordnets/{base.lexicon.slug}.tar.xz")
                )
        yield
        for job in jobs:
            job.result()


def copy_stored(stored: Release, folder: Path, *starts: str) -> None:
    """Its files whose names start so, each held to its checksum."""
    for name in *stored.manifest.inputs, *stored.manifest.files:
        if name.startswith(starts) and ".." not in name:
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(stored.read(name))
