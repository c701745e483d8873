"""The three calls that we make, each answered from the disk cache where it can be."""

from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import quote

import msgspec

from wn_homonymy.dictionaries.oed.connection import Connection
from wn_homonymy.dictionaries.oed.replies import EntryRecord, Reply, SenseRecord
from wn_homonymy.support.cache import cached
from wn_homonymy.support.errors import InputError

T = TypeVar("T")


@dataclass(frozen=True)
class Api:
    connection: Connection

    def search(self, wordform: str) -> list[EntryRecord]:
        return self._fetch(f"/words/?lemma={quote(wordform, safe='')}", Reply[list[EntryRecord]]) or []

    def entry(self, entry_id: str) -> EntryRecord | None:
        return self._fetch(f"/word/{quote(entry_id, safe='')}", Reply[EntryRecord])

    def senses(self, entry_id: str) -> list[SenseRecord]:
        return self._fetch(f"/word/{quote(entry_id, safe='')}/senses/", Reply[list[SenseRecord]]) or []

    def _fetch(self, path: str, shape: type[Reply[T]]) -> T | None:
        url = self.connection.address + path

        def ask() -> Reply[T]:
            body = self.connection.get(path)
            try:
                return shape(None) if body is None else msgspec.json.decode(body, type=shape)
            except (ValueError, RecursionError, msgspec.DecodeError) as error:
                raise InputError(url, f"the reply is not that of the OED's API v0.2 ({error})") from None

        return cached("oed", url, shape, ask).data
