import pytest
import wn
from lmf_samples import lemma_links, projection_for, wn_database, write

from wn_homonymy.emit.lmf import write_package
from wn_homonymy.support.errors import InputError
from wn_homonymy.wordnets import read_base
from wn_homonymy.wordnets.wndb import write_lexicon

# Each line is padded to 200 bytes, so the synsets are at offsets 200, 400 and 600.
DATA = {
    "noun": [
        '17 n 01 bank 1 000 | Where the "river" stops; "a steep bank"- Anon',
        "14 n 03 Bank 0 bank 2 coin_minder's 0 002 @ 00000600 n 0000 + 00000200 v 0201 | <coins> & notes",
        "14 n 01 firm 0 001 ~ 00000400 n 0000 | people who trade as one",
    ],
    "verb": ["40 v 01 bank 0 001 + 00000400 n 0102 01 + 08 00 | hand coins over"],
    "adj": [
        "00 a 01 hard 1 001 & 00000400 a 0000 | not soft",
        "00 s 01 firm(p) 0 001 & 00000200 a 0000 | set",
    ],
    "adv": [],
}
INDEX = {
    "noun": "bank n 2 0 2 0 00000400 00000200\ncoin_minder's n 1 0 1 0 00000400\nfirm n 1 0 1 0 00000600\n",
    "verb": "bank v 1 0 1 0 00000200\n",
    "adj": "firm a 1 0 1 0 00000400\nhard a 1 0 1 0 00000200\n",
    "adv": "",
}


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "dict").mkdir()
    for suffix, synsets in DATA.items():
        lines = [
            "  1 WordNet 9.1 Copyright nobody",
            *(f"{200 * n:08d} {s}" for n, s in enumerate(synsets, 1)),
        ]
        write(folder / f"data.{suffix}", "".join(f"{line:199}\n" for line in lines))
        write(folder / f"index.{suffix}", INDEX[suffix])
        write(folder / f"{suffix}.exc", "bankim bank\n" if suffix == "noun" else "")
    return folder


def test_a_folder_with_no_lexnames_is_read_under_its_own_id(folder):
    base = read_base(folder)
    assert base.lexicon.specifier == "wndb:9.1"
    lender, shore, _ = base.papers_scope().words["bank"]
    assert (lender.key, lender.number, lender.lexfile) == ("bank%1:14:00::", 1, "noun.group")
    assert (lender.gloss, lender.hypernyms) == ("<coins> & notes", ("firm",))
    assert (lender.synonyms, lender.derivations) == (("Bank", "coin minder's"), ("bank%2:40:00::",))
    assert shore.gloss == 'Where the "river" stops'
    assert (base.words["firm"][1].key, base.words["firm"][1].hypernyms) == ("firm%5:00:00:hard:01", ("hard",))


def test_a_definition_has_one_digest_in_both_formats(folder, tmp_path):
    source = write(tmp_path / "mini.xml")
    firm = write(
        source, source.read_text("utf-8").replace("where the river stops", "People who trade, as one.")
    )
    shore, lender, *_ = read_base(firm).words["bank"]
    assert shore.gloss_digest == read_base(folder).words["firm"][0].gloss_digest != lender.gloss_digest


def test_the_written_lexicon_takes_an_extension(folder, tmp_path):
    base, out = read_base(folder), tmp_path / "wndb.tar.xz"
    write_lexicon(folder, out)
    first = out.read_bytes()
    write_lexicon(folder, out)
    assert out.read_bytes() == first
    with wn_database(tmp_path / "wn", out, write_package(projection_for(base), tmp_path)):
        assert read_base("wndb:9.1") == base
        assert wn.Wordnet("wndb:9.1").word("wndb-bank-n").forms() == ["bank", "bankim"]
        assert set(lemma_links("wndb wn-homonymy-wndb-9.1", "firm")) == {s.id for s in base.words["firm"]}


@pytest.mark.parametrize(
    ("name", "size"),
    [("data.noun", 430), ("data.noun", 600), ("index.noun", 12), ("index.verb", 0), ("index.noun", 33)],
)
def test_a_truncated_file_is_an_error(folder, name, size):
    (folder / name).write_bytes((folder / name).read_bytes()[:size])
    with pytest.raises(InputError, match="cut short or damaged"):
        read_base(folder)


def test_a_missing_file_is_named(folder):
    (folder / "data.verb").unlink()
    with pytest.raises(InputError, match=r"lacks data\.verb"):
        read_base(folder)
