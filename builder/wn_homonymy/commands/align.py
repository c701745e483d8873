from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from wn_homonymy.commands.sources import DEFAULT_SOURCES, Sources
from wn_homonymy.pipeline import gather


def align(
    *, out: Path, sources: Sources = DEFAULT_SOURCES, context: Annotated[bool, Parameter(negative=())] = False
) -> None:
    """Align senses with dictionary entries, and write the evidence alone.

    Parameters
    ----------
    out
        The folder for the evidence.
    context
        Add the scores that consensus needs, so that a recipe can name the folder as its evidence.
    """
    gather.align(sources.read(), out, context=context)
    print(f"Wrote the evidence to {out}.")
