"""CSV and TSV files with a column of sense keys. Corpora name it freely, so its cells identify it."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import mode

from wn_homonymy.reading.annotation.keys import SENSE_KEY, Tagger, opening
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.tsv import to_cell
from wn_homonymy.support.user_tables import MAX_TITLE_LINES, Header, Record, column_name, find_header, records

_KEYS_IN_CELL = re.compile(r"[^\s,;|]+")
_UNTAGGED = frozenset({"_", "-", "NA", "N/A", "NULL", "None"})
_KEY_HEADING = re.compile(r"key|sense", re.IGNORECASE)

_Rows = list[tuple[int, list[str]]]  # each with its line


@dataclass(frozen=True, slots=True)
class Layout:
    header: Header  # on line 0, with unnamed columns, if the table has none
    places: tuple[int, ...]  # of the columns that hold keys

    @property
    def may_be_key_file(self) -> bool:
        return not self.header.line and len(self.header.columns) - 1 in self.places


def find_layout(path: Path, text: str, column: str | None) -> Layout | None:
    """Where the keys are: in the column of this name or number, or else wherever the cells are keys."""
    if column and not column.isdecimal():
        header = find_header(path, text, [column])
        return Layout(header, (header.columns.index(column_name(column)),))
    sample = opening(text)
    delimiters = ",\t;|" if path.suffix.lower() == ".csv" else "\t,;|"
    layouts = [layout for delimiter in delimiters if (layout := _layout(path, sample, delimiter))]
    # A cell of several keys splits at a wrong delimiter too, but its header does not.
    best = max(
        layouts, key=lambda x: sum(map(bool, x.header.columns)) or len(x.header.columns) > 1, default=None
    )
    if best and column:
        if not 1 <= int(column) <= len(best.header.columns):
            raise InputError(path, f"has {len(best.header.columns)} columns, so no column {column}")
        return Layout(best.header, (int(column) - 1,))
    return best


def annotate_table(path: Path, text: str, layout: Layout, name: str, tagger: Tagger) -> str:
    """The table with a last column of lemma ids."""
    header, (place, *others) = layout.header, layout.places
    if others:
        choices = ", ".join(header.columns[n] or str(n + 1) for n in layout.places)
        raise InputError(path, f"has sense keys in several columns. Choose one with --column: {choices}")
    if column_name(name) in header.columns:
        raise InputError(path, f"already has a column {name}. Name the new one with --name.", header.line)
    delimiter, width = header.delimiter, len(header.columns)
    written = io.StringIO(newline="")
    heading = None
    for line, cells, source in _records(path, text, header):
        if line == header.line or cells == heading:  # joined files repeat their header
            heading, added = cells, _quoted(to_cell(name), delimiter)
        elif line < header.line or not source.strip() or (len(cells) == 1 < width and source[0] == "#"):
            written.write(source)
            continue
        else:
            added = _lemmas(cells[place], line, tagger) if place < len(cells) else ""
        body = source.rstrip("\r\n")
        end, surplus = source[len(body) :], len(cells) - width
        if surplus > 0:
            if not body.endswith(trailing := delimiter * surplus):
                cause = f"has more cells than the rows above. Put a cell that holds {delimiter!r} in quotes."
                raise InputError(path, cause, line)
            body, end = body.removesuffix(trailing), trailing + end
        written.write(f"{body}{delimiter * max(1, 1 - surplus)}{added}{end}")
    return written.getvalue()


def _records(path: Path, text: str, header: Header) -> Iterator[Record]:
    """In a corpus of one token a line, a quotation mark is a token, and must not join rows or cells."""
    width = len(header.columns)
    for record in records(path, text, header):
        if header.delimiter == "\t" and '"' in record.source:
            lines = list(io.StringIO(record.source, newline=""))
            rows = [line for line in lines if line.strip() and line[0] != "#"]
            joined = len(lines) > 1 or len(record.cells) < width
            if joined and all(row.count("\t") == width - 1 for row in rows):
                for number, line in enumerate(lines, record.line):
                    yield Record(number, line.rstrip("\r\n").split("\t"), line)
                continue
        yield record


def _lemmas(cell: str, line: int, tagger: Tagger) -> str:
    lemmas = [tagger.tag(key, line) for key in _KEYS_IN_CELL.findall(cell) if key not in _UNTAGGED]
    return lemmas[0] if len(lemmas) == 1 else " ".join(dict.fromkeys(filter(None, lemmas)))


def _quoted(cell: str, delimiter: str) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=delimiter, lineterminator="").writerow([cell])
    return line.getvalue()


def _layout(path: Path, sample: str, delimiter: str) -> Layout | None:
    above: _Rows = []
    places: set[int] = set()
    width = 0
    for line, cells in _rows(path, sample, delimiter):
        places.update(n for n, cell in enumerate(cells) if "%" in cell and _holds_keys(cell))
        if places:
            width = width or len(cells)
        elif line <= MAX_TITLE_LINES + 1:
            above.append((line, cells))
    if not places:
        return None
    line, cells = _heading(above, min(places)) or (0, [""] * width)
    header = Header(line, delimiter, tuple(map(column_name, cells)))
    return Layout(header, tuple(sorted(n for n in places if n < len(cells))))


def _rows(path: Path, sample: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    if delimiter == "\t" and "\t" in sample:
        width = 1 + mode(line.count("\t") for line in sample.splitlines() if "\t" in line)
        yield from (record[:2] for record in _records(path, sample, Header(0, "\t", ("",) * width)))
        return
    reader = csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter, skipinitialspace=True)
    line = 1
    with suppress(csv.Error):  # a wrong delimiter, or a fault that the real reading will report
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1


def _holds_keys(cell: str) -> bool:
    return bool(SENSE_KEY.match(cell.strip())) and all(map(SENSE_KEY.fullmatch, _KEYS_IN_CELL.findall(cell)))


def _heading(above: _Rows, place: int) -> tuple[int, list[str]] | None:
    """Of the rows above the first key, the fullest that names the keys' column. A title is emptier."""
    naming = [
        (line, cells)
        for line, cells in above
        if place < len(cells) and cells[place].strip() not in {"", *_UNTAGGED} and "%" not in cells[place]
        if not cells[0].lower().startswith(("sep=", "# ")) and not any(map(SENSE_KEY.search, cells))
    ]

    def fitness(row: tuple[int, list[str]]) -> tuple[int, bool, int]:
        cells = row[1]
        filled = sum(bool(cell.strip()) for cell in cells)
        return filled, bool(_KEY_HEADING.search(cells[place])), -len(cells[place].split())

    return max(naming, key=fitness, default=None)
