"""Doublets: lemmas that English took, by different routes, from one and the same word."""

from collections.abc import Iterable
from itertools import combinations, pairwise

from wn_homonymy.core.entry import Formation
from wn_homonymy.core.lemma import Etymon, Lemma
from wn_homonymy.trace.affixes import without_suffix
from wn_homonymy.trace.chains import ROOTS
from wn_homonymy.trace.forms import Fit, fit, likeness, skeleton

MOST = 30  # an etymon that more lemmas reach unchanged is an element of words, and not one word
_SPELT_ALIKE = 0.85


def doublets(lemmas: Iterable[Lemma]) -> dict[str, list[str]]:
    reaching: dict[str, list[tuple[Lemma, int]]] = {}
    for lemma in lemmas:
        for place, etymon in enumerate(lemma.descent if lemma.formation == Formation.TAKEN else ()):
            if etymon.is_guess or etymon.form.endswith("-"):
                break
            if etymon.form:
                reaching.setdefault(etymon.id, []).append((lemma, place))
    found: dict[str, set[str]] = {}
    for group in (group for group in reaching.values() if len(group) > 1):
        heirs = [lemma for lemma, place in group if _is_same_word(lemma, place)]
        for a, b in combinations(heirs if len(heirs) <= MOST else (), 2):
            if not _are_spellings(a, b) and not _differ_by_suffix(a.wordform, b.wordform):
                found.setdefault(a.id, set()).add(b.id)
                found.setdefault(b.id, set()).add(a.id)
    return {id: sorted(others) for id, others in found.items()}


def _are_spellings(a: Lemma, b: Lemma) -> bool:
    """*veld* and *veldt* came by one route, whether or not the wordnet has them as synonyms."""
    is_one_route = a.descent[0].id == b.descent[0].id
    return b.id in a.respellings or (is_one_route and likeness(a.wordform, b.wordform) >= _SPELT_ALIKE)


def _is_same_word(lemma: Lemma, place: int) -> bool:
    """Whether the lemma is that etymon itself, and not something that was built on it."""
    steps = [step for step in lemma.descent[: place + 1] if step.form]
    if any(_is_built_on(later, earlier) for later, earlier in pairwise(steps)):
        return False
    return fit(lemma.wordform, steps[0].form) not in (Fit.STEM, Fit.PART)


def _is_built_on(later: Etymon, earlier: Etymon) -> bool:
    ours, theirs = len(skeleton(later.form)), len(skeleton(earlier.form))
    grown = ours - theirs if ours and theirs else 0
    if later.code.partition("-")[0] == earlier.code.partition("-")[0]:
        return grown > 0 or later.code == earlier.code
    return grown > (0 if earlier.code == ROOTS else 1)


def _differ_by_suffix(left: str, right: str) -> bool:
    """*prosper* and *prosperous* may cite one etymon, but are its different derivatives."""
    ours, theirs = (
        {word, *(base for base, _, _ in without_suffix(word) if len(base) > 3)} for word in (left, right)
    )
    return left != right and not ours.isdisjoint(theirs)
