import codecs
import csv
import io
import random
from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from wn_homonymy.support.errors import InputError
from wn_homonymy.support.user_tables import Header, find_header, read_table, read_text, records

CLEAN = 'word,sense_note\nnull,"a café, ""so"" called"\nnan,\ntrue,\'=1+1\n'
ROWS = [
    {"word": "null", "sense_note": 'a café, "so" called'},
    {"word": "nan", "sense_note": ""},
    {"word": "true", "sense_note": "=1+1"},
]


def delimited(delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(csv.reader(io.StringIO(CLEAN)))
    return text.getvalue()


SAVED = {
    "clean": CLEAN.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": delimited("\t").encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "windows": delimited(";").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "pipes": delimited("|").encode(),
    "sep line": f"sep=;\r\n{delimited(';')}".encode(),
    "titles": f'My "words; all, of them\n\n{CLEAN}'.encode(),
    "typed header": CLEAN.replace("word,sense_note", " Word , SENSE NOTE").encode(),
    "empty rows": CLEAN.replace("nan,", ",\n\nnan").encode(),
    "trailing cells": CLEAN.replace("\n", ",,\n").encode(),
    "joined": CLEAN.replace("nan,", "word,sense_note\nnan,").rstrip().encode(),
    "typed tabs": 'word\tsense_note\nnull\ta café, "so" called\nnan\ntrue\t=1+1'.encode(),
}


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    def write(content):
        (path := folder / "table.csv").write_bytes(content)
        return path

    folder = tmp_path_factory.mktemp("tables")
    return write


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(save, way):
    assert list(read_table(save(SAVED[way]), ["word", "sense_note"]).rows) == ROWS


@pytest.mark.parametrize("way", SAVED)
def test_the_pieces_give_the_file_back_byte_for_byte(save, way):
    text = read_text(path := save(SAVED[way]))
    header = find_header(path, text.text, ["word"])
    assert text.encode("".join(record.source for record in records(path, text.text, header))) == SAVED[way]


def test_rows_know_their_lines(save):
    table = read_table(save(b'Title\nword,note\na,"two\nlines"\n\nb,\n'), [], one_of=["key", "word"])
    assert [(row["word"], row.line) for row in table.rows] == [("a", 3), ("b", 6)]


def test_one_cell_may_hold_a_line_break_and_another_a_tab(save):
    table = read_table(save(b'word\tnote\n"a\nb"\t"c\td"\n'), ["word"])
    assert list(table.rows) == [{"word": "a\nb", "note": "c\td"}]


def test_a_typed_quotation_mark_between_tabs_does_not_swallow_rows(save):
    table = read_table(save(b'word\tnote\na\t"open\nb\t"so" called\n'), ["word"])
    assert [row["note"] for row in table.rows] == ['"open', '"so" called']


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"PK\x03\x04rest", "workbook"),
        (b"word,note\n\0\0\0", "not text"),
        ("word,note\na,b".encode("utf-16")[:-1], "not text|cut short"),
        (b"Title\nword,remark\n", "line 2: the header needs the columns: note. It has: word, remark"),
        (b"word,note,Note\n", "two columns are named note"),
        (b"word,note\na,b, and c\n", "line 2: has more cells"),
        (b'word,note\na,"cut sh', "line 2: a quotation mark is not closed"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(save, content, message):
    with pytest.raises(InputError, match=message):
        read_table(save(content), ["word", "note"])


def test_a_file_over_the_limit_is_refused(save):
    with pytest.raises(InputError, match="limit of 1 MB"):
        read_text(save(b"a" * (2**20 + 1)), 2**20)


CELL = st.text("aé ,;|\t\"\n'ß", max_size=8).map(lambda text: f"x{text}x")


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.tuples(CELL, CELL), max_size=4),
    st.sampled_from("\t,;|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_whatever_a_spreadsheet_saves_is_read_back(save, rows, delimiter, encoding):
    # Between tabs, a cell with both a tab and a line break is read as two rows with stray quotation marks.
    assume(delimiter != "\t" or not any({"\t", "\n"} <= set(cell) for row in rows for cell in row))
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("word", "note"), *rows])
    table = read_table(save(text.getvalue().encode(encoding)), ["word", "note"])
    assert [(row["word"], row["note"]) for row in table.rows] == rows


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.binary(max_size=30))
def test_any_bytes_give_whole_rows_or_an_input_error(save, tail):
    with suppress(InputError):
        assert all(row.keys() == {"a", "b"} for row in read_table(save(b"a,b\n" + tail), ["a"]).rows)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_records_are_the_same_wherever_a_long_file_is_cut(tmp_path, end):
    draw = random.Random(0)
    rows = [[f"row {n}", "two\nlines" if draw.random() < 0.002 else "a, b"] for n in range(9000)]
    text = "".join(f'{first},"{second}"{end}' for first, second in rows)
    found = list(records(tmp_path, text, Header(0, ",", ("", ""))))
    assert [record.cells for record in found] == rows
    assert "".join(record.source for record in found) == text
    assert found[-1].line + found[-1].source.count("two") == len(text.splitlines())
