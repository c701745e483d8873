"""A release holds no glosses, so they are borrowed from any wordnet that has the same senses."""

from collections.abc import Sequence

from msgspec.structs import replace

from wn_homonymy.core.layer import Layer, recognise_all
from wn_homonymy.core.sense import Sense
from wn_homonymy.release.wordnet import Wordnet


def with_glosses(senses: Sequence[Sense], lender: Wordnet, layer: Layer) -> tuple[Sense, ...]:
    """One wordform's senses, with the glosses and examples of the lender's senses in the same rows."""
    if not senses:
        return ()
    rows, theirs = layer.placements.get(senses[0].wordform, ()), lender.senses(senses[0].wordform)
    lent = {row.sense_key: x for x, row in zip(theirs, recognise_all(theirs, rows), strict=True) if row}
    return tuple(
        replace(sense, gloss=twin.gloss, examples=twin.examples)
        if row and (twin := lent.get(row.sense_key))
        else sense
        for sense, row in zip(senses, recognise_all(senses, rows), strict=True)
    )
