"""The layer and its context in an Oxigraph store on disk, built once and found again by what it holds."""

import hashlib
import json
import logging
import shutil
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from gzip import BadGzipFile
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path
from typing import Any
from urllib.parse import quote

from filelock import FileLock, Timeout
from isal import isal_zlib
from pyoxigraph import DefaultGraph, NamedNode, RdfFormat, Store, Triple
from xopen import xopen

from wn_homonymy.emit.context import context_triples
from wn_homonymy.emit.rdf import layer_triples
from wn_homonymy.emit.triples import rdf_format, term, to_bytes
from wn_homonymy.paths import ONTOLOGY
from wn_homonymy.release import Release
from wn_homonymy.support.cache import cache_folder, code_digest
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.support.files import file_digest
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.view import View, ontology_triples
from wn_homonymy.wordnets.database import database_path

logger = logging.getLogger(__name__)

# Whatever turns a release into quads. A change to any of it makes a new store.
_CODE = "*.py", "emit/*.py", "wordnets/*.py", "sparql/store.py"
_LIBRARIES = "pyoxigraph", "ipanema", "iso639-lang"  # the last two name the languages
_SEAL = "checksums.json"  # written last, so a store without it was cut off
_BATCH = 200_000  # quads held in memory while loading
_KEPT_SECONDS = 30 * 24 * 3600
_NOT_RDF: tuple[Any, ...] = SyntaxError, EOFError, UnicodeError, BadGzipFile, zlib.error, isal_zlib.error


def open_store(view: View, files: Sequence[Path] = (), *, in_memory: bool = False) -> Store:
    """The cached store, or one made in memory: that takes time and space, and then answers faster."""
    if not in_memory:
        return Store.read_only(str(cached_store(view, files)))
    _require_files(files)
    return _filled(Store(), view, files)


def cached_store(view: View, files: Sequence[Path] = ()) -> Path:
    """The folder of the view's store, for `Store.read_only`. Each of the RDF `files` is a named graph."""
    _require_files(files)
    view = replace(view, release=Release(view.release.folder))  # what it read earlier may be out of date
    folder = cache_folder("sparql") / _fingerprint(view, files)
    with FileLock(folder.with_suffix(".lock")):
        if not _is_whole(folder):
            logger.info("Building the SPARQL store. This is done once.")
            _remove_unused(folder.parent)
            _build(view, files, folder)
        folder.touch()
    return folder


def _require_files(files: Sequence[Path]) -> None:
    for path in files:
        if not path.is_file():
            raise InputError(path, "is not a file" if path.exists() else "no such file")


def _graphs(view: View) -> Iterator[tuple[NamedNode | DefaultGraph, Iterator[Triple]]]:
    """The default graph has the layer, its context and the vocabulary. Other wordnets are named graphs."""
    release, iris = view.release, view.iris
    retired = release.retired(iris.variant)
    layer = layer_triples(view.projection, release.manifest, base_iri=iris.base_iri, retired=retired)
    context = list(context_triples(view.base, iris))
    yield DefaultGraph(), chain(layer, context, ontology_triples())
    yield NamedNode(iris.context_graph), iter(context)
    for other in view.other_wordnets:
        links = (triple for triple in view.synsets(other) if triple.predicate == term("wn:ili"))
        yield NamedNode(iris.wordnet(other.lexicon)), links


def _build(view: View, files: Sequence[Path], folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    try:
        store = _filled(Store(folder), view, files)
        store.optimize()
        del store  # closes it
        if _fingerprint(view, files) != folder.name:
            raise HomonymyError("a source changed while the SPARQL store was built; run the command again")
        (folder / _SEAL).write_text(json.dumps(_checksums(folder)))
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def _filled(store: Store, view: View, files: Sequence[Path]) -> Store:
    for path in files:
        _load(store, path)
    with collector_paused():
        for graph, triples in _graphs(view):
            # By way of text, since pyoxigraph parses a quad faster than Python can make one.
            while batch := to_bytes(islice(triples, _BATCH), ".nt"):
                store.bulk_load(batch, RdfFormat.N_TRIPLES, to_graph=graph, lenient=True)
    return store


def _load(store: Store, path: Path) -> None:
    graph = NamedNode(f"file:{quote(path.name)}")
    try:
        with xopen(path, "rt", encoding="utf-8-sig", newline="", threads=0) as file:
            store.bulk_load(file, rdf_format(path), to_graph=graph)
    except _NOT_RDF as error:
        raise InputError(path, f"is not the RDF that its name says: {error}") from error
    if not any(store.quads_for_pattern(None, None, None, graph)):
        raise InputError(path, "holds no triples")


def _fingerprint(view: View, files: Sequence[Path]) -> str:
    release = view.release
    sources = (
        *(release.folder / name for name in ("layer.tsv", "lemmas.tsv")),
        release.records / "ids.tsv",
        *sorted(release.folder.glob("bases/*")),
        *sorted(ONTOLOGY.glob("*.ttl")),
        *files,
    )
    facts = (
        (code_digest(*_CODE), *map(version, _LIBRARIES)),
        (release.manifest, view.iris, _base_stamp(view)),
        [(path.name, file_digest(path)) for path in sources],
    )
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:24]


def _base_stamp(view: View) -> object:
    """For a base from outside the release. `wn`'s database is too large to read before each query."""
    if view.source:
        return view.source.digest
    if view.has_glosses:
        status = database_path().stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
    return None


def _checksums(folder: Path) -> dict[str, int]:
    sums = {}
    for path in folder.iterdir():
        if path.name != _SEAL and not path.name.startswith(("LOG", "LOCK")):
            sums[path.name] = 0
            with path.open("rb") as file:
                while block := file.read(1 << 20):
                    sums[path.name] = zlib.crc32(block, sums[path.name])
    return sums


def _is_whole(folder: Path) -> bool:
    try:
        return bool(json.loads((folder / _SEAL).read_bytes()) == _checksums(folder))
    except (OSError, ValueError):
        return False


def _remove_unused(stores: Path) -> None:
    for folder in stores.iterdir():
        with suppress(Timeout, FileNotFoundError):
            if folder.is_dir() and folder.stat().st_mtime < time.time() - _KEPT_SECONDS:
                with FileLock(folder.with_suffix(".lock"), timeout=0):
                    shutil.rmtree(folder, ignore_errors=True)
