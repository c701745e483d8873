import subprocess
import sys

import pytest
import wn
from rdflib import Literal

import wn_homonymy
from wn_homonymy import HomonymyError, Relation, load

RIVER, MONEY, DEPOSIT = "bank%1:17:01::", "bank%1:14:00::", "bank%2:40:00::"


def test_lemmas_of_a_wordform(release):
    river, money = load(path=release).lemmas("bank")
    assert (river.id, river.origin, river.etymon, river.sense_keys) == (
        "bank-1",
        "Old Norse",
        "banki",
        (RIVER, "bank%1:17:05::"),
    )
    assert (money.status, money.labeller_kind, money.parts_of_speech) == ("reviewed", "model", ("n", "v"))
    assert len({river, money, load(path=release).lemma(RIVER)}) == 2


@pytest.mark.parametrize("wordform", ["otter", "mice", "river bank", ""])
def test_a_wordform_out_of_scope_has_no_lemmas(release, wordform):
    assert load(path=release).lemmas(wordform) == ()


@pytest.mark.parametrize(
    ("variant", "a", "b", "expected"),
    [
        ("curated", RIVER, MONEY, Relation.HOMONYMS),
        ("curated", MONEY, DEPOSIT, Relation.POLYSEMES),
        ("curated", RIVER, DEPOSIT, Relation.HOMONYMS),
        ("between_pos", RIVER, MONEY, Relation.POLYSEMES),
        ("within_pos", RIVER, MONEY, Relation.HOMONYMS),
        ("within_pos", MONEY, DEPOSIT, Relation.NOT_COVERED),
        ("curated", RIVER, "null%1:23:00::", Relation.NOT_COVERED),
        ("curated", RIVER, "bank%1:15:00::", Relation.NOT_COVERED),
        ("curated", "otter%1:05:00::", RIVER, Relation.NOT_COVERED),
    ],
)
def test_relation(release, variant, a, b, expected):
    layer = load(variant, release)
    assert layer.relation(a, b) == layer.relation(b, a) == expected


@pytest.mark.parametrize(
    ("variant", "words"), [("curated", ["bank", "null"]), ("within_pos", ["bank"]), ("between_pos", [])]
)
def test_homonyms(release, variant, words):
    assert list(load(variant, release).homonyms()) == words


def test_confidence_is_of_the_default_variant(release):
    assert load(path=release).confidence(RIVER) == 0.75
    assert load(path=release).confidence("zib%1:06:00::") is None
    assert load("raw", release).confidence(RIVER) is None


def test_a_reused_key_follows_the_meaning_of_a_wn_sense(release, installed):
    layer = load(path=release)
    found = {sense.id: layer.lemma(sense) for sense in wn.senses() if sense.word().lemma().lower() == "bank"}
    assert {id: lemma and lemma.id for id, lemma in found.items()} == {
        "old-bank-00000001-n": "bank-1",
        "old-bank-00000002-n": "bank-2",
        "old-bank-00000003-v": "bank-2",
        "new-bank__1.17.05..": "bank-1",
        "new-bank__1.14.09..": "bank-2",
        "new-bank__1.17.01..": "bank-2",
    }


def test_a_reused_key_that_the_layer_never_saw_has_no_lemma(make_release, installed):
    assert load(path=make_release({f"{RIVER}@i10": None})).lemma(wn.sense("new-bank__1.17.01..")) is None


def test_kin(release):
    layer = load(path=release)
    (river, money), banker = layer.lemmas("Bank"), layer.lemma("banker-1")
    assert layer.common_ancestor(banker, money) == money
    assert str(layer.common_ancestor(banker, river)) == "Proto-Germanic *bankô"
    assert layer.common_ancestor(river, layer.lemma("mouse-1")) is None
    assert (layer.family(money), layer.family(river)) == ((banker,), ())
    assert (layer.doublets(river), layer.homophones(river)) == (layer.lemmas("bench"), layer.lemmas("banque"))
    with pytest.raises(HomonymyError, match="of curated or of consensus"):
        load("raw", release).family(river)
    with pytest.raises(TypeError, match="not a Lemma"):
        layer.doublets("bank")


@pytest.mark.parametrize(
    ("typed", "wordforms"),
    [
        ("banks", ["bank", "banks"]),
        ("Banks", ["banks", "bank"]),
        ("MICE", ["mouse"]),
        ("résumé", ["resume"]),
        ("re\u0301sume\u0301s", ["resume"]),
        ("bull’s-eye", ["bull's-eye"]),
        ("money  houses", ["money house"]),
        ("make up", ["make-up"]),
        ("banking", ["bank"]),
        ("moused", []),  # it is no verb here
        ("", []),
        ("bank.n.02", ["bank", "money house"]),
        ("i2", ["bank", "money house"]),
    ],
)
def test_wordforms(release, typed, wordforms):
    assert load(path=release).wordforms(typed) == wordforms


def test_mistakes_are_named(release, tmp_path):
    with pytest.raises(HomonymyError, match="no variant 'best'"):
        load("best", release)
    with pytest.raises(HomonymyError, match="not a release"):
        load(path=tmp_path)
    with pytest.raises(HomonymyError, match="is a wordform"):
        load(path=release).lemma("bank")
    with pytest.raises(TypeError, match="not a sense key"):
        load(path=release).lemma(7)


def test_graph(release):
    whole, part = load(path=release).graph(), load(path=release).graph("bank", "otter")
    assert len(whole.query("SELECT ?lemma { ?lemma a lexicog:Entry }")) == 13
    assert len(part.query("SELECT ?lemma { ?lemma a lexicog:Entry }")) == 2
    assert (None, None, Literal(RIVER)) in part


def test_a_look_up_imports_nothing_heavy(release):
    script = f"""import sys, wn_homonymy
print(wn_homonymy.load(path={str(release)!r}).lemma({MONEY!r}).id)
print(*sys.modules)"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    lemma, *modules = done.stdout.split()
    assert lemma == "bank-2"
    assert not {"wn", "nltk", "numpy", "rdflib", "lxml", "onnxruntime", "rich"} & set(modules)


def test_no_submodule_shadows_a_public_name():
    for _ in range(2):  # the first round imports the submodules
        assert all(callable(getattr(wn_homonymy, name)) for name in wn_homonymy.__all__)
