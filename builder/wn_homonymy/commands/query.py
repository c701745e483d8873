import csv
import io
import os
import re
import sys
from http import HTTPStatus
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from wn_homonymy.commands.options import From, VariantOption, Wordnet
from wn_homonymy.sparql.examples import examples
from wn_homonymy.sparql.limits import MEGABYTE, Limits, QueryError
from wn_homonymy.sparql.pool import ask_once
from wn_homonymy.sparql.store import cached_store
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.terminal import printable
from wn_homonymy.support.user_tables import read_text
from wn_homonymy.view import open_view

With = Annotated[
    tuple[Path, ...],
    Parameter(name="--with", show_default=False, help="An RDF file to add as a named graph; repeatable."),
]
Format = Literal["csv", "tsv", "json", "xml", "turtle", "nt"]
_MEDIA_TYPES: dict[Format | None, tuple[str, ...]] = {
    None: ("text/csv", "text/turtle"),
    "csv": ("text/csv",),
    "tsv": ("text/tab-separated-values",),
    "json": ("application/sparql-results+json", "application/ld+json"),
    "xml": ("application/sparql-results+xml", "application/rdf+xml"),
    "turtle": ("text/turtle",),
    "nt": ("application/n-triples",),
}
_BY_KIND = "SELECT and ASK take csv, tsv, json or xml; CONSTRUCT and DESCRIBE turtle, nt, json or xml."
_QUERY_BYTES = 10 << 20
_TABLE_BYTES = 300_000  # a longer result is printed as CSV even on a terminal
_MARK, _CELL = re.compile(rb"[,\n\"'][=+\-@]"), re.compile(rb'"(?:[^"]|"")*+"|[^,\r\n]+')
_FORMULA = re.compile(rb"""^("?)(?='*[=+\-@])(?![+-][\d.]+(?:[eE][+-]?\d+)?$)""")


def query(
    sparql: Annotated[str, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    format: Format | None = None,
    variant: VariantOption = None,
    wordnet: Wordnet = None,
    folder: From = None,
    files: With = (),
    timeout: float = 600,
    memory: int = 4000,
) -> None:
    """Run a SPARQL 1.1 query over the layer. Our prefixes are predeclared.

    Parameters
    ----------
    sparql
        The query, a file that holds it, - for standard input, or an example such as origin-pairs.
    format
        By default a table on a terminal, otherwise CSV that is safe in a spreadsheet; Turtle for a graph.
    timeout
        Seconds after which the query is stopped.
    memory
        Megabytes that the query may use. A quarter of that is the limit on its result.
    """
    limits = Limits(timeout, _QUERY_BYTES, memory * MEGABYTE // 4, memory * MEGABYTE)
    text = _read(sparql)
    view = open_view(folder, variant=variant, wordnet=wordnet)
    try:
        found = ask_once(cached_store(view, files), text, _MEDIA_TYPES[format], limits)
    except QueryError as error:
        if error.status == HTTPStatus.NOT_ACCEPTABLE:
            raise HomonymyError(f"--format {format} does not suit this query. {_BY_KIND}") from error
        raise
    if "skos:definition" in text and not view.has_glosses:
        print(f"For glosses, run: python -m wn download {view.iris.lexicon.specifier}", file=sys.stderr)
    is_table = format is None and found.media_type == "text/csv"
    if is_table and len(found.content) < _TABLE_BYTES and sys.stdout.isatty():
        _print_table(found.content.decode())
    else:
        content = (
            _CELL.sub(_guarded, found.content) if is_table and _MARK.search(found.content) else found.content
        )
        sys.stdout.buffer.write(content if content.endswith(b"\n") else content + b"\n")
        sys.stdout.buffer.flush()


def _guarded(cell: re.Match[bytes]) -> bytes:
    """Text that a spreadsheet would run gains an apostrophe, as in our tables."""
    return _FORMULA.sub(rb"\1'", cell[0])


def _read(argument: str) -> str:
    if argument == "-":
        return sys.stdin.read(_QUERY_BYTES + 1).removeprefix("\ufeff")
    if argument in examples() and not Path(argument).is_file():
        return examples()[argument].text
    if os.path.lexists(argument):
        return read_text(Path(argument), _QUERY_BYTES).text
    if set(argument) & set("{< \n") and not argument.endswith((".rq", ".sparql")):
        return argument
    raise HomonymyError(
        f"{argument!r} is not a query, a file, or one of the examples: {', '.join(examples())}"
    )


def _print_table(text: str) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    csv.field_size_limit(_TABLE_BYTES)
    header, *rows = ([Text(printable(cell)) for cell in row] for row in csv.reader(io.StringIO(text)))
    table = Table(*(Column(name, overflow="fold") for name in header), box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*row)
    Console().print(table)
