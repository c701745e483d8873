"""The layer and its context in an Oxigraph store on disk, built once and found again by what it holds."""

import logging
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from isal import isal_zlib
from pyoxigraph import Store

from wn_homonymy.paths import ONTOLOGY
from wn_homonymy.release import Release
from wn_homonymy.release.tables import LAYER, LEMMAS
from wn_homonymy.release.wordnet import Wordnet
from wn_homonymy.sparql.answer import copied_to_memory
from wn_homonymy.support.cache import cache_path, cached_folder, code_digest
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.support.files import file_digest
from wn_homonymy.view import View

logger = logging.getLogger(__name__)

# Whatever turns a release into quads. A change to any of it makes a new store.
_CODE = (
    "*.py",
    "sparql/contents.py",
    "reading/glosses.py",
    "core/*.py",
    "emit/*.py",
    "release/*.py",
    "wordnets/*.py",
)
_LIBRARIES = "pyoxigraph", "ipanema", "iso639-lang"  # the last two name the languages
_SEAL = "checksums"
_KEPT_SECONDS = 30 * 24 * 3600


def open_store(view: View, files: Sequence[Path] = (), *, in_memory: bool = False) -> Store:
    """The cached store, or a copy of it in memory: that takes time and space, and then answers faster."""
    store = Store.read_only(str(cached_store(view, files)))
    return copied_to_memory(store) if in_memory else store


def cached_store(view: View, files: Sequence[Path] = (), lender: Wordnet | None = None) -> Path:
    """The folder of the view's store, for `Store.read_only`.

    Each of the RDF `files` is a named graph. The glosses are the `lender`'s, if there is one.
    """
    require_files(files)
    key = _key(view, files, lender)

    def fill(folder: Path) -> None:
        from wn_homonymy.sparql import contents

        logger.info("Building the SPARQL store. This is done once.")
        _remove_unused(folder.parent)
        # What the view read earlier may be out of date.
        contents.fill(Store(folder), replace(view, release=Release(view.release.folder)), files, lender)
        if _key(view, files, lender) != key:
            raise HomonymyError("a source changed while the SPARQL store was built; run the command again")
        (folder / _SEAL).write_text(_checksums(folder))

    folder = cached_folder("sparql", key, fill, _is_whole)
    folder.touch()
    return folder


def is_cached(view: View, files: Sequence[Path], lender: Wordnet | None) -> bool:
    return cache_path("sparql", _key(view, files, lender)).is_dir()


def require_files(files: Sequence[Path]) -> None:
    for path in files:
        if not path.is_file():
            raise InputError(path, "is not a file" if path.exists() else "no such file")


def _key(view: View, files: Sequence[Path], lender: Wordnet | None) -> object:
    """It has the tables' own digests, so that damage to them leads to a build, which reports it."""
    release = view.release
    tables = release.folder / LAYER, release.folder / LEMMAS, release.records / "ids.tsv"
    bases = (release.folder / name for name in release.manifest.files if name.startswith("bases"))
    digests = [(x.name, file_digest(x)) for x in (*tables, *bases, *sorted(ONTOLOGY.glob("*.ttl")), *files)]
    code = code_digest(*_CODE), *map(version, _LIBRARIES)
    return code, release.manifest, view.iris, view.wordnet.stamp, lender and lender.stamp, digests


def _checksums(folder: Path) -> str:
    paths = (path for path in sorted(folder.iterdir()) if not path.name.startswith((_SEAL, "LOG", "LOCK")))
    return repr([(path.name, _checksum(path)) for path in paths])


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 18):
            checksum = isal_zlib.crc32(block, checksum)
    return checksum


def _is_whole(folder: Path) -> bool:
    return (folder / _SEAL).is_file() and (folder / _SEAL).read_bytes() == _checksums(folder).encode()


def _remove_unused(stores: Path) -> None:
    for folder in stores.iterdir():
        with suppress(FileNotFoundError):
            if folder.stat().st_mtime < time.time() - _KEPT_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)
