"""Hand out a worksheet, and take a filled one back."""

import logging
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from filelock import FileLock

from wn_homonymy.core.review import (
    COLUMNS,
    ReviewedLemma,
    Reviews,
    parse_reviews,
    read_review_table,
    write_reviews,
)
from wn_homonymy.core.sense import Base, fold
from wn_homonymy.dictionaries import read_dictionary
from wn_homonymy.pipeline.recipe import Recipe
from wn_homonymy.pipeline.reviews import earlier_keys, marked_key
from wn_homonymy.pipeline.sources import locate_dictionary, read_wordnets
from wn_homonymy.release import Release
from wn_homonymy.review.decisions import read_worksheet
from wn_homonymy.review.queue import queue
from wn_homonymy.review.worksheet import write_worksheet
from wn_homonymy.support.cache import cache_folder
from wn_homonymy.support.downloads import UnavailableError
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.support.files import replacing
from wn_homonymy.support.partitions import Partition, matched, partition
from wn_homonymy.support.text import as_typed
from wn_homonymy.support.user_tables import Table, read_text
from wn_homonymy.wordnets.inventory import Inventory, Meaning, take_inventory

logger = logging.getLogger(__name__)


def hand_out(
    path: Path,
    release: Release,
    recipe: Recipe,
    wordforms: Sequence[str] = (),
    *,
    skip: int = 0,
    count: int = 200,
) -> list[str]:
    """Write a worksheet of the named wordforms, or else the most doubtful. The recipe supplies the text."""
    if path.exists():
        raise InputError(path, "exists, and may hold your work; name a new file")
    if not path.parent.is_dir():
        raise InputError(path, "cannot be written, as its folder does not exist")
    if skip < 0 or count < 1:
        raise HomonymyError("--count must be 1 or more, and --skip 0 or more")
    wordforms = list(dict.fromkeys(fold(as_typed(form)) for form in wordforms))
    inventory = take_inventory(_wordnets(recipe, release, wordforms))
    if unknown := [form for form in wordforms if form not in inventory.words]:
        raise HomonymyError(f"the wordnets lack {unknown[0]!r}; name a wordform as they list it, uninflected")
    chosen = list(wordforms or islice(queue(release, inventory), skip, skip + count))
    dictionaries = {}
    for source in recipe.dictionaries:
        try:
            if found := locate_dictionary(source):
                dictionaries[source.name] = read_dictionary(source.kind, found.location, set(chosen))
        except UnavailableError as error:
            logger.warning("%s The worksheet lacks its entries.", error)
    words = {form: _under_the_layers_keys(form, inventory, release) for form in chosen}
    write_worksheet(path, release, words, dictionaries)
    return chosen


def _wordnets(recipe: Recipe, release: Release, wordforms: Sequence[str]) -> list[Base]:
    """The recipe's, or else the release's own, which lack only the glosses. With `wordforms`, just those."""
    try:
        bases = list(read_wordnets(recipe).values())
    except UnavailableError as error:
        logger.warning("%s The worksheet gives synonyms in place of glosses.", error)
        bases = [release.base(lexicon.specifier) for lexicon in release.lexicons]
    if wordforms:
        return [
            Base(x.lexicon, {form: x.words[form] for form in wordforms if form in x.words}) for x in bases
        ]
    return bases


def _under_the_layers_keys(wordform: str, inventory: Inventory, release: Release) -> list[Meaning]:
    """With other wordnets than the release's, a key alone may stand for another sense."""
    rows = release.layer.placements.get(wordform, ())
    here = earlier_keys(wordform, inventory, release.layer.placements)
    keys = {here[as_typed(row.sense_key)]: row.sense_key for row in reversed(rows)}  # the first row's
    return [
        Meaning(m.sense, [keys.get(m.key) or (marked_key(m) if as_typed(m.key) in here else m.key)])
        for m in inventory.words[wordform]
    ]


def take_back(
    worksheet: Path,
    reviews: Path,
    release: Release,
    labeller_kind: str,
    labeller: str,
    *,
    replace: bool = False,
) -> Reviews:
    """Add a worksheet's decisions to a review file, and return them."""
    decided = read_worksheet(worksheet, release, labeller_kind, labeller)
    if not decided:
        raise InputError(
            worksheet, "decides no wordform; type a reason on the `proposed` rows that you have checked"
        )
    with FileLock(cache_folder("locks") / "reviews.lock"):
        table = read_review_table(reviews) if reviews.exists() else None
        if table and (others := table.other_columns(COLUMNS)):
            cause = f"adding to this file would lose its column {others[0]}; name another with --reviews"
            raise InputError(reviews, cause, table.header.line)
        earlier = parse_reviews(table) if table else {}
        for wordform in sorted(decided.keys() & earlier.keys()):
            left, right = _common_groups(earlier[wordform], decided[wordform])
            if left != right and not replace:
                raise decided[wordform][0].fault(
                    f"contradicts the review of {wordform!r} in {reviews}, line {earlier[wordform][0].line}; "
                    "pass --replace to overrule it"
                )
            if earlier[wordform] != decided[wordform] and not replace:
                decided[wordform][0].warn(f"updates the review of {wordform!r} in {reviews}")
        _rewrite(reviews, {**earlier, **decided}, table)
    return decided


def _rewrite(path: Path, reviews: Reviews, table: Table | None) -> None:
    """With the separator that the file had, and any lines above its header."""
    delimiter, title = "," if path.suffix.lower() == ".csv" else "\t", ""
    if table:
        delimiter = table.header.delimiter
        title = "".join(read_text(path).text.splitlines(keepends=True)[: table.header.line - 1])
    # A spreadsheet needs the byte order mark to read the etymons as UTF-8.
    is_plain = delimiter == "\t" and (not table or table.encoding == "utf_8")
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft:
        write_reviews(reviews, draft, delimiter)
        draft.write_bytes(title.encode("utf-8" if is_plain else "utf-8-sig") + draft.read_bytes())


def compare_reviews(first: Reviews, second: Reviews) -> dict[str, list[bool]]:
    """Where two independent sets of reviews agree, on the wordforms that both have."""
    groups = [_common_groups(first[form], second[form]) for form in first.keys() & second.keys()]
    return {
        "Wordforms grouped alike": [left == right for left, right in groups],
        "Wordforms homonymous in both or in neither": [any(left) == any(right) for left, right in groups],
        "Senses in the same lemma": [same for left, right in groups for same in matched(left, right)],
    }


def _common_groups(*reviews: Sequence[ReviewedLemma]) -> list[Partition]:
    """Each review's groups of the senses that all of them have."""
    numbered = [{key: n for n, lemma in enumerate(review) for key in lemma.senses} for review in reviews]
    keys = sorted(set.intersection(*map(set, numbered)))
    return [partition(map(numbers.get, keys)) for numbers in numbered]
