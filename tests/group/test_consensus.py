"""From evidence to lemmas. Each test shows the entries that a wordform's senses match, and the result."""

from wn_homonymy.core.evidence import STATED, Candidate, EntryFacts, Siblings
from wn_homonymy.group.consensus import consensus
from wn_homonymy.group.parameters import read_parameters
from wn_homonymy.group.word_evidence import AlignedEntries, WordEvidence

DICTIONARIES = "open-dictionary", "gcide", "chambers"


def word(wordform, *votes, alike=10, stems=None):
    """A vote such as "aab" gives each noun sense its closest entry in one dictionary; `-` is no entry."""
    size = len(votes[0])
    keys, pos = tuple(f"{wordform}{n}" for n in range(size)), ("n",) * size

    def dictionary(kind, vote):
        entries = {id: EntryFacts(id, {"n": 2}, 2) for id in sorted(set(vote) - {"-"})}
        scores = ([(0.7 if id == best else 0.1, id) for id in entries if best != "-"] for best in vote)
        candidates = tuple(
            tuple(Candidate(id, "1", x, x, x) for x, id in sorted(row)[::-1]) for row in scores
        )
        return AlignedEntries(kind, kind, entries, candidates, {})

    similarity = alike if isinstance(alike, tuple) else tuple((alike,) * n for n in range(size))
    siblings = Siblings(keys, pos, similarity, stems=stems or {})
    return WordEvidence(wordform, keys, pos, tuple(map(dictionary, DICTIONARIES, votes)), siblings)


def lemmas(*words):
    return list(consensus(words, read_parameters()))[-1]


def test_dictionaries_that_agree_split_a_word():
    assert lemmas(word("pastel", "aab", "aab", "aab")).groups == (0, 0, 1)


def test_two_dictionaries_outvote_one():
    assert lemmas(word("pastel", "aab", "aab", "aaa")).groups == (0, 0, 1)
    assert lemmas(word("pastel", "aaa", "aaa", "aab")).groups == (0, 0, 0)


def test_a_sense_with_no_entry_joins_the_sibling_most_like_it():
    alike = (), (10,), (10, 70)
    assert lemmas(word("mole", "ab-", "ab-", "ab-", alike=alike)).groups == (0, 1, 1)


def test_a_word_inherits_the_split_of_its_stem():
    stem = word("bat", "ab", "ab", "ab")
    built_on_both = word("batty", "aa", stems={"bat": ((STATED, 10), (10, STATED))})
    built_on_one = word("batty", "aa", stems={"bat": ((STATED, 10), (STATED, 10))})
    found = lemmas(stem, built_on_both)
    assert (found.groups, found.inherited) == ((0, 1), True)
    assert lemmas(stem, built_on_one).groups == (0, 0)
