"""Reads the tables that people type, or save from a spreadsheet.

`read_table` is the whole job. To rewrite a file and leave the rest of it byte for byte, take `read_text`,
`find_header` and `records`: the records' sources add up to the text, and `Text.encode` gives the bytes back.
"""

import codecs
import csv
import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, count, islice, repeat, tee
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from wn_homonymy.support.errors import InputError
from wn_homonymy.support.tsv import from_cell

if TYPE_CHECKING:
    from _csv import Reader

MAX_BYTES = 256 << 20
MAX_TITLE_LINES = 50
SPREADSHEET_ERROR = re.compile(r"#[A-Z0/]+[!?]|#N/A|Err:\d+")  # saved in place of what was typed

_BLOCK = 1 << 13  # characters, of the lines that are parsed at once
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_DELIMITERS = "\t,;|"
_ENCODINGS = ("ascii", "utf_8", "utf_16", "cp1252")  # the first that fits is right
_BOMS = {codecs.BOM_UTF8: "utf_8", codecs.BOM_UTF16_LE: "utf_16_le", codecs.BOM_UTF16_BE: "utf_16_be"}
_WRONG_KINDS = {
    b"PK\x03\x04": "a workbook (.xlsx, .ods) or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook (.xls)",
    b"%PDF": "a PDF file",
    b"{\\rtf": "an RTF file",
    b"\x1f\x8b": "a gzip archive",
    b"\xfd7zXZ": "an xz archive",
}
_SAVE = "Save it as CSV or text, in UTF-8."


@dataclass(frozen=True, slots=True)
class Text:
    text: str  # with its own line endings, and without a byte order mark
    encoding: str
    bom: bytes = b""

    def encode(self, text: str) -> bytes:
        """Other text as the bytes of a file like this one."""
        return self.bom + text.encode(self.encoding)


@dataclass(frozen=True, slots=True)
class Header:
    line: int
    delimiter: str
    columns: tuple[str, ...]  # as `column_name` spells them; empty for a column with no name


class Record(NamedTuple):
    line: int  # where it starts
    cells: list[str]  # unquoted
    source: str  # with its line ending


class Row(dict[str, str]):
    """A row's cells by column name, without surrounding spaces or formula guards."""

    __slots__ = ("line",)
    line: int


@dataclass(frozen=True, slots=True)
class Table:
    path: Path
    header: Header
    rows: tuple[Row, ...]
    encoding: str

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(filter(None, self.header.columns))

    def other_columns(self, known: Sequence[str]) -> list[str]:
        """Those that are not `known`, and have something in them."""
        return [name for name in self.columns if name not in known and any(row[name] for row in self.rows)]


def read_table(path: Path, required: Sequence[str], one_of: Sequence[str] = ()) -> Table:
    """The rows under the header that has all the `required` columns and, if any are given, `one_of` these."""
    file = read_text(path)
    header = find_header(path, file.text, required, one_of)
    rows = (to_row(path, header, record) for record in records(path, file.text, header))
    return Table(path, header, tuple(row for row in rows if row), file.encoding)


def read_text(path: Path, max_bytes: int = MAX_BYTES) -> Text:
    """The path `-` is standard input."""
    from charset_normalizer import from_bytes

    try:
        is_input = str(path) == "-"
        with nullcontext(sys.stdin.buffer) if is_input else Path(path).open("rb") as file:
            data = b"" if not is_input and Path(path).stat().st_size > max_bytes else file.read(max_bytes + 1)
            if len(data) > max_bytes or (not is_input and file.read(1)):
                raise InputError(path, f"is over the limit of {max_bytes >> 20} MB")
    except OSError as error:
        raise InputError(path, f"cannot be read: {error.strerror}") from error
    for magic, kind in _WRONG_KINDS.items():
        if data.startswith(magic):
            raise InputError(path, f"is {kind}. {_SAVE}")
    matches = from_bytes(data, cp_isolation=list(_ENCODINGS), threshold=1e9, preemptive_behaviour=False)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in (text := str(match)):
        raise InputError(path, f"is not text in UTF-8, UTF-16 or Windows-1252. {_SAVE}")
    bom = next((bom for bom in _BOMS if data.startswith(bom)), b"")
    if bom and not match.bom:
        raise InputError(path, f"is cut short or mixes encodings. {_SAVE}")
    if not text.strip():
        raise InputError(path, "is empty")
    return Text(text, _BOMS.get(bom) or match.encoding.replace("ascii", "utf_8"), bom)


def column_name(cell: str) -> str:
    """`sense_key` for " Sense key"."""
    return re.sub(r"[\s_-]+", "_", cell.strip().casefold())


def find_header(path: Path, text: str, required: Sequence[str], one_of: Sequence[str] = ()) -> Header:
    """The first line that has the columns, under any title lines."""
    needed, choices = [*map(column_name, required)], [*map(column_name, one_of)]
    lines = islice(io.StringIO(text[: 1 << 20], newline=""), MAX_TITLE_LINES + 1)
    candidates = [
        Header(number, delimiter, tuple(map(column_name, cells)))
        for number, line in enumerate(lines, 1)
        if line.strip() and not line.lower().startswith(("sep=", '"sep=')) and len(line) < 100_000
        for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True)
        for cells in csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    ]

    def missing(header: Header) -> list[str]:
        chosen = not choices or any(name in header.columns for name in choices)
        return [name for name in needed if name not in header.columns] + [" or ".join(choices)] * (not chosen)

    header = min(candidates, key=lambda header: len(missing(header)), default=Header(1, "\t", ()))
    if lacks := missing(header):
        has = ", ".join(filter(None, header.columns))[:200]
        raise InputError(
            path, f"the header needs the columns: {', '.join(lacks)}. It has: {has}", header.line
        )
    for name in {*needed, *choices}:
        if header.columns.count(name) > 1:
            raise InputError(path, f"two columns are named {name}. Rename one.", header.line)
    return header


def records(path: Path, text: str, header: Header) -> Iterator[Record]:
    """Every record of the file, with the title lines, the header and empty rows."""
    number, start = 1, 0
    while start < len(text):
        block, end = lines_from(text, start)
        if number > header.line and (rows := _one_a_line(block, header.delimiter)):
            # No Python runs for each record here, which halves the time.
            yield from map(partial(tuple.__new__, Record), zip(count(number), rows, block))
            number, start = number + len(block), end
        while start < end:
            cells, lines = _next_cells(
                path, (line[0] for line in _LINE.finditer(text, start)), header, number
            )
            yield (record := Record(number, cells, "".join(lines)))
            number, start = number + len(lines), start + len(record.source)


def lines_from(text: str, start: int) -> tuple[list[str], int]:
    """The next few thousand characters as whole lines, and where they end."""
    end = next(_LINE.finditer(text, min(start + _BLOCK, len(text) - 1))).end()
    return io.StringIO(text[start:end], newline="").readlines(), end


def _reader(lines: Iterable[str], delimiter: str) -> "Reader":
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)


def _one_a_line(block: list[str], delimiter: str) -> list[list[str]] | None:
    with suppress(csv.Error):
        if len(rows := list(_reader(block, delimiter))) == len(block):
            return rows
    return None


def _next_cells(path: Path, lines: Iterator[str], header: Header, number: int) -> tuple[list[str], list[str]]:
    """The next record's cells and lines."""
    line = next(lines)
    if '"' in line and number >= header.line:
        parsed, kept = tee(chain([line], lines))
        try:
            cells = next(reader := _reader(parsed, header.delimiter))
            if header.delimiter != "\t" or not any(map(_spans_rows, cells)):
                return cells, list(islice(kept, reader.line_num))
        except csv.Error as error:
            if header.delimiter != "\t":  # between tabs people type quotation marks as they are
                cause = f"a quotation mark is not closed, or not doubled inside a cell ({error})"
                raise InputError(path, cause, number) from error
    return line.rstrip("\r\n").split(header.delimiter), [line]


def _spans_rows(cell: str) -> bool:
    return "\t" in cell and ("\n" in cell or "\r" in cell)


def to_row(path: Path, header: Header, record: Record) -> Row | None:
    """The record as a row, or None if it is a title, the header or empty."""
    cells = [cell.strip() for cell in record.cells]
    if record.line <= header.line or not any(cells) or _repeats(header, cells):
        return None
    if any(cells[len(header.columns) :]):
        cause = (
            f"has more cells than the header. Put a cell that holds {header.delimiter!r} in double quotes."
        )
        raise InputError(path, cause, record.line)
    row = Row(zip(header.columns, chain(map(from_cell, cells), repeat("")), strict=False))
    row.pop("", None)
    row.line = record.line
    return row


def _repeats(header: Header, cells: list[str]) -> bool:
    """Whether this is the header again, as where two files were joined."""
    pairs = zip(cells, header.columns, strict=False)
    return len(cells) > 1 and all(column_name(cell) == name for cell, name in pairs)
