"""The three variants of Maudslay and Teufel (2022), §3.1 and §6. Nothing here is tuned."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from wn_homonymy.core.entry import Etymology, Formation
from wn_homonymy.group.word_evidence import AlignedEntries, WordEvidence
from wn_homonymy.languages import language
from wn_homonymy.support.partitions import Partition, components, partition

# Words that English made itself have no origin language, but are alike in how they were made.
_OWN_ORIGINS = {
    Formation.DERIVED: "en",
    Formation.CLIPPING: "en",
    Formation.NAME: "proper name",
    Formation.IMITATIVE: "imitative",
}


def merge_entries(etymologies: Mapping[str, Etymology]) -> dict[str, str]:
    """§3.1: each entry's lemma, named by one of its entries."""
    origins = {entry: _origins(etymology) for entry, etymology in etymologies.items()}
    ordinary = [entry for entry in etymologies if etymologies[entry].formation != Formation.ACRONYM]
    if not all(origins[entry] for entry in ordinary):
        return dict.fromkeys(etymologies, next(iter(etymologies)))
    parents = {
        entry: {entry, *(r.entry for r in etymologies[entry].derived_from if r.entry)} for entry in ordinary
    }
    links = (
        (left, right)
        for left, right in combinations(ordinary, 2)
        if parents[left] & parents[right] or any(_nested(a, b) for a in origins[left] for b in origins[right])
    )
    return components(etymologies, links)


def origins_differ(left: Sequence[Etymology], right: Sequence[Etymology]) -> bool:
    """Whether both sides state an origin, and none of one side's takes in one of the other's."""
    first, second = (next(filter(None, map(_origins, side)), []) for side in (left, right))
    return bool(first and second) and not any(_nested(a, b) for a in first for b in second)


def _origins(etymology: Etymology) -> list[tuple[str, ...]]:
    """Paths in the family tree; none if the etymology is unknown or absent."""
    if etymology.formation == Formation.UNKNOWN:
        return []
    codes = [origin.language for origin in etymology.origins]
    if not codes and etymology.formation in _OWN_ORIGINS:
        codes = [_OWN_ORIGINS[etymology.formation]]
    return [found.path if (found := language(code)) else (code,) for code in codes]


def _nested(left: tuple[str, ...], right: tuple[str, ...]) -> bool:
    return left[: len(right)] == right[: len(left)]


def paper_variants(word: WordEvidence) -> tuple[Partition, Partition, Partition]:
    """`raw`, `within_pos` and `between_pos`."""
    first = word.dictionaries[0] if word.dictionaries else None
    aligned = (
        {i: first.whole(found[0].entry) for i, found in enumerate(first.candidates) if found} if first else {}
    )
    if not first or len(set(aligned.values())) == 1:
        return (0,) * len(word.keys), partition(word.pos), (0,) * len(word.keys)
    default = next(iter(aligned.values()))
    raw = [aligned.get(first.nearest.get(i, i), default) for i in range(len(word.keys))]
    between = merge_entries(_etymologies(word, aligned))
    within: list[Hashable] = list(word.pos)
    for pos in set(word.pos):
        if here := {i: entry for i, entry in aligned.items() if word.pos[i] == pos}:
            merged = merge_entries(_etymologies(word, here))
            for i in (i for i in range(len(raw)) if word.pos[i] == pos):
                within[i] = pos, merged[here.get(i) or next(iter(here.values()))]
    return partition(raw), partition(within), partition(between[entry] for entry in raw)


def _etymologies(word: WordEvidence, aligned: Mapping[int, str]) -> dict[str, Etymology]:
    """The etymology of each aligned entry, borrowed from another dictionary where it has none."""
    first, *others = word.dictionaries
    found = {entry: _etymology(first, entry) for entry in aligned.values()}
    lacking = [entry for entry in found if not _is_stated(found[entry])]
    senses = {entry: [i for i in aligned if aligned[i] == entry] for entry in lacking}
    offers = [{entry: _borrow(other, senses[entry]) for entry in lacking} for other in others]
    # Two dictionaries may trace one word to different depths, so one lender for all entries is best.
    # Best of all is one that has an etymology for each, and does not lend the same one twice.
    offers.sort(key=lambda offer: -len({etymology for etymology in offer.values() if _origins(etymology)}))
    for entry in lacking:
        offered = [offer[entry] for offer in offers]
        choices = [e for e in offered if _origins(e)] or [e for e in offered if _is_stated(e)]
        found[entry] = choices[0] if choices else found[entry]
    return found


def _is_stated(etymology: Etymology) -> bool:
    return etymology.formation != Formation.ABSENT


def _borrow(lender: AlignedEntries, senses: Sequence[int]) -> Etymology:
    votes = Counter(lender.whole(lender.candidates[i][0].entry) for i in senses if lender.candidates[i])
    if not votes:
        return Etymology()
    etymology = _etymology(lender, votes.most_common(1)[0][0])
    # The lender's ids could be mistaken for those of the borrower's entries.
    parents = tuple(replace(r, entry=r.entry and f"{lender.name}:{r.entry}") for r in etymology.derived_from)
    return replace(etymology, derived_from=parents)


def _etymology(dictionary: AlignedEntries, entry: str) -> Etymology:
    """An entry made from another of the same wordform shares that one's origin."""
    own = etymology = dictionary.entries[entry].etymology
    for _ in dictionary.entries:
        parents = [r.entry for r in etymology.derived_from if r.entry in dictionary.entries]
        if etymology.origins or etymology.formation == Formation.ACRONYM or not parents:
            break
        etymology = dictionary.entries[dictionary.whole(parents[0])].etymology
    return replace(etymology, derived_from=own.derived_from) if _is_stated(etymology) else own
