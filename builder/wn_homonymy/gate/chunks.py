"""Cut a graph, in any order, into chunks on which the shapes give the same results as on the whole.

A chunk is a wordform's document, or any other single node. Documents that are tied together, as only happens
in a broken file, become one chunk: that is how a fault that spans wordforms is found. The triples wait in a
temporary file, so memory holds only an index.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

from wn_homonymy.emit.iris import WORDS
from wn_homonymy.emit.triples import term
from wn_homonymy.support.partitions import components


def token(name: str) -> bytes:
    """A short name as N-Triples writes it. Nodes here are always in that form."""
    return str(term(name)).encode()


# The shapes walk through these, so both ends go into one chunk, even where the end is a literal.
TIES = frozenset(
    token(name)
    for name in (
        *("ontolex:sense", "ontolex:isSenseOf", "lexicog:describes", "lexinfo:homograph"),
        *("ontolex:canonicalForm", "ontolex:lexicalForm", "ety:etymology", "ety:etymon"),
        *("ontolex:writtenRep", "wnh:baseSenseId"),
    )
)
# The shapes walk these backwards, from a member to its list, so the triple goes with its object.
MEMBERSHIPS = frozenset(map(token, ("lime:entry", "lexicog:entry")))

_TYPE, _SUBCLASS, _SENSE = map(token, ("a", "rdfs:subClassOf", "ontolex:LexicalSense"))
_WORDS = f"/{WORDS}".encode()
_QUOTE = ord('"')


def _home(node: bytes) -> bytes:
    """The wordform's document that a node is on, up to its `#`; otherwise the node itself."""
    end = node.find(b"/#") + 2
    return node[:end] if end > 1 and node.find(_WORDS, 0, end) > 0 else node


class ChunkedGraph:
    def __init__(self, spool: IO[bytes], keep: Iterable[str] = ()) -> None:
        """`keep` names predicates whose subjects and objects are wanted in `pairs`."""
        self.pairs: dict[bytes, list[tuple[bytes, bytes]]] = {token(name): [] for name in keep}
        self._spool = spool
        self._spans: dict[bytes, list[tuple[int, int]]] = defaultdict(list, {_SENSE: []})
        self._mentions: dict[bytes, list[bytes]] = defaultdict(list)
        self._nodes: dict[bytes, bytes] = {}  # so that a node that many mention is stored once
        self._classes: dict[bytes, bytes] = defaultdict(bytes)  # type triples of nodes outside wordforms
        self._instances: dict[bytes, bytes] = {}  # one type triple a class
        self._hierarchy = b""
        self._ties: list[tuple[bytes, bytes]] = []
        self._names: dict[bytes, bytes] = {}  # of the chunks that hold more than one home

    def add(self, lines: list[bytes]) -> None:
        runs: dict[bytes, list[bytes]] = defaultdict(list)
        last = home = inside = b""
        run: list[bytes] = []
        pairs, instances = self.pairs, self._instances
        for line in lines:
            near, predicate, far = line.split(b" ", 2)
            if predicate in pairs:
                pairs[predicate].append((near, far[:-3]))
            if predicate in MEMBERSHIPS:
                near, far = far[:-3], near + b" .\n"
            if near != last:
                last, home = near, _home(near)
                run, inside = runs[home], home + b" " if home == near else home
            run.append(line)
            if predicate == _TYPE:
                if far not in instances:
                    instances[far] = line
                if home == near:
                    self._classes[near] += line
            elif predicate in TIES if far[0] == _QUOTE else not far.startswith(inside):
                self._relate(home, predicate, far[:-3], line)
        start = self._spool.tell()
        for home, run in runs.items():
            length = self._spool.write(b"".join(run))
            self._spans[home].append((start, length))
            start += length

    def chunk_of(self, node: bytes) -> bytes:
        return self._names.get(home := _home(node), home)

    def __iter__(self) -> Iterator[tuple[bytes, bytes]]:
        """Each chunk's name, and its N-Triples with the classes of the outside nodes that they mention."""
        self._names = components(chain.from_iterable(self._ties), self._ties)
        members: dict[bytes, list[bytes]] = defaultdict(list)
        for home in self._spans:
            members[self._names.get(home, home)].append(home)
        for name, homes in members.items():
            parts = [self._read(*span) for home in homes for span in self._spans[home]]
            mentioned = {node for home in homes for node in self._mentions.get(home, ())}
            parts += (self._classes.get(node, b"") for node in sorted(mentioned))
            if _SENSE in homes:  # the focus of the shape that asks whether the graph is empty
                parts += self._instances.values()
            yield name, b"".join(parts) + self._hierarchy

    def _relate(self, home: bytes, predicate: bytes, far: bytes, line: bytes) -> None:
        if predicate == _SUBCLASS:
            self._hierarchy += line
        far_home = _home(far)
        if predicate in TIES or far_home != far:
            self._ties.append((home, far_home))
        else:
            self._mentions[home].append(self._nodes.setdefault(far, far))

    def _read(self, start: int, length: int) -> bytes:
        self._spool.seek(start)
        return self._spool.read(length)
