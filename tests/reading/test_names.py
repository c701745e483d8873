import pytest
import wn
from hypothesis import given, settings
from hypothesis import strategies as st

from wn_homonymy import HomonymyError, load
from wn_homonymy.reading.notations import usual_key

RIVER = "bank%1:17:01::"


@pytest.mark.parametrize(
    ("wordnet", "name", "wordform", "lemma"),
    [
        (None, RIVER, None, "bank-1"),
        ("new:1", RIVER, None, "bank-2"),
        (None, f"{RIVER}@i10", None, "bank-2"),
        ("new:1", "bank%1:17:05::", None, "bank-1"),
        (None, " Bank%1:14:00:: ", None, "bank-2"),
        (None, "null%5:00:00:invalid(a):00", None, "null-2"),
        (None, "null%3:00:00:invalid:00", None, "null-2"),
        ("old:3.0", "null%3:00:00:invalid:00", None, "null-2"),
        (None, "make--up%1:06:00::", None, "make-up-1"),
        (None, "bull-apos-s--eye%1:15:00::", None, "bull's-eye-1"),
        (None, "bull-ap-s-eye%1:15:00::", None, "bull's-eye-1"),
        (None, "money_house%1:14:00::", None, "money_house-1"),
        (None, "old-bank-00000001-n", None, "bank-1"),
        ("new:1", "old-Banks-00000010-n", None, "banks-1"),
        (None, "new-bank__1.17.01..", None, "bank-2"),
        (None, "new-make--up__1.06.00..", None, "make-up-1"),
        (None, "oewn-bank__1.14.00..", None, "bank-2"),
        (None, "bank.n.01.bank", None, "bank-1"),
        ("new:1", "bank.n.01.bank", None, "bank-2"),
        (None, "Lemma('bank.n.02.money_house')", None, "money_house-1"),
        (None, "null.s.01.null", None, "null-2"),  # as NLTK numbers it now
        (None, "null.s.02.null", None, "null-2"),  # and as it did
        (None, "null.a.01.null", None, "null-1"),
        (None, "bank#v#1", None, "bank-2"),
        (None, "money_house.n.01", "bank", "bank-2"),
        (None, "bank.n.01", "banks", "bank-1"),
        ("old:3.0", "00000001-n", "bank", "bank-1"),
        ("new:1", "00000001-n", "bank", "bank-2"),
        ("old:3.0", "wn:00000002n", "money house", "money_house-1"),
        ("old:3.0", "n00000001", "bank", "bank-1"),
        (None, "new-00000001-n", "bank", "bank-2"),
        (None, "i1", "bank", "bank-1"),
        (None, "bank-2", None, "bank-2"),
    ],
)
def test_any_usual_name(release, wordnet, name, wordform, lemma):
    assert load(path=release, wordnet=wordnet).lemma(name, wordform).id == lemma


@pytest.mark.parametrize(
    ("wordnet", "name", "wordform"),
    [
        (None, "bank%1:99:00::", None),
        ("new:1", "bank%1:14:00::", None),
        (None, "new-bank__1.14.00..", None),
        (None, "bank.n.09.bank", None),
        (None, "bank.n.01", "mouse"),
        ("old:3.0", "00000001-v", "bank"),
    ],
)
def test_a_stale_name_has_no_lemma(release, wordnet, name, wordform):
    assert load(path=release, wordnet=wordnet).lemma(name, wordform) is None


@pytest.mark.parametrize(
    ("name", "wordform", "message"),
    [
        ("nonsense", None, "no known notation"),
        ("bank%1:14", None, "no known notation"),
        ("old-nonsense", None, "no known notation"),
        ("x" * 10**6, None, "no known notation"),
        ("bank.n.01", None, "only with a wordform"),
        ("00000001-n", "bank", "offsets differ between versions"),
        ("wn:00000001n", "bank", "offsets differ between versions"),
        ("other-00000001-n", "bank", "not at hand"),
        ("other-bank-00000001-n", None, "not at hand"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_nothing_is_guessed(release, name, wordform, message):
    with pytest.raises(HomonymyError, match=message):
        load(path=release).lemma(name, wordform)


def test_the_papers_variants_keep_their_scope(release):
    assert load("raw", release).lemma("mouse%1:05:00::") is None
    assert "mouse" not in load("raw", release)


def test_a_synset_of_wn(release, installed):
    layer, synset = load(path=release), wn.synset("old-00000002-n")
    assert [layer.lemma(synset, word).id for word in synset.lemmas()] == ["bank-2", "money_house-1"]
    with pytest.raises(HomonymyError, match="only with a wordform"):
        layer.lemma(synset)


def test_ids_of_any_shape(toy_release):
    layer = load(path=toy_release)
    sense = layer.explain("bank").lemmas[1].senses[0]
    assert layer.lemma(sense.id) == layer.lemma(sense.synset_id, "bank") == layer.lemmas("bank")[1]


def test_nltk(shared_data, monkeypatch):
    import nltk
    from nltk.corpus import wordnet

    monkeypatch.setattr(nltk.data, "path", [str(shared_data / "nltk_data")])
    layer = load()
    for lemma in (*wordnet.lemmas("bank"), *wordnet.lemmas("light"), *wordnet.lemmas("above")):
        synset, expected = lemma.synset(), layer.lemma(lemma.key())
        assert expected or not lemma.name().islower()
        assert layer.lemma(lemma) == layer.lemma(synset, lemma.name()) == expected


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from([*"%:.#-_@ nsi1", "bank", "old-", "01", "00000001", "1:17:01::", "__", "é", "\0"])
    ),
    st.sampled_from([None, "bank"]),
)
def test_any_text_gives_a_lemma_of_its_word_nothing_or_a_clear_error(release, pieces, wordform):
    try:
        found = load(path=release, wordnet="old:3.0").lemma("".join(pieces), wordform)
    except HomonymyError:
        return
    assert found is None or found.wordform in ("bank", "banks")


@pytest.mark.parametrize("escaped", ["jack-o-ap--lantern", "jack--o-apos---lantern", "jack-o'-lantern"])
def test_each_edition_s_escapes(escaped):
    assert usual_key(f"{escaped}%1:06:00::") == "jack-o'-lantern%1:06:00::"
