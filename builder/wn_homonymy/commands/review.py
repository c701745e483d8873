import shlex
from pathlib import Path
from typing import Literal

from cyclopts import App

from wn_homonymy.commands.options import From
from wn_homonymy.commands.sources import DEFAULT_SOURCES, Sources
from wn_homonymy.core.review import read_reviews
from wn_homonymy.pipeline.recipe import read_recipe
from wn_homonymy.release import Release
from wn_homonymy.review.workflow import compare_reviews, hand_out, take_back
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.text import counted

review = App(name="review", help="Write a worksheet of doubtful wordforms, and read a filled one back.")


@review.default
def write(
    *wordforms: str,
    out: Path = Path("worksheet.tsv"),
    count: int = 200,
    skip: int = 0,
    release: From = None,
    sources: Sources = DEFAULT_SOURCES,
) -> None:
    """Write a worksheet, most doubtful wordforms first.

    Parameters
    ----------
    wordforms
        Those to review, in place of the most doubtful.
    out
        The worksheet. It quotes the dictionaries, so do not publish it.
    count
        How many wordforms.
    skip
        How many to pass over, so that several people can work at once.
    """
    chosen = hand_out(out, Release(release), sources.read(), wordforms, skip=skip, count=count)
    print(
        f"Wrote {counted(len(chosen), 'wordform')} to {out}. Correct its `proposed` rows, and type reasons."
    )
    options = {"labeller-kind": "human", "recipe": sources.recipe, "from": release}
    print(f"Then: {_command('review', 'read', str(out), **options)}")


@review.command
def read(
    worksheet: Path,
    *,
    labeller_kind: Literal["human", "model"],
    labeller: str = "",
    reviews: Path | None = None,
    recipe: Path | None = None,
    replace: bool = False,
    release: From = None,
) -> None:
    """Add a filled worksheet's decisions to a review file.

    Parameters
    ----------
    worksheet
        As a text editor or a spreadsheet saved it.
    labeller_kind
        Who decided.
    labeller
        Their name, which the layer will publish.
    reviews
        The review file. By default the recipe's own, or after a plain install reviews.tsv here.
    recipe
        The recipe; the shipped one by default.
    replace
        Overrule earlier reviews that group the senses differently.
    """
    path = reviews or read_recipe(recipe).review_file
    decided = take_back(worksheet, path, Release(release), labeller_kind, labeller, replace=replace)
    split = sum(len(lemmas) > 1 for lemmas in decided.values())
    print(f"Recorded {counted(len(decided), 'wordform')}, {split:,} of them homonymous, in {path}.")
    print(f"Apply them with: {_command('build', '--from-evidence', recipe=recipe, reviews=reviews)}")


@review.command
def compare(first: Path, second: Path) -> None:
    """Print the agreement between two review files, on the wordforms that both have."""
    found = compare_reviews(read_reviews(first), read_reviews(second))
    if not all(found.values()):
        raise HomonymyError(f"{first} and {second} have no sense in common")
    for what, agreed in found.items():
        print(f"{what}: {sum(agreed):,} of {len(agreed):,} ({sum(agreed) / len(agreed):.1%})")


def _command(*words: str, **options: object) -> str:
    given = (word for name, value in options.items() if value for word in (f"--{name}", str(value)))
    return shlex.join(("wn-homonymy", *words, *given))
