"""Which of a wordform's claims speak of each lemma, and which lemmas its parts are."""

import math
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from wn_homonymy.core.evidence import STATED, UNFIT, Claim, Origins, Rank
from wn_homonymy.core.layer import Layer
from wn_homonymy.core.variant import Variant
from wn_homonymy.wordnets.inventory import Inventory

# On the scale of a cosine in hundredths.
USAGE_BONUS = 4  # for each e-fold of senses and tagged occurrences: a common word is the likelier parent
LINK_BONUS = 50  # a wordnet may link a word to two homonyms, and then mostly has more links to its parent
CLEAR_LEAD = 8  # a parent that leads its homonyms by less is only a guess
_MOST = 0.7  # of a claim's weight: what a homonym needs, to have it for its own


class Step(Struct, frozen=True, gc=False):
    """An etymon as one source writes it."""

    language: str  # a code
    form: str
    source: str
    is_guess: bool = False


class Origin(Struct, frozen=True, gc=False):
    rank: Rank
    source: str
    formation: str
    steps: tuple[Step, ...] = ()
    parts: tuple[str, ...] = ()  # as written
    parents: tuple[str, ...] = ()  # the ids of those that are lemmas
    affixes: tuple[str, ...] = ()
    is_guess: bool = False


class Chooser:
    """Turns the claims about wordforms into origins for the lemmas of one variant."""

    def __init__(self, layer: Layer, variant: Variant, inventory: Inventory) -> None:
        self.words = inventory.words
        self._layer, self._variant = layer, variant
        self._members: dict[str, dict[str, list[int]]] = {}

    def members(self, wordform: str) -> dict[str, list[int]]:
        """Each lemma's senses, as places among the wordform's."""
        if wordform not in self._members:
            ids = {row.sense_key: row.lemma_ids[self._variant] for row in self._layer.placements[wordform]}
            members = self._members[wordform] = {}
            for place, meaning in enumerate(self.words[wordform]):
                members.setdefault(ids[meaning.key], []).append(place)
        return self._members[wordform]

    def claims(self, wordform: str, id: str, record: Origins) -> Sequence[Claim]:
        """Those that speak of this lemma, best first."""
        members = self.members(wordform)
        if len(members) == 1 and len(record.claims) < 2:
            return record.claims
        found: list[tuple[int, int, int, Claim]] = []
        for claim in record.claims:
            weights = claim.weights or [1] * len(self.words[wordform])
            own = sum(weights[place] for place in members[id])
            # Homonyms may have the same parts, as both lemmas of *sounding* do, but not the same etymon.
            if own and (claim.parts or not claim.steps or own >= _MOST * sum(weights)):
                found.append((claim.rank, 0 if claim.affixes else -own, len(found), claim))
        return [claim for *_, claim in sorted(found)]

    def origin(self, wordform: str, id: str, claim: Claim, record: Origins) -> Origin:
        sure = len(claim.steps) if claim.guessed_from is None else claim.guessed_from
        steps = tuple([Step(x.language, x.form, claim.source, n >= sure) for n, x in enumerate(claim.steps)])
        if not claim.parts:
            return Origin(claim.rank, claim.source, claim.formation, steps, affixes=claim.affixes)
        places = self.members(wordform)[id]
        chosen = [self.parent(part, places, record.closeness) for part in claim.parts]
        return Origin(
            claim.rank,
            claim.source,
            claim.formation,
            (),
            tuple([self.spelling(part, found) for part, (found, _) in zip(claim.parts, chosen, strict=True)]),
            tuple({found: 0 for found, _ in chosen if found}),
            claim.affixes,
            any(found and (is_doubtful or claim.guessed_from == 0) for found, is_doubtful in chosen),
        )

    def spelling(self, wordform: str, id: str) -> str:
        if not id:
            return wordform
        spellings = [x for place in self.members(wordform)[id] for x in self.words[wordform][place].spellings]
        return wordform if wordform in spellings else spellings[0]

    def parent(
        self,
        part: str,
        places: Sequence[int],
        closeness: Mapping[str, Sequence[Sequence[int]]],
        spelt: str = "",
    ) -> tuple[str, bool]:
        """The lemma of `part` that these senses come from, if it has one, and whether that is in doubt."""
        if part not in self.words:
            return "", False
        members, rows = self.members(part), closeness.get(part, ())
        if len(members) == 1 and (not rows or max(rows[0]) > UNFIT):
            return next(iter(members)), False
        rows = [rows[place] for place in places] if len(rows) > 1 else rows or [[0] * len(self.words[part])]
        scores = sorted(self._scores(part, rows, spelt), reverse=True)
        if not scores:
            return "", False
        return scores[0][1], len(scores) > 1 and scores[0][0] - scores[1][0] < CLEAR_LEAD

    def _scores(self, part: str, rows: Sequence[Sequence[int]], spelt: str) -> Iterator[tuple[float, str]]:
        meanings = self.words[part]
        for id, places in self.members(part).items():
            best = [max(row[place] for place in places) for row in rows]
            if max(best) > UNFIT and (not spelt or any(spelt in meanings[x].spellings for x in places)):
                # Only senses that could be the parent count, and a verb is the rarer choice.
                fitting = (meanings[place] for place in places if rows[0][place] > UNFIT or STATED in best)
                usage = 1 + sum((1 + x.count) / (4 if x.pos == "v" else 1) for x in fitting)
                links = sum(row[place] == STATED for row in rows for place in places)
                closeness = sum(best) / len(best) + LINK_BONUS * math.sqrt(links)
                yield closeness + USAGE_BONUS * math.log(usage), id
