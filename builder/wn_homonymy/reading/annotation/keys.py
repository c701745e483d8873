"""Sense keys as they stand in users' files, and a tally of those that have no lemma."""

import re
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from wn_homonymy.reading.api import Homonymy
from wn_homonymy.reading.senses import plain_key

SENSE_KEY = re.compile(r'(?<![^\s%,;|"])[^\s%,;|"]+%[1-5]:\d\d:\d\d:[^\s:,;|"]*:(?:\d\d)?(?:@\w+)?')
_AFTER_LEMMA = re.compile(r"%[1-5]:\d\d:\d\d:")


class Miss(StrEnum):
    """Why a key has no lemma. Only the words in scope are known, so a mistyped word looks out of scope."""

    MALFORMED = "malformed"
    UNKNOWN = "unknown"  # its word is in the layer: a capitalised sense, another wordnet's key, or a slip
    OUT_OF_SCOPE = "out of scope"  # its word is not: it has one sense, or is a name
    MULTIWORD = "multiword"


@dataclass(frozen=True, slots=True)
class Missed:
    key: str
    cause: Miss
    line: int  # where it first stands
    count: int


def opening(text: str, beyond: int = 100_000) -> str:
    """Enough of a file to tell its layout: whole lines, to some way beyond its first sense key."""
    first = _AFTER_LEMMA.search(text)
    end = text.find("\n", (first.end() if first else 0) + beyond)
    return text if end < 0 else text[: end + 1]


class Tagger:
    """Gives keys their lemma ids, looking each up once."""

    def __init__(self, layer: Homonymy) -> None:
        self.keys = 0
        self._layer = layer
        self._lemmas: dict[str, str] = {}
        self._first_lines: dict[str, int] = {}
        self._misses: Counter[str] = Counter()

    def tag(self, key: str, line: int) -> str:
        """The key's lemma id, or nothing."""
        self.keys += 1
        lemma = self._lemmas.get(key)
        if lemma is None:
            row = self._layer.finder.find(key) if SENSE_KEY.fullmatch(key) else None
            lemma = self._lemmas[key] = row.lemma_ids[self._layer.variant] if row else ""
            self._first_lines[key] = line
        if not lemma:
            self._misses[key] += 1
        return lemma

    def missed(self) -> tuple[Missed, ...]:
        return tuple(
            Missed(key, self._cause(key), self._first_lines[key], n) for key, n in self._misses.items()
        )

    def _cause(self, key: str) -> Miss:
        wordform = plain_key(key).partition("%")[0]
        if not SENSE_KEY.fullmatch(key):
            return Miss.MALFORMED
        if "_" in wordform:
            return Miss.MULTIWORD
        return Miss.UNKNOWN if wordform in self._layer else Miss.OUT_OF_SCOPE
