"""All the evidence about one wordform, side by side."""

from collections.abc import Iterator
from dataclasses import dataclass

from wn_homonymy.core.evidence import Alignment, Candidate, EntryFacts, Evidence, Siblings
from wn_homonymy.core.sense import Pos


@dataclass(frozen=True, slots=True)
class AlignedEntries:
    """One dictionary's view of the wordform."""

    name: str
    kind: str
    entries: dict[str, EntryFacts]
    candidates: tuple[tuple[Candidate, ...], ...]  # for each sense; none where it has no entry
    nearest: dict[int, int]

    def whole(self, entry: str) -> str:
        """The entry that this one continues, followed to the start."""
        for _ in self.entries:
            if self.entries[entry].continues not in self.entries:
                break
            entry = self.entries[entry].continues
        return entry


@dataclass(frozen=True, slots=True)
class WordEvidence:
    wordform: str
    keys: tuple[str, ...]
    pos: tuple[Pos, ...]
    dictionaries: tuple[AlignedEntries, ...]  # in the recipe's order
    siblings: Siblings


def word_evidence(evidence: Evidence) -> Iterator[WordEvidence]:
    """Shortest wordform first, so that a stem comes before the words built on it."""
    assert evidence.siblings is not None
    for wordform in sorted(evidence.siblings.words, key=len):
        siblings = evidence.siblings.words[wordform]
        dictionaries = (
            _aligned(file.stamp.name, file.stamp.kind, file.words[wordform], siblings.keys)
            for file in evidence.dictionaries
            if wordform in file.words
        )
        aligned = tuple(dictionary for dictionary in dictionaries if any(dictionary.candidates))
        yield WordEvidence(wordform, siblings.keys, siblings.pos, aligned, siblings)


def _aligned(name: str, kind: str, alignment: Alignment, keys: tuple[str, ...]) -> AlignedEntries:
    places = {key: place for place, key in enumerate(keys)}
    return AlignedEntries(
        name,
        kind,
        {entry.id: entry for entry in alignment.entries},
        tuple(alignment.candidates.get(key, ()) for key in keys),
        {places[a]: places[b] for a, b in alignment.nearest.items() if a in places and b in places},
    )
