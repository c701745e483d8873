from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wn_homonymy.core.entry import Definition, Etymology, Etymon, Formation, Reference
from wn_homonymy.dictionaries import read_dictionary
from wn_homonymy.support.errors import InputError

HEADER = "wordform,entry,pos,definition,labels,origin,etymon,derived_from,formation\n"


def read(folder, rows):
    (folder / "mine.csv").write_text(HEADER + rows, "utf-8")
    return read_dictionary("table", folder / "mine.csv", {"bank", "true"})


def test_rows_become_entries(tmp_path):
    entries = read(
        tmp_path,
        """bank,1,noun,a firm that lends
        bank,2,n,a slope,Dialectal; rivers,Old Norse; ang,bakki
        Bank,1.0,V.,to pay in,,french,banque
        bank,tilt,verb,to lean,,,,bank:2; lean
        TRUE,1,adj,so,,unknown
        other,1,adv,not wanted""",
    )
    money, slope, tilt = entries["bank"]
    assert list(entries) == ["bank", "true"]
    assert [money.id, slope.id, tilt.id] == ["bank:1", "bank:2", "bank:tilt"]
    assert money.definitions == (Definition("1", "n", "a firm that lends"), Definition("2", "v", "to pay in"))
    assert money.etymology == Etymology(Formation.TAKEN, *[(Etymon("fr", "banque"),)] * 2)
    assert slope.definitions[0].labels == {"dialect", "rivers"}
    assert slope.etymology.origins == (Etymon("non", "bakki"), Etymon("ang", ""))
    parents = (Reference("bank", "bank:2"), Reference("lean"))
    assert tilt.etymology == Etymology(Formation.DERIVED, derived_from=parents)
    assert entries["true"][0].etymology.formation == Formation.UNKNOWN


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("bank,,n,a row", "the entry is empty"),
        ("bank,#REF!,n,a row", "the entry is #REF!"),
        ("bank,2,thing,a row", "the pos 'thing'"),
        ("bank,2,n,a row,,Frenchish", "the origin 'Frenchish'"),
        ("bank,2,n,a row,,,banc", "each etymon needs an origin"),
        ("bank,2,n,a row,,,,bank:9", "derived_from names bank:9"),
        ("bank,2,n,a row,,,,,made up", "the formation 'made up'"),
        ("bank,1,n,a row,,Latin", "bank:1 has the origin 'Latin' here, but 'French' above"),
    ],
)
def test_a_bad_row_is_named_by_its_line(tmp_path, row, message):
    with pytest.raises(InputError, match=f"line 3: {message}"):
        read(tmp_path, f"bank,1,n,a firm,,French\n{row}\n")


CELLS = st.sampled_from(["", ";", ":", "bank", "bank:1", "1", "1.0e+99", "fr;;la", "unknown", "name", "é"])


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.lists(st.tuples(CELLS, st.lists(CELLS, max_size=5)), min_size=1, max_size=3))
def test_any_cells_keep_every_sense_or_give_an_input_error(tmp_path_factory, rows):
    text = "\n".join(",".join(["bank", entry, "n", "a sense", *rest]) for entry, rest in rows)
    with suppress(InputError):
        entries = read(tmp_path_factory.getbasetemp(), text)["bank"]
        assert sum(len(entry.definitions) for entry in entries) == len(rows)
        assert len({entry.id for entry in entries}) == len(entries)


def test_an_entrys_id_holds_no_space(tmp_path):
    side, tilt = read(tmp_path, "bank,River side,n,a slope\nbank,2,v,to lean,,,,bank:river side")["bank"]
    assert side.id == tilt.etymology.derived_from[0].entry == "bank:river_side"
