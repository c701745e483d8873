"""`bases.zip`: the wordnets without their prose, so that the layer can be used when they are not at hand.

A block holds a run of wordforms in every wordnet, so a look-up unpacks one block. The wordnets are near
copies. Storing fields in columns, and marks for what ids repeat, halves the archive.
"""

import io
import lzma
from bisect import bisect_right
from collections.abc import Iterator, Sequence, Set
from contextlib import contextmanager
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar
from zipfile import BadZipFile, ZipFile, ZipInfo

import msgspec
from msgspec.structs import astuple

from wn_homonymy.core.sense import Base, Sense
from wn_homonymy.support.compressed import DAMAGE
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.wordnets.records import irregular_forms

T = TypeVar("T")
Words = dict[str, tuple[Sense, ...]]


BASES = "bases.zip"
_BLOCK = 500  # wordforms
_AS_BEFORE = -1  # for a number of senses: they are those of the wordnet before
_FIELDS = Sense.__struct_fields__.index("hypernyms")  # a release has these after the wordform, and no prose
_COLUMNS = [msgspec.msgpack.Decoder(list[x.type]) for x in msgspec.structs.fields(Sense)[1 : _FIELDS + 1]]  # type: ignore[name-defined]


class _Block(msgspec.Struct, array_like=True):
    wordforms: list[str]
    sizes: list[list[int]]  # for each wordnet, each wordform's number of senses
    fields: list[list[msgspec.Raw]]  # for each field, each wordnet's column


@collector_paused()
def write_bases(bases: Sequence[Base], folder: Path) -> None:
    wordforms = sorted({wordform for base in bases for wordform in base.words})
    forms = irregular_forms((form, x) for base in bases for form, found in base.forms.items() for x in found)
    with ZipFile(folder / BASES, "w") as archive:

        def write(name: object, content: object) -> None:
            member = ZipInfo(f"{name}.msgpack.xz")  # with no date
            member.create_system = 3  # the same bytes on Windows
            archive.writestr(member, lzma.compress(msgspec.msgpack.encode(content), preset=2))

        write("index", wordforms[::_BLOCK])
        write("forms", forms)
        for number, start in enumerate(range(0, len(wordforms), _BLOCK)):
            write(number, _block(wordforms[start : start + _BLOCK], bases))


def _block(wordforms: list[str], bases: Sequence[Base]) -> tuple[object, ...]:
    sizes, tables = [], []
    words: list[list[tuple[Any, ...]]]
    before: list[list[tuple[Any, ...]]] = [[] for _ in wordforms]
    for base in bases:
        words = [[(*astuple(s)[:_FIELDS], s.hypernyms[:1]) for s in base.words.get(x, ())] for x in wordforms]
        sizes.append([_AS_BEFORE if x and x == old else len(x) for x, old in zip(words, before, strict=True)])
        rows = [_marked(*row) for x, size in zip(words, sizes[-1], strict=True) if size > 0 for row in x]
        tables.append(list(zip(*rows, strict=True)) or [()] * _FIELDS)
        before = words
    return wordforms, sizes, list(zip(*tables, strict=True))


def _marked(
    wordform: str, key: str, pos: str, number: int, id: str, entry: str, *rest: Any
) -> tuple[Any, ...]:
    """No XML holds a control character, so those mark the parts."""
    name, spelt, offset, tail = _parts(wordform, key, rest[0], rest[5])
    id = id.replace(spelt, "\1").replace(offset, "\2").replace(tail, "\3")
    return key.replace(name, "\1"), pos, number, id, entry.replace(spelt, "\1"), *rest


def _sense(wordform: str, key: str, pos: Any, number: int, id: str, entry: str, *rest: Any) -> Sense:
    key = key.replace("\1", wordform.replace(" ", "_"))
    _, spelt, offset, tail = _parts(wordform, key, rest[0], rest[5])
    id = id.replace("\3", tail).replace("\2", offset).replace("\1", spelt)
    return Sense(wordform, key, pos, number, id, entry.replace("\1", spelt), *rest)


def _parts(wordform: str, key: str, synset: str, capitalised: str) -> tuple[str, str, str, str]:
    """What keys and ids tend to repeat. None is empty."""
    name, spelt = wordform.replace(" ", "_") or "?", (capitalised or wordform).replace(" ", "_") or "?"
    return name, spelt, synset[-10:-2] or "?", key.rpartition("%")[2].replace(":", ".") or "?"


class StoredBases:
    """A wordnet is named by its place in the manifest."""

    def __init__(self, path: Path, content: bytes) -> None:
        self._path = path
        with damage_named(path):
            self._archive = ZipFile(io.BytesIO(content))
        self._firsts = self._read("index", list[str])
        self._looked_up = cache(lambda number, place: self._words(number, [place])[place])

    @cached_property
    def forms(self) -> dict[str, tuple[str, ...]]:
        return self._read("forms", dict[str, tuple[str, ...]])

    def senses(self, wordform: str, place: int) -> tuple[Sense, ...]:
        return self._looked_up(self._number(wordform), place).get(wordform, ())

    def words(self, places: Sequence[int], only: Set[str] | None = None) -> list[Words]:
        """Whole wordnets, or `only` those wordforms. Reading several at once unpacks each block once."""
        found: list[Words] = [{} for _ in places]
        for block in self.blocks(places, only):
            for place, words in zip(places, found, strict=True):
                words |= block[place]
        return found

    def blocks(self, places: Sequence[int], only: Set[str] | None) -> Iterator[dict[int, Words]]:
        numbers = range(len(self._firsts)) if only is None else sorted({*map(self._number, only)})
        return (self._words(number, places, only) for number in numbers)

    def _number(self, wordform: str) -> int:
        return max(bisect_right(self._firsts, wordform) - 1, 0)

    def _words(self, number: int, places: Sequence[int], only: Set[str] | None = None) -> dict[int, Words]:
        wordforms, sizes, fields = astuple(self._read(number, _Block))

        @cache
        def words(place: int) -> Words:
            columns = (decoder.decode(x[place]) for decoder, x in zip(_COLUMNS, fields, strict=True))
            rows, before = zip(*columns, strict=True), words(place - 1) if _AS_BEFORE in sizes[place] else {}
            found = (
                (form, size, [*islice(rows, max(size, 0))])
                for form, size in zip(wordforms, sizes[place], strict=True)
            )
            return {
                form: before[form] if size < 0 else tuple([_sense(form, *row) for row in own])
                for form, size, own in found
                if size and (only is None or form in only)
            }

        with damage_named(self._path):
            return {place: words(place) for place in places}

    def _read(self, name: object, shape: type[T]) -> T:
        with damage_named(self._path):
            return msgspec.msgpack.decode(
                lzma.decompress(self._archive.read(f"{name}.msgpack.xz")), type=shape
            )


@contextmanager
def damage_named(path: Path) -> Iterator[None]:
    try:
        yield
    except (*DAMAGE, BadZipFile, LookupError, ValueError, msgspec.DecodeError) as error:
        raise InputError(path, f"is damaged: {error}") from error
