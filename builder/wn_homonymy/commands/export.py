"""`wn-homonymy export`."""

from pathlib import Path
from typing import Literal

from wn_homonymy.commands.options import From, VariantOption, Wordnet
from wn_homonymy.reading import export as tables
from wn_homonymy.reading.api import load
from wn_homonymy.support.terminal import print_bytes


def export(
    table: Literal["senses", "lemmas"],
    /,
    *,
    out: Path | None = None,
    variant: VariantOption = None,
    wordnet: Wordnet = None,
    folder: From = None,
) -> None:
    """Write the senses or the lemmas of one wordnet as a flat table.

    Parameters
    ----------
    table
        What each row is.
    out
        The file to write: a .csv or a .tsv. Without it, CSV is printed.
    """
    rows = tables.export(table, out, layer=load(variant, folder, wordnet))
    if not out:
        print_bytes(tables.as_table(rows, ","))
