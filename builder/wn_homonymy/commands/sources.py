"""The options that `build` and `align` share."""

from dataclasses import dataclass
from pathlib import Path

from cyclopts import Parameter

from wn_homonymy.commands.options import Repeated
from wn_homonymy.pipeline.recipe import Proximity, Recipe, read_recipe, with_overrides


@Parameter(name="*")
@dataclass(frozen=True)
class Sources:
    """What a layer is made from.

    Parameters
    ----------
    recipe
        The recipe; the shipped one by default.
    wordnet
        A specifier such as oewn:2025+, a WN-LMF file or a WNDB folder. Repeat for more.
    dictionary
        KIND=PATH, such as table=mine.csv. Repeat for more.
    model
        Any sentence-transformers name or folder.
    proximity
        How a gloss is compared with a definition.
    """

    recipe: Path | None = None
    wordnet: Repeated[str] = ()
    dictionary: Repeated[str] = ()
    model: str | None = None
    proximity: Proximity | None = None

    def read(self) -> Recipe:
        recipe = read_recipe(self.recipe)
        return with_overrides(recipe, self.wordnet, self.dictionary, self.model, self.proximity)


DEFAULT_SOURCES = Sources()
