"""Turtle written as text, which takes a fifth of the time of building each triple as an object.

A piece of Turtle has one triple a line, uses `PREFIXES`, and has `<` only at the start of an IRI.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import islice

from pyoxigraph import RdfFormat, Triple, parse

from wn_homonymy.emit.iris import PREFIXES

_DECLARATIONS = {f"{prefix}:": f"@prefix {prefix}: <{space}> .\n" for prefix, space in PREFIXES.items()}
HEADER = "".join(_DECLARATIONS.values())

_quoted = json.JSONEncoder(ensure_ascii=False).encode  # JSON's escapes are all Turtle's too


def literal(text: str) -> str:
    return _quoted(text).replace("<", r"\u003C")


def about(subject: str, *statements: str | None) -> str:
    """Each statement is a predicate and its object. An empty one is left out."""
    said = " ;\n  ".join(filter(None, statements))
    return f"<{subject}> {said} .\n"


def document(turtle: str, base_iri: str, path: str) -> bytes:
    """A small document, with only the prefixes that it uses and with our IRIs made relative."""
    header = "".join([line for prefix, line in _DECLARATIONS.items() if prefix in turtle])
    turtle = turtle.replace(f"<{base_iri}{path}#", "<#").replace(
        f"<{base_iri}", "<" + "../" * path.count("/")
    )
    return f"@base <{base_iri}{path}> .\n{header}{turtle}".encode()


def batches(pieces: Iterable[str], size: int = 2000) -> Iterator[str]:
    remaining = iter(pieces)
    while batch := list(islice(remaining, size)):
        yield "".join(batch)


def parsed(pieces: Iterable[str]) -> Iterator[Triple]:
    for batch in batches(pieces):
        yield from (quad.triple for quad in parse(HEADER + batch, RdfFormat.TURTLE))
