"""The layer and its context in an Oxigraph store on disk, built once and found again by what it holds."""

import logging
import shutil
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path
from urllib.parse import quote

from pyoxigraph import DefaultGraph, NamedNode, RdfFormat, Store, Triple
from xopen import xopen

from wn_homonymy.emit.context import context_turtle
from wn_homonymy.emit.rdf import layer_pieces
from wn_homonymy.emit.triples import rdf_format, term, to_bytes
from wn_homonymy.emit.turtle import parsed
from wn_homonymy.paths import ONTOLOGY
from wn_homonymy.release import Release
from wn_homonymy.sparql.answer import copied_to_memory
from wn_homonymy.support.cache import cached_folder, code_digest
from wn_homonymy.support.compressed import DAMAGE
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.support.files import file_digest
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.view import View, ontology_triples

logger = logging.getLogger(__name__)

# Whatever turns a release into quads. A change to any of it makes a new store.
_CODE = "*.py", "sparql/store.py", "core/*.py", "emit/*.py", "release/*.py", "wordnets/*.py"
_LIBRARIES = "pyoxigraph", "ipanema", "iso639-lang"  # the last two name the languages
_SEAL = "checksums"
_BATCH = 200_000  # quads held in memory while loading
_KEPT_SECONDS = 30 * 24 * 3600


def open_store(view: View, files: Sequence[Path] = (), *, in_memory: bool = False) -> Store:
    """The cached store, or a copy of it in memory: that takes time and space, and then answers faster."""
    store = Store.read_only(str(cached_store(view, files)))
    return copied_to_memory(store) if in_memory else store


def cached_store(view: View, files: Sequence[Path] = ()) -> Path:
    """The folder of the view's store, for `Store.read_only`. Each of the RDF `files` is a named graph."""
    require_files(files)
    key = _key(view, files)

    def fill(folder: Path) -> None:
        logger.info("Building the SPARQL store. This is done once.")
        _remove_unused(folder.parent)
        # What the view read earlier may be out of date.
        _fill(Store(folder), replace(view, release=Release(view.release.folder)), files)
        if _key(view, files) != key:
            raise HomonymyError("a source changed while the SPARQL store was built; run the command again")
        (folder / _SEAL).write_text(_checksums(folder))

    folder = cached_folder("sparql", key, fill, _is_whole)
    folder.touch()
    return folder


def require_files(files: Sequence[Path]) -> None:
    for path in files:
        if not path.is_file():
            raise InputError(path, "is not a file" if path.exists() else "no such file")


def _graphs(view: View) -> Iterator[tuple[NamedNode | DefaultGraph, Iterator[Triple]]]:
    """The default graph has the layer, its context and the vocabulary. Other wordnets are named graphs."""
    release, iris = view.release, view.iris
    retired = release.retired(iris.variant)
    layer = parsed(layer_pieces(view.projection, release.manifest, iris.base_iri, retired))
    context = list(parsed(context_turtle(view.base, iris)))
    yield DefaultGraph(), chain(layer, context, ontology_triples())
    yield NamedNode(iris.context_graph), iter(context)
    for other in view.other_wordnets:
        links = (triple for triple in view.synsets(other) if triple.predicate == term("wn:ili"))
        yield NamedNode(iris.wordnet(other.lexicon)), links


def _fill(store: Store, view: View, files: Sequence[Path]) -> None:
    for path in files:
        _load(store, path)
    with collector_paused():
        for graph, triples in _graphs(view):
            # By way of text, since pyoxigraph parses a quad faster than Python can make one.
            while batch := to_bytes(islice(triples, _BATCH), ".nt"):
                store.bulk_load(batch, RdfFormat.N_TRIPLES, to_graph=graph, lenient=True)
    store.optimize()


def _load(store: Store, path: Path) -> None:
    graph = NamedNode(f"file:{quote(path.name)}")
    try:
        with xopen(path, "rt", encoding="utf-8-sig", newline="", threads=0) as file:
            store.bulk_load(file, rdf_format(path), to_graph=graph)
    except (SyntaxError, UnicodeError, *DAMAGE) as error:
        raise InputError(path, f"is not the RDF that its name says: {error}") from error
    if not any(store.quads_for_pattern(None, None, None, graph)):
        raise InputError(path, "holds no triples")


def _key(view: View, files: Sequence[Path]) -> object:
    release = view.release
    sources = (
        *(release.folder / name for name in ("layer.tsv", "lemmas.tsv")),
        release.records / "ids.tsv",
        *sorted(release.folder.glob("bases/*")),
        *sorted(ONTOLOGY.glob("*.ttl")),
        *files,
    )
    code = code_digest(*_CODE), *map(version, _LIBRARIES)
    return code, release.manifest, view.iris, view.wordnet.stamp, [(x.name, file_digest(x)) for x in sources]


def _checksums(folder: Path) -> str:
    paths = (path for path in sorted(folder.iterdir()) if not path.name.startswith((_SEAL, "LOG", "LOCK")))
    return repr([(path.name, zlib.crc32(path.read_bytes())) for path in paths])


def _is_whole(folder: Path) -> bool:
    return (folder / _SEAL).is_file() and (folder / _SEAL).read_bytes() == _checksums(folder).encode()


def _remove_unused(stores: Path) -> None:
    for folder in stores.iterdir():
        with suppress(FileNotFoundError):
            if folder.stat().st_mtime < time.time() - _KEPT_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)
