"""The senses of several wordnets as one list, each meaning once."""

import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from wn_homonymy.core.layer import Placement, recognise, recognise_all
from wn_homonymy.core.sense import POS_NAMES, Base, Pos, Sense, in_papers_scope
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
    spellings: list[str] = field(default_factory=list)
    count: int = 0  # tagged occurrences, in the wordnet that has most
    papers_keys: int = 0  # so many of its first keys are in the paper's scope

    @property
    def key(self) -> str:
        return self.keys[0]

    @property
    def plain_key(self) -> str:
        return self.sense.key

    @property
    def pos(self) -> Pos:
        return self.sense.pos


Reworded = Callable[[Meaning, Sense], bool]


@dataclass(frozen=True)
class Inventory:
    words: dict[str, tuple[Meaning, ...]]
    digest: str

    def papers_scope(self) -> "Inventory":
        found = (
            (form, tuple([m for m in meanings if m.papers_keys])) for form, meanings in self.words.items()
        )
        return Inventory({form: meanings for form, meanings in found if meanings}, self.digest)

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


def _shares_words(meaning: Meaning, sense: Sense) -> bool:
    before, after = (
        set(_CONTENT_WORD.findall(" ".join((s.gloss, *s.synonyms)))) for s in (meaning.sense, sense)
    )
    return len(before & after) >= _REWORDED * max(1, min(len(before), len(after)))


def take_inventory(bases: Sequence[Base], is_reworded: Reworded = _shares_words) -> Inventory:
    """`is_reworded` says whether a sense with a known key, but another ILI and gloss, is the same meaning."""
    order = {pos: place for place, pos in enumerate(POS_NAMES)}
    words = {}
    for wordform in sorted({wordform for base in bases for wordform in base.words}):
        found = [base.words[wordform] for base in bases if wordform in base.words]
        if (most := max(map(len, found))) > MAX_SENSES:
            raise HomonymyError(f"a wordnet gives {wordform!r} {most:,} senses; the limit is {MAX_SENSES:,}")
        words[wordform] = tuple(sorted(_meanings(found, is_reworded), key=lambda m: order[m.pos]))
    return Inventory(words, hashlib.sha256(" ".join(base.digest for base in bases).encode()).hexdigest())


def _meanings(wordnets: Sequence[Sequence[Sense]], is_reworded: Reworded) -> list[Meaning]:
    """The paper's senses come first, so that no other sense changes their keys, order or glosses."""
    meanings: list[Meaning] = []
    papers = [in_papers_scope(senses) for senses in wordnets]
    for senses in filter(None, papers):
        _add(meanings, senses, is_reworded)
    for meaning in meanings:
        meaning.papers_keys = len(meaning.keys)
    for senses, added in zip(wordnets, papers, strict=True):
        if len(added) < len(senses):
            _add(meanings, [sense for sense in senses if sense.capitalised or not added], is_reworded)
    return meanings


def _add(meanings: list[Meaning], senses: Sequence[Sense], is_reworded: Reworded) -> None:
    earlier = list(meanings)
    by_key = {key: meaning for meaning in earlier for key in meaning.keys}
    by_synset: dict[str, Meaning] = {}  # *Earth* and *earth* are one meaning, and may even share a key
    for sense in senses:
        namesake = by_key.get(sense.key)
        if namesake and sense.gloss_digest in namesake.gloss_digests:
            meaning: Meaning | None = namesake
        else:
            meaning = (namesake and recognise(sense, [namesake])) or recognise(sense, earlier)
        if meaning is None and namesake and is_reworded(namesake, sense):
            meaning = namesake
        if (meaning := meaning or by_synset.get(sense.synset_id)) is None:
            meanings.append(meaning := Meaning(sense))
        by_synset[sense.synset_id] = meaning
        if meaning is not namesake and sense.key not in (key.partition("@")[0] for key in meaning.keys):
            meaning.keys.append(f"{sense.key}@{sense.ili or sense.gloss_digest}" if namesake else sense.key)
        if sense.ili and sense.ili not in meaning.ilis:
            meaning.ilis.append(sense.ili)
        if sense.gloss_digest not in meaning.gloss_digests:
            meaning.gloss_digests.append(sense.gloss_digest)
        if sense.spelling not in meaning.spellings:
            meaning.spellings.append(sense.spelling)
        if sense.count > meaning.count:
            meaning.count = sense.count
        if sense.pronunciations and not meaning.papers_keys:
            meaning.sense = replace(meaning.sense, pronunciations=sense.pronunciations)
