import lzma
import random

import pytest

from wn_homonymy.dictionaries import cmudict
from wn_homonymy.dictionaries.cmudict import read_cmudict
from wn_homonymy.support.errors import InputError

TEXT = "can K AE1 N\ncan(2) K AH0 N\nlead L EH1 D\nlead(2) L IY1 D # a note\nother AH1 DH ER0\n"
READ = {"can": ("kæn",), "lead": ("lɛd", "lid")}


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "cmudict.dict").write_bytes(content)
        return read_cmudict(tmp_path / "cmudict.dict", {"can", "lead", "absent"})

    return read


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        lzma.compress(TEXT.encode()),
        TEXT.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        f";;; as version 0.7b has it\n{TEXT.upper().replace(' ', '  ')}D\xc9J\xc0  D EY1\n".encode("latin-1"),
    ],
)
def test_alternatives_are_read_and_weak_forms_are_not(read, content):
    assert read(content) == READ


@pytest.mark.parametrize(
    "line", ["lead", "lead,l,e,d", "lead L XX1 D", "lead L EH1 D IY", "lead" + " L" * 500]
)
def test_a_bad_line_is_named(read, line):
    with pytest.raises(InputError, match=r"cmudict.dict, line 6: .*ARPAbet"):
        read(f"{TEXT}{line}\n".encode())


def test_a_large_file_is_refused(read, monkeypatch):
    monkeypatch.setattr(cmudict, "MAX_BYTES", 20)
    with pytest.raises(InputError, match="limit"):
        read(TEXT.encode())


def test_a_damaged_file_is_read_or_refused(read):
    chance, outcomes = random.Random(0), set()
    for _ in range(500):
        content = bytearray(TEXT.encode())
        for _ in range(2):
            content[chance.randrange(len(content))] = chance.choice(b"\0\xff\n #(012AEHKLN")
        try:
            outcomes.add(all(sound for sounds in read(content).values() for sound in sounds))
        except InputError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
