"""The command line. Each command is one module, imported only when it runs."""

import logging
import sys
from collections.abc import Sequence
from importlib.metadata import version

from cyclopts import App

from wn_homonymy.errors import HomonymyError

COMMANDS = {
    "Use the layer": ("show", "annotate", "install", "uninstall", "stats", "diff"),
    "Linked data": ("query", "serve", "publish"),
    "Build a layer": ("build", "align", "validate"),
    "Quality": ("evaluate", "review", "refit", "study"),
}


def main(arguments: Sequence[str] | None = None) -> None:
    app = App(
        name="wn-homonymy",
        help="Tell homonymy from polysemy in WordNet.",
        version=lambda: version("wn-homonymy"),
    )
    for group, names in COMMANDS.items():
        for name in names:
            app.command(f"{__name__}.{name}:{name}", name=name, group=group)
    logger = logging.getLogger("wn_homonymy")
    logger.handlers = [logging.StreamHandler()]
    logger.setLevel(logging.INFO)
    try:
        app(arguments)
    except BrokenPipeError:
        sys.exit(0)
    except (HomonymyError, OSError) as error:
        sys.exit(f"error: {error}")
