"""Printing what a wordnet or a review says, so that it stays text."""

import sys
from collections.abc import Iterable

import msgspec

_CONTROLS = dict.fromkeys((*range(0x20), *range(0x7F, 0xA0)), " ")


def printable(text: str) -> str:
    """Without escape sequences, and without letters that standard output cannot encode."""
    encoding = sys.stdout.encoding or "utf-8"
    return text.translate(_CONTROLS).encode(encoding, "replace").decode(encoding)


def print_lines(lines: Iterable[str]) -> None:
    print(*map(printable, lines), sep="\n")


def print_json(value: object) -> None:
    print_bytes(msgspec.json.format(msgspec.json.encode(value)) + b"\n")


def print_bytes(content: bytes) -> None:
    sys.stdout.buffer.write(content)
    sys.stdout.buffer.flush()
