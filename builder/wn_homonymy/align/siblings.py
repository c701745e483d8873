"""Evidence from the wordnets alone: how a wordform's senses stand to each other and to its stems."""

from collections.abc import Iterable, Sequence, Set
from itertools import combinations

import numpy as np

from wn_homonymy.align.proximity import cosine
from wn_homonymy.align.stems import stems
from wn_homonymy.align.texts import Vectors, in_context
from wn_homonymy.core.evidence import STATED, Siblings
from wn_homonymy.core.sense import Sense
from wn_homonymy.encoders import Encoder
from wn_homonymy.wordnets.inventory import Inventory

Pairs = tuple[tuple[int, int], ...]


def compare_siblings(inventory: Inventory, encoder: Encoder, contested: Set[str]) -> dict[str, Siblings]:
    senses = {form: [meaning.sense for meaning in meanings] for form, meanings in inventory.words.items()}
    may_split = {*contested, *(form for form in senses if _sound_apart(senses[form]))}
    built_on = {}
    # Shortest first, so that a stem is known to be open to splitting before the words built on it.
    for form in sorted(senses, key=len):
        built_on[form] = stems(form, inventory.words[form], may_split)
        if built_on[form]:
            may_split.add(form)
    texts = {form: [in_context(sense) for sense in senses[form]] for form in senses if form in may_split}
    vectors = Vectors(encoder, (text for form in texts for text in texts[form]))

    def cosines(form: str, other: str) -> list[list[int]]:
        hundredths: list[list[int]] = (
            np.rint(100 * cosine(vectors[texts[form]], vectors[texts[other]])).astype(int).tolist()
        )
        return hundredths

    def compare(form: str) -> Siblings:
        here = senses[form]
        keys, pos = (
            tuple(meaning.key for meaning in inventory.words[form]),
            tuple(sense.pos for sense in here),
        )
        if form not in may_split:
            return Siblings(keys, pos)
        return Siblings(
            keys,
            pos,
            tuple(tuple(row[:i]) for i, row in enumerate(cosines(form, form))),
            _derivations(here),
            _sharing({s.synset_id, *s.synonyms, *s.neighbours, *s.derivations} for s in here),
            _sound_apart(here),
            {stem: _with_stated(cosines(form, stem), here, senses[stem]) for stem in built_on[form]},
        )

    return {form: compare(form) for form in senses}


def _with_stated(
    cosines: list[list[int]], senses: Sequence[Sense], stem: Sequence[Sense]
) -> tuple[tuple[int, ...], ...]:
    return tuple(
        tuple(
            STATED if other.key in sense.derivations else value
            for other, value in zip(stem, row, strict=True)
        )
        for sense, row in zip(senses, cosines, strict=True)
    )


def _derivations(senses: Sequence[Sense]) -> Pairs:
    places = {sense.key: place for place, sense in enumerate(senses)}
    links = ((i, places[key]) for i, sense in enumerate(senses) for key in sense.derivations if key in places)
    return tuple(sorted({(min(i, j), max(i, j)) for i, j in links if i != j}))


def _sharing(marks: Iterable[set[str]]) -> Pairs:
    return tuple((i, j) for (i, left), (j, right) in combinations(enumerate(marks), 2) if left & right)


def _sound_apart(senses: Sequence[Sense]) -> Pairs:
    spoken = [(place, sense) for place, sense in enumerate(senses) if sense.pronunciations]
    return tuple(
        (i, j)
        for (i, left), (j, right) in combinations(spoken, 2)
        if left.pos == right.pos and set(left.pronunciations).isdisjoint(right.pronunciations)
    )
