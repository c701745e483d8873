"""`wn-homonymy audit`."""

import sys
from collections import Counter
from dataclasses import astuple

from wn_homonymy.commands.options import From, Json, VariantOption
from wn_homonymy.reading import audit as auditing
from wn_homonymy.reading.api import load
from wn_homonymy.reading.export import table_text
from wn_homonymy.support.terminal import print_bytes, print_json

_COLUMNS = ("number", "kind", "wordform", "sense_id", "sense_key", "entry", "lemma", "guideword", "gloss")


def audit(wordnet: str, /, *, json: Json = False, variant: VariantOption = None, folder: From = None) -> None:
    """List where a wordnet's entries and links disagree with the layer, as TSV.

    Parameters
    ----------
    wordnet
        A WN-LMF file, a WNDB folder, or a wordnet installed in `wn`. It may be any version.
    """
    remarks = auditing.audit(wordnet, layer=load(variant, folder))
    if json:
        print_json(remarks)
    else:
        rows = ((n, x.kind, x.wordform, *astuple(s)) for n, x in enumerate(remarks, 1) for s in x.senses)
        print_bytes(table_text(_COLUMNS, rows, "\t").encode())
    counts = Counter(remark.kind for remark in remarks)
    print(*(f"{kind}: {counts[kind]:,}" for kind in auditing.Kind), sep="\n", file=sys.stderr)
