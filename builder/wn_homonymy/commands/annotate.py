"""`wn-homonymy annotate`."""

import sys
from pathlib import Path

from cyclopts import Parameter

from wn_homonymy.commands.options import From, VariantOption, Wordnet
from wn_homonymy.reading import annotation
from wn_homonymy.reading.annotation import NEW_COLUMN, Miss
from wn_homonymy.reading.api import load

_EXAMPLES = 5
_CAUSES = {
    Miss.MALFORMED: "malformed (not a sense key)",
    Miss.UNKNOWN: "unknown (a capitalised sense of a word in the layer, another wordnet's key, or mistyped)",
    Miss.OUT_OF_SCOPE: "out of scope (a word with one sense, a name, or an unknown word)",
    Miss.MULTIWORD: "out of scope (several words)",
}


@Parameter(negative=())
def annotate(
    file: Path,
    /,
    *,
    out: Path | None = None,
    column: str | None = None,
    name: str = NEW_COLUMN,
    replace: bool = False,
    list_missed: bool = False,
    variant: VariantOption = None,
    wordnet: Wordnet = None,
    folder: From = None,
) -> None:
    """Add lemmas to a CSV, TSV or word-sense-disambiguation key file.

    Parameters
    ----------
    file
        A table with a column of sense keys, or lines of an id and its keys.
    out
        Where to write the result, which is otherwise printed. It may be FILE itself.
    column
        The name or number of the column of sense keys, if several hold them.
    name
        The name of the new column.
    replace
        In a key file, put lemmas in place of the keys, for a scorer.
    list_missed
        Report every key that has no lemma, not only the first few.
    """
    layer = load(variant, folder, wordnet)
    result = annotation.annotate(file, out, layer=layer, column=column, name=name, replace=replace)
    if not out:
        sys.stdout.buffer.write(result.content)
        sys.stdout.buffer.flush()
    report = [f"{result.covered:,} of {result.keys:,} sense keys have a lemma."]
    for cause, wording in _CAUSES.items():
        if missed := [x for x in result.missed if x.cause == cause]:
            shown = missed if list_missed else missed[:_EXAMPLES]
            report.append(f"{sum(x.count for x in missed):,} {wording}:")
            report += (f"  line {x.line}: {x.key[:200]!r}" for x in shown)
            if more := len(missed) - len(shown):
                report.append(f"  and {more:,} other keys, which --list-missed shows")
    if result.is_key_file and not replace:
        report.append("A scorer needs the lemmas without the keys: use --replace.")
    print(*report, sep="\n", file=sys.stderr)
