"""The migration from format 1, made as a release is read. Its files are never changed."""

import gzip
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from wn_homonymy.core.lemma import Lemma
from wn_homonymy.core.sense import Lexicon, Sense
from wn_homonymy.core.variant import Variant
from wn_homonymy.release.bases import Words, damage_named
from wn_homonymy.release.tables import LEMMA_COLUMNS, StoredLayer


class Bases:
    """Each wordnet had a file of its own, with a sense's fields from `key` to `pronunciations`."""

    forms: Mapping[str, tuple[str, ...]] = {}

    def __init__(self, folder: Path, lexicons: Sequence[Lexicon], read: Callable[[str], bytes]) -> None:
        @cache
        def words(place: int) -> dict[str, msgspec.Raw]:
            name = f"bases/{lexicons[place].slug}.json.gz"
            with damage_named(folder / name):
                return msgspec.json.decode(gzip.decompress(read(name)), type=dict[str, msgspec.Raw])

        self._words = words

    def senses(self, wordform: str, place: int) -> tuple[Sense, ...]:
        rows = msgspec.json.decode(self._words(place).get(wordform, b"[]"))
        return msgspec.convert([[wordform, *row] for row in rows], tuple[Sense, ...])

    def words(
        self, places: Sequence[int], only: Set[str] | None = None
    ) -> Iterator[dict[str, tuple[Sense, ...]]]:
        for place in places:
            yield {x: self.senses(x, place) for x in self._words(place) if only is None or x in only}

    def blocks(self, places: Sequence[int], only: Set[str] | None) -> Iterator[dict[int, Words]]:
        return ({place: words} for place, words in zip(places, self.words(places, only), strict=True))


class Layer(StoredLayer):
    """A lemma had no graph, was written as its wordform, and had the pronunciations of its senses."""

    _senses: Callable[[str], Sequence[Sense]]
    _lemma_columns = LEMMA_COLUMNS.index("certainty")

    def __init__(
        self, folder: Path, read: Callable[[str], bytes], senses: Callable[[str], Sequence[Sense]]
    ) -> None:
        super().__init__(folder, read)
        vars(self).update(_senses=senses)

    def word(self, wordform: str, variant: Variant) -> dict[str, Lemma]:
        senses, lemmas = self._senses(wordform), super().word(wordform, variant)
        for id, lemma in lemmas.items():
            sounds = (x.strip("/") for s in senses if s.key in lemma.sense_keys for x in s.pronunciations)
            lemmas[id] = replace(lemma, spellings=(wordform,), pronunciations=tuple(dict.fromkeys(sounds)))
        return lemmas
