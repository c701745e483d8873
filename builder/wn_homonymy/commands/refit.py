from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from wn_homonymy.commands.options import From
from wn_homonymy.core.review import read_reviews
from wn_homonymy.evaluate import inputs
from wn_homonymy.evaluate import refit as refitting
from wn_homonymy.evaluate.reliability import plot_reliability
from wn_homonymy.evaluate.text import evaluation_sections
from wn_homonymy.group.parameters import write_parameters
from wn_homonymy.paths import RECIPE
from wn_homonymy.release import Release

_REVIEWS = RECIPE.with_name("reviews.tsv")


def refit(
    *gold: Path,
    out: Path | None = None,
    reviews: Annotated[Path, Parameter(show_default=False)] = _REVIEWS,
    folder: From = None,
    plot: Path | None = None,
) -> None:
    """Fit the parameters of consensus to reviews, and print scores cross-validated by word.

    Parameters
    ----------
    gold
        Gold files or folders to score against. They also fit the confidence of reviewed senses.
    out
        Where to write the parameters, for `build --parameters`. Without it, they are only measured.
    reviews
        The review file to learn from; the shipped one by default.
    plot
        Draw how reliable `confidence` is in this SVG file.
    """
    golds = inputs.read_golds(gold, inputs.gold_base(folder, None)) if gold else []
    result = refitting.refit(Release(folder), read_reviews(reviews), golds)
    print(*evaluation_sections(result.reports, result.false_splits, result.curves, {}), sep="\n\n")
    if plot:
        plot_reliability(result.curves, plot)
    if out:
        write_parameters(result.parameters, out)
