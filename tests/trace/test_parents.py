"""Words made within English."""

import pytest
from tracing import traced

BANKS = ["bank-1 n the sloping land beside a stream", "bank-2 n a firm that keeps and lends money"]


@pytest.mark.parametrize(
    ("senses", "expected"),
    [
        (["limited-1 a small in range", "unlimited-1 a not limited"], "formed from un- + limited"),
        (["limit-1 v restrict", "unlimited-1 a having no limits"], "formed from un- + limit + -ed"),
        (
            ["hair-1 n fur", "cut-1 n a trim", "haircut-1 n the way that hair is cut"],
            "formed from hair + cut",
        ),
        (["happy-1 a glad", "happiness-1 n joy -> happy%1"], "formed from happy + -ness"),
        (["die-1 v perish", "dying-1 a about to die"], "formed from die + -ing"),
        (
            ["blue-1 a azure", "eye-1 n an organ", "blue-eyed-1 a with blue eyes"],
            "formed from blue + eye + -ed",
        ),
        (
            ["spur-1 n a spike", "ting-1 n a ring", "spurt-1 v gush", "spurting-1 a gushing"],
            "formed from spurt + -ing",
        ),
        (["cardiology-1 n the study of the heart"], "formed from cardio- + -logy"),
        (["blast-1 n an explosion", "endoblast-1 n a layer of an embryo"], "formed from endo- + -blast"),
        (
            ["corn-1 n a cereal grown for food", "corner-1 n the point where two lines meet"],
            "no etymology found",
        ),
        (["ping-1 n a sound", "pong-1 n a smell", "ping-pong-1 n table tennis"], "no etymology found"),
    ],
)
def test_spelling_proposes_parts_and_meaning_decides(senses, expected):
    assert traced(senses)[senses[-1].split()[0]].etymology == expected


def test_a_suffix_is_not_misread_as_a_word():
    lemmas = traced(["suburb-1 n a district", "anise-1 n a herb", "suburbanised-1 a full of suburbs"])
    assert "anise-1" not in lemmas["suburbanised-1"].parents
    senses = ["fore-and-aft-1 a lengthwise", "after-1 r later", "fore-1 n front", "fore-and-after-1 n a ship"]
    assert traced(senses)["fore-and-after-1"].etymology == "formed from fore-and-aft + -er"


def test_a_homonymous_parent_is_chosen_by_meaning():
    compounds = ["riverbank-1 n the land along the bank of a river", "banknote-1 n paper money from a bank"]
    lemmas = traced([*BANKS, "river-1 n a large stream", "note-1 n a paper", *compounds])
    assert lemmas["riverbank-1"].parents == ("river-1", "bank-1")
    assert lemmas["banknote-1"].parents == ("bank-2", "note-1")
    assert not lemmas["riverbank-1"].is_guess


def test_each_homonym_follows_its_own_link():
    sounds = ["sound-1 v make a noise", "sound-2 v measure a depth"]
    lemmas = traced([*sounds, "sounding-1 n one thing -> sound%2", "sounding-2 n another -> sound%1"])
    assert [lemmas[f"sounding-{n}"].parents for n in (1, 2)] == [("sound-2",), ("sound-1",)]


def test_a_parent_that_cannot_be_told_from_its_homonym_is_a_guess():
    lemma = traced(["bat-1 n a thing", "bat-2 n a thing too", "batlike-1 a like a bat"])["batlike-1"]
    assert (lemma.is_guess, lemma.etymology) == (True, "probably formed from bat + -like")


def test_a_cross_reference_is_no_derivation():
    lemmas = traced(["more-1 a greater", "most-1 a greatest"], old=[("more", "Greater.", "See {Most}.")])
    assert (lemmas["more-1"].formation, lemmas["more-1"].parents) == ("", ())


def test_the_nearest_base_beats_a_dictionarys_headword():
    senses = ["nonchalance-1 n ease", "nonchalant-1 a casual", "nonchalantly-1 r in a nonchalant way"]
    lemmas = traced(senses, old=[("nonchalantly", "Casually.", "From {Nonchalance}.")])
    assert lemmas["nonchalantly-1"].parents == ("nonchalant-1",)


def test_a_borrowing_is_not_made_from_its_english_relative():
    senses = ["cohere-1 v stick", "cohesion-1 n sticking -> cohere%1"]
    lemma = traced(senses, "cohesion: French cohésion < Latin cohaesiō")["cohesion-1"]
    assert (lemma.etymology, lemma.parents) == ("from French cohésion", ())


def test_a_back_formation_closes_no_cycle():
    lemmas = traced(["edit-1 v revise", "editor-1 n one who edits -> edit%1"], "edit: English editor")
    assert (lemmas["edit-1"].parents, lemmas["editor-1"].parents) == (("editor-1",), ())


def test_clippings_and_blends():
    senses = [
        "bus-1 n a coach",
        "omnibus-1 n a big coach",
        "smog-1 n haze",
        "smoke-1 n fumes",
        "fog-1 n mist",
    ]
    lemmas = traced(senses, "bus: English omnibus\nsmog: English smoke < English fog")
    assert lemmas["bus-1"].etymology == "a clipping of omnibus"
    assert lemmas["smog-1"].parents == ("smoke-1", "fog-1")


def test_spellings_share_one_origin_and_neither_comes_from_the_other():
    senses = ["neighbor-1 n one who lives near", "neighbour-1 n one who lives near"]
    reviews = [
        {"senses": "neighbor%1", "origin": "English", "etymon": "neighbour", "formation": "derived"},
        {"senses": "neighbour%1", "origin": "English", "etymon": "neighbor", "formation": "derived"},
    ]
    ours, theirs = traced(senses, "neighbour: Old_English nēahġebūr", reviews=reviews).values()
    assert ours.descent == theirs.descent
    assert (ours.etymology, ours.parents) == ("from Old English nēahġebūr", ())
    assert (ours.respellings, theirs.respellings) == (("neighbour-1",), ("neighbor-1",))


def test_a_word_that_can_be_spelt_like_another_in_one_sense_keeps_its_own_origin():
    senses = ["grey-1 a ashen", "gray-1 a ashen", "gray-2 n a unit of radiation"]
    lemmas = traced(senses, reviews=[{"senses": "gray%1"}, {"senses": "gray%2", "formation": "name"}])
    assert [(x.respellings, x.formation) for x in lemmas.values()] == [
        (("grey-1",), ""),
        ((), "name"),
        (("gray-1",), ""),
    ]


def test_a_respelling_keeps_its_own_affix():
    lemmas = traced(["real-1 a true", "realise-1 v make real", "realize-1 v make real"])
    assert [lemmas[id].affixes for id in ("realise-1", "realize-1")] == [("-ise",), ("-ize",)]


@pytest.mark.parametrize("pair", [("clink", "clank"), ("magic", "magical"), ("emigrate", "immigrate")])
def test_synonyms_that_are_only_alike_are_two_words(pair):
    assert not any(lemma.respellings for lemma in traced([f"{x}-1 v the same" for x in pair]).values())


def test_a_review_overrules_the_sources_and_a_cycle_of_reviews_is_broken():
    senses = [*BANKS, "banker-1 n one who runs a bank -> bank%2"]
    reviews = [
        {"senses": "banker%1", "parents": "bank%1", "affixes": "-er", "labeller_kind": "human"},
        {"senses": "bank%1", "parents": "banker"},
        {"senses": "bank%2"},
    ]
    lemmas = traced(senses, reviews=reviews)
    assert (lemmas["banker-1"].parents, lemmas["banker-1"].origin_source) == (("bank-1",), "reviewer")
    assert lemmas["bank-1"].parents == ()


def test_the_notes_in_an_older_review_are_not_part_of_an_etymon():
    review = {"senses": "prizing%1", "origin": "English", "etymon": "prize (lever)", "formation": "derived"}
    lemma = traced(["prize-1 v lever up", "prizing-1 n leverage"], reviews=[review])["prizing-1"]
    assert (lemma.etymon, lemma.parents, lemma.affixes) == ("prize", ("prize-1",), ("-ing",))
