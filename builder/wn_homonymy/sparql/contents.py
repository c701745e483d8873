"""What the store holds: the layer, its context and the vocabulary, other wordnets, and the user's files."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from pyoxigraph import DefaultGraph, NamedNode, RdfFormat, Store
from xopen import xopen

from wn_homonymy.core.sense import Base, is_stated
from wn_homonymy.emit.context import bridges, context_turtle
from wn_homonymy.emit.iris import ILI, Iris, escape
from wn_homonymy.emit.rdf import layer_pieces
from wn_homonymy.emit.triples import rdf_format
from wn_homonymy.emit.turtle import HEADER, about
from wn_homonymy.reading.glosses import with_glosses
from wn_homonymy.release.wordnet import Wordnet
from wn_homonymy.support.compressed import DAMAGE
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.support.progress import progress
from wn_homonymy.view import View, ontology_triples

Graph = NamedNode | DefaultGraph

_BATCH = 12_000_000  # characters of Turtle
_WAITING = 8  # batches
_SENSES_A_BATCH = 9000  # roughly, for the progress bar


def fill(store: Store, view: View, files: Sequence[Path], lender: Wordnet | None) -> None:
    """Loading takes longer than writing and needs no turn of the interpreter, so threads do it meanwhile."""
    for path in files:
        _load(store, path)
    batches = ((graph, batch) for graph, pieces in _graphs(view, lender) for batch in _batches(pieces))
    total = max(record.senses for record in view.release.manifest.wordnets) // _SENSES_A_BATCH + 5
    loading: deque[Future[None]] = deque()
    with collector_paused(), ThreadPoolExecutor(2) as loaders, ExitStack() as on_leaving:
        on_leaving.callback(loaders.shutdown, cancel_futures=True)
        for graph, batch in progress(batches, "Building the SPARQL store", total):
            loading.append(
                loaders.submit(store.bulk_load, batch, RdfFormat.TURTLE, to_graph=graph, lenient=True)
            )
            if len(loading) > _WAITING:
                loading.popleft().result()
        for each in loading:
            each.result()
    store.optimize()


def _graphs(view: View, lender: Wordnet | None) -> Iterator[tuple[Graph, Iterable[str]]]:
    """The small ones come first, to be loaded while the layer is projected."""
    release, iris, others = view.release, view.iris, view.other_wordnets
    stored = [x.lexicon.specifier for x in (others if view.has_glosses else [*others, iris])]
    bases = release.bases(*stored) if stored else []  # which unpacks them all at once
    for other, senses in zip(others, bases, strict=False):
        yield NamedNode(iris.wordnet(other.lexicon)), _ili_links(senses, other)
    glossed = base = view.base if view.has_glosses else bases[-1]
    del bases
    if lender:
        stated = (senses for senses in base.words.values() if is_stated(senses))
        glossed = replace(base, words={x[0].wordform: with_glosses(x, lender, release.layer) for x in stated})
    context = list(context_turtle(glossed, iris))
    yield NamedNode(iris.context_graph), context
    renamed = [piece for bridge in bridges([base]) if bridge.name == "en-word" for piece in bridge.turtle()]
    yield DefaultGraph(), [*context, *renamed, *(f"{triple} .\n" for triple in ontology_triples())]
    projection, retired = release.project(base, iris.variant), release.retired(iris.variant)
    yield DefaultGraph(), layer_pieces(projection, release.manifest, iris.base_iri, retired)


def _ili_links(base: Base, iris: Iris) -> Iterator[str]:
    ilis = {
        sense.synset_id: sense.ili for senses in filter(is_stated, base.words.values()) for sense in senses
    }
    return (about(iris.synset(id), f"wn:ili <{ILI}{escape(ili)}>") for id, ili in ilis.items() if ili)


def _batches(pieces: Iterable[str]) -> Iterator[bytes]:
    batch, size = [HEADER], 0
    for piece in pieces:
        batch.append(piece)
        if (size := size + len(piece)) > _BATCH:
            yield "".join(batch).encode()
            batch, size = [HEADER], 0
    yield "".join(batch).encode()


def _load(store: Store, path: Path) -> None:
    graph = NamedNode(f"file:{quote(path.name)}")
    try:
        with xopen(path, "rt", encoding="utf-8-sig", newline="", threads=0) as file:
            store.bulk_load(file, rdf_format(path), to_graph=graph)
    except (SyntaxError, UnicodeError, *DAMAGE) as error:
        raise InputError(path, f"is not the RDF that its name says: {error}") from error
    if not any(store.quads_for_pattern(None, None, None, graph)):
        raise InputError(path, "holds no triples")
