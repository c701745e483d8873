"""What the entries that a wordform's senses align to claim of its origin."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from wn_homonymy.core.entry import Etymology, Etymon, Formation
from wn_homonymy.core.evidence import Alignment, Claim, EntryFacts, Rank
from wn_homonymy.core.sense import fold
from wn_homonymy.group.votes import strength
from wn_homonymy.trace.affixes import has_suffix
from wn_homonymy.trace.chains import (
    ENGLISH,
    MIDDLE_ENGLISH,
    OLD_ENGLISH,
    ROOTS,
    Chain,
    is_variety,
    sound_start,
)
from wn_homonymy.trace.forms import Fit, fit, likeness, plain
from wn_homonymy.trace.respellings import is_loosely_alike

OLD_KINDS = frozenset({"gcide", "chambers"})
WEAKEST_MATCH = 0.25  # below this the entry is probably another word, and no origin is better than its

# The old dictionaries list cognates among the ancestors, so we follow only these steps.
_USUAL_SOURCES = {"fr": "fro la it es grc", "fro": "la", "it": "la", "es": "la ar", "pt": "la", "la": "grc"}
# They also give a cognate in one of these as if it were the source.
_OFTEN_COGNATES = ("gem", "cel")
_LATIN_ENDINGS = ("us", "um", "a", "is", "ae", "or", "x", "o", "es", "en", "on")


@dataclass(frozen=True, slots=True)
class Cited:
    """An entry, and how surely each sense belongs to it."""

    dictionary: str
    kind: str
    entry: EntryFacts
    weights: tuple[int, ...]
    homographs: int  # how many entries the wordform has there

    @property
    def source(self) -> str:
        return f"{self.dictionary}:{self.entry.id}".replace(" ", "_")


def cite(name: str, kind: str, alignment: Alignment, keys: Sequence[str]) -> list[Cited]:
    entries = {entry.id: entry for entry in alignment.entries}
    weights: dict[str, list[int]] = {}
    for place, key in enumerate(keys):
        best = max(alignment.candidates.get(key, ()), key=strength, default=None)
        if best and strength(best) >= WEAKEST_MATCH:
            weights.setdefault(_root(entries, best.entry), [0] * len(keys))[place] = round(
                10 * strength(best)
            )
    return [Cited(name, kind, entries[id], tuple(found), len(entries)) for id, found in weights.items()]


def _root(entries: Mapping[str, EntryFacts], id: str) -> str:
    """The entry of this wordform that has the etymology: a verb made from the noun has the noun's."""
    for _ in entries:
        etymology = entries[id].etymology
        parents = (
            [r.entry for r in etymology.derived_from] if etymology.formation == Formation.DERIVED else []
        )
        if not (earlier := [other for other in (entries[id].continues, *parents) if other in entries]):
            break
        id = earlier[0]
    return id


def entry_claims(wordform: str, cited: Cited) -> Iterator[Claim]:
    etymology = cited.entry.etymology
    parts = tuple(dict.fromkeys(fold(r.wordform) for r in etymology.derived_from if r.wordform != wordform))
    if etymology.formation == Formation.ABSENT:
        return
    if cited.kind in OLD_KINDS:
        yield from _old_claims(wordform, cited.source, etymology, parts)
        return
    rank = Rank.MODERN if cited.kind == "open-dictionary" else Rank.OWN_DICTIONARY
    if etymology.formation in (Formation.DERIVED, Formation.CLIPPING, Formation.ACRONYM) and parts:
        is_respelt = len(parts) == 1 and not etymology.affixes and is_loosely_alike(wordform, parts[0])
        is_alternatives = rank == Rank.MODERN and len(parts) > 1  # each sense points to its own word
        if not is_respelt and not is_alternatives:
            guess = 0 if etymology.guessed_from == 0 else None
            yield Claim(cited.source, rank, etymology.formation, (), parts, etymology.affixes, guess)
    elif etymology.formation != Formation.DERIVED or etymology.affixes:
        steps, guess = _line(etymology)
        affixes = () if steps else etymology.affixes  # beside an etymon they are only how it looks today
        yield Claim(cited.source, rank, etymology.formation, steps, (), affixes, guess)


def _line(etymology: Etymology) -> tuple[Chain, int | None]:
    """The ancestors from the origin on, and the place among them of the first guess."""
    origins = [origin for origin in etymology.origins if origin.language != ENGLISH]
    if not origins:
        return (), None
    guess = 0 if etymology.formation == Formation.UNKNOWN else etymology.guessed_from
    if origins[0] not in etymology.ancestors:
        return (origins[0],), guess and 0
    start = etymology.ancestors.index(origins[0])
    steps = (step for step in etymology.ancestors[start:] if step not in origins[1:])
    return tuple(steps), guess and max(guess - start, 0)


def _old_claims(wordform: str, source: str, etymology: Etymology, parts: tuple[str, ...]) -> Iterator[Claim]:
    """An English word is left to `analysis`, as it may be a cross-reference or a run-on's head."""
    formation, origins = etymology.formation, etymology.origins
    if formation == Formation.CLIPPING and len(parts) == 1 and is_clipped(wordform, parts[0]):
        yield Claim(source, Rank.PARTIAL, formation, parts=parts, guessed_from=etymology.guessed_from and 0)
    elif formation in (Formation.IMITATIVE, Formation.NAME, Formation.ACRONYM):
        yield Claim(source, Rank.PARTIAL, formation)
    elif formation == Formation.UNKNOWN:
        yield Claim(source, Rank.DOUBTFUL, formation)
    elif formation == Formation.TAKEN and origins and origins[0] in etymology.ancestors:
        (first, *rest), guess = _line(etymology)
        if not first.form and is_variety(first.language, "la") and wordform.endswith(_LATIN_ENDINGS):
            first = Etymon(first.language, wordform)  # a bare "L." means that the word is the Latin one
        steps = _usual_start(wordform, sound_start((first, *rest), 0.6))
        if not steps:
            return
        # A short word may be like a foreign one by chance, or as its cognate.
        is_kin = any(is_variety(first.language, family) for family in _OFTEN_COGNATES)
        is_far, is_short = likeness(wordform, first.form) < 0.8, len(wordform) < 7
        if first.language not in (OLD_ENGLISH, MIDDLE_ENGLISH) and is_kin + is_far + is_short > 1:
            guess = 0
        if claim := chain_claim(wordform, source, Rank.OLD, steps, guess):
            yield claim


def _usual_start(wordform: str, steps: Chain) -> Chain:
    for place in range(1, len(steps)):
        child, parent = (step.language.partition("-")[0] for step in steps[place - 1 : place + 1])
        known = next((step.form for step in reversed(steps[:place]) if step.form), wordform)
        is_whole = fit(plain(known), steps[place].form) in (Fit.WHOLE, Fit.STEM)
        if parent not in _USUAL_SOURCES.get(child, "").split() or not is_whole or not steps[place].form:
            return steps[:place]
    return steps


def chain_claim(
    wordform: str, source: str, rank: Rank, steps: Chain, guess: int | None, *, is_vouched: bool = False
) -> Claim | None:
    """The claim that a line of descent makes, by how much of the word its first step accounts for."""
    first = steps[0]
    found = fit(wordform, first.form)
    if first.language == ROOTS or (found == Fit.NONE and not is_vouched):
        return None
    if found == Fit.PART or (found == Fit.STEM and not is_vouched and not has_suffix(wordform)):
        is_classical = is_variety(first.language, "la") or first.language == "grc"
        elements = (Etymon("grc" if first.language == "grc" else "la", ""),)
        return (
            Claim(source, Rank.PARTIAL, Formation.DERIVED, elements) if is_classical and guess != 0 else None
        )
    guess = guess if guess is not None and guess < len(steps) else None
    if guess == 0:
        return Claim(
            source, rank if rank < Rank.OLD else Rank.DOUBTFUL, Formation.UNKNOWN, steps, guessed_from=0
        )
    if found == Fit.STEM and not is_vouched:
        return Claim(source, Rank.PARTIAL, Formation.DERIVED, steps, guessed_from=guess)
    if first.language == "grc" and not first.form:  # the digitisers left out most Greek, whole or in pieces
        return Claim(source, Rank.PARTIAL, Formation.DERIVED, (first,))
    is_partial = first.language == MIDDLE_ENGLISH or not first.form
    return Claim(source, Rank.PARTIAL if is_partial else rank, Formation.TAKEN, steps, guessed_from=guess)


def is_clipped(wordform: str, longer: str) -> bool:
    core = plain(wordform).rstrip("sieoy") if len(wordform) > 4 else plain(wordform)
    return len(plain(longer)) > len(plain(wordform)) and len(core) > 1 and core in plain(longer)
