"""Equation 1 of Maudslay and Teufel (2022): each sense against the definitions of its part of speech."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from wn_homonymy.align.proximity import PROXIMITIES, Matrix, cosine
from wn_homonymy.align.texts import Vectors, in_context
from wn_homonymy.core.entry import MARGINAL_LABELS, Definition, Entries, Entry
from wn_homonymy.core.evidence import Alignment, Candidate, EntryFacts
from wn_homonymy.core.sense import POS_NAMES
from wn_homonymy.encoders import Encoder
from wn_homonymy.wordnets.inventory import Inventory, Meaning

_PLAIN_LEAD = 0.2  # in the cosine of sketches; the model then overturns one choice in 200
_Ranking = dict[str, tuple[Candidate, ...]]  # by sense key


@dataclass(frozen=True, slots=True)
class _Choice:
    """A wordform's senses of one part of speech, and the definitions that each entry offers them."""

    meanings: list[Meaning]
    options: dict[str, list[Definition]]

    @property
    def definitions(self) -> list[str]:
        return [definition.text for definitions in self.options.values() for definition in definitions]


def align_entries(
    inventory: Inventory, entries: Entries, encoder: Encoder, proximity: str, contested: Set[str] | None
) -> dict[str, Alignment]:
    """Score only where there is a choice of entry, and in context for the `contested` wordforms.

    With no `contested`, nothing will be grouped by the scores, and a plain choice is scored from sketches.
    """
    choices = {
        form: _choices(meanings, entries[form])
        for form, meanings in inventory.words.items()
        if form in entries
    }
    may_sketch = contested is None and proximity != "euclidean"  # a sketch's cosine is not on that scale
    settled = _plain_choices(choices.values(), encoder) if may_sketch else {}
    contested = contested or set()
    unsettled = {form: list(_unsettled(word, settled)) for form, word in choices.items()}
    strays = {form: word for form, word in choices.items() if _has_stray_senses(word)}
    texts = [text for form, word in unsettled.items() for text in _texts(word, form in contested)]
    texts += (m.sense.gloss for word in strays.values() for choice in word for m in choice.meanings)
    vectors = Vectors(encoder, texts)
    alignments = {}
    for form, word in unsettled.items():
        candidates = {m.key: settled[m.key] for m in inventory.words[form] if m.key in settled}
        for choice in word:
            candidates |= _rank(choice, vectors, PROXIMITIES[proximity], form in contested)
        if candidates:
            nearest = _nearest_siblings(strays[form], vectors) if form in strays else {}
            alignments[form] = Alignment(tuple(map(facts, entries[form])), candidates, nearest)
    return alignments


def _plain_choices(words: Iterable[Sequence[_Choice]], encoder: Encoder) -> _Ranking:
    """The senses whose words alone put one entry far ahead. Leaving them out halves the embedding."""
    if not (sketch := getattr(encoder, "sketch", None)):
        return {}
    choices = [choice for word in words for choice in word if len(choice.options) > 1]
    sketches = Vectors(sketch, _texts(choices, False))
    return {
        key: tuple(replace(each, is_sketch=True) for each in ranked)
        for choice in choices
        for key, ranked in _rank(choice, sketches, cosine, False).items()
        if (ranked[0].score or 0) - (ranked[1].score or 0) > _PLAIN_LEAD
    }


def _unsettled(word: Sequence[_Choice], settled: _Ranking) -> Iterator[_Choice]:
    for choice in word:
        if choice.options and (
            rest := [meaning for meaning in choice.meanings if meaning.key not in settled]
        ):
            yield _Choice(rest, choice.options)


def _choices(meanings: Sequence[Meaning], entries: Sequence[Entry]) -> list[_Choice]:
    choices = []
    for pos in POS_NAMES:
        if here := [meaning for meaning in meanings if meaning.pos == pos]:
            options = {entry.id: [d for d in entry.definitions if d.pos == pos] for entry in entries}
            choices.append(_Choice(here, {entry: found for entry, found in options.items() if found}))
    return choices


def _has_stray_senses(word: Sequence[_Choice]) -> bool:
    """Whether some sense has no entry, while its siblings may fall into several."""
    stray = not all(choice.options for choice in word)
    return stray and len({entry for choice in word for entry in choice.options}) > 1


def _texts(choices: Sequence[_Choice], contested: bool) -> Iterator[str]:
    for choice in choices:
        if len(choice.options) > 1:
            yield from (meaning.sense.gloss for meaning in choice.meanings)
        if len(choice.options) > 1 or contested:
            yield from choice.definitions
        if contested:
            yield from (in_context(meaning.sense) for meaning in choice.meanings)


def _rank(
    choice: _Choice, vectors: Vectors, proximity: Callable[[Matrix, Matrix], Matrix], contested: bool
) -> _Ranking:
    senses = [meaning.sense for meaning in choice.meanings]
    plain = context = None
    if len(choice.options) > 1:
        plain = proximity(vectors[(sense.gloss for sense in senses)], vectors[choice.definitions]).tolist()
    if contested:
        # Always the cosine, since the parameters of `consensus` are fitted to its scale.
        context = cosine(vectors[map(in_context, senses)], vectors[choice.definitions]).tolist()
    return {
        meaning.key: _candidates(choice, plain and plain[i], context and context[i])
        for i, meaning in enumerate(choice.meanings)
    }


def _candidates(
    choice: _Choice, plain: list[float] | None, context: list[float] | None
) -> tuple[Candidate, ...]:
    found, start = [], 0
    for entry, definitions in choice.options.items():
        places = range(start, start + len(definitions))
        current = [place for place in places if _is_current(definitions[place - start])]
        scores = plain or context
        closest = definitions[max(places, key=scores.__getitem__) - start].id if scores else ""
        best = _best(plain, places), _best(context, places), _best(context, current)
        found.append(Candidate(entry, closest, *best))
        start = places.stop
    # The sort is stable, so a tie goes to the earlier entry.
    return tuple(sorted(found, key=lambda candidate: -(candidate.score or 0)))


def _best(scores: list[float] | None, places: Sequence[int]) -> float | None:
    return round(max(scores[place] for place in places), 3) if scores and places else None


def _nearest_siblings(word: Sequence[_Choice], vectors: Vectors) -> dict[str, str]:
    stray = [meaning for choice in word if not choice.options for meaning in choice.meanings]
    placed = [meaning for choice in word if choice.options for meaning in choice.meanings]
    closeness = cosine(vectors[(m.sense.gloss for m in stray)], vectors[(m.sense.gloss for m in placed)])
    return {meaning.key: placed[i].key for meaning, i in zip(stray, np.argmax(closeness, 1), strict=True)}


def _is_current(definition: Definition) -> bool:
    return definition.labels.isdisjoint(MARGINAL_LABELS)


def facts(entry: Entry) -> EntryFacts:
    counts = dict(Counter(definition.pos for definition in entry.definitions))
    return EntryFacts(
        entry.id, counts, sum(map(_is_current, entry.definitions)), entry.etymology, entry.continues
    )
