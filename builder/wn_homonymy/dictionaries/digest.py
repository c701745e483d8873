"""A checksum of what a dictionary says, whatever its files are called and however they are packed."""

import re
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from wn_homonymy.dictionaries.open_dictionary import word_files
from wn_homonymy.support.cache import cached
from wn_homonymy.support.compressed import open_compressed
from wn_homonymy.support.errors import InputError

_VERSION = 2  # raise it when a digest's definition changes, so that remembered ones are not used
_LARGEST_BOOK = 64 << 20  # the parser refuses a larger one
_FOLDER_FILES = {"open-dictionary": "**/*.json", "chambers": "[!.]*.txt", "gcide": "gcide.dict*"}
_GUTENBERG_MARK = re.compile(rb"\*\*\* ?(?:START|END) OF TH(?:IS|E) PROJECT GUTENBERG.*")
# Each Debian release stamps GCIDE's header with its build's time. Every copy counts as having Debian 12's.
_BUILD_TIME = re.compile(rb"(?<=converted from the original database on:\n).*")
_DEBIAN_12 = b"             Tue Feb 15 10:31:36 2022"
_HEADER_BYTES = 4096


def contents_digest(kind: str, path: Path) -> str:
    """The digest, remembered for as long as the files keep their sizes and times."""
    states = [(bytes(file.resolve()), file.stat()) for file in _files(kind, path)]
    key = [_VERSION, kind, *((name, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for name, s in states)]
    return cached("digests", key, str, lambda: _hash("".join(sorted(_parts(kind, path))).encode()))


def has_checksum(kind: str, path: Path, checksum: str) -> bool:
    """A version 1 recipe may have one that covers GCIDE's build time."""
    if checksum.lower() == contents_digest(kind, path):
        return True
    return kind == "gcide" and checksum.lower() == contents_digest("bytes", _files(kind, path)[0])


def _hash(content: bytes) -> str:
    return sha256(content).hexdigest()


def _files(kind: str, path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    pattern = _FOLDER_FILES.get(kind)
    if not pattern or not (files := sorted(path.glob(pattern))):
        raise InputError(path, f"this folder holds no {kind} dictionary")
    return files


def _parts(kind: str, path: Path) -> Iterator[str]:
    if kind == "open-dictionary":
        yield from (_hash(content) for _, content in word_files(path))
        return
    for file in _files(kind, path):
        with open_compressed(file) as stream:
            if kind == "chambers":  # Gutenberg revises its notices, and its mirrors change the line endings
                parts = _GUTENBERG_MARK.split(stream.read(_LARGEST_BOOK).replace(b"\r", b""))
                yield _hash(parts[1 if len(parts) > 1 else 0].strip())
            else:
                head = stream.read(_HEADER_BYTES)
                digest = sha256(_BUILD_TIME.sub(_DEBIAN_12, head, 1) if kind == "gcide" else head)
                while block := stream.read(1 << 20):
                    digest.update(block)
                yield digest.hexdigest()
