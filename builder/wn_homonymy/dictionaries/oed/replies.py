"""The fields of the API's replies that we use. Decoding drops the rest, so they never reach the cache."""

from typing import Generic, TypeVar

from msgspec import Struct

T = TypeVar("T")


class Reply(Struct, Generic[T]):
    data: T | None  # None stands for "not found"


class EtymonRecord(Struct):
    target_id: str | None = None
    part_of_speech: str | None = None


class EtymologyRecord(Struct):
    etymology_type: str | None = None
    etymons: list[EtymonRecord] | None = None
    etymon_language: list[list[str]] | None = None  # family paths, broadest name first
    source_language: list[list[str]] | None = None


class EntryRecord(Struct):
    id: str
    parts_of_speech: list[str] | None = None
    etymology: EtymologyRecord | None = None


class SenseRecord(Struct):
    id: str
    definition: str | None = None
