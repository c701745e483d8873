"""What a WN-LMF extension says, read as it stands, so that the gate can judge it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from wn_homonymy.emit.links import KINDS
from wn_homonymy.emit.lmf import HOMONYM_LINK, LEMMA_LINK, RELATION_TYPE
from wn_homonymy.wordnets.lmf import Attributes, LmfParser
from wn_homonymy.wordnets.package import read_chunks


class Link(NamedTuple):
    target: str
    lemma: str
    confidence: str | None
    basis: str
    kind: str


@dataclass(slots=True)
class ExternalSense:
    entry_id: str
    lemma_links: tuple[Link, ...] = ()
    homonym_links: tuple[Link, ...] = ()
    other_links: tuple[Link, ...] = ()  # to parents, doublets, respellings and homophones

    @property
    def links(self) -> tuple[Link, ...]:
        return self.lemma_links + self.homonym_links + self.other_links


@dataclass
class Extension:
    path: Path
    header: tuple[bytes, ...] = ()  # the first two lines
    namespace: str = ""  # of `dc`
    lexicons: list[str] = field(default_factory=list)  # `Lexicon` or `LexiconExtension`, for each one
    attributes: Attributes = field(default_factory=dict)  # of the extension
    extends: str = ""  # the base's specifier
    variant: str = ""
    senses: dict[str, ExternalSense] = field(default_factory=dict)
    repeated: list[str] = field(default_factory=list)  # ids declared twice
    additions: dict[str, int] = field(default_factory=dict)  # what a layer has no use for, by its first line

    @property
    def is_format_1(self) -> bool:
        return self.attributes.get("id", "").startswith(f"homonymy-{self.variant}-")

    @cached_property
    def grouping(self) -> dict[str, str]:
        """Each sense id's lemma id."""
        return {id: sense.lemma_links[0].lemma for id, sense in self.senses.items() if sense.lemma_links}


def read_extension(path: Path) -> Extension:
    """Read an LMF file or package. What is not well-formed WN-LMF raises `InputError`."""
    chunks: Iterator[bytes] = read_chunks(path)
    first = next(chunks)
    reader = _ExtensionReader(extension := Extension(path, tuple(first[:1000].split(b"\n")[:2])))
    reader.parse(chain([first], chunks))
    del reader.extension  # the reader is in a cycle, so it stays until the collector runs
    return extension


class _ExtensionReader(LmfParser):
    def __init__(self, extension: Extension) -> None:
        super().__init__(extension.path)
        self.extension = extension
        self._entry_ids: set[str] = set()
        self._sense: ExternalSense | None = None  # the one that is open
        self._entry_id = ""
        self.expat.EndElementHandler = self._end

    def _end(self, name: str) -> None:
        if name == "ExternalSense":
            self._sense = None

    def root(self, name: str, attributes: Attributes) -> None:
        super().root(name, attributes)
        self.extension.namespace = attributes.get("xmlns:dc", "")

    def start(self, name: str, attributes: Attributes) -> None:
        extension, get = self.extension, attributes.get
        if name == "SenseRelation" and self._sense:
            kind = get("dc:type", "") if attributes["relType"] == RELATION_TYPE else ""
            judged = get("confidenceScore"), get("note", "")
            link = Link(attributes["target"], get("dc:identifier", ""), *judged, kind)
            if kind == LEMMA_LINK:
                self._sense.lemma_links += (link,)
            elif kind == HOMONYM_LINK:
                self._sense.homonym_links += (link,)
            elif kind in KINDS:
                self._sense.other_links += (link,)
            else:
                extension.additions.setdefault("a relation of another type", self.expat.CurrentLineNumber)
        elif name == "ExternalSense":
            if attributes["id"] in extension.senses:
                extension.repeated.append(attributes["id"])
            self._sense = extension.senses.setdefault(attributes["id"], ExternalSense(self._entry_id))
        elif name == "ExternalLexicalEntry":
            self._entry_id = attributes["id"]
            if self._entry_id in self._entry_ids:
                extension.repeated.append(self._entry_id)
            self._entry_ids.add(self._entry_id)
        elif name in ("LexiconExtension", "Lexicon"):
            extension.lexicons.append(name)
            extension.attributes = attributes
            extension.variant = get("dc:subject", "")
        elif name == "Extends":
            # The attribute is `id` before WN-LMF 1.4.
            extension.extends = f"{get('id') or attributes['ref']}:{attributes['version']}"
        else:
            extension.additions.setdefault(f"<{name}>", self.expat.CurrentLineNumber)
