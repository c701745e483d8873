import gzip
import io
import lzma
import random
import re
import subprocess
import sys
import tarfile
from collections import Counter
from contextlib import suppress

import pytest
import toy
from lmf_samples import WORDNET, wn_database, write

from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.wordnets import installed_english, lmf, read_base, read_word
from wn_homonymy.wordnets.inventory import take_inventory

XML = WORDNET.encode()
DOCTYPE = WORDNET.splitlines()[1]


def tar(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:xz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def edited(old, new):
    assert old in WORDNET
    return WORDNET.replace(old, new).encode()


@pytest.fixture
def source(tmp_path):
    return write(tmp_path / "mini.xml")


def test_a_wordform_is_a_spelling_with_its_case_folded(source):
    base = read_base(source)
    assert list(base.words) == ["bank", "firm", "low", "low-key", "money shop"]
    assert [(s.spelling, s.number) for s in base.words["bank"] if s.synset_id == "office"] == [
        ("bank", 3),
        ("Bank", 5),
    ]
    assert base.forms == {"banks": ("bank",)}


def test_counts_and_instances_are_read_from_a_file_and_from_wn(tmp_path):
    counted = WORDNET.replace("<Example>not the synset's</Example>", "<Count>3</Count><Count>4</Count>")
    path = write(tmp_path / "mini.xml", counted.replace('"hypernym"', '"instance_hypernym"'))
    with wn_database(tmp_path / "wn", path):
        for senses in read_base(path).words["bank"], read_word(None, "bank"):
            assert [(s.count, s.is_instance) for s in senses[:2]] == [(7, False), (0, True)]


def test_senses_with_no_gloss_are_not_one_meaning(tmp_path):
    def bare(name, key, ili):
        senses = [(key, "")]
        return read_base(toy.write_wordnet(tmp_path / f"{name}.xml", senses, name, {key: ili}))

    river, money = "bank%1:17:01::", "bank%1:14:00::"
    bases = [bare("1", river, "i1"), bare("2", money, "i2"), bare("3", river, "i1"), bare("4", money, "i3")]
    assert [m.keys for m in take_inventory(bases).words["bank"]] == [[river], [money], [f"{money}@i3"]]


def test_the_papers_scope_is_lower_case_single_words_with_two_senses(source):
    base = read_base(source).papers_scope()
    assert base.lexicon.specifier == "mini:1+"
    assert list(base.words) == ["bank", "low-key"]
    assert [(s.id, s.pos, s.number) for s in base.words["bank"]] == [
        ("b1", "n", 1),
        ("b2", "n", 2),
        ("b3", "n", 3),
        ("b4", "v", 1),
    ]


def test_a_sense_carries_its_synsets_surroundings(source):
    shore, lender, office, _ = read_base(source).papers_scope().words["bank"]
    assert (lender.key, lender.ili, lender.lexfile) == ("bank%1:14:00::", "i2", "noun.group")
    assert (lender.gloss, lender.examples) == ("a firm that minds coins & notes", ("the bank said no",))
    assert (lender.synonyms, lender.hypernyms, lender.context) == (
        ("Bank", "money shop"),
        ("firm",),
        ("firm", "bank"),
    )
    assert (lender.neighbours, lender.derivations) == (("firm", "save"), ("bank%2:40:00::",))
    assert (lender.pronunciations, shore.examples, office.ili) == (("baŋk",), (), "")


def test_satellites_in_two_entries_with_keys_in_their_ids(source):
    assert [(s.key, s.pos, s.number, s.hypernyms) for s in read_base(source).words["low-key"]] == [
        ("low-key%5:00:00:low:01", "a", 1, ("low",)),
        ("low-key%5:00:01:low:01", "a", 2, ()),
    ]


SAME_WORDNET = {
    "mini.xml.gz": gzip.compress(XML),
    "mini.xml.xz": lzma.compress(XML),
    "download": gzip.compress(XML),
    "mini.tar.xz": tar({"mini/README": b"", "mini/._mini.xml": b"\0", "mini/mini.xml": XML}),
    "windows.xml": b"\xef\xbb\xbf" + XML.replace(b"\n", b"\r\n"),
    "utf16.xml": WORDNET.replace("UTF-8", "UTF-16").encode("utf-16"),
}


@pytest.mark.parametrize("name", SAME_WORDNET)
def test_every_packing_gives_the_same_base(source, tmp_path, name):
    (tmp_path / name).write_bytes(SAME_WORDNET[name])
    assert read_base(tmp_path / name) == read_base(source)


def test_a_package_folder_and_the_wn_database_give_the_same_base(source, tmp_path):
    base = read_base(source)
    assert read_base(tmp_path) == base
    with wn_database(tmp_path / "wn", source):
        assert read_base("mini:1+") == read_base("mini") == base
        assert read_word("mini:1+", "bank") == read_word(None, "bank") == base.words["bank"]
        assert read_word(None, "unheard-of") == read_word("other:1", "bank") == ()


def test_only_english_wordnets_are_found_in_the_database(source, tmp_path):
    french = write(
        tmp_path / "fr.xml",
        edited('"mini" label="Mini" language="en"', '"f" label="F" language="fr"').decode(),
    )
    second = write(tmp_path / "2.xml", WORDNET.replace('"1+"', '"2"'))
    with wn_database(tmp_path / "wn", source, french, second):
        assert [lexicon.specifier for lexicon in installed_english()] == ["mini:1+", "mini:2"]
        assert read_base("mini").lexicon.version == "2"
        for specifier, message in {"f:1+": "not an English", "mini:1": "It has mini:1"}.items():
            with pytest.raises(HomonymyError, match=message):
                read_base(specifier)


def test_looking_for_wordnets_creates_no_database_and_imports_no_reader(tmp_path, monkeypatch):
    monkeypatch.setenv("WN_DATA_DIR", str(tmp_path / "wn"))
    script = """import sys, wn_homonymy.wordnets as w
print(w.installed_english(), {"wn", "lxml", "nltk"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[] set()\n"
    assert not (tmp_path / "wn").exists()


BAD_FILES = {
    "is empty": b"",
    r"line \d+: the XML is cut short": XML[:900],
    "cut short or damaged": lzma.compress(XML)[:-30],
    "may be cut short": tar({"mini/mini.xml": XML})[:-12],
    "line 1: not well-formed": b"sense_key\twordform\n",
    "root is <html>": b"<html></html>",
    "has no <Lexicon>": b"<LexicalResource/>",
    "is an extension": b"<LexicalResource><LexiconExtension/></LexicalResource>",
    "several lexicons": edited("</Lexicon>", "</Lexicon><Lexicon/>"),
    "language is 'fr'": edited('language="en"', 'language="fr"'),
    "lacks its 'synset' attribute": edited(' synset="shore"', ""),
    "synset gone of sense b1": edited('synset="shore"', 'synset="gone"'),
    "two senses have the id b1": edited('id="b3"', 'id="b1"'),
    "value cannot be read": edited('id="b3"', 'id="b3" n="third"'),
    "nothing to group": re.sub(rb'(<Lemma [^>]*partOfSpeech=").', rb"\1x", XML),
    "entity 'inner'": edited(DOCTYPE, '<!DOCTYPE LexicalResource [<!ENTITY inner "text">]>'),
    "entity 'outer'": edited(DOCTYPE, '<!DOCTYPE LexicalResource [<!ENTITY outer SYSTEM "beside.txt">]>'),
    "entity 'nbsp'": edited("river stops", "river&nbsp;stops"),
    "this archive has 0": tar({"mini/README": b"hello"}),
    "this archive has 2": tar({"a/a.xml": XML, "b/b.xml": XML}),
    "expands more than": gzip.compress(b"<LexicalResource>" + b" " * 40 * 2**20),
}


@pytest.mark.parametrize("message", BAD_FILES)
def test_a_bad_file_is_named_with_its_cause(tmp_path, message):
    (tmp_path / "bad").write_bytes(BAD_FILES[message])
    with pytest.raises(InputError, match=message) as raised:
        read_base(tmp_path / "bad")
    assert raised.value.path == tmp_path / "bad"


@pytest.mark.parametrize("fault", ['<Sense id="b3"', '<Synset id="dim"', "</Lexicon>"])
def test_an_error_has_its_line(tmp_path, fault):
    line = WORDNET[: WORDNET.index(fault)].count("\n") + 1
    (tmp_path / "bad.xml").write_bytes(edited(fault, f"<{fault}"))
    with pytest.raises(InputError, match=f"line {line}: not well-formed"):
        read_base(tmp_path / "bad.xml")


def test_a_missing_file_is_not_taken_for_a_specifier(tmp_path):
    for name in ("absent.xml.gz", str(tmp_path / "absent")):
        with pytest.raises(InputError, match="no such file"):
            read_base(name)


def test_an_archive_is_never_unpacked(tmp_path, monkeypatch):
    (inside := tmp_path / "inside").mkdir()
    monkeypatch.chdir(inside)
    (inside / "a.tar.xz").write_bytes(tar({"../stray.txt": b"x", "../mini.xml": XML}))
    assert "bank" in read_base("a.tar.xz").words
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.tar.xz", "inside"]


def test_damage_anywhere_gives_a_base_or_an_input_error(tmp_path):
    chance, read = random.Random(0), 0
    for content in [XML, *SAME_WORDNET.values()] * 40:
        at = chance.randrange(len(content))
        (tmp_path / "f").write_bytes(
            content[:at] + chance.randbytes(1) + content[at + chance.choice([1, 40]) :]
        )
        with suppress(InputError):
            read += bool(read_base(tmp_path / "f").words)
    assert 0 < read < 140


def test_the_cache_is_used_mended_and_follows_the_content(source, tmp_path, monkeypatch):
    monkeypatch.setenv("WN_HOMONYMY_CACHE", str(tmp_path / "cache"))
    base = read_base(source)
    (stored,) = (tmp_path / "cache" / "wordnets").iterdir()
    whole = stored.read_bytes()
    for damaged in (b"", whole[:-9], whole.replace(b"river", b"liver")):
        stored.write_bytes(damaged)
        assert read_base(source) == base
        assert stored.read_bytes() == whole
    changed = read_base(write(source, WORDNET.replace("river", "lake")))
    assert changed.words["bank"][0].gloss == "where the lake stops"
    assert changed.digest != base.digest
    monkeypatch.delattr(lmf, "read_records")
    assert read_base(write(source)) == base


def test_an_unusable_cache_only_costs_time(source, monkeypatch):
    monkeypatch.setenv("WN_HOMONYMY_CACHE", str(source))
    assert "bank" in read_base(source).words


def test_the_scope_of_wordnet_3_is_the_papers(shared_data):
    words = read_base(shared_data / "wordnets" / "omw-en-2.0.xml.xz").papers_scope().words
    assert len(words) == 21_740
    by_pos = Counter(pos for senses in words.values() for pos in {sense.pos for sense in senses})
    assert by_pos == {"n": 15_019, "v": 6_226, "a": 6_661, "r": 1_037}
