"""A base whose senses stay encoded until they are asked for, in a sixth of the memory."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import msgspec

from wn_homonymy.core.sense import Base, Sense
from wn_homonymy.wordnets.read import read_base

_SENSES = msgspec.msgpack.Decoder(tuple[Sense, ...])


def read_packed(source: str | Path) -> Base:
    """As `read_base`. The result also passes quickly between processes."""
    base = read_base(source)
    return replace(base, words=_Packed(msgspec.msgpack.encode(base.words), count_senses(base)))


def count_senses(base: Base) -> int:
    return base.words.senses if isinstance(base.words, _Packed) else sum(map(len, base.words.values()))


class _Packed(Mapping[str, tuple[Sense, ...]]):
    def __init__(self, content: bytes, senses: int) -> None:
        self._content, self.senses = content, senses

    def __reduce__(self) -> tuple[type["_Packed"], tuple[bytes, int]]:
        return _Packed, (self._content, self.senses)

    @cached_property
    def _words(self) -> dict[str, msgspec.Raw]:
        return msgspec.msgpack.decode(self._content, type=dict[str, msgspec.Raw])

    def __getitem__(self, wordform: str) -> tuple[Sense, ...]:
        return _SENSES.decode(self._words[wordform])

    def __contains__(self, wordform: object) -> bool:
        return wordform in self._words

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._words)
