"""Parsed bases on disk, found by the content of their sources."""

import hashlib
import logging
import uuid
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec

from wn_homonymy.paths import cache_folder
from wn_homonymy.wordnets.model import Base

log = logging.getLogger(__name__)


def cached(files: Iterable[Path], parse: Callable[[], tuple[Base, bytes]]) -> Base:
    """The base that `parse` makes of these files, and encodes. A lost or damaged cache only costs time."""
    name = f"{_content_digest(files)}-{code_digest('wordnets/*.py')[:16]}.msgpack"
    try:
        stored = memoryview((cache_folder("wordnets") / name).read_bytes())
        if stored[:4] == _checksum(stored[4:]):
            return msgspec.msgpack.decode(stored[4:], type=Base)
    except (OSError, msgspec.DecodeError):
        pass
    base, encoded = parse()
    try:
        write_whole(cache_folder("wordnets") / name, _checksum(encoded) + encoded)
    except OSError as error:
        log.warning("Could not cache %s: %s", base.lexicon.specifier, error)
    return base


def write_whole(path: Path, content: bytes) -> None:
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def code_digest(*patterns: str) -> str:
    """Of the package's own files, for a cache key that changes with the code that fills the cache."""
    package = Path(__file__).parents[1]
    return _content_digest(sorted(path for pattern in patterns for path in package.glob(pattern)))


def _content_digest(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _checksum(content: bytes | memoryview) -> bytes:
    return zlib.crc32(content).to_bytes(4)
