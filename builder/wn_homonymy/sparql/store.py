"""The layer and its context in an Oxigraph store on disk, built once and found again by what it holds."""

import hashlib
import json
import logging
import shutil
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock, Timeout
from pyoxigraph import NamedNode, Quad, Store, parse
from xopen import xopen

from wn_homonymy.emit.context import context_triples
from wn_homonymy.emit.rdf import layer_triples
from wn_homonymy.emit.rdf_word import synset_triples
from wn_homonymy.emit.triples import rdf_format
from wn_homonymy.errors import InputError
from wn_homonymy.manifest import file_digest
from wn_homonymy.paths import ONTOLOGY, cache_folder
from wn_homonymy.view import View
from wn_homonymy.wordnets.read import collector_paused

logger = logging.getLogger(__name__)

STORE_VERSION = 1  # raise it whenever the same release would give other quads
_SEAL = "checksums.json"  # written last, so a store without it was cut off
_KEPT_SECONDS = 30 * 24 * 3600


def cached_store(view: View, files: Sequence[Path] = ()) -> Path:
    """The folder of the view's store, for `Store.read_only`. Each of the RDF `files` is a named graph."""
    folder = cache_folder("sparql") / _fingerprint(view, files)
    with FileLock(folder.with_suffix(".lock")):
        if not _is_whole(folder):
            logger.info("Building the SPARQL store. This is done once.")
            _remove_unused(folder.parent)
            _build(view, files, folder)
        folder.touch()
    return folder


def quads(view: View) -> Iterator[Quad]:
    """The default graph has the layer, its context and the vocabulary. Other wordnets are named graphs."""
    release, iris = view.release, view.iris
    retired = release.retired(iris.variant)
    for triple in layer_triples(view.projection, release.manifest, base_iri=iris.base_iri, retired=retired):
        yield Quad(triple.subject, triple.predicate, triple.object)
    context = NamedNode(iris.context_graph)
    for triple in context_triples(view.base, iris):
        yield Quad(triple.subject, triple.predicate, triple.object)
        yield Quad(triple.subject, triple.predicate, triple.object, context)
    yield from parse(path=ONTOLOGY / "wn-homonymy.ttl")
    for other in view.other_wordnets:
        graph = NamedNode(iris.wordnet(other.lexicon))
        words = release.base(other.lexicon.specifier).words.values()
        one_a_synset = {sense.synset_id: sense for senses in words for sense in senses}
        for triple in synset_triples(one_a_synset.values(), other):
            yield Quad(triple.subject, triple.predicate, triple.object, graph)


def _build(view: View, files: Sequence[Path], folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    try:
        store = Store(folder)
        for path in files:
            _load(store, path)
        with collector_paused():
            store.bulk_extend(quads(view))
        store.optimize()
        del store  # closes it
        (folder / _SEAL).write_text(json.dumps(_checksums(folder)))
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def _load(store: Store, path: Path) -> None:
    graph = NamedNode(f"file:{quote(path.name)}")
    try:
        with xopen(path, "rb", threads=0) as file:
            store.bulk_load(file, rdf_format(path), to_graph=graph)
    except (SyntaxError, EOFError, zlib.error) as error:
        raise InputError(path, f"is not the RDF that its name says: {error}") from error
    if not any(store.quads_for_pattern(None, None, None, graph)):
        raise InputError(path, "holds no triples")


def _fingerprint(view: View, files: Sequence[Path]) -> str:
    release = view.release
    tables = [release.folder / name for name in ("manifest.json", "layer.tsv", "lemmas.tsv")]
    facts = (
        (STORE_VERSION, version("wn-homonymy"), version("pyoxigraph")),
        (view.iris, view.has_glosses, view.source and view.source.digest),
        [(path.name, file_digest(path)) for path in (*tables, *files)],
    )
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:24]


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
