"""The three calls that we make, each answered from the disk cache where it can be."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote
from uuid import uuid4

import msgspec

from wn_homonymy.dictionaries.oed.connection import Connection
from wn_homonymy.dictionaries.oed.replies import EntryRecord, Reply, SenseRecord
from wn_homonymy.support.errors import HomonymyError, InputError

T = TypeVar("T")


class Api:
    def __init__(self, connection: Connection, cache: Path) -> None:
        self._connection, self._cache = connection, cache

    def search(self, wordform: str) -> list[EntryRecord]:
        return self._fetch(f"/words/?lemma={quote(wordform, safe='')}", Reply[list[EntryRecord]]) or []

    def entry(self, entry_id: str) -> EntryRecord | None:
        return self._fetch(f"/word/{quote(entry_id, safe='')}", Reply[EntryRecord])

    def senses(self, entry_id: str) -> list[SenseRecord]:
        return self._fetch(f"/word/{quote(entry_id, safe='')}/senses/", Reply[list[SenseRecord]]) or []

    def _fetch(self, path: str, shape: type[Reply[T]]) -> T | None:
        url = self._connection.address + path
        name = sha256(url.encode()).hexdigest()
        file = self._cache / name[:2] / f"{name}.json"
        with suppress(OSError, ValueError, msgspec.DecodeError):  # missing or damaged: fetch it again
            return msgspec.json.decode(file.read_bytes(), type=shape).data
        body = self._connection.get(path)
        try:
            reply = shape(None) if body is None else msgspec.json.decode(body, type=shape)
        except (ValueError, RecursionError, msgspec.DecodeError) as error:
            raise InputError(url, f"the reply is not that of the OED Researcher API v0.2 ({error})") from None
        _store(file, msgspec.json.encode(reply))
        return reply.data


def _store(file: Path, content: bytes) -> None:
    partial = file.with_suffix(f".{uuid4().hex}.partial")
    try:
        file.parent.mkdir(mode=0o700, exist_ok=True)  # licensed text, for this user alone
        partial.write_bytes(content)
        partial.replace(file)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise HomonymyError(
            f"Cannot write the OED cache in {file.parent}: {error.strerror}. "
            "Make room, or move the cache with WN_HOMONYMY_CACHE."
        ) from error
