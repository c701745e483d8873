from pathlib import Path
from typing import Literal

from cyclopts import App

from wn_homonymy.commands.options import From
from wn_homonymy.commands.sources import DEFAULT_SOURCES, Sources
from wn_homonymy.core.review import read_reviews
from wn_homonymy.paths import IS_CHECKOUT, RECIPE
from wn_homonymy.release import Release
from wn_homonymy.review.workflow import compare_reviews, hand_out, take_back
from wn_homonymy.support.errors import HomonymyError

review = App(name="review", help="Write a worksheet of doubtful wordforms, and read a filled one back.")

# An installed package is no place for a user's work: an upgrade would remove it.
_REVIEWS = RECIPE.with_name("reviews.tsv") if IS_CHECKOUT else Path("reviews.tsv")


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
    print(f"Wrote {len(chosen):,} wordforms to {out}. Correct each one's `proposed` rows, and type a reason.")
    made_from = f" --from {release}" if release else ""
    print(f"Then: wn-homonymy review read {out} --labeller-kind human{made_from}")


@review.command
def read(
    worksheet: Path,
    *,
    labeller_kind: Literal["human", "model"],
    labeller: str = "",
    reviews: Path = _REVIEWS,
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
        The review file.
    replace
        Overrule earlier reviews that group the senses differently.
    """
    decided = take_back(worksheet, reviews, Release(release), labeller_kind, labeller, replace=replace)
    split = sum(len(lemmas) > 1 for lemmas in decided.values())
    print(f"Recorded {len(decided):,} wordforms, {split:,} of them homonymous, in {reviews}.")
    print(f"Apply them with: wn-homonymy build --reviews {reviews}")


@review.command
def compare(first: Path, second: Path) -> None:
    """Print the agreement between two review files, on the wordforms that both have."""
    found = compare_reviews(read_reviews(first), read_reviews(second))
    if not all(found.values()):
        raise HomonymyError(f"{first} and {second} have no sense in common")
    for what, agreed in found.items():
        print(f"{what}: {sum(agreed):,} of {len(agreed):,} ({sum(agreed) / len(agreed):.1%})")
