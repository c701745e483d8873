"""`wn-homonymy show`."""

import sys

from cyclopts import Parameter

from wn_homonymy.commands.options import From, Json, VariantOption, Wordnet
from wn_homonymy.reading.api import load
from wn_homonymy.support.terminal import print_json


@Parameter(negative=())
def show(
    word: str,
    /,
    *,
    why: bool = False,
    json: Json = False,
    variant: VariantOption = None,
    wordnet: Wordnet = None,
    folder: From = None,
) -> None:
    """Show a word's lemmas, with their origins and senses.

    Parameters
    ----------
    word
        An uninflected word, such as bank.
    why
        Add each dictionary's evidence, and the review's reason.
    """
    layer = load(variant, folder, wordnet)
    found = layer.explain(word, why=why)
    if word != word.lower():
        print(f"Showing {found.wordform!r}: the layer has only lower-case words.", file=sys.stderr)
    if json:
        print_json({"release": layer.release.manifest.version} | found.as_dict())
    else:
        from wn_homonymy.reading.display import print_word

        print_word(found, why=why)
