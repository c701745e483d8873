import random
import shutil

import nltk
import pytest

from wn_homonymy.evaluate.gold import read_gold
from wn_homonymy.study import PRESETS
from wn_homonymy.study.corpus import read_corpus
from wn_homonymy.study.words import pick_homonyms
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.wordnets import read_base

SEMCOR = """<contextfile><context><p><s snum="1">
<wf lemma="person" wnsn="1" lexsn="1:03:00::" pn="person">Ada_Quill</wf>
<wf lemma="lean" wnsn="1" lexsn="2:38:00::">leant</wf><wf>on</wf><punc>``</punc>
<wf lemma="light" wnsn="1" lexsn="5:00:00:thin:00">light</wf><punc>''</punc>
<wf lemma="post" wnsn="1;2" lexsn="1:06:00::;1:06:01::">posts</wf>
</s></p></context></contextfile>"""
XML = """<?xml version="1.0" encoding="UTF-8"?><corpus><text><sentence id="s">
<wf>A</wf><instance id="a">café</instance><!-- aside -->
<instance id="b">bank</instance><instance id="c">hid</instance>
</sentence></text></corpus>"""
KEYS = "a cafe%1:06:00::\nb bank%1:14:00:: bank%1:17:01::\n"


def contexts(corpus, reach=10):
    return {key: [each.split(reach) for each in found] for key, found in corpus.occurrences.items()}


def raganato(folder, xml=XML, keys=KEYS, encoding="utf-8"):
    (folder / "x.gold.key.txt").write_bytes(keys.encode(encoding))
    (folder / "x.data.xml").write_text(xml, encoding="utf-8")
    return folder / "x.data.xml"


@pytest.fixture
def semcor(tmp_path):
    folder = tmp_path / "corpora/semcor"
    (folder / "brown1/tagfiles").mkdir(parents=True)
    (folder / "brown1/tagfiles/br-a01.xml").write_text(SEMCOR)
    return folder


@pytest.mark.parametrize("zipped", [False, True])
def test_semcor_is_found_where_nltk_keeps_it(semcor, tmp_path, monkeypatch, zipped):
    if zipped:
        shutil.make_archive(semcor, "zip", semcor.parent, "semcor")
        shutil.rmtree(semcor)
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    assert contexts(read_corpus(), 2) == {
        "lean%2:38:00::": [("Ada Quill", "leant", 'on "')],
        "light%5:00:00:thin:00": [('on "', "light", '" posts')],
    }
    assert nltk.data.path == [str(tmp_path)]


def test_missing_semcor_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [])
    with pytest.raises(HomonymyError, match=r"nltk\.downloader semcor"):
        read_corpus()


def test_damaged_semcor_is_named(semcor, tmp_path):
    (semcor / "brown1/tagfiles/br-a01.xml").write_text(SEMCOR[:90])
    with pytest.raises(InputError, match=r"br-a01\.xml.*damaged"):
        read_corpus(semcor)
    (tmp_path / "other.zip").write_text("not a zip")
    with pytest.raises(InputError, match="not NLTK's SemCor"):
        read_corpus(tmp_path / "other.zip")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_raganato_keeps_instances_with_one_key(tmp_path, encoding):
    path = raganato(tmp_path, keys=KEYS.replace("\n", " \r\n\r\n"), encoding=encoding)
    assert contexts(read_corpus(path)) == {"cafe%1:06:00::": [("A", "café", "bank hid")]}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"xml": XML[:150]}, r"x\.data\.xml, line 3: is not well-formed"),
        ({"xml": ""}, "not well-formed"),
        ({"keys": ""}, "key.txt.*(empty|no sense keys)"),
        ({"keys": "a cafe%1:06:00::\nb\n"}, "line 2: expected an instance's id"),
        ({"keys": "z cafe%1:06:00::\n"}, "such as z. Is it another corpus's key file"),
        ({"keys": KEYS.splitlines()[1]}, "no sense-tagged word"),
    ],
)
def test_bad_raganato_files(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        read_corpus(raganato(tmp_path, **files))


def test_key_file_by_another_name(tmp_path):
    path = raganato(tmp_path)
    answers = (tmp_path / "x.gold.key.txt").rename(tmp_path / "answers")
    with pytest.raises(InputError, match="name one with --keys"):
        read_corpus(path)
    assert list(read_corpus(path, answers).occurrences) == ["cafe%1:06:00::"]


def test_an_entity_is_not_fetched(tmp_path):
    (other := tmp_path / "other.txt").write_text("elsewhere")
    doctype = f'<!DOCTYPE corpus [<!ENTITY e SYSTEM "{other.as_uri()}">]><corpus>'
    path = raganato(tmp_path, XML.replace("<corpus>", doctype).replace("<wf>A", "<wf>A&e;"))
    assert contexts(read_corpus(path)) == {"cafe%1:06:00::": [("A", "café", "bank hid")]}


def test_a_mangled_corpus_is_read_or_refused(tmp_path):
    draw = random.Random(0)
    for _ in range(200):
        at = draw.randrange(len(XML))
        path = raganato(
            tmp_path, XML[:at] + draw.choice(["", "<", "&", '"', " "]) + XML[at + draw.randrange(9) :]
        )
        try:
            assert set(read_corpus(path).occurrences) == {"cafe%1:06:00::"}
        except InputError as error:
            assert str(tmp_path) in str(error)


def test_the_preset_in_the_real_semcor(shared_data):
    corpus = read_corpus(shared_data / "nltk_data")
    base = read_base(shared_data / "wordnets/omw-en-2.0.xml.xz")
    homonyms, left_out = pick_homonyms(
        PRESETS["saha"], read_gold(shared_data / "gold/hauer-kondrak", base), corpus
    )
    assert (len(homonyms), list(left_out)) == (36, ["base"])
    light = next(word for word in homonyms if word.wordform == "light")
    assert {label.group for label in light.labels.values()} == {"100", "400", "500"}
    targets = {each.split(0)[1].lower() for key in light.labels for each in corpus.occurrences[key]}
    assert {"light", "lights", "lit"} <= targets
