"""The layer in the user's `wn` database."""

import logging
import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import wn
from wn import config  # type: ignore[attr-defined]
from wn.util import ProgressHandler

from wn_homonymy.core.sense import Lexicon, Sense
from wn_homonymy.core.variant import VARIANTS, Variant, parse_variant
from wn_homonymy.emit.links import Links
from wn_homonymy.emit.lmf import (
    RELATION_TYPE,
    REQUIRED_ATTRIBUTES,
    extension_attributes,
    extension_id,
    format_1_id,
    links,
)
from wn_homonymy.release import Release
from wn_homonymy.release.projection import Projection
from wn_homonymy.release.wordnet import at_hand
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.wordnets.database import HOW_TO_GET_ONE, database_path, installed_english

log = logging.getLogger(__name__)

_DRAFT = ".wn-homonymy-draft-"


@dataclass(frozen=True)
class Installed:
    base: Lexicon
    variant: Variant
    specifier: str  # of the extension
    senses: int
    uncovered: tuple[Sense, ...]  # in scope, but unknown to the layer
    replaced: tuple[str, ...]

    @property
    def lexicons(self) -> str:
        """What to pass to `wn.Wordnet`. It has no version of ours, so it outlives an upgrade."""
        return f"{self.base.specifier} {extension_id(self.base)}"


def install(
    wordnet: str | None = None, variant: str | None = None, release: Release | Path | str | None = None
) -> list[Installed]:
    """Put a release's layer on one installed wordnet, or on every English one, in place of any earlier layer.

    The database changes completely or not at all.
    """
    release = release if isinstance(release, Release) else Release(release)
    chosen = parse_variant(variant or release.manifest.variant)
    if not (wordnets := at_hand(name=wordnet)[::-1]):
        others = ", ".join(lexicon.specifier for lexicon in installed_english())
        advice = f"It has {others}." if others else HOW_TO_GET_ONE
        raise HomonymyError(f"{database_path()} has no {wordnet or 'English wordnet'}. {advice}")
    projections = []
    with collector_paused():
        for each in wordnets:
            log.info("Reading %s", each.lexicon.specifier)
            try:
                if not (projection := release.project(each.base, chosen)).words:
                    raise InputError(each.lexicon.specifier, "the layer knows none of its senses")
                projections.append(projection)
            except InputError as error:
                if error.path != each.lexicon.specifier or len(wordnets) == 1:
                    raise
                log.warning("Skipped %s", error)
        if not projections:
            raise HomonymyError("nothing was installed")
        with _transaction():
            return [_replace(projection) for projection in projections]


def uninstall() -> list[str]:
    """Remove our extensions, and nothing else. Returns their specifiers."""
    if not (bases := installed_english()):
        return []
    with _transaction():
        return [specifier for base in bases for specifier in _remove(base)]


@contextmanager
def _transaction() -> Iterator[None]:
    """Let `wn` work on a copy of its database, which SQLite then copies back in one journalled step.

    `wn` keeps its own journal in memory, so a kill while it writes can corrupt every lexicon.
    """
    path = database_path()
    try:
        with closing(sqlite3.connect(path, timeout=60)) as original:
            # Other programs can read until the end, but not write what the copy would then undo.
            original.executescript("BEGIN IMMEDIATE; PRAGMA locking_mode = EXCLUSIVE; ROLLBACK")
            for leftover in path.parent.glob(f"{_DRAFT}*"):
                shutil.rmtree(leftover, ignore_errors=True)
            with (
                TemporaryDirectory(prefix=_DRAFT, dir=path.parent, ignore_cleanup_errors=True) as folder,
                closing(sqlite3.connect(Path(folder, path.name))) as draft,
            ):
                draft.execute("PRAGMA synchronous = OFF")
                original.backup(draft)
                config.data_directory = Path(folder)
                yield
                draft.backup(original, progress=_give_up_if_busy)
    except (sqlite3.Error, wn.Error, OSError) as error:
        raise InputError(path, f"{error}; nothing was changed") from error
    finally:
        config.data_directory = path.parent


def _give_up_if_busy(status: int, *_: int) -> None:
    if status == sqlite3.SQLITE_BUSY:
        raise sqlite3.OperationalError("another program is still reading it")


def _remove(base: Lexicon) -> list[str]:
    ids = {extension_id(base), *(format_1_id(base, variant) for variant in VARIANTS)}
    ours = {lexicon.specifier(): lexicon for lexicon in wn.lexicons() if lexicon.id in ids}
    for specifier, lexicon in ours.items():
        if theirs := " ".join(x.specifier() for x in lexicon.extensions()):
            raise HomonymyError(f"{theirs} extends {specifier}; remove it first, with `wn.remove`")
    for id in {lexicon.id for lexicon in ours.values()}:
        wn.remove(f"{id}:*", ProgressHandler)
    return list(ours)


def _replace(projection: Projection) -> Installed:
    base, identity = projection.lexicon, extension_attributes(projection)
    replaced = tuple(_remove(base))
    entries: dict[str, list[object]] = defaultdict(list)
    related = Links.within(projection)
    for word in projection.words:
        for sense, found in links(word, related):
            relations = [{"target": id, "relType": RELATION_TYPE, "meta": _meta(x)} for id, x in found]
            entries[sense.entry_id].append({"id": sense.id, "external": True, "relations": relations})
    extension: Any = identity | {
        "meta": _meta({name: value for name, value in identity.items() if name not in REQUIRED_ATTRIBUTES}),
        "extends": {"id": base.id, "version": base.version, "url": base.url or None},
        "entries": [{"id": id, "external": True, "senses": senses} for id, senses in entries.items()],
    }
    wn.add_lexical_resource({"lmf_version": "1.4", "lexicons": [extension]}, None)
    specifier, senses = f"{identity['id']}:{identity['version']}", sum(map(len, entries.values()))
    return Installed(base, projection.variant, specifier, senses, projection.uncovered, replaced)


def _meta(attributes: Mapping[str, str]) -> dict[str, str]:
    return {name.removeprefix("dc:"): value for name, value in attributes.items()}
