"""Which entries stand behind each lemma, and what they say of its origin."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from wn_homonymy.core.entry import Etymon, Formation
from wn_homonymy.group.votes import strength
from wn_homonymy.group.word_evidence import AlignedEntries, WordEvidence
from wn_homonymy.support.partitions import Partition

WEAKEST_MATCH = 0.25  # below this the entry is probably another word, and no origin is better than its

_MADE_IN_ENGLISH = (Formation.DERIVED, Formation.CLIPPING, Formation.ACRONYM, Formation.IMITATIVE)


@dataclass(frozen=True, slots=True)
class Provenance:
    entries: tuple[str, ...]
    formation: str = ""
    origin: Etymon | None = None
    source: str = ""


def trace(word: WordEvidence, groups: Partition, *, in_context: bool) -> list[Provenance]:
    """One for each group. The paper's variants align by the bare gloss, the others `in_context`."""
    entries: list[dict[str, None]] = [{} for _ in range(max(groups) + 1)]
    accounts: list[list[tuple[float, Provenance]]] = [[] for _ in entries]
    for dictionary in word.dictionaries:
        claims: Counter[tuple[str, str, int]] = Counter()
        for found, group, pos in zip(dictionary.candidates, groups, word.pos, strict=True):
            if found:
                best = max(found, key=strength) if in_context else found[0]
                entries[group][f"{dictionary.name}:{best.entry}"] = None
                if strength(best) >= WEAKEST_MATCH:
                    claims[_root(dictionary, best.entry), "" if in_context else pos, group] += round(
                        100 * strength(best)
                    )
        # An entry gives its origin to one lemma only: the one that claims it most strongly.
        given = set()
        for (entry, scope, group), weight in claims.most_common():
            if (entry, scope) not in given:
                given.add((entry, scope))
                accounts[group] += (
                    (weight, account) for account in _account(word.wordform, dictionary, entry)
                )
    chosen = (
        max(found, key=lambda pair: (bool(pair[1].origin), pair[0]))[1] if found else Provenance(())
        for found in accounts
    )
    return [
        Provenance(tuple(e), c.formation, c.origin, c.source) for e, c in zip(entries, chosen, strict=True)
    ]


def _root(dictionary: AlignedEntries, entry: str) -> str:
    """The entry of this wordform that has the etymology: a verb made from the noun has the noun's."""
    for _ in dictionary.entries:
        entry = dictionary.whole(entry)
        etymology = dictionary.entries[entry].etymology
        parents = [r.entry for r in etymology.derived_from if r.entry in dictionary.entries]
        if etymology.formation != Formation.DERIVED or not parents:
            break
        entry = parents[0]
    return entry


def _account(wordform: str, dictionary: AlignedEntries, entry: str) -> Iterator[Provenance]:
    etymology = dictionary.entries[entry].etymology
    parents = [r.wordform for r in etymology.derived_from if r.wordform != wordform]
    origin = next(iter(etymology.origins), None)
    if etymology.formation in _MADE_IN_ENGLISH:
        if etymology.formation == Formation.DERIVED and not parents:
            return
        origin = Etymon("en", " + ".join(dict.fromkeys(parents)))
    if etymology.formation != Formation.ABSENT:
        yield Provenance((), etymology.formation.value, origin, f"{dictionary.name}:{entry}")
