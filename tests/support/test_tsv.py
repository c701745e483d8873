"""Our own tables: what is written is found again, by a search of the bytes or by the index."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wn_homonymy.support.errors import InputError
from wn_homonymy.support.tsv import WordformTable, write_tsv

COLUMNS = "id", "wordform", "note"
TEXT = st.text("ab '\"=-é字\\", max_size=5).map(lambda text: " ".join(text.split()))


def opened(path):
    return WordformTable(path, path.read_bytes(), COLUMNS, len(COLUMNS), lambda *cells: cells)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(TEXT, TEXT.filter(bool), TEXT)), TEXT)
def test_a_search_and_the_index_find_the_rows_that_were_written(tmp_path_factory, rows, other):
    path = tmp_path_factory.getbasetemp() / "table.tsv"
    write_tsv(path, COLUMNS, sorted(rows, key=lambda row: row[1]))
    expected = {form: tuple(row for row in rows if row[1] == form) for _, form, _ in rows}
    assert {form: opened(path)[form] for form in expected} == dict(opened(path)) == expected
    assert (other in opened(path)) == (other in expected)


def test_a_bad_row_is_named_by_its_line(tmp_path):
    (tmp_path / "t.tsv").write_text("id\twordform\tnote\n1\ta\tx\n2\tb\n")
    with pytest.raises(InputError, match="line 3: the row has 2 cells"):
        opened(tmp_path / "t.tsv")["b"]
