"""Wiktionary's descent table: a term, an ancestor and the ancestor's language on each row, and no senses.

The English terms come first. Their ancestors' own rows follow, with nothing to say what language each is in.
"""

import csv
import io
from collections.abc import Iterator, Set
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from wn_homonymy.core.entry import Etymon
from wn_homonymy.core.evidence import Ancestors
from wn_homonymy.core.sense import fold
from wn_homonymy.languages import find_language
from wn_homonymy.support.compressed import open_compressed
from wn_homonymy.support.errors import InputError

PARSER_VERSION = 1
MAX_BYTES = 1 << 28  # unpacked; the real table has 12 MB
MOST_ANCESTORS = 100  # of one term; the rest are not read


def read_descent(path: Path, wanted: Set[str]) -> dict[str, Ancestors]:
    """The ancestors of each wanted wordform's spellings."""
    english: dict[str, list[tuple[str, str]]] = {}
    foreign: dict[str, list[list[tuple[str, str]]]] = {}
    languages: dict[str, set[str]] = {}  # in which each form is cited
    for term, rows in groupby(_rows(path), itemgetter(0)):
        ancestors = [(row[2], row[1]) for row in rows][:MOST_ANCESTORS]
        if foreign or term in english:  # no English term comes twice
            foreign.setdefault(term, []).append(ancestors)
        else:
            english[term] = ancestors
        for name, form in ancestors:
            languages.setdefault(form, set()).add(name)
    # A foreign term's rows are of use only if it can be in just one language.
    further = {
        term: rows[0] for term, rows in foreign.items() if len(languages.get(term, ())) == len(rows) == 1
    }
    found: dict[str, Ancestors] = {}
    for term, ancestors in english.items():
        if fold(term) in wanted:
            record = found.setdefault(fold(term), Ancestors({}, {}))
            record.by_spelling[term] = _etymons(ancestors)
            record.further.update((form, _etymons(further[form])) for _, form in ancestors if form in further)
    return dict(sorted(found.items()))


def _rows(path: Path) -> Iterator[list[str]]:
    with open_compressed(path) as stream:
        content = stream.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise InputError(path, f"unpacks to more than the limit of {MAX_BYTES >> 20} MiB")
    try:
        reader = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
        for row in filter(any, reader):
            if len(row) < 3:
                cause = "a row of the descent table needs a term, an ancestor and its language"
                raise InputError(path, f"{cause}, with commas between", reader.line_num)
            yield row
    except (UnicodeDecodeError, csv.Error) as error:
        raise InputError(path, f"is not a CSV file in UTF-8: {error}") from error


def _etymons(ancestors: list[tuple[str, str]]) -> tuple[Etymon, ...]:
    """A step in a language that we do not know is `und`, so that the steps around it are not joined."""
    found = ((find_language(name), form.strip()) for name, form in ancestors)
    return tuple(Etymon(known.code if known else "und", form) for known, form in found)
