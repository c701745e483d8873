"""The texts that are embedded, and their vectors."""

from collections.abc import Iterable

from wn_homonymy.align.proximity import Matrix
from wn_homonymy.core.sense import Sense
from wn_homonymy.encoders import Encoder, embed


def in_context(sense: Sense) -> str:
    """A gloss with its synonyms, hypernyms, topics and first example."""
    names = ", ".join(sense.synonyms[:4])
    kind = ", ".join((*sense.hypernyms[:2], *sense.topics[:1]))
    gloss = f"{names}: {sense.gloss}" if names else sense.gloss
    return "; ".join(filter(None, (gloss, kind, *sense.examples[:1])))


class Vectors:
    """Embeds many texts in one go, then hands them out a few at a time."""

    def __init__(self, encoder: Encoder, texts: Iterable[str]) -> None:
        self._places = {text: place for place, text in enumerate(dict.fromkeys(texts))}
        self._matrix = embed(encoder, list(self._places))

    def __getitem__(self, texts: Iterable[str]) -> Matrix:
        return self._matrix[[self._places[text] for text in texts]]
