"""A dictionary of the user's own, as a CSV or TSV table with one row a sense."""

import logging
import re
import unicodedata
from collections.abc import Set
from pathlib import Path

from wn_homonymy.core.entry import Definition, Entries, Entry, Etymology, Etymon, Formation, Reference
from wn_homonymy.core.sense import POS_NAMES, Pos, fold
from wn_homonymy.dictionaries.wiktionary import normal_labels
from wn_homonymy.languages import find_language
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.text import as_typed, counted
from wn_homonymy.support.user_tables import SPREADSHEET_ERROR, Row, read_table

log = logging.getLogger(__name__)

PARSER_VERSION = 1
REQUIRED = ("wordform", "entry", "pos", "definition")

_POS: dict[str, Pos] = {"adj": "a", "s": "a", "adv": "r"}
_POS |= {written: pos for pos, name in POS_NAMES.items() for written in (pos, name)}


def read_table_dictionary(path: Path, wanted: Set[str]) -> Entries:
    """Check every row, and keep those of the wanted wordforms."""
    definitions: dict[Reference, list[Definition]] = {}
    etymologies: dict[Reference, Row] = {}
    for row in read_table(path, REQUIRED).rows:
        for column in REQUIRED:
            if not row[column]:
                raise InputError(path, f"the {column} is empty. Every row needs one.", row.line)
            if SPREADSHEET_ERROR.fullmatch(row[column]):
                raise InputError(path, f"the {column} is {row[column]}, a spreadsheet's error", row.line)
        if not (pos := _POS.get(as_typed(row["pos"]).rstrip("."))):
            raise InputError(path, f"the pos {row['pos']!r} is not noun, verb, adjective or adverb", row.line)
        entry = _reference(row["wordform"], row["entry"])
        senses = definitions.setdefault(entry, [])
        text, labels = " ".join(row["definition"].split()), normal_labels(row.get("labels", ""))
        senses.append(Definition(str(len(senses) + 1), pos, text, labels))
        _add_etymology(path, etymologies.setdefault(entry, Row()), row, entry)

    entries: dict[str, list[Entry]] = {}
    for entry, senses in definitions.items():
        etymology = _etymology(path, etymologies[entry], definitions.keys())
        if entry.wordform in wanted:
            found = Entry(entry.entry, entry.wordform, tuple(senses), etymology)
            entries.setdefault(entry.wordform, []).append(found)
    if unused := sorted({entry.wordform for entry in definitions} - entries.keys()):
        log.info("%s: not using %s, such as %r.", path.name, counted(len(unused), "wordform"), unused[0])
    return {wordform: tuple(entries[wordform]) for wordform in sorted(entries)}


def _reference(wordform: str, entry: str = "") -> Reference:
    wordform, entry = (as_typed(unicodedata.normalize("NFKC", cell)) for cell in (fold(wordform), entry))
    if re.fullmatch(r"\d{1,9}([.,]0*|([.,]\d+)?e[+]0?\d)", entry):  # spreadsheets may write 1 as 1.0
        entry = f"{float(entry.replace(',', '.')):.0f}"
    # A release lists entries with spaces between them.
    return Reference(wordform, f"{wordform}:{entry.replace(' ', '_')}" if entry else "")


def _add_etymology(path: Path, known: Row, row: Row, entry: Reference) -> None:
    """An entry's etymology may stand on any of its rows, or on all."""
    for column in ("origin", "etymon", "derived_from", "formation"):
        if value := row.get(column):
            if known.setdefault(column, value).casefold() != value.casefold():
                cause = f"{entry.entry} has the {column} {value!r} here, but {known[column]!r} above"
                raise InputError(path, cause, row.line)
            known.line = getattr(known, "line", row.line)


def _etymology(path: Path, row: Row, entries: Set[Reference]) -> Etymology:
    names, forms = _items(row, "origin"), _items(row, "etymon")
    if [name.lower() for name in names] == ["unknown"]:
        return Etymology(Formation.UNKNOWN)
    if len(forms) > len(names):
        raise InputError(path, "each etymon needs an origin, the language that it is in", row.line)
    origins = []
    for name, form in zip(names, forms + [""] * len(names), strict=False):
        if not (language := find_language(name)):
            cause = f"the origin {name!r} is no language that we know. Give Wiktionary's name or code."
            raise InputError(path, cause, row.line)
        origins.append(Etymon(language.code, unicodedata.normalize("NFC", form)))

    parents = tuple(_reference(*item.split(":", 1)) for item in _items(row, "derived_from"))
    for parent in parents:
        if parent.entry and parent not in entries:
            raise InputError(path, f"derived_from names {parent.entry}, which is not in the table", row.line)

    implied = Formation.DERIVED if parents else Formation.TAKEN if origins else Formation.ABSENT
    formation = row.get("formation", implied).lower()
    if formation not in list(Formation):
        raise InputError(path, f"the formation {formation!r} is not one of: {', '.join(Formation)}", row.line)
    return Etymology(Formation(formation), tuple(origins), tuple(origins), parents)


def _items(row: Row, column: str) -> list[str]:
    cell = row.get(column, "").strip("; ")
    return [item.strip() for item in cell.split(";")] if cell else []
