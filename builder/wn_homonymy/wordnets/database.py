"""Lexicons in the user's `wn` database, read by SQL: `wn`'s own API makes a query for each sense."""

import os
import sqlite3
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from wn_homonymy.core.sense import Lexicon, Sense
from wn_homonymy.support.errors import InputError
from wn_homonymy.wordnets.records import (
    DERIVATION_RELATIONS,
    NEIGHBOUR_RELATIONS,
    Records,
    SenseRecord,
    SynsetRecord,
    is_english,
    words,
)

HOW_TO_GET_ONE = "Get one with: python -m wn download oewn:2025+"

_BASES = """SELECT rowid, language, id, version, label, license, ifnull(url, '') FROM lexicons
    WHERE rowid NOT IN (SELECT extension_rowid FROM lexicon_extensions) ORDER BY rowid"""
# In each query below, {synsets} is empty for a whole lexicon, and narrows `y` for one word.
_SYNSETS = """SELECT y.id, ifnull(y.pos, ''), ifnull(i.id, ''), ifnull(l.name, '') FROM synsets y
    LEFT JOIN ilis i ON i.rowid = y.ili_rowid LEFT JOIN lexfiles l ON l.rowid = y.lexfile_rowid
    WHERE y.lexicon_rowid = :lexicon {synsets}"""
_DEFINITIONS = """SELECT y.id, d.definition FROM definitions d JOIN synsets y ON y.rowid = d.synset_rowid
    WHERE d.lexicon_rowid = :lexicon {synsets} ORDER BY d.rowid"""
_EXAMPLES = """SELECT y.id, x.example FROM synset_examples x JOIN synsets y ON y.rowid = x.synset_rowid
    WHERE x.lexicon_rowid = :lexicon {synsets} ORDER BY x.rowid"""
_SYNSET_RELATIONS = f"""SELECT y.id, k.type, t.id FROM synset_relations r
    JOIN relation_types k ON k.rowid = r.type_rowid
    JOIN synsets y ON y.rowid = r.source_rowid JOIN synsets t ON t.rowid = r.target_rowid
    WHERE r.lexicon_rowid = :lexicon AND k.type IN {tuple(NEIGHBOUR_RELATIONS)} {{synsets}}
    ORDER BY r.rowid"""
_PRONUNCIATIONS = """SELECT s.id, p.value FROM pronunciations p JOIN forms f ON f.rowid = p.form_rowid
    JOIN senses s ON s.entry_rowid = f.entry_rowid JOIN synsets y ON y.rowid = s.synset_rowid
    WHERE p.lexicon_rowid = :lexicon AND f.rank = 0 {synsets} ORDER BY p.rowid"""
_SENSES = """SELECT f.form, e.pos, e.id, s.id,
        ifnull(json_extract(CAST(s.metadata AS TEXT), '$.identifier'), ''), y.id, s.entry_rank
    FROM senses s JOIN entries e ON e.rowid = s.entry_rowid JOIN synsets y ON y.rowid = s.synset_rowid
    JOIN forms f ON f.entry_rowid = e.rowid AND f.rank = 0
    WHERE s.lexicon_rowid = :lexicon {synsets} ORDER BY s.rowid"""
_DERIVATIONS = f"""SELECT s.id, t.id FROM sense_relations r JOIN relation_types k ON k.rowid = r.type_rowid
    JOIN senses s ON s.rowid = r.source_rowid JOIN senses t ON t.rowid = r.target_rowid
    JOIN synsets y ON y.rowid = s.synset_rowid
    WHERE r.lexicon_rowid = :lexicon AND k.type IN {tuple(DERIVATION_RELATIONS)} {{synsets}}"""
_COUNTS = """SELECT s.id, c.count FROM counts c JOIN senses s ON s.rowid = c.sense_rowid
    JOIN synsets y ON y.rowid = s.synset_rowid WHERE c.lexicon_rowid = :lexicon {synsets}"""
_FORMS = """SELECT f.form, l.form FROM forms f JOIN forms l ON l.entry_rowid = f.entry_rowid AND l.rank = 0
    WHERE f.lexicon_rowid = :lexicon AND f.rank > 0"""
_AROUND_WORD = f"""WITH own AS (SELECT s.rowid AS sense, s.synset_rowid AS synset FROM forms f
        JOIN senses s ON s.entry_rowid = f.entry_rowid
        WHERE (f.form = :wordform OR f.normalized_form = :normalized) AND f.rank = 0
        AND s.lexicon_rowid = :lexicon)
    SELECT synset FROM own
    UNION SELECT r.target_rowid FROM own JOIN synset_relations r ON r.source_rowid = own.synset
        JOIN relation_types k ON k.rowid = r.type_rowid WHERE k.type IN {tuple(NEIGHBOUR_RELATIONS)}
    UNION SELECT t.synset_rowid FROM own JOIN sense_relations r ON r.source_rowid = own.sense
        JOIN senses t ON t.rowid = r.target_rowid"""


def database_path() -> Path:
    """Where `wn` has its database, found without the cost of importing it."""
    if wn := sys.modules.get("wn"):
        return Path(wn.config.database_path)
    return Path(os.environ.get("WN_DATA_DIR", Path.home() / ".wn_data")) / "wn.db"


def installed_english() -> list[Lexicon]:
    """The English base lexicons in the user's database, in the order in which they were added."""
    return list(_english_rows())


def read_word(specifier: str | None, wordform: str) -> tuple[Sense, ...]:
    """One wordform's senses with their glosses, from the first English wordnet unless one is named.

    Empty where the wordnet is not installed or lacks the word.
    """
    lexicon = next((x for x in installed_english() if specifier in (None, x.specifier)), None)
    if lexicon is None:
        return ()
    return words(read_records(lexicon, wordform)).get(wordform, ())


def read_records(lexicon: Lexicon, wordform: str | None = None) -> Records:
    """A whole lexicon, or as much of it as describes one wordform."""
    records = Records(lexicon)
    senses, synsets = records.senses, records.synsets
    letters = unicodedata.normalize("NFKD", wordform or "")
    normalized = "".join(c for c in letters if not unicodedata.combining(c))  # as `wn` indexes a form
    values = {"lexicon": _english_rows()[lexicon], "wordform": wordform, "normalized": normalized}
    with connection() as database:
        narrowing = ""
        if wordform is not None:
            rowids = ",".join(str(rowid) for (rowid,) in database.execute(_AROUND_WORD, values))
            narrowing = f"AND y.rowid IN ({rowids})"

        def rows(query: str) -> sqlite3.Cursor:
            return database.execute(query.format(synsets=narrowing), values)

        for id, pos, ili, lexfile in rows(_SYNSETS):
            synsets[id] = SynsetRecord(pos, ili, lexfile)
        for id, definition in rows(_DEFINITIONS):
            synsets[id].gloss = synsets[id].gloss or definition
        for id, example in rows(_EXAMPLES):
            synsets[id].examples += (example,)
        for id, kind, target in rows(_SYNSET_RELATIONS):
            synsets[id].relations += ((kind, target),)
        spoken: dict[str, tuple[str, ...]] = defaultdict(tuple)
        for id, pronunciation in rows(_PRONUNCIATIONS):
            spoken[id] += (pronunciation,)
        for form, pos, entry, id, identifier, synset, number in rows(_SENSES):
            senses[id] = SenseRecord(form, pos, entry, spoken.get(id, ()), id, identifier, synset, number)
        for id, target in rows(_DERIVATIONS):
            senses[id].derivations += (target,)
        for id, count in rows(_COUNTS):
            senses[id].count += count
        if wordform is None:
            records.forms = rows(_FORMS).fetchall()
    return records


@contextmanager
def connection() -> Iterator[sqlite3.Connection]:
    # "rw" creates no database, yet unlike "ro" it can roll back what a killed writer left.
    path = database_path()
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, timeout=60)) as database:
            yield database
    except sqlite3.Error as error:
        raise InputError(path, f"cannot be read as a database of `wn` 1.1 ({error})") from error


def _english_rows() -> dict[Lexicon, int]:
    if not database_path().is_file():
        return {}
    with connection() as database:
        rows = database.execute(_BASES)
        return {Lexicon(*described): rowid for rowid, language, *described in rows if is_english(language)}
