"""§3.1 of the paper, rule by rule."""

import pytest

from wn_homonymy.core.entry import Etymology, Etymon, Formation, Reference
from wn_homonymy.core.evidence import Candidate, EntryFacts, Siblings
from wn_homonymy.group.paper import merge_entries, paper_variants
from wn_homonymy.group.word_evidence import AlignedEntries, WordEvidence
from wn_homonymy.support.partitions import partition


def taken(*languages):
    return Etymology(Formation.TAKEN, tuple(Etymon(language, "") for language in languages))


ACRONYM, UNKNOWN, ABSENT = Etymology(Formation.ACRONYM), Etymology(Formation.UNKNOWN), Etymology()
FROM_FIRST = Etymology(Formation.DERIVED, derived_from=(Reference("w", "w:0"),))


@pytest.mark.parametrize(
    ("etymologies", "lemmas"),
    [
        pytest.param([taken("fr"), taken("non")], (0, 1), id="different origins"),
        pytest.param([taken("fr"), taken("fr")], (0, 0), id="same origin"),
        pytest.param([taken("fr"), taken("itc")], (0, 0), id="French is Italic"),
        pytest.param([taken("fr"), taken("it")], (0, 1), id="sisters"),
        pytest.param([taken("fr"), taken("it"), taken("itc"), taken("ang")], (0, 0, 0, 1), id="transitive"),
        pytest.param([taken("fr"), FROM_FIRST, taken("non")], (0, 0, 1), id="derived"),
        pytest.param([taken("fr"), ACRONYM, ACRONYM], (0, 1, 2), id="acronyms stay apart"),
        pytest.param([taken("fr"), taken("non"), UNKNOWN], (0, 0, 0), id="unknown"),
        pytest.param([taken("fr"), taken("non"), ABSENT], (0, 0, 0), id="absent"),
    ],
)
def test_merging(etymologies, lemmas):
    merged = merge_entries({f"w:{number}": etymology for number, etymology in enumerate(etymologies)})
    assert partition(merged.values()) == lemmas


def dictionary(name, etymologies, aligned, nearest=None):
    entries = {
        f"w:{n}": EntryFacts(f"w:{n}", {"n": 1}, 1, etymology) for n, etymology in enumerate(etymologies)
    }
    candidates = tuple(() if n is None else (Candidate(f"w:{n}"),) for n in aligned)
    return AlignedEntries(name, "table", entries, candidates, nearest or {})


def variants(pos, *dictionaries):
    keys = tuple(map(str, range(len(pos))))
    return paper_variants(WordEvidence("w", keys, tuple(pos), dictionaries, Siblings(keys, tuple(pos))))


def test_an_unknown_verb_unsplits_only_between_pos():
    raw, within, between = variants("nnv", dictionary("a", [taken("fr"), taken("non"), UNKNOWN], [0, 1, 2]))
    assert (raw, within, between) == ((0, 1, 2), (0, 1, 2), (0, 0, 0))


def test_an_entry_that_no_sense_aligns_to_has_no_say():
    assert variants("nn", dictionary("a", [taken("fr"), taken("non"), UNKNOWN], [0, 1]))[2] == (0, 1)


def test_an_etymology_is_borrowed_from_the_entry_that_the_same_senses_align_to():
    bare = dictionary("a", [ABSENT] * 3, [0, 1, 2])
    lender = dictionary("b", [taken("non"), taken("fr")], [1, 0, 1])
    assert variants("nnn", bare)[2] == (0, 0, 0)
    assert variants("nnn", bare, lender) == ((0, 1, 2), (0, 1, 0), (0, 1, 0))


def test_a_sense_with_no_entry_joins_its_nearest_sibling():
    raw, _, between = variants("nna", dictionary("a", [taken("fr"), taken("non")], [0, 1, None], {2: 1}))
    assert raw == between == (0, 1, 1)
