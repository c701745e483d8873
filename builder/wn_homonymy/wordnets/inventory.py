"""The senses of several wordnets as one list, each meaning once."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from wn_homonymy.core.layer import Placement, recognise, recognise_all
from wn_homonymy.core.sense import POS_NAMES, Base, Pos, Sense
from wn_homonymy.support.errors import HomonymyError

MAX_SENSES = 5000  # of one wordform; grouping looks at every pair
# A key that keeps this share of its gloss's words was reworded, not given to another meaning.
_REWORDED = 0.34
_CONTENT_WORD = re.compile(r"[a-z]{4,}")


@dataclass(slots=True)
class Meaning:
    """One sense, under every key that the wordnets give it."""

    sense: Sense  # from the first wordnet that has it
    keys: list[str] = field(default_factory=list)  # its rows in the layer
    ilis: list[str] = field(default_factory=list)
    gloss_digests: list[str] = field(default_factory=list)

    @property
    def key(self) -> str:
        return self.keys[0]

    @property
    def plain_key(self) -> str:
        return self.sense.key

    @property
    def pos(self) -> Pos:
        return self.sense.pos


@dataclass(frozen=True)
class Inventory:
    words: dict[str, tuple[Meaning, ...]]
    digest: str

    def renaming(self, wordform: str, earlier: Mapping[str, tuple[Placement, ...]]) -> dict[str, str]:
        """From the keys of an earlier layer to the keys of the same meanings here."""
        rows = earlier.get(wordform, ())
        renamed = {}
        for row in rows:
            for meaning in self.words[wordform]:
                if row.sense_key in meaning.keys and _share_a_mark(row, meaning):
                    renamed[row.sense_key] = meaning.key
                    break
        for meaning in self.words[wordform]:
            left = [row for row in rows if row.sense_key not in renamed]
            if left and (found := recognise_all([meaning.sense], left)[0]):
                renamed[found.sense_key] = meaning.key
        return renamed


def _share_a_mark(row: Placement, meaning: Meaning) -> bool:
    return not {*row.ilis, *row.gloss_digests}.isdisjoint((*meaning.ilis, *meaning.gloss_digests))


def take_inventory(bases: Sequence[Base]) -> Inventory:
    words: dict[str, list[Meaning]] = {}
    for base in bases:
        for wordform, senses in base.words.items():
            if len(senses) > MAX_SENSES:
                raise HomonymyError(
                    f"{base.lexicon.specifier} gives {wordform!r} {len(senses):,} senses; "
                    f"the limit is {MAX_SENSES:,}"
                )
            _add(words.setdefault(wordform, []), senses)
    order = list(POS_NAMES)
    return Inventory(
        {form: tuple(sorted(words[form], key=lambda m: order.index(m.pos))) for form in sorted(words)},
        hashlib.sha256(" ".join(base.digest for base in bases).encode()).hexdigest(),
    )


def _add(meanings: list[Meaning], senses: Sequence[Sense]) -> None:
    earlier = list(meanings)
    by_key = {key: meaning for meaning in earlier for key in meaning.keys}
    for sense in senses:
        namesake = by_key.get(sense.key)
        meaning = namesake and recognise(sense, [namesake])
        meaning = meaning or recognise(sense, earlier)
        if meaning is None and namesake and _is_reworded(namesake.sense, sense):
            meaning = namesake
        if meaning is None:
            meanings.append(meaning := Meaning(sense))
        if sense.key not in (key.partition("@")[0] for key in meaning.keys):
            meaning.keys.append(f"{sense.key}@{sense.ili or sense.gloss_digest}" if namesake else sense.key)
        if sense.ili and sense.ili not in meaning.ilis:
            meaning.ilis.append(sense.ili)
        if sense.gloss_digest not in meaning.gloss_digests:
            meaning.gloss_digests.append(sense.gloss_digest)
        if sense.pronunciations and sense.pronunciations != meaning.sense.pronunciations:
            meaning.sense = replace(meaning.sense, pronunciations=sense.pronunciations)


def _is_reworded(old: Sense, new: Sense) -> bool:
    before, after = (set(_CONTENT_WORD.findall(" ".join((s.gloss, *s.synonyms)))) for s in (old, new))
    return len(before & after) >= _REWORDED * max(1, min(len(before), len(after)))
