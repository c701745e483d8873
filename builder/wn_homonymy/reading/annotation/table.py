"""CSV, TSV and CoNLL files with a column of senses. Corpora name it freely, so its cells identify it."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mode

from wn_homonymy.reading.annotation.tagger import (
    UNTAGGED,
    WORDFORM_COLUMNS,
    Tagger,
    likeliest,
    notation_of,
    opening,
)
from wn_homonymy.reading.notations import Notation
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.text import counted
from wn_homonymy.support.tsv import to_cell
from wn_homonymy.support.user_tables import MAX_TITLE_LINES, Header, Record, column_name, find_header, records

_KEY_HEADING = re.compile(r"key|sense|synset", re.IGNORECASE)
_Rows = list[tuple[int, list[str]]]  # each with its line


@dataclass(frozen=True, slots=True)
class Layout:
    header: Header  # on line 0, with unnamed columns, if the table has none
    places: tuple[int, ...]  # of the columns that hold senses
    has_untagged: bool = False  # cells with `_` or the like in place of a sense
    blank: str = ""  # for a cell with nothing in it, which CoNLL does not leave empty

    @property
    def may_be_key_file(self) -> bool:
        is_last = len(self.header.columns) - 1 in self.places
        return self.header.delimiter == " " or (not self.header.line and is_last)


def find_layout(path: Path, text: str, column: str | None) -> Layout | None:
    """Where the senses are: in the column of this name or number, or else wherever the cells are senses."""
    sample = opening(text)
    delimiters = ",\t;|" if path.suffix.lower() == ".csv" else "\t,;|"
    layouts = [layout for delimiter in delimiters if (layout := _layout(path, sample, delimiter))]
    # A cell of several keys splits at a wrong delimiter too, but its header does not.
    best = max(layouts, key=_named_columns, default=None)
    if not best or not (best.header.line or best.header.delimiter == "\t" or path.suffix.lower() == ".csv"):
        best = _layout(path, sample, " ") or best
    if not column:
        return best
    if not column.isdecimal() and not (best and column_name(column) in best.header.columns):
        best = Layout(find_header(path, text, [column]), ())
    return best and replace(best, places=(_place(path, best.header, column),))


def annotate_table(text: str, layout: Layout, wordform: str | None, name: str, tagger: Tagger) -> str:
    """The table with a last column of lemma ids."""
    path, header, (place, *others) = tagger.path, layout.header, layout.places
    if others:
        choices = ", ".join(header.columns[n] or str(n + 1) for n in layout.places)
        raise InputError(path, f"has senses in several columns. Choose one with --column: {choices}")
    if column_name(name) in header.columns:
        raise InputError(path, f"already has a column {name}. Name the new one with --name.", header.line)
    wordform = wordform or next((x for x in WORDFORM_COLUMNS if x in header.columns), None)
    word = _place(path, header, wordform) if wordform else None
    delimiter, width, known = header.delimiter, len(header.columns), tagger.known
    written, heading, hits = io.StringIO(newline=""), None, 0
    for line, cells, source in _records(path, text, header):
        body = source.rstrip("\r\n")
        if len(cells) == width and (added := known.get(cells[place])):  # the usual row
            hits += 1
            written.write(f"{body}{delimiter}{added}{source[len(body) :]}")
            continue
        if line == header.line or cells == heading:  # joined files repeat their header
            heading, added = cells, _quoted(to_cell(name), delimiter)
        elif line < header.line or not source.strip() or _is_comment(source, cells, header):
            written.write(source)
            continue
        else:
            padded = cells + [""] * (width - len(cells))
            lemmas = tagger.tag_cell(padded[place], line, "" if word is None else padded[word])
            added = (
                _quoted((";" if delimiter == " " else " ").join(lemmas), delimiter)
                if lemmas
                else layout.blank
            )
        end, surplus = source[len(body) :], len(cells) - width
        if surplus > 0:
            if not body.endswith(trailing := delimiter * surplus) or delimiter == " ":
                cause = f"has more cells than the rows above. Put a cell that holds {delimiter!r} in quotes."
                raise InputError(path, cause, line)
            body, end = body.removesuffix(trailing), trailing + end
        written.write(f"{body}{(delimiter + layout.blank) * -surplus}{delimiter}{added}{end}")
    tagger.keys += hits
    return written.getvalue()


def _place(path: Path, header: Header, column: str) -> int:
    width = len(header.columns)
    if column.isdecimal() and 1 <= int(column) <= width:
        return int(column) - 1
    if column_name(column) in header.columns:
        return header.columns.index(column_name(column))
    raise InputError(path, f"has {counted(width, 'column')}, and no column {column}")


def _is_comment(source: str, cells: list[str], header: Header) -> bool:
    if header.delimiter == " ":
        return (source[0] == "#" and len(cells) != len(header.columns)) or source.startswith(("# ", "#begin"))
    return source[0] == "#" and len(cells) == 1 < len(header.columns)


def _records(path: Path, text: str, header: Header) -> Iterator[Record]:
    if header.delimiter == " ":
        lines = enumerate(io.StringIO(text, newline=""), 1)
        return (Record(number, line.split(), line) for number, line in lines)
    found = records(path, text, header)
    return _tokens(found, len(header.columns)) if header.delimiter == "\t" and '"' in text else found


def _tokens(found: Iterator[Record], width: int) -> Iterator[Record]:
    """In a corpus of one token a line, a quotation mark is a token, and must not join rows or cells."""
    for record in found:
        if '"' in record.source:
            lines = list(io.StringIO(record.source, newline=""))
            rows = [line for line in lines if line.strip() and line[0] != "#"]
            joined = len(lines) > 1 or len(record.cells) < width
            if joined and all(row.count("\t") == width - 1 for row in rows):
                for number, line in enumerate(lines, record.line):
                    yield Record(number, line.rstrip("\r\n").split("\t"), line)
                continue
        yield record


def _quoted(cell: str, delimiter: str) -> str:
    return '"{}"'.format(cell.replace('"', '""')) if delimiter in cell or '"' in cell else cell


def _named_columns(layout: Layout) -> int:
    return sum(map(bool, layout.header.columns)) or len(layout.header.columns) > 1


def _layout(path: Path, sample: str, delimiter: str) -> Layout | None:
    above: _Rows = []
    notations: dict[int, Notation] = {}
    blanks: set[tuple[int, str]] = set()
    widths, strays = [], 0
    for line, cells in _rows(path, sample, delimiter):
        if found := {n: notation for n, cell in enumerate(cells) if (notation := notation_of(cell))}:
            notations |= {n: min(notation, notations.get(n, notation)) for n, notation in found.items()}
            widths.append(len(cells))
        elif not notations and line <= MAX_TITLE_LINES + 1:
            above.append((line, cells))
        strays += len(cells) == 1 and len(cells[0].split()) > 1 and cells[0][0] != "#" and bool(notations)
        blanks.update(pair for pair in enumerate(cells) if pair[1] in UNTAGGED)
    if not (places := sorted(likeliest(notations))):
        return None
    if strays > len(widths):  # lines of fields between spaces, and a few with this delimiter in a field
        return None
    if delimiter == " " and (len(set(widths)) > 1 or widths[0] < 2):  # sentences, not columns
        return None
    line, cells = _heading(above, places[0], delimiter) or (0, [""] * widths[0])
    is_conll = delimiter == " " or (
        not line and ((places[0], "_") in blanks or "conll" in path.suffix.lower())
    )
    header = Header(line, delimiter, tuple(map(column_name, cells)))
    within = tuple(place for place in places if place < len(cells))
    return Layout(header, within, any(n == places[0] for n, _ in blanks), "_" * is_conll) if within else None


def _rows(path: Path, sample: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    if delimiter == " " or (delimiter == "\t" and "\t" in sample):
        width = 1 + mode([line.count("\t") for line in sample.splitlines() if "\t" in line] or [0])
        yield from (record[:2] for record in _records(path, sample, Header(0, delimiter, ("",) * width)))
        return
    reader = csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter, skipinitialspace=True)
    line = 1
    with suppress(csv.Error):  # a wrong delimiter, or a fault that the real reading will report
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1


def _heading(above: _Rows, place: int, delimiter: str) -> tuple[int, list[str]] | None:
    """Of the rows above the first sense, the fullest that names the senses' column. A title is emptier."""
    naming = [
        (line, cells)
        for line, cells in above
        if place < len(cells) and cells[place].strip() not in {"", *UNTAGGED} and "%" not in cells[place]
        if not cells[0].lower().startswith(("sep=", "# ")) and not any("%1:" in cell for cell in cells)
        if delimiter != " " or (cells[0][0] != "#" and _KEY_HEADING.search(cells[place]))
    ]

    def fitness(row: tuple[int, list[str]]) -> tuple[int, bool, int]:
        cells = row[1]
        filled = sum(bool(cell.strip()) for cell in cells)
        return filled, bool(_KEY_HEADING.search(cells[place])), -len(cells[place].split())

    return max(naming, key=fitness, default=None)
