"""The tab-separated tables that we write and read back. `user_tables` reads those that people save."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from wn_homonymy.support.errors import InputError

T = TypeVar("T")

_FORMULA = re.compile(r"'*[=+\-@]")


@lru_cache(4096)  # most cells repeat one from a nearby row
def to_cell(text: str) -> str:
    """One line of text that a spreadsheet will not run as a formula."""
    text = " ".join(text.split())
    return f"'{text}" if _FORMULA.match(text) else text


def from_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_tsv(
    path: Path, columns: Sequence[str], rows: Iterable[Iterable[str]], encoding: str = "utf-8"
) -> None:
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(columns)
        writer.writerows(map(to_cell, row) for row in rows)


def _cells(line: str) -> list[str]:
    cells = next(csv.reader([line], delimiter="\t")) if '"' in line else line.split("\t")
    return [from_cell(cell) for cell in cells] if "'" in line else cells


class WordformTable(Mapping[str, tuple[T, ...]]):
    """A table's rows by wordform. A row is parsed only when asked for, so that one look-up is quick."""

    def __init__(self, path: Path, columns: Sequence[str], parse: Callable[[dict[str, str]], T]) -> None:
        self._path, self._parse = path, parse
        self._parsed: dict[str, tuple[T, ...]] = {}
        self._numbers: dict[str, list[int]] = {}
        try:
            self._lines = path.read_text(encoding="utf-8-sig").split("\n")
        except UnicodeDecodeError as error:
            raise InputError(path, "is not UTF-8 text, so no build wrote it") from error
        self._header = self._lines[0].split("\t")
        if missing := [column for column in columns if column not in self._header]:
            raise InputError(path, f"the header lacks the columns {', '.join(missing)}", 1)
        place = self._header.index("wordform")
        for number, line in enumerate(self._lines):
            if number and line:
                cells = _cells(line) if '"' in line or "'" in line else line.split("\t", place + 1)
                if len(cells) <= place:
                    raise InputError(path, "the row is cut short", number + 1)
                self._numbers.setdefault(cells[place], []).append(number)

    def __getitem__(self, wordform: str) -> tuple[T, ...]:
        if wordform not in self._parsed:
            self._parsed[wordform] = tuple(map(self._row, self._numbers[wordform]))
        return self._parsed[wordform]

    def __contains__(self, wordform: object) -> bool:
        return wordform in self._numbers

    def __iter__(self) -> Iterator[str]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)

    def in_order(self) -> list[T]:
        return [self._row(number) for number, line in enumerate(self._lines) if number and line]

    def _row(self, number: int) -> T:
        cells = _cells(self._lines[number])
        try:
            if len(cells) != len(self._header):
                raise ValueError(f"the row has {len(cells)} cells, and the header {len(self._header)}")
            return self._parse(dict(zip(self._header, cells, strict=True)))
        except ValueError as error:
            raise InputError(self._path, str(error), number + 1) from error
