"""The cache: values and folders, found by all that they were made from. Losing any of it only costs time."""

import hashlib
import logging
import os
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
from platformdirs import user_cache_path

from wn_homonymy.support.files import file_digest, write_whole

T = TypeVar("T")
log = logging.getLogger(__name__)


def cache_folder(purpose: str) -> Path:
    folder = Path(os.environ.get("WN_HOMONYMY_CACHE") or user_cache_path("wn-homonymy")) / purpose
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def cache_path(purpose: str, key: object) -> Path:
    return (
        cache_folder(purpose) / hashlib.sha256(msgspec.msgpack.encode(key, enc_hook=ascii)).hexdigest()[:32]
    )


def recall(purpose: str, key: object, shape: type[T]) -> T | None:
    with suppress(OSError, msgspec.DecodeError):
        stored = memoryview(cache_path(purpose, key).read_bytes())
        if stored[:4] == zlib.crc32(stored[4:]).to_bytes(4):
            return msgspec.msgpack.decode(stored[4:], type=shape)
    return None


def remember(purpose: str, key: object, value: T) -> T:
    encoded = msgspec.msgpack.encode(value)
    try:
        write_whole(cache_path(purpose, key), zlib.crc32(encoded).to_bytes(4) + encoded)
    except OSError as error:
        _warn_once(error.strerror)
    return value


@cache
def _warn_once(cause: str) -> None:
    log.warning("Could not write to the cache: %s", cause)


def cached(purpose: str, key: object, shape: type[T], make: Callable[[], T]) -> T:
    found = recall(purpose, key, shape)
    return remember(purpose, key, make()) if found is None else found


def cached_folder(
    purpose: str, key: object, fill: Callable[[Path], object], is_sound: Callable[[Path], bool] = Path.is_dir
) -> Path:
    """A folder that `fill` has filled to the end. A second process that wants it waits for the first."""
    from filelock import FileLock

    folder = cache_path(purpose, key)
    with FileLock(folder.with_suffix(".lock")):
        if not (folder.is_dir() and is_sound(folder)):
            draft = folder.with_suffix(".draft")
            for leftover in folder, draft:
                shutil.rmtree(leftover, ignore_errors=True)
            try:
                draft.mkdir()
                fill(draft)
                draft.rename(folder)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
    return folder


def code_digest(*patterns: str) -> str:
    """Of the package's own files, for a key that changes with the code that fills the cache."""
    digest = hashlib.sha256()
    for pattern in patterns:
        files = sorted(Path(__file__).parents[1].glob(pattern))
        assert files, f"{pattern} has moved, so the cache would not notice changes to it"
        digest.update("".join(map(file_digest, files)).encode())
    return digest.hexdigest()
