"""Names, acronyms and phrases: each sense's spelling, synonym and kind, beside the lemmas expected."""

import pytest

from wn_homonymy.core.sense import Sense, fold
from wn_homonymy.group.rules import rule_labels
from wn_homonymy.support.partitions import partition
from wn_homonymy.wordnets.inventory import Meaning

NAME = "instance"
CASES = {
    "a name is apart from the word, and its bearers together": (
        [("drake",), ("Drake", "Francis Drake", NAME), ("Drake", "Drake Passage", NAME)],
        (0, 1, 1),
    ),
    "a capital alone is a special use": ([("crown",), ("Crown",)], (0, 0)),
    "an adjective goes with the name": ([("Attic",), ("Attic", "Attica", NAME), ("attic",)], (0, 0, 1)),
    "a genus is a name": ([("aster",), ("Aster", "genus Aster")], (0, 1)),
    "one lemma an expansion": (
        [("PM", "prime minister"), ("PM", "post mortem"), ("PM", "Prime Minister"), ("Pm", "promethium")],
        (0, 1, 0, 2),
    ),
    "minor words give no letter": ([("DOE", "Department of Energy"), ("doe",)], (0, 1)),
    "a phrase is one lemma": ([("give up",), ("give up", "quit")], (0, 0)),
}


def meaning(number, spelling, synonym="", kind=""):
    sense = Sense(
        *(fold(spelling), str(number), "n", number, "", "", f"synset{number}", "", ""),
        capitalised=spelling if spelling != fold(spelling) else "",
        is_instance=kind == NAME,
        synonyms=(synonym,) if synonym else (),
    )
    return Meaning(sense, spellings=[spelling])


@pytest.mark.parametrize(("senses", "lemmas"), CASES.values(), ids=CASES)
def test_rules(senses, lemmas):
    assert partition(rule_labels([meaning(n, *sense) for n, sense in enumerate(senses)])) == lemmas
