"""The tab-separated tables that we write and read back. `user_tables` reads those that people save."""

import csv
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from operator import itemgetter
from pathlib import Path
from typing import TypeVar

from wn_homonymy.support.errors import InputError

T = TypeVar("T")

_MOST_SEARCHES = 2000  # which take as long as indexing a large table
_FORMULA = re.compile(r"'*[=+\-@]")


@lru_cache(4096)  # most cells repeat one from a nearby row
def to_cell(text: str) -> str:
    """One line of text that a spreadsheet will not run as a formula."""
    text = " ".join(text.split())
    return f"'{text}" if _FORMULA.match(text) else text


def from_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_tsv(
    path: Path,
    columns: Sequence[str],
    rows: Iterable[Iterable[str]],
    encoding: str = "utf-8",
    delimiter: str = "\t",
) -> None:
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.writer(file, delimiter=delimiter, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows(map(to_cell, row) for row in rows)


def _cells(line: str) -> list[str]:
    cells = next(csv.reader([line], delimiter="\t")) if '"' in line else line.split("\t")
    return [from_cell(cell) for cell in cells] if "'" in line else cells


class Table:
    """One of our tables. A row is the cells of `columns`, of which the first `required` must be there."""

    def __init__(
        self, path: Path, content: bytes, columns: Sequence[str], required: int | None = None
    ) -> None:
        self.path, self._content = path, content
        self._start = content.find(b"\n") + 1
        self._header = self._decoded(content[: self._start]).removeprefix("\ufeff").rstrip("\r\n").split("\t")
        if missing := [column for column in columns[:required] if column not in self._header]:
            raise InputError(path, f"the header lacks the columns {', '.join(missing)}", 1)
        self._pick = self._picker(columns)

    def parsed(
        self, parse: Callable[..., T], lines: Iterable[str] | None = None, only: Sequence[str] = ()
    ) -> list[T]:
        """These lines, or else all. `parse` takes the cells, or `only` some, and may raise `ValueError`."""
        found, width, pick = [], len(self._header), self._picker(only) if only else self._pick
        for line in self._lines() if lines is None else lines:
            cells = _cells(line)
            try:
                if len(cells) != width:
                    raise ValueError(f"the row has {len(cells)} cells, and the header {width}")
                cells.append("")  # for the columns that it lacks
                found.append(parse(*pick(cells)))
            except ValueError as error:
                number = self._content.count(b"\n", 0, self._content.find(b"\n" + line.encode())) + 2
                raise InputError(self.path, str(error), number) from error
        return found

    def lines_with(self, text: str) -> list[str]:
        wanted = text.encode()
        return [self._decoded(line) for line in self._content[self._start :].splitlines() if wanted in line]

    def _picker(self, columns: Sequence[str]) -> Callable[[list[str]], Iterable[str]]:
        return itemgetter(*(self._header.index(name) if name in self._header else -1 for name in columns))

    def _lines(self) -> list[str]:
        return [line for line in self._decoded(self._content[self._start :]).splitlines() if line]

    def _decoded(self, content: bytes) -> str:
        try:
            return content.decode()
        except UnicodeDecodeError as error:
            raise InputError(self.path, "is not UTF-8 text, so no build wrote it") from error


class WordformTable(Table, Mapping[str, tuple[T, ...]]):
    """A table that is sorted by wordform. A few look-ups search its bytes, and many build an index."""

    def __init__(
        self, path: Path, content: bytes, columns: Sequence[str], required: int, parse: Callable[..., T]
    ) -> None:
        super().__init__(path, content, columns, required)
        self._parse, self._place = parse, self._header.index("wordform")
        self._parsed: dict[str, tuple[T, ...]] = {}
        self._searches = 0

    def __getitem__(self, wordform: str) -> tuple[T, ...]:
        if wordform not in self._parsed:
            if not (lines := self.lines(wordform)):
                raise KeyError(wordform)
            self._parsed[wordform] = tuple(self.parsed(self._parse, lines))
        return self._parsed[wordform]

    def __contains__(self, wordform: object) -> bool:
        return isinstance(wordform, str) and (wordform in self._parsed or bool(self.lines(wordform)))

    def __iter__(self) -> Iterator[str]:
        return iter(self._index)

    def __len__(self) -> int:
        return len(self._index)

    def in_order(self, only: Iterable[str] | None = None) -> list[T]:
        """Every row, as the file has them, or `only` those of some wordforms."""
        return self.parsed(self._parse, only and (line for x in sorted(only) for line in self.lines(x)))

    def lines(self, wordform: str) -> list[str]:
        self._searches += 1
        if self._searches > _MOST_SEARCHES:
            return self._index.get(wordform, [])
        return self._decoded(self._content[self._span(wordform)]).splitlines()

    def differing(self, other: "WordformTable[T]") -> set[str]:
        """The wordforms whose rows are not the same in both."""
        ours, theirs = set(self._lines()), set(other._lines())
        return {*map(self._wordform, ours - theirs), *map(other._wordform, theirs - ours)}

    def with_rows_of(self, other: "WordformTable[T]") -> bytes:
        """This table's content, with the other's rows for the other's wordforms."""
        pieces: list[bytes] = []
        done = 0
        for wordform in other:
            span = self._span(wordform)
            pieces += self._content[done : span.start], other._content[other._span(wordform)]
            done = span.stop
        return b"".join([*pieces, self._content[done:]])

    def _span(self, wordform: str) -> slice:
        places = range(self._start, len(self._content))
        start = bisect_left(places, wordform, key=self._wordform_at)
        end = bisect_right(places, wordform, start, key=self._wordform_at)
        return slice(self._start + start, self._start + end)

    @cached_property
    def _index(self) -> dict[str, list[str]]:
        self._searches = _MOST_SEARCHES
        index: dict[str, list[str]] = {}
        for line in self._lines():
            index.setdefault(self._wordform(line), []).append(line)
        return index

    def _wordform_at(self, place: int) -> str:
        start, end = self._content.rfind(b"\n", 0, place) + 1, self._content.find(b"\n", place)
        return self._wordform(self._decoded(self._content[start : end if end >= 0 else None]))

    def _wordform(self, line: str) -> str:
        cells = _cells(line) if '"' in line or "'" in line else line.split("\t", self._place + 1)
        if len(cells) <= self._place:
            self.parsed(self._parse, [line])  # which says what is wrong, and where
        return cells[self._place]
