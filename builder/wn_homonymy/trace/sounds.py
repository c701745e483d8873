"""Each lemma's own pronunciations.

The sources give sounds to spellings: a wordnet's entry pools those of its homonyms, and CMUdict
lists alternatives with nothing to say whose they are. A lemma takes only those that cannot be another's.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from msgspec.structs import replace

from wn_homonymy.core.entry import Formation
from wn_homonymy.core.lemma import Lemma
from wn_homonymy.core.sense import Pos, fold
from wn_homonymy.core.sounds import alike, same_sound, tidy
from wn_homonymy.trace.homophones import Voice, find_homophones
from wn_homonymy.wordnets.inventory import Meaning

Sounds = tuple[str, ...]

_NAMES = "eɪ bi si di i ɛf dʒi eɪtʃ aɪ dʒeɪ keɪ ɛl ɛm ɛn oʊ pi kju ɑɹ ɛs ti ju vi dʌbəlju ɛks waɪ zi"
_LETTERS = dict(zip(ascii_lowercase, _NAMES.split(), strict=True))
_ABBREVIATION = re.compile(r"[^ a-z]+s?|[a-z]+[A-Z]\w*|\S*\.|[A-Z][a-z]|[^aeiouy ]+")  # PC mL a.m. Fe lb
_SPOKEN_ACRONYM = 4  # letters: NATO is said as a word, and WHO only looks like one
_SHORT_WORD = 5  # letters: these are the spellings that most often belong to another word too


class Entry(NamedTuple):
    """Senses with one part of speech and the same sounds stand for one entry of the wordnet."""

    pos: Pos
    sounds: Sounds


def add_sounds(
    lemmas: Mapping[str, Lemma],
    meanings: Mapping[str, Sequence[Meaning]],
    listed: Mapping[str, Sounds],
    reviewed: Mapping[str, Sounds],
) -> dict[str, Lemma]:
    """`listed` is CMUdict, by wordform. The rest are by lemma id; `reviewed` has those whose review says."""
    words = defaultdict(list)
    for lemma in lemmas.values():
        words[lemma.wordform].append(lemma)
    spoken, voices = dict(lemmas), []
    for wordform, homonyms in words.items():
        cmu = listed.get(wordform, ())
        for lemma in homonyms:
            senses = [meaning.sense for meaning in meanings[lemma.id]]
            own = reviewed[lemma.id] if lemma.id in reviewed else _own_sounds(lemma, homonyms, meanings, cmu)
            if sounds := tidy(own):
                spoken[lemma.id] = replace(lemma, pronunciations=sounds)
                american = tuple(filter(None, (next((s for s in cmu if alike(s, x)), "") for x in sounds)))
                if american or not cmu or lemma.id in reviewed:  # else the sources clash
                    others = {fold(synonym) for sense in senses for synonym in sense.synonyms}
                    voices.append(Voice(lemma, sounds, american, frozenset(others)))
    return spoken | {id: replace(spoken[id], homophones=ids) for id, ids in find_homophones(voices).items()}


def _own_sounds(
    lemma: Lemma, homonyms: Sequence[Lemma], meanings: Mapping[str, Sequence[Meaning]], cmu: Sounds
) -> Sounds:
    wordform, is_alone = lemma.wordform, len(homonyms) == 1
    if _is_abbreviation(lemma, meanings[lemma.id]) and not (is_alone and len(wordform) >= _SPOKEN_ACRONYM):
        written = (sound for meaning in meanings[lemma.id] for sound in meaning.sense.pronunciations)
        return tuple(sound for sound in (*written, *cmu) if _spells_out(sound, wordform))
    cmu = _as_a_word(cmu, wordform, ())

    def entries(lemmas: Iterable[Lemma]) -> list[Entry]:
        senses = (meaning.sense for each in lemmas for meaning in meanings[each.id])
        found = dict.fromkeys(Entry(s.pos, s.pronunciations) for s in senses if s.pronunciations)
        return [Entry(pos, _as_a_word(sounds, wordform, cmu)) for pos, sounds in found]

    own = entries([lemma])
    if is_alone:  # CMUdict's other alternatives may be other words, such as a name or a past tense
        return _sounds(own) or tuple(sound for sound in cmu if alike(sound, cmu[0]))
    every, is_common = entries(homonyms), wordform in lemma.spellings
    is_kin = any(other.id in lemma.parents or lemma.id in other.parents for other in homonyms)
    if (is_common or is_kin) and _are_one(_sounds(every) + cmu):
        return _sounds(own) or _sounds(every) or cmu
    # A wordnet may have copied the common word's sound to a name, but seldom the other way.
    shared = entries(x for x in homonyms if x is not lemma and (wordform in x.spellings or not is_common))
    if unshared := [entry for entry in own if entry not in shared and _are_one(entry.sounds)]:
        names = _sounds(
            e for e in entries(x for x in homonyms if wordform not in x.spellings) if e not in own
        )
        found = _sounds(unshared)
        return tuple(sound for sound in found if not any(alike(sound, name) for name in names)) or found
    # A part of speech with several entries has been parted by its sounds.
    is_parted = all(sum(other.pos == entry.pos for other in every) > 1 for entry in own[:1])
    return _sounds(own) if is_common and is_parted and _are_one(_sounds(own)) else ()


def _sounds(entries: Iterable[Entry]) -> Sounds:
    return tuple(sound for entry in entries for sound in entry.sounds)


def _as_a_word(sounds: Sounds, wordform: str, cmu: Sounds) -> Sounds:
    """A short word's sounds, less an acronym's letters. If CMUdict confirms some, only those."""
    if len(wordform) > _SHORT_WORD:
        return sounds
    sounds = tuple(sound for sound in sounds if len(wordform) == 1 or not _spells_out(sound, wordform))
    return tuple(sound for sound in sounds if any(alike(sound, other) for other in cmu)) or sounds


def _are_one(sounds: Sounds) -> bool:
    return all(alike(sounds[0], sound) for sound in sounds[1:])


def _is_abbreviation(lemma: Lemma, meanings: Sequence[Meaning]) -> bool:
    if lemma.formation == Formation.ACRONYM and len(lemma.wordform) < _SPOKEN_ACRONYM:
        return True
    if set(lemma.wordform) <= set("ivxlc") and all(any(map(str.isdigit, m.sense.synonyms)) for m in meanings):
        return True  # a Roman numeral
    return all(map(_ABBREVIATION.fullmatch, lemma.spellings or [lemma.wordform]))


def _spells_out(sound: str, wordform: str) -> bool:
    names = [_LETTERS.get(letter, letter) for letter in wordform.replace(".", "")]
    return same_sound(sound, "ˈ" + "ˈ".join(names))
