"""The wordnet whose glosses `serve` and `publish` show. It is found as `build` finds one."""

import logging

from wn_homonymy.release.wordnet import Wordnet, at_hand
from wn_homonymy.view import View

log = logging.getLogger(__name__)

_IN_DEBIAN = "omw-en:2.0"


def find_glosses(view: View) -> Wordnet | None:
    """The base, else another of the release's that `wn` has, else Debian's. It is read whole."""
    from wn_homonymy.pipeline.sources import find_base

    if view.has_glosses:
        return Wordnet(view.base.lexicon, view.base)
    specifier, ours = view.iris.lexicon.specifier, [lexicon.specifier for lexicon in view.release.lexicons]
    installed = [name for x in at_hand() if (name := x.lexicon.specifier) in ours]
    for name in dict.fromkeys((specifier, *installed, *({_IN_DEBIAN} & {*ours}))):
        if base := find_base(name):
            return Wordnet(base.lexicon, base)
    log.warning(
        "The pages have no glosses, since %s is not at hand. Name its file with --wordnet.", specifier
    )
    return None
