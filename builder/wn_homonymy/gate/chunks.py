"""Cut a graph, in any order, into chunks on which the shapes give the same results as on the whole.

A chunk is a wordform's document, or any other single node. Documents that are tied together, as only happens
in a broken file, become one chunk: that is how a fault that spans wordforms is found. The triples wait in a
temporary file, so memory holds only an index.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from typing import IO

from wn_homonymy.emit.iris import WORDS
from wn_homonymy.emit.rdf_descent import ROOTS
from wn_homonymy.emit.rdf_word import RELATIONS
from wn_homonymy.emit.triples import term
from wn_homonymy.support.partitions import components


@cache
def token(name: str) -> bytes:
    """A short name as N-Triples writes it. Nodes here are always in that form."""
    return str(term(name)).encode()


# The shapes walk through these, so both ends go into one chunk, even where the end is a literal.
TIES = frozenset(
    token(name)
    for name in (
        *("ontolex:sense", "ontolex:isSenseOf", "lexicog:describes", "lexinfo:homograph"),
        *("ontolex:canonicalForm", "ontolex:writtenRep", "wnh:baseSenseId", "ety:cognate"),
    )
)
# The shapes walk these backwards, from a member to its list, so the triple goes with its object.
MEMBERSHIPS = frozenset(map(token, ("lime:entry", "lexicog:entry")))
# These join one wordform to another. The shapes do not look at their far end, and `gate/links.py` does.
LINKS = frozenset(map(token, (*ROOTS.values(), *RELATIONS.values(), "wnh:meetsAt")))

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
        self.has_senses = False
        self._spool = spool
        self._spans: dict[bytes, list[tuple[int, int]]] = defaultdict(list)
        self._mentions: dict[bytes, list[bytes]] = defaultdict(list)
        self._nodes: dict[bytes, bytes] = {}  # so that a node that many mention is stored once
        self._classes: dict[bytes, bytes] = defaultdict(bytes)  # type triples of nodes outside wordforms
        self._hierarchy = b""
        self._holders: dict[bytes, bytes] = {}  # the first home of each literal that ties
        self._ties: list[tuple[bytes, bytes]] = []

    def add(self, lines: list[bytes]) -> None:
        runs: dict[bytes, list[bytes]] = defaultdict(list)
        last = home = inside = b""
        run: list[bytes] = []
        pairs, sense = self.pairs, _SENSE + b" .\n"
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
                self.has_senses |= far == sense
                if home == near:
                    self._classes[near] += line
            elif far[0] == _QUOTE:
                if predicate in TIES and (holder := self._holders.setdefault(far, home)) != home:
                    self._ties.append((home, holder))
            elif not far.startswith(inside) and predicate not in LINKS:
                self._relate(home, predicate, far[:-3], line)
        start, blocks = self._spool.tell(), [b"".join(run) for run in runs.values()]
        self._spool.write(b"".join(blocks))
        for home, block in zip(runs, blocks, strict=True):
            self._spans[home].append((start, len(block)))
            start += len(block)

    def has_class(self, node: bytes, name: str) -> bool:
        """For a node that is on no wordform's document."""
        return b" %b .\n" % token(name) in self._classes.get(node, b"")

    def __iter__(self) -> Iterator[tuple[bytes, bytes]]:
        """Each chunk's N-Triples, and the classes of the outside nodes that they mention."""
        names = components(chain.from_iterable(self._ties), self._ties)
        members: dict[bytes, list[bytes]] = defaultdict(list)
        for home in self._spans:
            members[names.get(home, home)].append(home)
        for homes in members.values():
            parts = [self._read(*span) for home in homes for span in self._spans[home]]
            mentioned = {node for home in homes for node in self._mentions.get(home, ())}
            classes = [self._classes.get(node, b"") for node in sorted(mentioned)]
            yield b"".join([*parts, self._hierarchy]), b"".join(classes)

    def _relate(self, home: bytes, predicate: bytes, far: bytes, line: bytes) -> None:
        if predicate == _SUBCLASS:
            self._hierarchy += line
        known = self._nodes.get(far)
        if predicate in TIES or (not known and _home(far) != far):
            self._ties.append((home, _home(far)))
        else:
            self._mentions[home].append(known or self._nodes.setdefault(far, far))

    def _read(self, start: int, length: int) -> bytes:
        self._spool.seek(start)
        return self._spool.read(length)
