"""The layer in the user's `wn` database.

We write the rows that `wn.add` would write for our package, but in one journalled transaction. `wn.add`
keeps its journal in memory, so a kill can corrupt the database, and it cannot replace a lexicon atomically.
"""

import json
import logging
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from wn_homonymy.core.sense import Lexicon, Sense
from wn_homonymy.core.variant import VARIANTS, Variant, parse_variant
from wn_homonymy.emit.lmf import (
    LEMMA_LINK,
    RELATION_TYPE,
    REQUIRED_ATTRIBUTES,
    extension_attributes,
    extension_id,
    links,
)
from wn_homonymy.release import Release
from wn_homonymy.release.projection import Projection
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.wordnets import database, read_base

log = logging.getLogger(__name__)

_ADD_LEXICON = f"""INSERT INTO lexicons (specifier, metadata, {", ".join(REQUIRED_ATTRIBUTES)})
    VALUES (:id || ':' || :version, :metadata, :{", :".join(REQUIRED_ATTRIBUTES)})"""
_ADD_EXTENSION = """INSERT INTO lexicon_extensions
        (extension_rowid, base_id, base_version, base_url, base_rowid)
    SELECT ?, id, version, nullif(url, ''), rowid FROM lexicons WHERE specifier = ?"""
_MEET_DEPENDENCIES = """UPDATE lexicon_dependencies SET provider_rowid = ?
    WHERE provider_id = ? AND provider_version = ?"""
_ADD_LINK = """INSERT INTO sense_relations (lexicon_rowid, source_rowid, target_rowid, type_rowid, metadata)
    VALUES (?, ?, ?, ?, ?)"""
_SENSE_ROWS = """SELECT s.id, s.rowid FROM senses s JOIN lexicons l ON l.rowid = s.lexicon_rowid
    WHERE l.specifier = ?"""
_EXTENSIONS = """SELECT x.id, x.specifier FROM lexicon_extensions e
    JOIN lexicons x ON x.rowid = e.extension_rowid JOIN lexicons b ON b.rowid = e.base_rowid
    WHERE b.specifier = ?"""
_READ_BACK = """SELECT s.id, json_extract(CAST(r.metadata AS TEXT), '$.identifier') FROM sense_relations r
    JOIN senses s ON s.rowid = r.source_rowid
    WHERE r.lexicon_rowid = ? AND json_extract(CAST(r.metadata AS TEXT), '$.type') = ?"""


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
        return f"{self.base.specifier} {extension_id(self.base, self.variant)}"


def install(
    wordnet: str | None = None, variant: str | None = None, release: Release | Path | str | None = None
) -> list[Installed]:
    """Put a release's layer on one installed wordnet, or on every English one, in place of any earlier layer.

    The database changes completely or not at all.
    """
    release = release if isinstance(release, Release) else Release(release)
    chosen = parse_variant(variant) if variant else release.manifest.variant
    bases = [database.find_lexicon(wordnet)] if wordnet else database.installed_english()
    if not bases:
        raise HomonymyError(f"{database.database_path()} has no English wordnet. {database.HOW_TO_GET_ONE}")
    _require_usable_by_wn()
    with collector_paused():
        projections = _projections(release, bases, chosen)
        with _transaction() as connection:
            return [_replace(connection, projection) for projection in projections]


def uninstall() -> list[str]:
    """Remove our extensions, and nothing else. Returns their specifiers."""
    if not (bases := database.installed_english()):
        return []
    with _transaction() as connection:
        return [specifier for base in bases for specifier in _remove(connection, base)]


def _require_usable_by_wn() -> None:
    import wn

    try:
        wn.lexicons()
    except (wn.Error, sqlite3.Error) as error:
        raise InputError(database.database_path(), f"`wn` cannot use this database: {error}") from error


def _projections(release: Release, bases: list[Lexicon], variant: Variant) -> list[Projection]:
    projections, passed_over = [], []
    for lexicon in bases:
        log.info("Reading %s", lexicon.specifier)
        try:
            base = read_base(lexicon.specifier)
        except InputError as error:
            passed_over.append(str(error))
            continue
        if (projection := release.project(base, variant)).words:
            projections.append(projection)
        else:
            passed_over.append(f"{lexicon.specifier}: the layer knows none of its senses")
    if not projections:
        raise HomonymyError(f"nothing was installed. {'; '.join(passed_over)}")
    for reason in passed_over:
        log.warning("Skipped %s", reason)
    return projections


@contextmanager
def _transaction() -> Iterator[sqlite3.Connection]:
    with database.connection() as connection:
        try:
            connection.execute("PRAGMA foreign_keys = ON")
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                yield connection
        except sqlite3.Error as error:
            raise InputError(database.database_path(), f"{error}; nothing was changed") from error


def _remove(connection: sqlite3.Connection, base: Lexicon) -> list[str]:
    ours = {extension_id(base, variant) for variant in VARIANTS}
    found = [specifier for id, specifier in connection.execute(_EXTENSIONS, [base.specifier]) if id in ours]
    for specifier in found:
        if theirs := connection.execute(_EXTENSIONS, [specifier]).fetchone():
            raise HomonymyError(f"{theirs[1]} extends {specifier}; remove it first, with `wn.remove`")
        connection.execute("DELETE FROM lexicons WHERE specifier = ?", [specifier])
    return found


def _replace(connection: sqlite3.Connection, projection: Projection) -> Installed:
    base, identity = projection.lexicon, extension_attributes(projection)
    replaced = _remove(connection, base)
    metadata = _metadata({name: value for name, value in identity.items() if name not in REQUIRED_ATTRIBUTES})
    extension = connection.execute(_ADD_LEXICON, identity | {"metadata": metadata}).lastrowid
    connection.execute(_ADD_EXTENSION, [extension, base.specifier])
    connection.execute(_MEET_DEPENDENCIES, [extension, identity["id"], identity["version"]])
    connection.execute("INSERT OR IGNORE INTO relation_types (type) VALUES (?)", [RELATION_TYPE])
    (kind,) = connection.execute(
        "SELECT rowid FROM relation_types WHERE type = ?", [RELATION_TYPE]
    ).fetchone()
    row = dict(connection.execute(_SENSE_ROWS, [base.specifier])).get  # a missing sense breaks NOT NULL
    connection.executemany(
        _ADD_LINK,
        (
            (extension, row(sense.id), row(target), kind, _metadata(facts))
            for word in projection.words
            for sense, found in links(word)
            for target, facts in found
        ),
    )
    expected = projection.grouping
    if dict(connection.execute(_READ_BACK, [extension, LEMMA_LINK])) != expected:
        raise HomonymyError(
            f"the layer on {base.specifier} did not read back as written; nothing was changed"
        )
    specifier = f"{identity['id']}:{identity['version']}"
    return Installed(
        base, projection.variant, specifier, len(expected), projection.uncovered, tuple(replaced)
    )


def _metadata(attributes: Mapping[str, str]) -> bytes:
    """LMF attributes as `wn` stores them."""
    return json.dumps({name.removeprefix("dc:"): value for name, value in attributes.items()}).encode()
