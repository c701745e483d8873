"""`wn-homonymy show`."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from wn_homonymy.core.variant import Variant
from wn_homonymy.reading.lookup import look_up
from wn_homonymy.release import Release
from wn_homonymy.support.terminal import print_json


@Parameter(negative=())
def show(
    word: str,
    /,
    *,
    why: bool = False,
    json: bool = False,
    variant: Variant | None = None,
    wordnet: str | None = None,
    folder: Annotated[Path | None, Parameter(name="--from")] = None,
) -> None:
    """Show a word's lemmas, with their origins and senses.

    Parameters
    ----------
    word
        An uninflected word, such as bank.
    why
        Add each dictionary's evidence, and the review's reason.
    json
        Print JSON, for scripts.
    variant
        The layer's variant; by default the release's own.
    wordnet
        Whose senses to show: a specifier such as omw-en:2.0, or a WN-LMF file.
    folder
        A release to read instead of the shipped one.
    """
    release = Release(folder)
    found = look_up(release, word, variant or release.manifest.variant, wordnet, why=why)
    if word != word.lower():
        print(
            f"Showing {found.explanation.wordform!r}: the layer has only lower-case words.", file=sys.stderr
        )
    if json:
        source = {"release": release.manifest.version, "wordnet": found.lexicon.specifier}
        print_json(source | found.explanation.as_dict())
    else:
        from wn_homonymy.reading.display import print_word

        print_word(found, why=why)
