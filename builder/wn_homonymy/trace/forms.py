"""How alike two forms are, across languages, scripts and spellings."""

import re
import unicodedata
from difflib import SequenceMatcher
from enum import Enum
from functools import lru_cache

from wn_homonymy.trace.affixes import LAST_ELEMENTS

_GREEK = "a b g d e z e th i k l m n x o p r s s t y ph ch ps o"
_LETTERS = str.maketrans(
    {chr(code): latin for code, latin in enumerate(_GREEK.split(), ord("α"))}
    | {
        "æ": "ae",
        "œ": "oe",
        "þ": "th",
        "ð": "th",
        "ø": "o",
        "ß": "ss",
        "ł": "l",
        "ı": "i",
        "ȝ": "g",
        "ƿ": "w",
    }
)
_SOUNDS = {"ph": "f", "ae": "e", "oe": "e", "ai": "e", "oi": "e", "ei": "i", "ou": "u", "qu": "ku", "x": "ks"}
_SOUNDS |= {"h": "", "c": "k", "q": "k", "y": "i", "j": "i", "w": "u", "v": "u", "z": "s"}
_SOUND = re.compile("|".join(_SOUNDS))
# An etymon whose ending has none of the letters given here for a word's suffix is only its stem.
_SUFFIXES = dict(
    pair.split(":")
    for pair in """age:gkit al:l ant:n ar:r ase:s ble:bu ent:n er:rl ian:n ic:k id:d ify:f ine:n ing:n ism:m
    ist:t ite:t ity:t ive:uf let:t nce:n ncy:n ness:n oid:d ol:l ry:r tion:iu ure:r yl:l""".split()  # noqa: SIM905
)
_SUFFIX = re.compile(f"(?<=..)({'|'.join(_SUFFIXES)})$")
_LAST_ELEMENT = re.compile(f"(?<=...)({'|'.join(LAST_ELEMENTS)})$")
_DOUBLE = re.compile(r"(.)\1+")
_NO_LETTER = re.compile("[^a-z]")
_LONGEST = 60  # letters that are compared


class Fit(Enum):
    """How much of a word an etymon accounts for."""

    WHOLE = "whole"
    STEM = "stem"  # all but a short ending
    PART = "part"
    NONE = "none"


@lru_cache(2**16)
def plain(form: str) -> str:
    """In the letters a to z, with Greek romanised. Empty for other scripts."""
    return _NO_LETTER.sub("", unicodedata.normalize("NFD", form.lower()).translate(_LETTERS))


@lru_cache(2**16)
def skeleton(form: str) -> str:
    """Without the differences of spelling that borrowing brings."""
    return _DOUBLE.sub(r"\1", _SOUND.sub(lambda sound: _SOUNDS[sound[0]], plain(form)))[:_LONGEST]


def likeness(left: str, right: str) -> float:
    """From 0 to 1. Forms in a script that we cannot compare get the benefit of the doubt."""
    left, right = skeleton(left), skeleton(right)
    return SequenceMatcher(None, left, right).ratio() if left and right and left != right else 1.0


@lru_cache(2**14)
def fit(word: str, etymon: str) -> Fit:
    ours, theirs = skeleton(word), skeleton(etymon)
    if not theirs or ours == theirs:
        return Fit.WHOLE
    matcher = SequenceMatcher(None, ours, theirs)
    blocks = matcher.get_matching_blocks()[:-1]
    if 2 * sum(block.size for block in blocks) < min(len(ours), len(theirs)) or not blocks:
        return Fit.NONE
    first, last = blocks[0], blocks[-1]
    # A stray letter that matches far on says nothing of how much is covered.
    if len(blocks) > 1 and last.size == 1 and last.a - blocks[-2].a - blocks[-2].size > 2:
        last = blocks[-2]
    before, left_over = first.a - first.b, len(ours) - last.a - last.size
    after = left_over - min(len(theirs) - last.b - last.size, 2)
    if before > 1 + ours.startswith(theirs[:1]) or after > 4 or len(ours) - len(theirs) > 4:
        return Fit.PART
    if matcher.ratio() < 0.45:
        return Fit.NONE
    if (element := _LAST_ELEMENT.search(word)) and skeleton(element[0])[:2] not in theirs[2:]:
        return Fit.PART
    suffix = _SUFFIX.search(word)
    if suffix and set(_SUFFIXES[suffix[0]]).isdisjoint(theirs[max(len(ours) - len(suffix[0]) - 2, 1) :]):
        return Fit.STEM
    is_adapted = word.endswith(("ate", "ish", "ize", "ise", "fy")) and after <= 2
    return Fit.WHOLE if is_adapted or (after <= 1 and len(ours) - len(theirs) <= 2) else Fit.STEM
