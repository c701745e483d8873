"""Senses as they stand in users' files, and a tally of those that have no lemma."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from wn_homonymy.reading.api import Homonymy
from wn_homonymy.reading.notations import Notation, NotationError, names_a_synset, parse
from wn_homonymy.reading.senses import Miss
from wn_homonymy.support.errors import HomonymyError, InputError

T = TypeVar("T")
UNTAGGED = frozenset({"_", "-", "O", "NA", "N/A", "NULL", "None", "null", "nan", "NaN"})
WORDFORM_COLUMNS = ("wordform", "lemma", "word", "form", "token")  # the first of these goes with a synset
_NAMES = re.compile(r"[^\s,;|%]{1,99}(?:,[^\s,;|%]{1,99}){1,9}%[^\s,;|]+|[^\s,;|]+")  # a key may hold commas
_SIGNS = (re.compile(r"%[1-5]:\d\d:\d\d:"), re.compile(r"__[1-5]\.\d\d\.|\d{8}|[.#][nvasr][.#]\d|\bi\d"))
_MANY = 100_000  # characters, from which it is quicker to read the whole layer than to search it


@dataclass(frozen=True, slots=True)
class Missed:
    key: str
    cause: Miss
    line: int  # where it first stands
    count: int


def opening(text: str, beyond: int = 50_000) -> str:
    """Enough of a file to tell its layout: whole lines, to some way beyond its first sense."""
    first = _SIGNS[0].search(text) or _SIGNS[1].search(text)
    end = text.find("\n", (first.end() if first else 0) + beyond)
    return text if end < 0 else text[: end + 1]


def notation_of(cell: str) -> Notation | None:
    """Of a cell that holds names and nothing else."""
    if not any(sign.search(cell) for sign in _SIGNS):
        return None
    parsed = ['"' not in name and parse(name) for name in re.split(r"[\s,;|]+", cell.strip()) if name]
    return min(x[0] for x in parsed if x) if all(parsed) else None


def likeliest(notations: Mapping[T, Notation]) -> list[T]:
    """The columns in the surest notation. `i1` may be a row's id, but only a sense looks like a key."""
    surest = min(notations.values(), default=None)
    return [column for column, notation in notations.items() if notation == surest]


class Tagger:
    """Gives names their lemma ids, looking each up once."""

    def __init__(self, layer: Homonymy, path: Path, size: int) -> None:
        self.keys = 0
        self.path, self._layer = path, layer
        # Loops over many lines look here first, and add their hits to `keys`.
        self.known = layer.finder.grouping(layer.variant) if size > _MANY else {}
        self._others: dict[tuple[str, str], str | Miss] = {}
        self._first_lines: dict[tuple[str, Miss], int] = {}
        self._misses: Counter[tuple[str, Miss]] = Counter()

    def tag(self, name: str, line: int, wordform: str = "") -> str | Miss:
        self.keys += 1
        found = (
            self.known.get(name) or self._others.get((name, wordform)) or self._look_up(name, line, wordform)
        )
        if isinstance(found, Miss):
            self._misses[name, found] += 1
            self._first_lines.setdefault((name, found), line)
        return found

    def tag_cell(self, cell: str, line: int, wordform: str = "") -> list[str]:
        """The distinct lemmas of any number of names."""
        found = [self.tag(name, line, wordform) for name in _NAMES.findall(cell) if name not in UNTAGGED]
        return [lemma for lemma in dict.fromkeys(found) if not isinstance(lemma, Miss)]

    def missed(self) -> tuple[Missed, ...]:
        return tuple(Missed(*miss, self._first_lines[miss], count) for miss, count in self._misses.items())

    def _look_up(self, name: str, line: int, wordform: str) -> str | Miss:
        try:
            row = self._layer.finder.find(name, wordform)
        except NotationError:
            row = Miss.MALFORMED
        except InputError:
            raise
        except HomonymyError as error:
            raise InputError(self.path, str(error), line) from error
        found = row if isinstance(row, Miss) else row.lemma_ids.get(self._layer.variant, Miss.OUT_OF_SCOPE)
        if isinstance(found, Miss) or (wordform and not parse(name)) or names_a_synset(name):
            self._others[name, wordform] = found
        else:
            self.known[name] = found
        return found
