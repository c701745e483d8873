"""The texts that are embedded, and their vectors."""

from collections.abc import Callable, Iterable

from wn_homonymy.align.proximity import Matrix
from wn_homonymy.core.sense import Sense
from wn_homonymy.encoders import Encoder, embed


def in_context(sense: Sense) -> str:
    """A gloss with its synonyms, hypernyms, topics and first example."""
    names = ", ".join(sense.synonyms[:4])
    kind = ", ".join(sense.context)
    gloss = f"{names}: {sense.gloss}" if names else sense.gloss
    return "; ".join(filter(None, (gloss, kind, *sense.examples[:1])))


class Vectors:
    """Embeds many texts in one go, then hands them out a few at a time."""

    def __init__(self, encoder: Encoder | Callable[[list[str]], Matrix], texts: Iterable[str]) -> None:
        """What a plain function gives is not cached."""
        distinct = list(dict.fromkeys(texts))
        self._places = {text: place for place, text in enumerate(distinct)}
        self._matrix = encoder(distinct) if callable(encoder) else embed(encoder, distinct)

    def __getitem__(self, texts: Iterable[str]) -> Matrix:
        return self._matrix[[self._places[text] for text in texts]]
