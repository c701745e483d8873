"""Equation 1, with an encoder for which a text is its own vector: "2 0" is (2, 0)."""

import numpy as np
import pytest

from wn_homonymy.align.entries import align_entries
from wn_homonymy.core.entry import Definition, Entry
from wn_homonymy.core.sense import Base, Lexicon, Sense
from wn_homonymy.wordnets.inventory import take_inventory


class Coordinates:
    stamp = "coordinates"

    def encode(self, texts):
        return np.array([text.split() for text in texts], np.float32)


def align(glosses, entries, proximity="dot", contested=frozenset(), encoder=Coordinates):
    """Each gloss and definition is a part of speech, then its text, then any label."""
    senses = tuple(
        Sense(
            **dict.fromkeys(("key", "id", "synset_id", "gloss_digest"), gloss),
            **{"wordform": "bank", "entry_id": "bank", "number": 1, "ili": ""},
            pos=gloss[0],
            gloss=gloss[2:],
        )
        for gloss in glosses
    )
    found = tuple(
        Entry(name, "bank", tuple(Definition(d, d[0], d[2:5], frozenset(d.split()[3:])) for d in definitions))
        for name, definitions in entries.items()
    )
    inventory = take_inventory([Base(Lexicon("toy", "1", "", ""), {"bank": senses})])
    return align_entries(inventory, {"bank": found}, encoder(), proximity, contested).get("bank")


def chosen(alignment):
    return {gloss: candidates[0].entry for gloss, candidates in alignment.candidates.items()}


@pytest.mark.parametrize(
    ("proximity", "ranked"),
    [
        ("dot", [("long", 18), ("near", 9), ("parallel", 3)]),
        ("cosine", [("parallel", 1), ("near", 0.949), ("long", 0.832)]),
        ("euclidean", [("near", -1), ("parallel", -2), ("long", -5)]),
    ],
)
def test_each_proximity_ranks_the_entries_its_own_way(proximity, ranked):
    alignment = align(["n 3 0"], {"long": ["n 6 4"], "parallel": ["n 1 0"], "near": ["n 3 1"]}, proximity)
    assert [(each.entry, each.score) for each in alignment.candidates["n 3 0"]] == ranked


@pytest.mark.parametrize("proximity", ["dot", "cosine", "euclidean"])
def test_the_closest_definition_decides_and_not_the_average(proximity):
    entries = {"one hit": ["n 0 4", "n 4 0", "n 0 5"], "all middling": ["n 3 2", "n 3 3"]}
    best = align(["n 4 0"], entries, proximity).candidates["n 4 0"][0]
    assert (best.entry, best.definition) == ("one hit", "n 4 0")


def test_only_definitions_of_the_senses_part_of_speech_count():
    entries = {"money": ["n 1 1", "v 0 9"], "river": ["n 0 2", "v 9 0"]}
    assert chosen(align(["n 1 0", "n 0 1", "v 1 0", "v 0 1"], entries)) == {
        "n 1 0": "money",
        "n 0 1": "river",
        "v 1 0": "river",
        "v 0 1": "money",
    }


def test_a_tie_goes_to_the_earlier_entry():
    assert chosen(align(["n 1 1"], {"z": ["n 1 0"], "a": ["n 0 1"]})) == {"n 1 1": "z"}


def test_an_only_entry_needs_no_vector():
    alignment = align(["n not numbers"], {"noun": ["n one"], "verb": ["v two"]})
    assert [(each.entry, each.score) for each in alignment.candidates["n not numbers"]] == [("noun", None)]


def test_a_sense_with_no_entry_in_its_part_of_speech_names_its_closest_sibling():
    alignment = align(["n 1 0", "n 0 1", "v 1 5"], {"money": ["n 1 0"], "river": ["n 0 1"]})
    assert (chosen(alignment), alignment.nearest) == (
        {"n 1 0": "money", "n 0 1": "river"},
        {"v 1 5": "n 0 1"},
    )


def test_a_word_with_no_entry_in_any_of_its_parts_of_speech_is_left_out():
    assert align(["v 1 0"], {"money": ["n 1 0"]}) is None


def test_a_contested_word_also_gets_cosines_with_and_without_obsolete_definitions():
    entries = {"old": ["n 2 0 obsolete", "n 3 4"], "new": ["n 0 1"]}
    best = align(["n 1 0"], entries, contested={"bank"}).candidates["n 1 0"][0]
    assert (best.entry, best.score, best.context_score, best.current_score) == ("old", 3, 1, 0.6)


class Sketching(Coordinates):
    stamp = "sketching"
    sketch = Coordinates.encode


def test_a_plain_choice_is_sketched_only_where_nothing_will_be_grouped():
    glosses, entries = ["n 1 9", "n 5 4"], {"money": ["n 1 0"], "river": ["n 0 1"]}

    def best(**options):
        found = align(glosses, entries, **options).candidates
        return [(x.entry, x.score, x.is_sketch) for x in (found[gloss][0] for gloss in glosses)]

    assert best(encoder=Sketching, contested=None) == [("river", 0.994, True), ("money", 5, False)]
    assert best(encoder=Sketching) == best(contested=None) == [("river", 9, False), ("money", 5, False)]
