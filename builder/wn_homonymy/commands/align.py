from pathlib import Path

from wn_homonymy import pipeline
from wn_homonymy.commands.sources import DEFAULT_SOURCES, Sources


def align(*, out: Path, sources: Sources = DEFAULT_SOURCES, context: bool = False) -> None:
    """Align senses with dictionary entries, and write the evidence alone.

    Parameters
    ----------
    out
        The folder for the evidence.
    context
        Add the scores that consensus needs, so that a recipe can name the folder as its evidence.
    """
    pipeline.align(sources.read(), out, context=context)
    print(f"Wrote the evidence to {out}.")
