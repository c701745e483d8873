"""Figures and tables as text, at their own width whatever the terminal's."""

from collections.abc import Sequence

from rich.align import Align
from rich.console import Console
from rich.table import Table
from rich.text import Text


def fraction(value: float, places: int = 3) -> str:
    """As the paper writes them: .915."""
    return f"{value:.{places}f}".removeprefix("0")


def columns(rows: Sequence[Sequence[str]]) -> str:
    """Names on the left, and figures aligned to the right."""
    table = Table.grid(padding=(0, 2))
    for name, *cells in rows:  # `Align` keeps the space that stands in for a footnote's mark
        table.add_row(Text(name), *(Align.right(Text(cell)) for cell in cells))
    lines = Console(width=10_000).render_lines(table, pad=False)
    return "\n".join("".join(part.text for part in line).rstrip() for line in lines)
