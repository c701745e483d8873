"""A review's account of a lemma's origin, filled out from the sources that agree with it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from wn_homonymy.core.entry import Etymon, Formation
from wn_homonymy.core.evidence import Ancestors, Claim, EvidenceFile, Origins, Rank
from wn_homonymy.core.lemma import OWN_SOURCE
from wn_homonymy.core.review import ReviewedLemma
from wn_homonymy.core.sense import fold
from wn_homonymy.trace.affixes import without_prefix, without_suffix
from wn_homonymy.trace.analysis import FUNCTION_WORDS
from wn_homonymy.trace.chains import (
    ENGLISH,
    MIDDLE_ENGLISH,
    agree,
    bare_form,
    is_whole_form,
    sound_start,
    split_chains,
)
from wn_homonymy.trace.choice import Chooser, Origin, Step
from wn_homonymy.trace.entry_claims import chain_claim
from wn_homonymy.trace.forms import plain
from wn_homonymy.trace.respellings import is_loosely_alike

_NOTE = re.compile(r" ?\([^()]* [^()]*\)| \([^()]*\)|[,;:].*")


@dataclass
class Reviewed:
    """One reviewed lemma, with the evidence about its wordform."""

    id: str
    review: ReviewedLemma
    record: Origins
    chooser: Chooser
    table: EvidenceFile[Ancestors] | None

    def origins(self, claims: Sequence[Claim]) -> Iterator[Origin]:
        """`claims` are those that speak of this lemma."""
        review = self.review
        rank = Rank.OWN_REVIEW if review.is_correction or review.labeller_kind == "human" else Rank.REVIEW
        if review.parents:
            yield self._with_parents(rank, review.parents)
        elif review.descent:
            steps = (Step(x.code, x.form, OWN_SOURCE, x.is_guess) for x in review.descent)
            yield self._with_steps(rank, list(steps))
        elif review.origin and review.origin.code != ENGLISH:
            yield from self._from_etymon(self._rank_of_older(rank), review.origin.code)
        elif review.origin and review.etymon:
            yield from self._from_words(self._rank_of_older(rank), claims)
        elif review.formation:
            same = (x for x in claims if x.formation == review.formation and x.guessed_from is None)
            is_vague = review.formation in (Formation.TAKEN, Formation.DERIVED) and not review.affixes
            if is_vague and (claim := next(same, None)):
                yield replace(self.chooser.origin(review.wordform, self.id, claim, self.record), rank=rank)
            else:
                yield Origin(self._rank_of_older(rank), OWN_SOURCE, review.formation, affixes=review.affixes)

    def _rank_of_older(self, rank: Rank) -> Rank:
        """A model that cites an entry for a word with no homonym tells us no more than that entry does."""
        review = self.review
        only_cites = rank == Rank.REVIEW and not review.certainty and review.source not in ("", OWN_SOURCE)
        common = [
            places
            for places in self.chooser.members(review.wordform).values()
            if any(self.chooser.words[review.wordform][place].papers_keys for place in places)
        ]
        return Rank.OLD_REVIEW if only_cites and len(common) < 2 else rank

    def _with_parents(self, rank: Rank, parents: Sequence[str]) -> Origin:
        review, chooser = self.review, self.chooser
        own = chooser.members(review.wordform)[self.id]
        parts, ids, is_guess = [], [], review.is_guess
        for parent in parents:
            wordform, id = fold(parent.partition("%")[0]), ""
            meanings = chooser.words.get(wordform, ())
            if places := {place for place, meaning in enumerate(meanings) if parent in meaning.keys}:
                id = next(id for id, found in chooser.members(wordform).items() if places & set(found))
            elif parent not in FUNCTION_WORDS:  # WordNet's *at* is a coin
                spelt = parent if any(parent in meaning.spellings for meaning in meanings) else ""
                id, is_doubtful = chooser.parent(wordform, own, self.record.closeness, spelt)
                is_guess |= is_doubtful
            parts.append(chooser.spelling(wordform, id) if id else parent)
            ids.append(id)
        found = tuple({id: 0 for id in ids if id not in ("", self.id)})
        formation = review.formation or Formation.DERIVED
        return Origin(
            rank, OWN_SOURCE, formation, (), tuple(parts), found, review.affixes, is_guess and bool(found)
        )

    def _with_steps(self, rank: Rank, steps: list[Step]) -> Origin:
        """Credit the table with the steps that it has."""
        while len(steps) > 1 and steps[0].language == MIDDLE_ENGLISH:
            steps.pop(0)
        listed = {(x.language, x.form) for chain in self._chains() for x in chain}
        source = self.table.stamp.name if self.table else ""
        steps = [replace(x, source=source) if (x.language, x.form) in listed else x for x in steps]
        formation = self.review.formation or Formation.TAKEN
        if steps[0].is_guess and formation == Formation.TAKEN:
            formation = Formation.UNKNOWN
        return Origin(rank, steps[0].source, formation, tuple(steps), affixes=self.review.affixes)

    def _chains(self) -> list[Sequence[Etymon]]:
        record = self.table.words.get(self.review.wordform) if self.table else None
        return (
            [chain for steps in record.by_spelling.values() for chain in split_chains(steps)]
            if record
            else []
        )

    def _from_etymon(self, rank: Rank, language: str) -> Iterator[Origin]:
        review = self.review
        first = Etymon(language, bare_form(review.etymon))
        if not is_whole_form(first) or " + " in review.etymon:
            first = Etymon(language, "")
        formation = review.formation or Formation.TAKEN
        if rank == Rank.OLD_REVIEW and formation == Formation.TAKEN:
            claim = chain_claim(review.wordform, OWN_SOURCE, rank, (first,), None, is_vouched=True)
            if not claim or claim.rank > rank:
                rank = Rank.PARTIAL
        # An entry is cited only for what it says.
        agreeing = [
            x for x in self.record.claims if x.source == review.source and agree(x.steps[:1], [first])
        ]
        source = review.source if agreeing else OWN_SOURCE
        steps = [Step(first.language, first.form, source or OWN_SOURCE, formation == Formation.UNKNOWN)]
        name = self.table.stamp.name if self.table else ""
        lines = [(name, chain) for chain in self._chains()]
        lines += [(x.source, x.steps[: x.guessed_from]) for x in self.record.claims]
        tails = [
            (source, sound_start(line[place:])[1:])
            for source, line in lines
            for place, step in enumerate(line)
            if agree([step], [first], 0.85)
        ]
        # Two of the table's chains may agree, if the homonyms are homonyms in that language too.
        if tails and len({tail for source, tail in tails if source == name}) < 2:
            steps += [Step(step.language, step.form, tails[0][0]) for step in tails[0][1]]
        yield Origin(rank, steps[0].source, formation, tuple(steps), affixes=review.affixes)

    def _from_words(self, rank: Rank, claims: Sequence[Claim]) -> Iterator[Origin]:
        """An older review names its parents in free text, and may take another spelling for one."""
        review = self.review
        named = [part.strip() for part in _NOTE.sub("", review.etymon).split("+")]
        words = [part for part in named if part.strip("-") == part and part]
        if len(named) == 1 and words and _is_respelling(review.wordform, fold(words[0]), self.record):
            return
        wordforms = set(map(fold, words))
        for claim in claims:
            is_fuller = wordforms <= set(claim.parts) or (
                rank == Rank.OLD_REVIEW and claim.rank < Rank.DOUBTFUL
            )
            if claim.parts and claim.formation == review.formation and is_fuller:
                origin = self.chooser.origin(review.wordform, self.id, claim, self.record)
                yield replace(origin, rank=min(rank, origin.rank))
                return
        if words and (rank != Rank.OLD_REVIEW or all(plain(x)[:3] in plain(review.wordform) for x in words)):
            origin = self._with_parents(rank, words)
            affixes = tuple(x for x in named if x and x not in words) or _affix(review.wordform, words)
            if origin.parents or " " not in "".join(words) or rank == Rank.OWN_REVIEW:  # else it is prose
                yield replace(origin, affixes=origin.affixes or affixes)


def _affix(wordform: str, words: Sequence[str]) -> tuple[str, ...]:
    found = (*without_suffix(wordform), *without_prefix(wordform))
    return tuple(affix.written for base, affix, _ in found if [base] == words)[:1]


def _is_respelling(wordform: str, other: str, record: Origins) -> bool:
    return (
        other == wordform
        or other in record.respellings
        or (len(other) > 4 and is_loosely_alike(wordform, other))
    )
