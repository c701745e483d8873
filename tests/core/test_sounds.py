import random

import pytest

from wn_homonymy.core.sounds import alike, from_arpabet, readings, same_sound, tidy


@pytest.mark.parametrize(
    ("arpabet", "ipa"),
    [
        ("L EH1 D", "lɛd"),
        ("AH0 B AW1 T", "əˈbaʊt"),
        ("B AH1 T ER0", "ˈbʌtɚ"),
        ("ER0 AW1 N D", "əˈɹaʊnd"),
        ("D IH0 S T R OY1", "dɪˈstɹɔɪ"),
        ("IH0 G Z AE1 K T", "ɪɡˈzækt"),
        ("AH0 T L AE1 N T IH0 K", "ətˈlæntɪk"),
        ("AH0 CH IY1 V", "əˈtʃiv"),
        ("IH0 N JH OY1", "ɪnˈdʒɔɪ"),
        ("AH2 P R UW1 T", "ʌpˈɹut"),
        ("K AH0 M P Y UW1 T ER0", "kəmˈpjutɚ"),
        ("IH2 N F ER0 M EY1 SH AH0 N", "ˌɪnfɚˈmeɪʃən"),
        ("S T R EH1 NG TH AH0 N", "ˈstɹɛŋθən"),
    ],
)
def test_the_stress_mark_stands_before_its_syllable(arpabet, ipa):
    assert from_arpabet(arpabet) == ipa


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("ˈlɪvə", "ˈlɪvə(ɹ)"),
        ("ˈlɪ.vɚ", "ˈlɪvə(r)"),
        ("ˈbeɪs", "beɪs"),
        ("d͡ʒəʊk", "dʒoʊk"),
        ("ˈbʌtn̩", "ˈbʌtən"),
        ("liːd", "lid"),
        ("mɪsˈteɪk", "mɪˈsteɪk"),
        ("hɛə(ɹ)", "hɛɹ"),
        ("ˈflaʊɚ", "flaʊɹ"),
    ],
)
def test_one_sound_in_two_notations(one, other):
    assert same_sound(one, other)
    assert alike(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("ˈwɔːtə", "ˈwɑtɚ"), ("bɑːθ", "bæθ"), ("njuː", "nu"), ("ˈfæmɪn", "ˈfæmən"), ("hɑːt", "hɑt")],
)
def test_accents_are_alike_but_not_the_same(one, other):
    assert alike(one, other)
    assert not same_sound(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("liːd", "lɛd"),
        ("tɪə", "tɛɹ"),
        ("kloʊs", "kləʊz"),
        ("ˈɹɛkɚd", "ɹɪˈkɔɹd"),
        ("ɹoʊz", "ˈɹoʊzeɪ"),
        ("baʊ", "bəʊ"),
        ("ˌɛnˈiː", "ni"),
    ],
)
def test_heteronyms_are_not_alike(one, other):
    assert not alike(one, other)


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        (["ˈlɪvə", "ˈlɪ.vɚ", "ˈlɪvə(ɹ)"], ("ˈlɪvə(ɹ)",)),
        (["/liːd/", "lid", "lɛd"], ("liːd", "lɛd")),
        (["ˈiːðə, ˈaɪðə", "-ðɚ", "ē′thər", " "], ("ˈiːðə", "ˈaɪðə")),
        (["læs", "læst", "ˈwɪntɚ", "ˈwɪnɚ"], ("læst", "ˈwɪntɚ")),
        (["ə" * 1000], ()),
    ],
)
def test_each_sound_is_kept_once(written, kept):
    assert tidy(written) == kept


def test_any_text_has_few_readings_and_is_tidied_once_for_all():
    chance = random.Random(0)
    for _ in range(1000):
        texts = [
            "".join(chance.choices("ˈˌ.()(ə)ɹɚaɪʊoːtn\u0329 /,\\", k=chance.randint(0, 30))) for _ in "abc"
        ]
        kept = tidy(texts)
        assert tidy(kept) == kept
        assert all(same_sound(sound, sound) and len(readings(sound)) <= 16 * len(sound) for sound in kept)
