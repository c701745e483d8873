"""Finds a sense's row in the layer, from a sense key, a `wn.Sense` or an NLTK `Lemma`. Imports neither."""

import re
from functools import cache, cached_property
from typing import Any

from wn_homonymy.core.layer import Placement, recognise_all
from wn_homonymy.core.sense import Sense
from wn_homonymy.release import Release
from wn_homonymy.release.wordnet import Wordnet
from wn_homonymy.wordnets import read_word
from wn_homonymy.wordnets.records import FOLDED_POS, gloss_digest

# Some copies of WordNet leave an adjective's position in its satellites' keys: `preceding(a)`.
_POSITION = re.compile(r"\((?:a|p|ip)\)")


SenseLike = Any  # text, a `wn.Sense` or an NLTK `Lemma`


def plain_key(key: str) -> str:
    return _POSITION.sub("", key.strip().lower())


class SenseFinder:
    """A bare key means what it does in `wordnet`, or else in the release's first wordnet to have it."""

    def __init__(self, release: Release, wordnet: Wordnet | None = None) -> None:
        self._release, self._wordnet = release, wordnet
        self._read_word = cache(read_word)

    def find(self, sense: SenseLike) -> Placement | None:
        if isinstance(sense, str):
            return self._by_key(plain_key(sense)) if "%" in sense else self._by_id.get(sense)
        if hasattr(sense, "key"):
            return self._recognise(_from_nltk(sense))
        if hasattr(sense, "word"):
            return self._from_wn(sense)
        raise TypeError(f"{sense!r} is not a sense key, a wn.Sense or an NLTK Lemma")

    def _by_key(self, key: str) -> Placement | None:
        wordform = key.partition("%")[0]
        rows = self._release.layer.placements.get(wordform, ())
        if not self._wordnet or "@" in key:
            return next((row for row in rows if row.sense_key == key), None)
        senses = self._wordnet.senses(wordform)
        return next((self._recognise(sense) for sense in senses if sense.key == key), None)

    @cached_property
    def _by_id(self) -> dict[str, Placement]:
        """In a wordnet with no sense keys, the senses' ids stand for them."""
        rows = (row for rows in self._release.layer.placements.values() for row in rows)
        return {row.sense_key: row for row in rows if "%" not in row.sense_key}

    def _from_wn(self, sense: SenseLike) -> Placement | None:
        wordform = str(sense.word().lemma())
        if wordform not in self._release.layer.placements:
            return None
        senses = self._read_word(sense.lexicon().specifier(), wordform)
        return next((self._recognise(found) for found in senses if found.id == sense.id), None)

    def _recognise(self, sense: Sense) -> Placement | None:
        return recognise_all([sense], self._release.layer.placements.get(sense.wordform, ()))[0]


def _from_nltk(lemma: SenseLike) -> Sense:
    synset = lemma.synset()
    key, digest = plain_key(lemma.key() or ""), gloss_digest(synset.definition())
    return Sense(lemma.name(), key, FOLDED_POS[synset.pos()], 0, key, "", "", "", digest)
