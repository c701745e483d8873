"""`wn-homonymy annotate`."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from wn_homonymy.commands.options import From, VariantOption, Wordnet
from wn_homonymy.reading import annotation
from wn_homonymy.reading.annotation import NEW_COLUMN
from wn_homonymy.reading.api import load
from wn_homonymy.reading.notations import NotationError
from wn_homonymy.reading.senses import Miss
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.terminal import print_bytes
from wn_homonymy.support.text import counted

_EXAMPLES = 5
_CAUSES = {
    Miss.STALE: "stale (well formed, but not in the wordnet)",
    Miss.OUT_OF_SCOPE: "out of scope (not in this variant or release of the layer)",
    Miss.MALFORMED: "malformed (in no known notation)",
}


def annotate(
    file: Annotated[Path, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    out: Path | None = None,
    column: str | None = None,
    wordform: str | None = None,
    name: str = NEW_COLUMN,
    replace: bool = False,
    drop_stale: bool = False,
    keys: Path | None = None,
    list_missed: bool = False,
    variant: VariantOption = None,
    wordnet: Wordnet = None,
    folder: From = None,
) -> None:
    """Add lemmas to a table, a key file, JSON Lines or a sense-tagged corpus.

    Parameters
    ----------
    file
        A file that names senses, SemCor's folder or .zip, a Raganato .xml file, or - for standard input.
    out
        Where to write the result, which is otherwise printed. It may be FILE itself.
    column
        The name or number of the column, or the field, that holds the senses, if several do.
    wordform
        The column or field that holds each synset's word; by default wordform, lemma, word, form or token.
    name
        The name of the new column or field.
    replace
        Write a key file with lemmas in place of the keys, for a scorer.
    drop_stale
        With --replace, leave out the keys that the wordnet lacks, so that they are not scored.
    keys
        A Raganato corpus's key file, if it is not beside the corpus.
    list_missed
        Report every sense that has no lemma, not only the first few.
    """
    result = annotation.annotate(
        file,
        out,
        layer=load(variant, folder, wordnet),
        column=column,
        wordform=wordform,
        name=name,
        replace=replace,
        drop_stale=drop_stale,
        keys=keys,
    )
    if not out:
        print_bytes(result.content)
    report = [f"{result.covered:,} of {counted(result.keys, 'sense')} got a lemma."]
    for cause, wording in _CAUSES.items():
        if missed := [x for x in result.missed if x.cause == cause]:
            shown = missed if list_missed else missed[:_EXAMPLES]
            report.append(f"{sum(x.count for x in missed):,} {wording}:")
            report += (f"  line {x.line}: {x.key[:200]!r}" for x in shown)
            if more := len(missed) - len(shown):
                report.append(f"  and {counted(more, 'other')}, which --list-missed shows")
    if result.is_key_file and not replace:
        report.append("A scorer needs the lemmas without the keys: use --replace.")
    print(*report, sep="\n", file=sys.stderr)
    if slips := [x for x in result.missed if x.cause == Miss.MALFORMED]:
        raise InputError(file, f"{NotationError(slips[0].key)}. The rest is annotated.", slips[0].line)
