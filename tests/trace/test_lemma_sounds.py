"""A lemma is written as its spelling and then its senses, each a part of speech and its entry's sounds."""

import pytest

from wn_homonymy.core.lemma import Lemma
from wn_homonymy.core.sense import Sense
from wn_homonymy.trace.sounds import add_sounds
from wn_homonymy.wordnets.inventory import Meaning


def trace(written, cmu=None, reviewed=None, synonyms=(), **fields):
    lemmas, meanings = {}, {}
    for id, (spelling, *senses) in written.items():
        wordform = spelling.lower()
        lemmas[id] = Lemma(id, wordform, "curated", spellings=(spelling,), **fields.get(id, {}))
        meanings[id] = [
            Meaning(Sense(wordform, "", pos, 1, "", "", "", "", "", "", tuple(sounds), synonyms=synonyms))
            for pos, *sounds in map(str.split, senses)
        ]
    listed = {wordform: tuple(sounds.split()) for wordform, sounds in (cmu or {}).items()}
    return add_sounds(lemmas, meanings, listed, reviewed or {})


def sounds(*arguments, **options):
    return {id: " ".join(lemma.pronunciations) for id, lemma in trace(*arguments, **options).items()}


def homophones(*arguments, **options):
    return {id: lemma.homophones for id, lemma in trace(*arguments, **options).items() if lemma.homophones}


@pytest.mark.parametrize(
    ("written", "cmu", "expected"),
    [
        pytest.param(
            {"metal": ["lead", "n lɛd", "v liːd"], "guide": ["lead", "n liːd", "v liːd"]},
            {"lead": "lɛd lid"},
            {"metal": "lɛd", "guide": "liːd"},
            id="an entry that two homonyms share",
        ),
        pytest.param(
            {"injury": ["wound", "n wuːnd waʊnd", "v wuːnd"], "coiled": ["wound", "a"]},
            {"wound": "waʊnd wund"},
            {"injury": "wuːnd", "coiled": ""},
            id="an entry with two words' sounds",
        ),
        pytest.param(
            {"line": ["row", "n ɹəʊ"], "oar": ["row", "n ɹəʊ"], "quarrel": ["row", "n ɹaʊ"]},
            {"row": "ɹoʊ"},
            {"line": "ɹəʊ", "oar": "ɹəʊ", "quarrel": "ɹaʊ"},
            id="entries that are parted by sound",
        ),
        pytest.param(
            {"river": ["bank", "n bæŋk"], "tilt": ["bank", "v"]},
            {"bank": "bæŋk"},
            {"river": "bæŋk", "tilt": "bæŋk"},
            id="one sound for all",
        ),
        pytest.param(
            {"music": ["bass", "n"], "fish": ["bass", "n"]},
            {"bass": "bæs beɪs"},
            {"music": "", "fish": ""},
            id="unmarked alternatives",
        ),
        pytest.param(
            {"bird": ["dove", "n"]}, {"dove": "dʌv doʊv"}, {"bird": "dʌv"}, id="a word that we lack"
        ),
        pytest.param(
            {"animal": ["cat", "n kæt"], "scan": ["CAT", "n kæt"], "name": ["Cat", "n kæt"]},
            {"cat": "kæt"},
            {"animal": "kæt", "scan": "", "name": ""},
            id="an acronym and a name",
        ),
        pytest.param(
            {"notice": ["ad", "n ˌeɪˈdiː"], "era": ["AD", "r"]},
            {"ad": "æd ˈeɪˈdi"},
            {"notice": "æd", "era": "ˈeɪˈdi"},
            id="letters that are spelt out",
        ),
        pytest.param(
            {"shine": ["polish", "n ˈpɒlɪʃ", "v ˈpəʊlɪʃ"], "people": ["Polish", "a ˈpəʊlɪʃ"]},
            {},
            {"shine": "ˈpɒlɪʃ", "people": "ˈpəʊlɪʃ"},
            id="a name with a sound of its own",
        ),
    ],
)
def test_a_lemma_takes_only_sounds_that_are_surely_its_own(written, cmu, expected):
    assert sounds(written, cmu) == expected


def test_a_name_sounds_like_the_word_that_comes_from_it():
    written = {"bird": ["turkey", "n ˈtɜːki"], "land": ["Turkey", "n"]}
    assert sounds(written, bird={"parents": ("land",)}) == {"bird": "ˈtɜːki", "land": "ˈtɜːki"}


def test_a_review_outranks_the_sources():
    written = {"metal": ["lead", "n liːd"], "guide": ["lead", "n liːd"]}
    assert sounds(written, reviewed={"metal": ("lɛd",), "guide": ()}) == {"metal": "lɛd", "guide": ""}


def test_homophones_are_lemmas_and_not_wordforms():
    written = {"base": ["base", "n"], "music": ["bass", "n beɪs"], "fish": ["bass", "n bæs"]}
    assert homophones(written, {"base": "beɪs", "bass": "bæs beɪs"}) == {
        "base": ("music",),
        "music": ("base",),
    }


def test_homophones_meet_across_notations_and_accents():
    written = {"altar": ["altar", "n ˈɔːl.tə"], "alter": ["alter", "v ˈɔltɚ"]}
    assert homophones(written, {"altar": "ˈɔltɚ", "alter": "ˈɔltɚ"}) == {
        "altar": ("alter",),
        "alter": ("altar",),
    }


@pytest.mark.parametrize(
    ("one", "other", "cmu"),
    [
        (["court", "n kɔːt kɔɹt"], ["caught", "a kɔːt"], {"court": "kɔɹt", "caught": "kɔt"}),
        (["hart", "n hɑːt"], ["hot", "a hɑːt"], {}),
        (["wok", "n wɒk"], ["walk", "v"], {"wok": "wɑk", "walk": "wɔk wɑk"}),
        (["sot", "n sɒt"], ["sought", "a"], {"sot": "sɔt", "sought": "sɔt"}),
        (["hue", "n ˈhweɪ"], ["way", "n"], {"hue": "hju", "way": "weɪ"}),
        (["insight", "n ˈɪnsaɪt"], ["incite", "v ɪnˈsaɪt"], {}),
        (["e-mail", "n ˈiːmeɪl"], ["email", "n ˈiːmeɪl"], {}),
        (["Gray", "n ɡɹeɪ"], ["Grey", "n ɡɹeɪ"], {}),
        (["last", "a"], ["lass", "n"], {"last": "læst læs", "lass": "læs"}),
        (["bat", "n bæt"], ["bat", "n bæt"], {}),
    ],
)
def test_these_are_not_homophones(one, other, cmu):
    assert homophones({"one": one, "other": other}, cmu) == {}


def test_two_spellings_of_one_word_are_not_homophones():
    written = {"grey": ["grey", "a ɡɹeɪ"], "gray": ["gray", "a ɡɹeɪ"]}
    assert homophones(written)
    assert not homophones(written, synonyms=("grey", "gray"))
    assert not homophones(written, grey={"respellings": ("gray",)}, gray={"respellings": ("grey",)})
