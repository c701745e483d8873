"""Lemma ids that stay the same from one release to the next."""

from collections import Counter
from collections.abc import Iterable, Sequence

from wn_homonymy.core.ids import IdEvent
from wn_homonymy.support.partitions import Partition


class Registry:
    """Gives out ids, and records each new or retired one after those of earlier releases."""

    def __init__(self, events: Iterable[IdEvent]) -> None:
        self.events = list(events)
        self._highest: dict[tuple[str, str], int] = {}
        for event in self.events:
            place, number = (event.variant, event.wordform), int(event.lemma.rpartition("-")[2])
            self._highest[place] = max(number, self._highest.get(place, 0))
        retired = {(event.variant, event.lemma) for event in self.events if event.event == "retired"}
        self._live = {(event.variant, event.lemma) for event in self.events} - retired

    def name(
        self,
        variant: str,
        wordform: str,
        groups: Partition,
        earlier: Sequence[str | None],
        all_earlier: Iterable[str],
    ) -> list[str]:
        """An id for each group. `earlier` has each sense's id in the last release.

        After a split or a merge, the group with the largest overlap keeps the id.
        """
        pairs = zip(groups, earlier, strict=True)
        overlaps = Counter(
            (group, id) for group, id in pairs if id and (variant, id) in self._live
        ).most_common()
        kept: dict[int, str] = {}
        for (group, id), _ in overlaps:
            if group not in kept and id not in kept.values():
                kept[group] = id
        ids = [
            kept.get(group) or self._mint(variant, wordform) for group in range(max(groups, default=-1) + 1)
        ]
        for id in dict.fromkeys(all_earlier):
            if id not in ids and (variant, id) in self._live:
                successor = next((ids[group] for (group, old), _ in overlaps if old == id), "")
                self.events.append(IdEvent(variant, id, wordform, "retired", successor))
        return ids

    def _mint(self, variant: str, wordform: str) -> str:
        number = self._highest[variant, wordform] = self._highest.get((variant, wordform), 0) + 1
        self.events.append(IdEvent(variant, f"{wordform.replace(' ', '_')}-{number}", wordform, "minted"))
        return self.events[-1].lemma
