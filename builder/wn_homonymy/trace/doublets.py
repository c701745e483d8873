"""Doublets: lemmas that English took, by different routes, from one and the same word."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from wn_homonymy.core.entry import Formation
from wn_homonymy.core.lemma import Etymon, Lemma
from wn_homonymy.trace.chains import ROOTS
from wn_homonymy.trace.forms import skeleton

MOST = 30  # an etymon that more lemmas reach unchanged is an element of words, and not one word


def doublets(lemmas: Iterable[Lemma]) -> dict[str, list[str]]:
    reaching: dict[str, list[Lemma]] = {}
    for lemma in lemmas:
        if lemma.formation == Formation.TAKEN:
            for etymon in _same_word(lemma):
                reaching.setdefault(etymon.id, []).append(lemma)
    found: dict[str, set[str]] = {}
    for group in reaching.values():
        for a, b in combinations(group if len(group) <= MOST else (), 2):
            if b.id not in a.respellings and not _is_inflected(a, b):
                found.setdefault(a.id, set()).add(b.id)
                found.setdefault(b.id, set()).add(a.id)
    return {id: sorted(others) for id, others in found.items()}


def _same_word(lemma: Lemma) -> Iterator[Etymon]:
    """Its etymons, until one is only the word or root on which the last was built."""
    last = None
    for etymon in lemma.descent:
        if (
            etymon.is_guess
            or etymon.form.endswith("-")
            or (last and etymon.form and _is_built_on(last, etymon))
        ):
            return
        if etymon.form:
            yield (last := etymon)


def _is_built_on(later: Etymon, earlier: Etymon) -> bool:
    ours, theirs = len(skeleton(later.form)), len(skeleton(earlier.form))
    grown = ours - theirs if ours and theirs else 0
    if later.code.partition("-")[0] == earlier.code.partition("-")[0]:
        return grown > 0 or later.code == earlier.code
    return grown > (0 if earlier.code == ROOTS else 1)


def _is_inflected(a: Lemma, b: Lemma) -> bool:
    """*abduct* and *abduction* may cite one Latin verb, but are its different derivatives."""
    short, long = sorted((a.wordform, b.wordform), key=len)
    return a.descent[0].id == b.descent[0].id and len(long) > len(short) + 1 and long.startswith(short[:-1])
