"""Reviews, in the sense keys of one build."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from wn_homonymy.inventory import Inventory
from wn_homonymy.layer import Placement
from wn_homonymy.review.model import ReviewedLemma, Reviews, by_wordform


def resolve_reviews(
    own: Reviews,
    overlays: Sequence[Reviews],
    inventory: Inventory,
    previous: Mapping[str, tuple[Placement, ...]],
) -> Reviews:
    """Lay each overlay over the recipe's `own` reviews, a whole wordform at a time.

    A sense of the `previous` release that these wordnets lack is passed over; any other unknown one is an error.
    """
    resolved: dict[str, list[ReviewedLemma]] = {}
    for reviews in (own, *overlays):
        for wordform, lemmas in reviews.items():
            here = {key: meaning.key for meaning in inventory.words.get(wordform, ()) for key in meaning.keys}
            before = dict.fromkeys((row.sense_key for row in previous.get(wordform, ())), "")
            if here:
                before |= inventory.renaming(wordform, previous)
            names = here | before if reviews is own else before | here
            resolved[wordform] = [_rename(lemma, names) for lemma in lemmas]
    return by_wordform(lemma for lemmas in resolved.values() for lemma in lemmas if lemma.senses)


def _rename(lemma: ReviewedLemma, names: Mapping[str, str]) -> ReviewedLemma:
    if unknown := [key for key in lemma.senses if key not in names]:
        raise lemma.fault(f"{unknown[0]} is not a sense of {lemma.wordform!r} in any of the wordnets")
    return replace(lemma, senses=tuple(dict.fromkeys(names[key] for key in lemma.senses if names[key])))
