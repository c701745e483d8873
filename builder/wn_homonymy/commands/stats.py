"""`wn-homonymy stats`: the paper's Table 3 for a layer."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from wn_homonymy.commands.options import From, Json, Repeated
from wn_homonymy.core.variant import VARIANTS, Variant
from wn_homonymy.evaluate.census import Census, homonyms, overlap, read_word_list, take_census
from wn_homonymy.evaluate.layout import columns
from wn_homonymy.release import Release
from wn_homonymy.support.terminal import print_json, print_lines


def stats(
    *,
    folder: From = None,
    wordnet: str | None = None,
    variant: Repeated[Variant] = (),
    listing: Annotated[bool, Parameter(name="--list")] = False,
    compare: Path | None = None,
    json: Json = False,
) -> None:
    """Count a layer's words and homonyms, by part of speech and variant.

    Parameters
    ----------
    wordnet
        One of the release's wordnets. By default the table is of its main one, and the list of them all.
    variant
        A variant to count; may be repeated. By default all, or with --list the release's own.
    listing
        Print the wordforms that have two or more lemmas instead, one a line.
    compare
        Count the table's homonyms that are also in this list of words.
    """
    listed = read_word_list(compare) if compare else None
    release = Release(folder)
    variants = variant or ([release.manifest.variant] if listing else tuple(VARIANTS))
    if listing and not (json or listed):
        print_lines(sorted({word for name in variants for word in homonyms(release, name, wordnet)}))
        return
    census = take_census(release, release.base(wordnet), variants)
    ours = [name for name in variants if listing or not VARIANTS[name].is_papers]
    found = {name: homonyms(release, name, wordnet) for name in ours}
    counts = {name: len(words) for name, words in found.items() if not VARIANTS[name].is_papers}
    overlaps = {name: overlap(set(census.homonyms(name)), listed) for name in variants if listed}
    if json:
        extras = {"homonymous": counts, "homonyms": found if listing else {}, "compare": overlaps}
        print_json({"wordnet": census.wordnet, "table": census.table(), **extras})
    elif listing:
        print_lines(sorted(set().union(*found.values())))
    else:
        print(_counts_text(census))
        if counts:
            print(f"\nAll wordforms with two or more lemmas, in {wordnet or 'all the wordnets together'}")
            print(columns([[name, f"{count:,}"] for name, count in counts.items()]))
    if overlaps and not json:
        rows = [[name, *(f"{len(words):,}" for words in parts.values())] for name, parts in overlaps.items()]
        table = columns([["", "in both", "only in the layer", "only in the list"], *rows])
        print(f"\nHomonyms compared with {compare}\n{table}")


def _counts_text(census: Census) -> str:
    table = census.table()
    figures = {
        f"Words in {census.wordnet}": [row.words for row in table],
        "Also in a dictionary": [row.also_in_dictionary for row in table],
    }
    for name in census.homonymous_in_dictionary:
        figures[f"Homonymous in a dictionary, {name}"] = [row.homonymous_in_dictionary[name] for row in table]
    for name in census.homonymous_in_wordnet:
        figures[f"Homonymous in the wordnet, {name}"] = [row.homonymous_in_wordnet[name] for row in table]
    rows = ([name, *(f"{count:,}" for count in counts)] for name, counts in figures.items())
    return columns([["", *(row.pos for row in table)], *rows])
