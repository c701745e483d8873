"""Lemmas of different wordforms that sound the same."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from wn_homonymy.core.entry import Formation
from wn_homonymy.core.lemma import Lemma
from wn_homonymy.core.sounds import readings

MOST_HOMOPHONES = 100  # lemmas with one sound; a sound with more is some wordnet's placeholder

_R_OF_SOME_ACCENTS = re.compile("[aeiouy]'?e?r+(e?$|e[ds]$|[^aeiouyr])")


class Voice(NamedTuple):
    lemma: Lemma
    sounds: tuple[str, ...]  # in any accents
    american: tuple[str, ...]  # CMUdict's usual way to say each of them
    synonyms: frozenset[str]  # as wordforms


def find_homophones(voices: Iterable[Voice]) -> dict[str, tuple[str, ...]]:
    by_reading = defaultdict(list)
    for voice in voices:
        for reading in _readings(voice.sounds + voice.american):
            by_reading[reading].append(voice)
    found = defaultdict(set)
    for group in by_reading.values():
        for one, other in combinations(group if len(group) <= MOST_HOMOPHONES else (), 2):
            if _are_two_words(one, other) and _agree_in_one_accent(one, other):
                found[one.lemma.id].add(other.lemma.id)
                found[other.lemma.id].add(one.lemma.id)
    return {id: tuple(sorted(ids)) for id, ids in found.items()}


def _are_two_words(one: Voice, other: Voice) -> bool:
    """Two spellings of one word are known as such, share a meaning, are names, or have the same letters."""
    ours, theirs = one.lemma.wordform, other.lemma.wordform
    if other.lemma.id in one.lemma.respellings or ours in other.synonyms or theirs in one.synonyms:
        return False
    if _is_name(one.lemma) and _is_name(other.lemma):
        return False  # *Gray* and *Grey*
    return re.sub(r"\W", "", ours) != re.sub(r"\W", "", theirs)


def _is_name(lemma: Lemma) -> bool:
    is_capitalised = bool(lemma.spellings) and all(map(str.istitle, lemma.spellings))
    return is_capitalised or lemma.formation == Formation.NAME


def _agree_in_one_accent(one: Voice, other: Voice) -> bool:
    """The wordnets mix accents, and *court* in London is *caught* in New York. CMUdict keeps to one."""
    ours, theirs = _readings(one.sounds), _readings(other.sounds)
    if one.american and other.american:
        if _readings(one.american).isdisjoint(_readings(other.american)):
            return False
        # CMUdict has slips, and merges vowels that most accents keep apart. The wordnet must not disagree.
        return not _vowels(ours).isdisjoint(_vowels(theirs))
    has_r = {bool(_R_OF_SOME_ACCENTS.search(voice.lemma.wordform)) for voice in (one, other)}
    return len(has_r) == 1 and (ours <= theirs or theirs <= ours)


def _readings(sounds: Iterable[str]) -> set[str]:
    return {reading for sound in sounds for reading in readings(sound)}


def _vowels(sounds: Iterable[str]) -> set[str]:
    """The stressed vowel of each, as an American who parts *cot* from *caught* has it."""
    return {sound.partition("ˈ")[2][:1].replace("ɒ", "ɑ") for sound in sounds}
