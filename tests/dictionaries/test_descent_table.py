import gzip
import random
from contextlib import suppress

import pytest

from wn_homonymy.core.entry import Etymon
from wn_homonymy.dictionaries import read_dictionary
from wn_homonymy.support.errors import InputError

TABLE = """Term,Stamm,Sprache,Zeitraum
pound,pund,Old English,
pound,pondus,Latin,
Pound,pund,Middle English,
winter,winter,Old English,
pound,x,Latin,
pondus,*pondos,Proto-Italic,
pund,*pundą,Proto-Germanic,
"""


def read(tmp_path, content):
    (tmp_path / "table.csv").write_bytes(content)
    return read_dictionary("wiktionary-descent", tmp_path / "table.csv", {"pound", "pund"})


@pytest.mark.parametrize(
    "saved", [bytes, gzip.compress, lambda x: b"\xef\xbb\xbf" + x.replace(b"\n", b"\r\n\r\n")]
)
def test_foreign_rows_are_not_english_and_count_only_where_their_language_is_plain(tmp_path, saved):
    found = read(tmp_path, saved(TABLE.encode()))
    assert list(found) == ["pound"]
    assert found["pound"].by_spelling == {
        "pound": (Etymon("ang", "pund"), Etymon("la", "pondus")),
        "Pound": (Etymon("enm", "pund"),),
    }
    assert found["pound"].further == {"pondus": (Etymon("itc-pro", "*pondos"),)}


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"a,b,c\npound\tpund\tLatin", "2.*with commas"), (b"pound,\xff,Latin", "UTF-8"), (b"", "has none")],
)
def test_another_kind_of_file_is_refused(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)


def test_a_damaged_table_is_read_or_refused(tmp_path):
    draw, outcomes = random.Random(0), 0
    for _ in range(200):
        content = bytearray(TABLE.encode())
        content[draw.randrange(len(content))] = draw.choice(b'",\n\0\xff -')
        with suppress(InputError):
            outcomes += "pound" in read(tmp_path, bytes(content))
    assert 0 < outcomes < 200
