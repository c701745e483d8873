"""Can usage alone reveal a homonym? Saha's (2020) study of contextual embeddings, with scores."""

from collections.abc import Iterable
from importlib.util import find_spec
from typing import TYPE_CHECKING

from wn_homonymy.study.settings import PRESETS, Inputs, Settings
from wn_homonymy.support.errors import HomonymyError

if TYPE_CHECKING:
    from wn_homonymy.study.output import Study

__all__ = ["PRESETS", "Inputs", "Settings", "run_study"]

_EXTRA = ("torch", "transformers", "sklearn", "matplotlib")


def run_study(
    words: Iterable[str] = (), inputs: Inputs | None = None, settings: Settings | None = None
) -> "Study":
    """Study these words, or else every word that the corpus attests in two or more groups."""
    if missing := [name for name in _EXTRA if not find_spec(name)]:
        raise HomonymyError(f"The study needs {', '.join(missing)}: pip install 'wn-homonymy[study]'")
    from wn_homonymy.study.run import run

    return run([words] if isinstance(words, str) else list(words), inputs or Inputs(), settings or Settings())
