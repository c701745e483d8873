"""From whatever names a wordnet to its base. Each reader is imported when a source needs it."""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec

from wn_homonymy.core.sense import Base
from wn_homonymy.support.cache import cached, code_digest
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.files import file_digest
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.wordnets import database
from wn_homonymy.wordnets.records import Records, irregular_forms, words


def read_base(source: str | Path) -> Base:
    """Read a WN-LMF file or package, a WNDB folder, or a lexicon installed in `wn` (`oewn:2025+`)."""
    path = Path(source).expanduser()
    with collector_paused():
        if path.exists():
            return _read_wndb(path) if is_wndb(path) else _read_lmf(path)
        if isinstance(source, Path) or path.name != source or ".xml" in source or ".tar" in source:
            raise InputError(source, "no such file or folder")
        installed = database.installed_english()
        if not (found := [x for x in installed if source in (x.specifier, x.id)]):
            has = (
                f"It has {', '.join(x.specifier for x in installed)}."
                if installed
                else database.HOW_TO_GET_ONE
            )
            raise InputError(source, f"is not an English wordnet in the `wn` database. {has}")
        return _base(database.read_records(found[-1]), source)  # a bare id is the latest, as in `wn`


def is_wndb(path: Path) -> bool:
    return (path / "data.noun").is_file() or (path / "index.noun").is_file()


def _read_lmf(path: Path) -> Base:
    from wn_homonymy.wordnets import lmf, package

    file = package.lmf_file(path)
    return _cached([file], lambda: _base(lmf.read_records(file, package.read_chunks(file)), file))


def _read_wndb(folder: Path) -> Base:
    from wn_homonymy.wordnets import lmf, wndb

    # By way of the very LMF that `write_lexicon` writes, so that the two cannot disagree on an id.
    chunks = map(str.encode, wndb.as_lmf(folder))
    return _cached(wndb.files(folder), lambda: _base(lmf.read_records(folder, chunks), folder))


def _cached(files: Iterable[Path], parse: Callable[[], Base]) -> Base:
    key = [*map(file_digest, files), code_digest("wordnets/*.py", "core/sense.py")]
    return cached("wordnets", key, Base, parse)


def _base(records: Records, source: str | Path) -> Base:
    if not (found := words(records)):
        raise InputError(source, "has no noun, verb, adjective or adverb, so nothing to group")
    digest = hashlib.sha256(msgspec.msgpack.encode(found)).hexdigest()
    return Base(records.lexicon, found, digest, irregular_forms(records.forms))
