"""The gate for RDF: pySHACL with `shapes/` over every triple, a few hundred wordforms at a time."""

import hashlib
import json
import tempfile
from collections.abc import Iterator
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path

from wn_homonymy.core.finding import Finding, Report
from wn_homonymy.emit.links import PARENT
from wn_homonymy.emit.rdf_descent import ROOTS
from wn_homonymy.emit.rdf_word import RELATIONS
from wn_homonymy.emit.triples import rdf_format
from wn_homonymy.gate import links
from wn_homonymy.gate.chunks import ChunkedGraph, token
from wn_homonymy.gate.links import Stated
from wn_homonymy.gate.ntriples import read_lines
from wn_homonymy.gate.rules import outcome, unreadable
from wn_homonymy.paths import SHAPES
from wn_homonymy.support.cache import code_digest, recall, remember
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.support.progress import progress

RULES = {
    "RDF001": "the file parses, with nothing fetched",
    "RDF002": "the graph is not empty",
    "RDF003": "senses, entries, forms and lemmas have IRIs and types",
    "RDF004": "each sense is in exactly one entry",
    "RDF005": "no sense of the base is stated twice",
    "RDF006": "each sense has its key and its id in the base",
    "RDF007": "each sense has one synset, with at most one ILI",
    "RDF008": "confidence is within 0 to 1",
    "RDF009": "in curated, each sense has a basis, and a confidence exactly where there is evidence",
    "RDF010": "each entry is in exactly one lemma, and each lemma has entries",
    "RDF011": "each entry has senses, a part of speech, a language and a lexicon",
    "RDF012": "the entries of a wordform share one form",
    "RDF013": "a lemma has one wordform",
    "RDF014": "homograph links are symmetric",
    "RDF015": "homograph links stay within a wordform and are never inside a lemma",
    "RDF016": "homograph links are complete",
    "RDF017": "each lemma has an id, a variant and a list",
    "RDF018": "each lemma has a status and known sources, and a reviewed one a labeller",
    "RDF019": "formation, origin and etymon are well formed",
    "RDF020": "a retired lemma has no entries and at most one successor",
    "RDF021": "the lexicon states its base, licence and version",
    "RDF022": "nothing is owl:sameAs anything",
    "RDF023": "only curated states a basis or a confidence",
    "RDF024": "each step of a descent has an etymon and a target",
    "RDF025": "an etymon is a form, in one language",
    "RDF026": "cognates are homographs, linked both ways",
    "RDF027": links.RULE,
}

SHAPES_FILE = SHAPES / "layer.ttl"

_JOB_BYTES = 5_000_000  # about 25,000 triples
_MOST_WORKERS = 4
_MOST_REMEMBERED = 800_000  # chunks: about four full dumps
_KINDS = dict.fromkeys(ROOTS.values(), PARENT) | {name: kind for kind, name in RELATIONS.items()}
_KEPT = "wnh:baseSenseId", "ontolex:isSenseOf", "lexicog:describes", "dct:identifier", *_KINDS

# Each chunk's digest, all their triples, and the classes of the outside nodes that those mention.
Job = tuple[list[bytes], bytes, bytes]


@collector_paused()
def check_rdf(path: Path, *, is_format_1: bool = False) -> tuple[Report, Stated | None]:
    """Check one dump in Turtle, N-Triples or JSON-LD, compressed with gzip or not."""
    rules = {code: rule for code, rule in RULES.items() if not (is_format_1 and code == "RDF023")}
    with tempfile.TemporaryFile(buffering=1 << 15) as spool:
        graph = ChunkedGraph(spool, _KEPT)
        try:
            for lines in read_lines(path, rdf_format(path)):
                graph.add(lines)
        except InputError as error:
            return unreadable(rules, path.name, error), None
        if not graph.has_senses:
            empty = Finding("RDF002", path.name, "file", "has no senses; name a dump from a release's rdf/")
            return outcome(rules, path.name, [empty], dict.fromkeys([*rules][2:], "it is not a dump")), None
        stated = _stated(graph)
        findings = [finding(path.name, node, message) for node, message in _violations(graph)]
    faults = links.link_faults(stated.links, set(stated.grouping.values()))
    findings += [Finding("RDF027", path.name, *fault) for fault in faults]
    return outcome(rules, path.name, (found for found in findings if found.code in rules)), stated


def _stated(graph: ChunkedGraph) -> Stated:
    ids, entries, described, identifiers, *linked = (graph.pairs.pop(token(name)) for name in _KEPT)
    entry_of, identifier_of = dict(entries), dict(identifiers)
    lemma_of = {entry: _text(identifier_of.get(lemma, b"")) for lemma, entry in described}
    grouping = {_text(id): lemma_of.get(entry_of.get(sense, b""), "") for sense, id in ids}
    found = {
        (lemma_of.get(near) or _text(near), kind, lemma_of.get(far) or _text(far))
        for kind, pairs in zip(_KINDS.values(), linked, strict=True)
        for near, far in pairs
        if not (kind == PARENT and graph.has_class(far, "ety:Etymon"))
    }
    return Stated(grouping, found)


def finding(file: str, node: str, message: str) -> Finding:
    """A result of pySHACL as the gate reports it. Blank nodes' labels differ from parser to parser."""
    code, _, advice = message.partition(" ")
    return Finding(code, file, "a blank node" if node.startswith("_:") else node.strip("<>"), advice)


def _violations(graph: ChunkedGraph) -> Iterator[tuple[str, str]]:
    """The cache has the digests of the chunks that passed, so that a rebuild validates only what changed."""
    shapes = SHAPES_FILE.read_bytes()  # once, so that the cache and every worker go by the same
    judges = shapes, code_digest("gate/*.py"), *map(version, ("pyshacl", "rdflib", "pyoxigraph"))
    passed = dict.fromkeys(recall("gate", judges, list[bytes]) or ())
    for digests, results in progress(_run(_jobs(graph, passed), shapes), "Validating the RDF"):
        if found := [x for x in results if not x[1].startswith("RDF002")]:  # a job need not have senses
            yield from found
        else:
            passed.update(dict.fromkeys(digests))
    remember("gate", judges, list(passed)[-_MOST_REMEMBERED:])


def _jobs(graph: ChunkedGraph, passed: dict[bytes, None]) -> Iterator[Job]:
    digests, all_triples, all_classes = [], bytearray(), bytearray()
    for triples, classes in graph:
        if (digest := hashlib.sha256(triples + b"\n" + classes).digest()[:16]) in passed:
            passed[digest] = passed.pop(digest)  # the last to be forgotten
            continue
        digests.append(digest)
        all_triples += triples
        all_classes += classes
        if len(all_triples) >= _JOB_BYTES:
            yield digests, bytes(all_triples), bytes(all_classes)
            digests, all_triples, all_classes = [], bytearray(), bytearray()
    if digests:
        yield digests, bytes(all_triples), bytes(all_classes)


def _run(jobs: Iterator[Job], shapes: bytes) -> Iterator[tuple[list[bytes], set[tuple[str, str]]]]:
    """joblib's workers, unlike those of `multiprocessing`, do not run the caller's script again."""
    if first := list(islice(jobs, _MOST_WORKERS)):
        from joblib import Parallel, cpu_count, delayed  # type: ignore[import-untyped,unused-ignore]

        from wn_homonymy.gate.shacl import run_job

        workers = min(cpu_count(), len(first)) if len(first) == _MOST_WORKERS else 1
        parallel = Parallel(workers, return_as="generator_unordered", batch_size=1, pre_dispatch="n_jobs+1")
        yield from parallel(delayed(run_job)(*job, shapes) for job in chain(first, jobs))


def _text(literal: bytes) -> str:
    """An IRI, or the value of a plain N-Triples literal, whose escapes are JSON's."""
    return str(json.loads(literal)) if literal.endswith(b'"') and b"\\" in literal else literal[1:-1].decode()
