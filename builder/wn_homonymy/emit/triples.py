"""Triples as objects, for small documents, and the one place where RDF becomes a file."""

import gzip
import typing
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import IO, cast

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, parse, serialize

from wn_homonymy.emit.iris import PREFIXES
from wn_homonymy.emit.turtle import HEADER, batches, parsed
from wn_homonymy.support.errors import InputError

FORMATS = {".ttl": RdfFormat.TURTLE, ".nt": RdfFormat.N_TRIPLES, ".jsonld": RdfFormat.JSON_LD}

DumpFormat = typing.Literal["ttl", "nt", "jsonld"]
Statement = tuple[str, NamedNode | Literal | None]


@cache
def term(name: str) -> NamedNode:
    """The IRI for `ontolex:sense`, or for Turtle's `a`."""
    prefix, local = ("rdf:type" if name == "a" else name).split(":")
    return NamedNode(PREFIXES[prefix] + local)


ENGLISH = Literal("en", datatype=term("xsd:language"))


def text(value: str, language: str | None = None) -> Literal | None:
    """A literal, or nothing to say."""
    return Literal(value, language=language) if value else None


def link(address: str) -> NamedNode | Literal | None:
    """An IRI, or text where a source gave a name (`GPL`) in place of an address."""
    try:
        return NamedNode(address) if "://" in address else text(address)
    except ValueError:
        return text(address)


def describe(subject: NamedNode, *statements: Statement) -> list[Triple]:
    return [Triple(subject, term(name), value) for name, value in statements if value is not None]


def point_to(subject: NamedNode, name: str, iri: str, kind: str, *statements: Statement) -> list[Triple]:
    """A link to a node of some class, and what there is to say of that node."""
    node = NamedNode(iri)
    return describe(subject, (name, node)) + describe(node, ("a", term(kind)), *statements)


def rdf_suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def rdf_format(path: Path) -> RdfFormat:
    if rdf_suffix(path) not in FORMATS:
        raise InputError(path, f"an RDF file's name ends in one of {', '.join(FORMATS)}, or that and .gz")
    return FORMATS[rdf_suffix(path)]


def to_bytes(triples: Iterable[Triple], suffix: str = ".ttl") -> bytes:
    """A small document in one of `FORMATS`."""
    return cast(bytes, serialize(triples, format=FORMATS[suffix], prefixes=PREFIXES))


def convert(turtle: bytes, suffix: str) -> bytes:
    """A small Turtle document in one of `FORMATS`."""
    return (
        turtle if suffix == ".ttl" else to_bytes((x.triple for x in parse(turtle, FORMATS[".ttl"])), suffix)
    )


def as_pieces(triples: Iterable[Triple]) -> Iterator[str]:
    return (f"{triple} .\n" for triple in triples)


def write_turtle(pieces: Iterable[str], path: Path) -> int:
    """Stream pieces of Turtle to a file in the format that its name gives, and count their triples."""
    format, count = rdf_format(path), 0

    def counted() -> Iterator[str]:
        nonlocal count
        for piece in pieces:
            count += piece.count("\n")
            yield piece

    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        # No name and no time in the header, so that the bytes depend on the triples alone.
        packed = path.suffix.lower() == ".gz"
        with gzip.GzipFile("", "wb", 3, file, mtime=0) if packed else file as output:
            if format == RdfFormat.TURTLE:
                output.writelines(map(str.encode, chain([HEADER], batches(counted()))))
            else:
                serialize(parsed(counted()), cast(IO[bytes], output), format, prefixes=PREFIXES)
    return count
