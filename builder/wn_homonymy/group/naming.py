"""Lemma ids that stay the same from one release to the next."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from wn_homonymy.core.ids import IdEvent
from wn_homonymy.core.layer import Placement
from wn_homonymy.core.variant import VARIANTS, Variant
from wn_homonymy.release.history import History
from wn_homonymy.support.partitions import Partition
from wn_homonymy.wordnets.inventory import Inventory

# In one variant, the keys of the wordform's senses that it covers, and the group of each.
Grouped = tuple[Sequence[str], Partition]
_LONG = range(10**8, 10**9)


class Registry:
    """Gives out ids, and records each new or retired one after those of earlier releases."""

    def __init__(self, history: History, inventory: Inventory) -> None:
        self._history, self._inventory = history, inventory
        self.events = list(history.events)
        self._is_live = {event[:2]: event.event != "retired" for event in self.events}

    def name(self, wordform: str, grouped: Mapping[Variant, Grouped]) -> dict[Variant, dict[str, str]]:
        """In each variant, the id of each key's lemma. An earlier id that no lemma keeps is retired."""
        tables = self._history.own_placements, self._history.placements
        own, recipes = (table.get(wordform, ()) for table in tables)
        if own in ((), recipes) and (kept := self._only_sense(wordform, recipes)):
            return kept
        earlier = [self._renamed(wordform, rows) for rows in ([own] if own == recipes else [own, recipes])]
        ids = {}
        for variant in VARIANTS:
            if variant in grouped or any(variant in row.lemma_ids for rows in earlier for _, row in rows):
                keys, groups = grouped.get(variant, ((), ()))
                group_of = dict(zip(keys, groups, strict=True))
                named = self._name(variant, wordform, group_of, earlier)
                ids[variant] = {key: named[group] for key, group in group_of.items()}
        return ids

    def _only_sense(self, wordform: str, rows: Sequence[Placement]) -> dict[Variant, dict[str, str]] | None:
        """A short cut for four wordforms in five: one sense, as it was before."""
        meanings = self._inventory.words.get(wordform, ())
        if len(rows) == len(meanings) == 1:
            (row,), (meaning,) = rows, meanings
            is_same = row.sense_key == meaning.key and [*row.gloss_digests] == meaning.gloss_digests
            if is_same and all(map(self._is_live.get, row.lemma_ids.items())):
                return {variant: {meaning.key: id} for variant, id in row.lemma_ids.items()}
        return None

    def _renamed(self, wordform: str, rows: tuple[Placement, ...]) -> list[tuple[str, Placement]]:
        """Each earlier row, after the key of its sense here, which is empty if the wordnets lack it."""
        is_here = rows and wordform in self._inventory.words
        keys = self._inventory.renaming(wordform, {wordform: rows}) if is_here else {}
        return [(keys.get(row.sense_key, ""), row) for row in rows]

    def _name(
        self,
        variant: Variant,
        wordform: str,
        group_of: Mapping[str, int],
        earlier: Sequence[Sequence[tuple[str, Placement]]],
    ) -> dict[int, str]:
        """After a split or a merge, the group with the largest overlap keeps the id."""
        named: dict[int, str] = {}
        heirs: dict[str, int | None] = {}  # the group that took most of each earlier lemma's senses
        for rows in earlier:
            had = [(key, row.lemma_ids.get(variant, "")) for key, row in rows]
            had = [(key, id) for key, id in had if id not in heirs and self._is_live.get((variant, id))]
            heirs.update({id: None for _, id in had})
            for group, id in _largest_first(
                [(group_of[k], id) for k, id in dict(had).items() if k in group_of]
            ):
                if heirs[id] is None:
                    heirs[id] = group
                if group not in named and id not in named.values():
                    named[group] = id
        for group in dict.fromkeys(group_of.values()):
            if group not in named:
                keys = [key for key, other in group_of.items() if other == group]
                named[group] = self._mint(variant, wordform, keys, {*heirs, *named.values()})
        for id, heir in heirs.items():
            # A user's build on other wordnets says nothing of the senses that they lack.
            if id not in named.values() and (heir is not None or self._history.counts):
                self._record(IdEvent(variant, id, wordform, "retired", "" if heir is None else named[heir]))
        return named

    def _mint(self, variant: Variant, wordform: str, keys: Sequence[str], in_use: set[str]) -> str:
        counts = self._history.counts
        for number in count(1) if counts else _long_numbers(keys):
            id = f"{wordform.replace(' ', '_')}-{number}"
            if (variant, id) not in self._is_live:
                self._record(IdEvent(variant, id, wordform, "minted"))
                break
            if not counts and self._is_live[variant, id] and id not in in_use:
                break  # the same senses, back after a build on wordnets that lacked them
        return id

    def _record(self, event: IdEvent) -> None:
        self.events.append(event)
        self._is_live[event[:2]] = event.event != "retired"


def _largest_first(overlaps: list[tuple[int, str]]) -> list[tuple[int, str]]:
    distinct = set(overlaps)  # nearly always one
    return [pair for pair, _ in Counter(overlaps).most_common()] if len(distinct) > 1 else [*distinct]


def _long_numbers(keys: Sequence[str]) -> Iterator[int]:
    """Made from the senses, so that two people mint the same id only for the same lemma."""
    digest = " ".join(sorted(keys)).encode()
    while True:
        digest = hashlib.sha256(digest).digest()
        yield _LONG[int.from_bytes(digest) % len(_LONG)]
