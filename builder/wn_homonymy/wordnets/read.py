"""From whatever names a wordnet to its base. Each reader is imported when a source needs it."""

import gc
import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from wn_homonymy.errors import InputError
from wn_homonymy.wordnets import database
from wn_homonymy.wordnets.model import Base
from wn_homonymy.wordnets.records import Records, words_in_scope


def read_base(source: str | Path) -> Base:
    """Read a WN-LMF file or package, a WNDB folder, or a lexicon installed in `wn` (`oewn:2025+`)."""
    path = Path(source).expanduser()
    with collector_paused():
        if path.exists():
            return _read_wndb(path) if is_wndb(path) else _read_lmf(path)
        if isinstance(source, Path) or path.name != source or ".xml" in source or ".tar" in source:
            raise InputError(source, "no such file or folder")
        return _base(database.read_records(database.find_lexicon(source)), source)[0]


def is_wndb(path: Path) -> bool:
    return (path / "data.noun").is_file() or (path / "index.noun").is_file()


@contextmanager
def collector_paused() -> Iterator[None]:
    """Millions of small objects with no cycles among them: looking for cycles would double the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _read_lmf(path: Path) -> Base:
    from wn_homonymy.wordnets import cache, halves, package

    file = package.lmf_file(path)
    return cache.cached([file], lambda: _base(halves.read_records(file), file))


def _read_wndb(folder: Path) -> Base:
    from wn_homonymy.wordnets import cache, lmf, wndb

    def parse() -> tuple[Base, bytes]:
        # By way of the very LMF that `write_lexicon` writes, so that the two cannot disagree on an id.
        return _base(lmf.read_records(folder, map(str.encode, wndb.as_lmf(folder))), folder)

    return cache.cached(wndb.files(folder), parse)


def _base(records: Records, source: str | Path) -> tuple[Base, bytes]:
    """The base, and the same as MessagePack. Each word is encoded once, for the digest and for the cache."""
    words, encoded, digest = {}, {}, hashlib.sha256()
    for wordform, senses in words_in_scope(records):
        words[wordform] = senses
        encoded[wordform] = msgspec.Raw(msgspec.msgpack.encode(senses))
        digest.update(encoded[wordform])
    if not words:
        raise InputError(source, "has no lower-case single word with two or more senses, so nothing to group")
    base = Base(records.lexicon, words, digest.hexdigest())
    return base, msgspec.msgpack.encode({"lexicon": base.lexicon, "words": encoded, "digest": base.digest})
