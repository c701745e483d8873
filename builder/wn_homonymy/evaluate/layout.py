"""Figures and tables as text, at their own width whatever the terminal's."""

from collections.abc import Sequence
from itertools import zip_longest

import msgspec


def as_json(results: object) -> str:
    return msgspec.json.format(msgspec.json.encode(results)).decode()


def fraction(value: float, places: int = 3) -> str:
    """As the paper writes them: .915."""
    return f"{value:.{places}f}".removeprefix("0")


def columns(rows: Sequence[Sequence[str]]) -> str:
    """Names on the left, and figures aligned to the right."""
    first, *widths = (max(map(len, column)) for column in zip_longest(*rows, fillvalue=""))
    lines = ("  ".join((name.ljust(first), *map(str.rjust, cells, widths))) for name, *cells in rows)
    return "\n".join(map(str.rstrip, lines))
