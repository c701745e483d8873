"""Which wordforms can bear on one another's origins and sounds, so that a few can be traced alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from wn_homonymy.core.evidence import Origins
from wn_homonymy.core.lemma import Lemma, wordform_of
from wn_homonymy.core.sounds import readings
from wn_homonymy.trace.etymons import stem


class Neighbours:
    """Of the lemmas of a traced layer: those that are linked, share an etymon, or sound alike."""

    def __init__(self, lemmas: Iterable[Lemma]) -> None:
        self._lemmas: dict[str, Lemma] = {}
        self._having: dict[object, set[str]] = defaultdict(set)
        for lemma in lemmas:
            self._lemmas[lemma.id] = lemma
            for mark in *_linked(lemma), *_etymons(lemma):
                self._having[mark].add(lemma.wordform)

    def of(self, lemma: Lemma) -> set[str]:
        """The lemma need not be the layer's own."""
        found = {lemma.wordform, *_linked(lemma), *self._ancestors(lemma)}
        found.update(*(self._having.get(mark, ()) for mark in (lemma.wordform, *_etymons(lemma))))
        known = self._lemmas.get(lemma.id)
        if lemma.pronunciations and not (known and known.pronunciations == lemma.pronunciations):
            found.update(*(self._sounding.get(sound, ()) for sound in _sounds(lemma)))
        return found

    def _ancestors(self, lemma: Lemma) -> Iterator[str]:
        waiting, seen = [*lemma.parents], set()
        while waiting:
            if (id := waiting.pop()) not in seen and id in self._lemmas:
                seen.add(id)
                waiting += *self._lemmas[id].parents, *self._lemmas[id].respellings
        return map(wordform_of, seen)

    @cached_property
    def _sounding(self) -> dict[str, set[str]]:
        found = defaultdict(set)
        for lemma in self._lemmas.values():
            for sound in _sounds(lemma):
                found[sound].add(lemma.wordform)
        return found


def claimed(origins: Origins) -> set[str]:
    """The words that the sources name as a wordform's parts or other spellings."""
    return {*origins.respellings, *(part for claim in origins.claims for part in claim.parts)}


def _linked(lemma: Lemma) -> Iterator[str]:
    return map(wordform_of, (*lemma.parents, *lemma.respellings, *lemma.doublets, *lemma.homophones))


def _etymons(lemma: Lemma) -> list[tuple[str, str]]:
    return [stem(etymon.code, etymon.form) for etymon in lemma.descent if etymon.form]


def _sounds(lemma: Lemma) -> set[str]:
    return {reading for sound in lemma.pronunciations for reading in readings(sound)}
