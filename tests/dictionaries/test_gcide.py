import gzip
import random
from pathlib import Path

import pytest

from wn_homonymy.core.entry import Etymon, Formation, Reference
from wn_homonymy.dictionaries.gcide import read_gcide, volume
from wn_homonymy.support.errors import InputError

# Invented words, in GCIDE's layout.
TEXT = r"""
00-database-short
   An invented dictionary

Glimp \Glimp\, Glymp \Glymp\,
Glimpe \Glim"p[`e]\, n. & a. [F. gl[^i]mpe.]
   Pale blue. -- {Glimp"ly}, adv. [R.] -- {Glimp"ness}, n.
   [1913 Webster]

Glimper \Glimp"er\, a. [Written also {glimpour}.] [From {Snorp}
   to hum.]
   Given to humming. -- n. One who hums.
   [1913 Webster]

Snorp \Snorp\ (sn[^o]rp), n.; pl. {Snorps}. [OE. snorpe, AS.
   sn[=o]rp; akin to G. schnorf. [root]12.]
   1. A low hill beside a marsh; as, a grassy snorp. "Upon the
      snorp." --Anon.
      [1913 Webster]

            They climbed the snorp at dawn.       --Anon.
      [1913 Webster]

   Note: Seldom higher than a house.
         [1913 Webster]

   2. (Zo["o]l.)
      (a) The hump of a toad. [Obs. or Prov. Eng.]
      (b) A burrow. See {Glimp}.
          [1913 Webster]

   {Snorp grass},
      (a) a grass of low hills.
      (b) its seed.
          [1913 Webster]

   Syn: Knoll; mound.
        [1913 Webster] Snorped

Snorp \Snorp\, v. t. [imp. & p. p. {Snorped}; p. pr. & vb. n.
   {Snorping}.]
   To heap into a hill.
   [1913 Webster]

Snorp \Snorp\, v. i. [Of imitative origin.]
   To hum through the nose.
   [1913 Webster]

snorp \snorp\ n.
   a unit of dampness.
   [WordNet 1.5]

Snorp \Snorp\, n. [See 3d {Snorp}.]
   A nasal tune.
   [1913 Webster]

Snorp \Snorp\, n. (Mining)
   A wet seam.
   [1913 Webster]

Snorp \Snorp\ prop. n.
   A river of the north.
   [PJC]

Snorp \Snorp\, a. [From Snorpia.]
   Of or pertaining to Snorpia.
   [1913 Webster]

Snorpe \Snorpe\, v. i.
   See {Snorp}, v. i.
   [1913 Webster]

Snorping \Snorp"ing\,
   a. & n. from {Snorp}, v. i.
   [1913 Webster]

twill \twill\ v.
   to weave by machine.
   [WordNet 1.5]

Twill \Twill\, n. [Scot. tweel.]
   A ribbed sort of stuff.
   [1913 Webster]
"""
WORDS = {"glimp", "glymp", "glimpe", "glimply", "glimper", "glimpour", "snorp", "snorpe", "snorping", "twill"}


def save(folder, text):
    path = folder / "gcide.dict.dz"
    path.write_bytes(gzip.compress(text.encode("latin-1"), compresslevel=1))
    return path


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    return read_gcide(save(tmp_path_factory.mktemp("gcide"), TEXT), WORDS | {"absent"})


def defined(entry):
    return [(definition.pos, definition.text, set(definition.labels)) for definition in entry.definitions]


def test_only_wanted_words_that_it_has_are_returned(found):
    assert set(found) == WORDS


def test_definitions_stand_alone(found):
    assert defined(found["snorp"][0]) == [
        ("n", "A low hill beside a marsh", set()),
        ("n", "The hump of a toad", {"zool", "obsolete", "dialect"}),
        ("n", "A burrow", {"zool"}),
    ]
    assert [definition.id for definition in found["snorp"][0].definitions] == ["1", "2a", "2b"]


def test_etymons_are_in_unicode_and_inflections_are_no_etymology(found):
    noun, verb, *_ = found["snorp"]
    assert noun.etymology.origins == (Etymon("ang", "snōrp"),)
    assert (verb.etymology.formation, verb.etymology_text) == (Formation.ABSENT, "")


def test_homographs_continue_where_plausible_and_names_are_left_out(found):
    assert [(entry.id, entry.continues) for entry in found["snorp"]] == [
        ("snorp:1", ""),
        ("snorp:2", "snorp:1"),
        ("snorp:3", ""),
        ("snorp:4", ""),  # an addition among rivals
        ("snorp:5", ""),
        ("snorp:6", ""),  # a noun straight after a noun
    ]


def test_an_addition_joins_a_word_without_rivals(found):
    added, original = found["twill"]
    assert (added.continues, original.continues) == ("twill:2", "")
    assert defined(added) == [("v", "to weave by machine", {"wordnet"})]


def test_references_name_their_entry_by_ordinal_gloss_or_grammar(found):
    for entry in (found["snorp"][4], found["glimper"][0], found["snorpe"][0]):
        assert entry.etymology.derived_from == (Reference("snorp", "snorp:3"),)


def test_variants_and_parts_of_speech_share_the_article(found):
    for wordform in ("glimp", "glymp", "glimpe"):
        assert defined(found[wordform][0]) == [("n", "Pale blue", set()), ("a", "Pale blue", set())]
    for wordform in ("glimper", "glimpour"):
        assert defined(found[wordform][0]) == [("a", "Given to humming", set()), ("n", "One who hums", set())]


def test_a_run_on_derives_from_its_head(found):
    (entry,) = found["glimply"]
    assert entry.etymology.formation is Formation.DERIVED
    assert entry.etymology.derived_from == (Reference("glimp", "glimp:1"),)
    assert entry.etymology.origins == (Etymon("fr", "glîmpe"),)
    assert defined(entry) == [("r", "In a manner that is glimp: Pale blue", {"rare"})]


def test_a_bare_pointer_brings_in_its_target(found):
    assert defined(found["snorpe"][0]) == [("v", "snorp: To hum through the nose", set())]
    assert [definition.pos for definition in found["snorping"][0].definitions] == ["a", "n"]


def test_entries_do_not_depend_on_what_else_is_wanted(found, tmp_path):
    save(tmp_path, TEXT)
    for wordform in WORDS:
        assert read_gcide(tmp_path, {wordform}) == {wordform: found[wordform]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no GCIDE entries"),
        (gzip.compress(TEXT.encode())[:-200], "cut short"),
        (gzip.compress(b"word\n   a dictionary of another kind\n"), "no GCIDE entries"),
        (b"<html>Not found</html>", "no GCIDE entries"),
        (None, "cannot be read"),
    ],
    ids=["empty", "truncated", "other dictionary", "web page", "missing"],
)
def test_a_bad_file_is_named(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "gcide.dict.dz").write_bytes(content)
    with pytest.raises(InputError, match=rf"gcide\.dict\.dz: .*{cause}"):
        read_gcide(tmp_path, WORDS)


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(volume, "LARGEST_TEXT", 1000)
    with pytest.raises(InputError, match="limit"):
        read_gcide(save(tmp_path, TEXT), WORDS)


def damaged(text, chance):
    pieces = [
        *"\\[]{}()\n.",
        "\n\n",
        "-- ",
        "\n   1. ",
        "\n   (a) ",
        " -- n. ",
        "See {Snorp}",
        "[1913 Webster]",
    ]
    for _ in range(chance.randrange(1, 25)):
        start, other = chance.randrange(len(text)), chance.randrange(len(text))
        insert = chance.choice(["", chance.choice(pieces), text[other : other + 80]])
        text = text[:start] + insert + text[start + chance.randrange(12) :]
    return text


def check_invariants(found):
    for wordform, entries in found.items():
        continues = {entry.id: entry.continues for entry in entries}
        assert len(continues) == len(entries)
        for entry in entries:
            assert entry.wordform == wordform
            assert len({definition.id for definition in entry.definitions}) == len(entry.definitions)
            assert all(definition.text and "\n" not in definition.text for definition in entry.definitions)
            assert entry.id not in {parent.entry for parent in entry.etymology.derived_from}
            chain = [entry.id]
            while following := continues[chain[-1]]:
                assert following not in chain
                chain.append(following)


def test_damaged_text_still_gives_sound_entries(tmp_path):
    chance = random.Random(0)
    for _ in range(200):
        check_invariants(read_gcide(save(tmp_path, damaged(TEXT, chance)), WORDS))


@pytest.mark.skipif(not Path("/usr/share/dictd/gcide.dict.dz").exists(), reason="needs Debian's dict-gcide")
def test_the_real_dictionary():
    found = read_gcide(Path("/usr/share/dictd"), {"bank", "mole", "sound", "march", "pound", "light"})
    check_invariants(found)

    def origin(wordform, clue):
        entry = next(entry for entry in found[wordform] if any(clue in d.text for d in entry.definitions))
        return entry.etymology.origins[0].language

    assert (origin("bank", "watercourse"), origin("bank", "custody")) == ("gmq", "fr")
    assert (origin("mole", "stain"), origin("mole", "masonry")) == ("ang", "fr")
    assert not any("month" in d.text for entry in found["march"] for d in entry.definitions)


def read_one(folder, text, wordform):
    return read_gcide(save(folder, f"{TEXT}\n{text}\n"), {wordform}).get(wordform, ())


@pytest.mark.parametrize(
    "grammar",
    [
        "n.; pl. {Vorps} (vorps); old pl. {Vorpen}.",
        "n.; pl. in 1 and (usually) in 2, {Vorpe};\n   in 3, {Vorps}.",
        "n.; pl. {Vorps}or {Vorpe}. Vorps is the\n   commoner.",
        "v. t. or auxiliary. [imp. {Vorped}.]",
        "a. [Superl. {Vorpest}. Seldom compared.]",
        "n. [Usually in pl.]",
        "v. i. [Obs. in all the senses.]",
    ],
)
def test_a_grammar_note_is_neither_sense_nor_etymology(tmp_path, grammar):
    (entry,) = read_one(tmp_path, f"Vorp \\Vorp\\, {grammar} [AS. vorpa.]\n   1. Marsh gas.", "vorp")
    assert ([d.text for d in entry.definitions], entry.etymology_text) == (["Marsh gas"], "AS. vorpa.")


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("Gr. 'aqa`ph, fw^,rchoys", "Gr. athapē, phōrchous"),
        ("""Gr. "ry`ggh, e"y`thx, the weather's edge""", "Gr. rhyngē, heutēx, the weather's edge"),
        ("Tamil vo[ncir]pi", "Tamil von\u0302pi"),
        ("AS. v[=o]rpmist, haze; akin to OS. v[=o]rp", "AS. vōrp mist, haze; akin to OS. vōrp"),
        ("AS. v[=o]rpmist, haze", "AS. vōrpmist, haze"),
    ],
)
def test_etymons_are_spelt_as_usual(tmp_path, printed, expected):
    (entry,) = read_one(tmp_path, f"Vorp \\Vorp\\, n. [{printed}.]\n   Low mist.", "vorp")
    assert entry.etymology_text == f"{expected}."


def test_the_next_headword_and_a_misprinted_part_of_speech_are_mended(tmp_path):
    text = "Vorp \\Vorp\\, a.\n   A low mist. Vorrel\n\nVorrel \\Vor*rel\\, Vorril \\Vor*ril\\, n.\n   A peg."
    assert defined(*read_one(tmp_path, text, "vorp")) == [("n", "A low mist", set())]


@pytest.mark.parametrize(
    ("wordform", "expected"),
    [("vorp", ["vorp:2"]), ("bard", ["bard:1"]), ("bark", ["bark:2", "bark:1"])],
)
def test_a_misfiled_article_renumbers_nothing(tmp_path, wordform, expected):
    articles = [
        "Bard \\Bard\\, n.\n   A singer.",
        "Bard \\Bard\\, n.\n   Tree skin.\n\n   {Bark hut}, a shed.",
        "Bark \\Bark\\, v. t.\n   To skin.",
        "Slow game \\Slow game\\, vorp \\vorp\\, etc.\n   A dull contest.",
        "Vorp \\Vorp\\, n.\n   Low mist.",
    ]
    assert [entry.id for entry in read_one(tmp_path, "\n\n".join(articles), wordform)] == expected
