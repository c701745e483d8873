"""Lemmas for the senses that the dictionaries hardly have: names, acronyms and phrases."""

import re
from collections.abc import Hashable, Sequence

from wn_homonymy.core.sense import Sense
from wn_homonymy.wordnets.inventory import Meaning

COMMON_WORD = "common word"
# `PC`, `mL`, `a.m.`, and symbols such as `Pa`.
_ABBREVIATION = re.compile(r"[^ ]+[A-Z][^ a-z]*[a-z]?|(\w{1,2}\.)+|[A-Z][a-z]")
_MINOR_WORDS = frozenset({"of", "the", "and", "for", "in"})


def rule_labels(meanings: Sequence[Meaning]) -> list[Hashable]:
    """Senses with the same label are one lemma."""
    has_name = any(meaning.sense.is_instance for meaning in meanings)
    return [_label(meaning, has_name) for meaning in meanings]


def _label(meaning: Meaning, has_name: bool) -> Hashable:
    sense = meaning.sense
    if sense.wordform in meaning.spellings and not sense.is_instance:
        return COMMON_WORD
    if _ABBREVIATION.fullmatch(sense.spelling) and (sense.spelling.isupper() or not sense.is_instance):
        return "abbreviation", expansion(sense) or sense.synset_id
    if any("genus" in other.split() for other in (*sense.synonyms, *sense.hypernyms[:1])):
        return "genus"
    # With no bearer of the name in sight, a capital marks a special use: *the Fall*.
    return "name" if has_name else COMMON_WORD


def expansion(sense: Sense) -> str:
    """The synonym that an abbreviation's letters spell: by its initials, or else in order within it."""
    letters = re.sub(r"\W", "", sense.wordform)
    synonyms = [synonym.lower() for synonym in sense.synonyms if len(synonym) > len(sense.wordform) + 1]
    for synonym in synonyms:
        words = re.findall(r"\w+", synonym)
        if letters in ("".join(w[0] for w in words), "".join(w[0] for w in words if w not in _MINOR_WORDS)):
            return synonym
    return next((x for x in synonyms if x[:1] == letters[:1] and _has_in_order(x, letters)), "")


def _has_in_order(text: str, letters: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)
