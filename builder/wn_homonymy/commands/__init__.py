"""The command line. Each command is one module, imported only when it runs."""

import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any, NoReturn

from cyclopts import App, Group, Parameter

from wn_homonymy.support.errors import HomonymyError

# The summaries are here, and not only in the docstrings, so that --help imports no command.
COMMANDS = {
    "Use the layer": {
        "show": "Show a word's lemmas, with their origins and senses.",
        "annotate": "Add lemmas to a table, a key file or a corpus.",
        "export": "Write the senses or the lemmas as one flat table.",
        "audit": "List what a wordnet's editors should look at.",
        "install": "Add the layer to your `wn` database.",
        "uninstall": "Remove the layer from your `wn` database.",
        "stats": "Count a layer's words and homonyms.",
        "diff": "List what changed between two releases.",
    },
    "Linked data": {
        "query": "Run a SPARQL query over the layer.",
        "serve": "Browse the layer, and offer it as a SPARQL endpoint.",
        "publish": "Write the layer as a static linked-data site.",
    },
    "Build a layer": {
        "build": "Make a release from wordnets and dictionaries.",
        "align": "Write only the evidence for a release.",
        "validate": "Check a release, an RDF dump or a WN-LMF extension.",
    },
    "Quality": {
        "evaluate": "Score a layer or a method against gold data.",
        "review": "Record decisions word by word.",
        "refit": "Fit the parameters of consensus to reviews.",
        "study": "Test whether contextual embeddings reveal homonyms.",
    },
}
# These only print, and may print much, so they stop when their reader leaves.
_STREAMING = {"annotate", "export", "query"}


def main(arguments: Sequence[str] | None = None) -> None:
    app = App(
        name="wn-homonymy",
        help="Tell homonymy from polysemy in WordNet.",
        default_parameter=Parameter(negative=()),
        version=lambda: version("wn-homonymy"),
    )
    for place, (title, summaries) in enumerate(COMMANDS.items()):
        group = Group(title, sort_key=place)
        for rank, (name, summary) in enumerate(summaries.items()):
            app.command(f"{__name__}.{name}:{name}", name=name, group=group, help=summary, sort_key=rank)
    logger = logging.getLogger("wn_homonymy")
    logger.handlers = [logging.StreamHandler()]
    logger.setLevel(logging.INFO)
    if arguments is None and not sys.stdout.isatty() and _STREAMING.isdisjoint(sys.argv[1:2]):
        pipe = io.BufferedWriter(_Pipe(sys.stdout.fileno(), "w", closefd=False))
        sys.stdout = io.TextIOWrapper(pipe, sys.stdout.encoding, sys.stdout.errors, line_buffering=True)
    try:
        try:
            app(arguments)
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        _leave(0)
    except HomonymyError as error:
        _leave(f"error: {error}")
    except OSError as error:
        _leave(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")


class _Pipe(io.FileIO):
    """Output whose reader may leave, as `head` does. The command still ends its work, with its own status."""

    def write(self, content: Any) -> int:
        try:
            return super().write(content)
        except BrokenPipeError:
            return len(content)


def _leave(status: int | str) -> NoReturn:
    try:
        sys.stdout.flush()
    except OSError:  # which Python would otherwise meet again as it exits, and print
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)
