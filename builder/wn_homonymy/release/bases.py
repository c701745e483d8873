"""`bases.zip`: the wordnets without their prose, so that the layer can be used when they are not at hand.

A block holds a run of wordforms, each with its senses in every wordnet side by side. Those are near copies,
and so compress to little, and a look-up unpacks one block.
"""

import io
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

import msgspec
from msgspec.structs import astuple

from wn_homonymy.core.sense import Base, Sense
from wn_homonymy.support.compressed import DAMAGE
from wn_homonymy.support.errors import InputError
from wn_homonymy.wordnets.records import irregular_forms

BASES = "bases.zip"
_BLOCK = 200  # wordforms
_HYPERNYMS = Sense.__struct_fields__.index("hypernyms")
_WORDS = msgspec.json.Decoder(dict[str, list[msgspec.Raw]])
_SENSES = msgspec.json.Decoder(tuple[Sense, ...])


def write_bases(bases: Sequence[Base], folder: Path) -> None:
    wordforms = sorted({wordform for base in bases for wordform in base.words})
    forms = irregular_forms((form, x) for base in bases for form, found in base.forms.items() for x in found)
    with ZipFile(folder / BASES, "w") as archive:

        def write(name: object, content: object) -> None:
            member = ZipInfo(f"{name}.json")  # with no date
            member.create_system = 3  # the same bytes on Windows
            archive.writestr(member, msgspec.json.encode(content), ZIP_DEFLATED)

        write("index", wordforms[::_BLOCK])
        write("forms", forms)
        for number, start in enumerate(range(0, len(wordforms), _BLOCK)):
            block = wordforms[start : start + _BLOCK]
            write(number, {form: [_stored(base.words.get(form, ())) for base in bases] for form in block})


def _stored(senses: Sequence[Sense]) -> list[tuple[Any, ...]]:
    return [(*astuple(sense)[:_HYPERNYMS], sense.hypernyms[:1]) for sense in senses]


class StoredBases:
    """A wordnet is named by its place in the manifest."""

    def __init__(self, path: Path, content: bytes) -> None:
        self._path = path
        with damage_named(path):
            self._archive = ZipFile(io.BytesIO(content))
            self._firsts = msgspec.json.decode(self._archive.read("index.json"), type=list[str])
        self._block = lru_cache(None)(self._read_block)

    @cached_property
    def forms(self) -> dict[str, tuple[str, ...]]:
        return msgspec.json.decode(self._archive.read("forms.json"), type=dict[str, tuple[str, ...]])

    def senses(self, wordform: str, place: int) -> tuple[Sense, ...]:
        found = self._block(max(bisect_right(self._firsts, wordform) - 1, 0)).get(wordform)
        return _SENSES.decode(found[place]) if found else ()

    def words(self, places: Sequence[int]) -> Iterator[dict[str, tuple[Sense, ...]]]:
        """Whole wordnets. Reading several at once unpacks each block once."""
        found: dict[int, dict[str, tuple[Sense, ...]]] = {place: {} for place in places}
        for number in range(len(self._firsts)):
            for wordform, wordnets in self._read_block(number).items():
                for place, words in found.items():
                    if senses := _SENSES.decode(wordnets[place]):
                        words[wordform] = senses
        return iter(found.values())

    def _read_block(self, number: int) -> dict[str, list[msgspec.Raw]]:
        with damage_named(self._path):
            return _WORDS.decode(self._archive.read(f"{number}.json"))


@contextmanager
def damage_named(path: Path) -> Iterator[None]:
    try:
        yield
    except (*DAMAGE, BadZipFile, KeyError, msgspec.DecodeError) as error:
        raise InputError(path, f"is damaged: {error}") from error
