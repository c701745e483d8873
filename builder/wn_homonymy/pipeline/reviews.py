"""Reviews, in the sense keys of one build."""

import logging
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from wn_homonymy.core.layer import Layer, Placement
from wn_homonymy.core.lemma import Basis, Lemma
from wn_homonymy.core.review import ReviewedLemma, Reviews, by_wordform, read_reviews
from wn_homonymy.core.sense import fold, in_papers_scope
from wn_homonymy.release.history import History
from wn_homonymy.support.files import file_digest
from wn_homonymy.support.text import as_typed, counted
from wn_homonymy.wordnets.inventory import Inventory, Meaning

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class ReviewFiles:
    own: Reviews  # the recipe's
    overlays: tuple[Reviews, ...]
    digests: tuple[str, ...]

    @classmethod
    def read(cls, own: Path | None, overlays: Sequence[Path], *, with_models: bool = True) -> Self:
        """The recipe's file need not exist yet. `with_models` keeps its model-labelled reviews."""
        paths = [own] if own and own.exists() else []
        if own and not paths:
            logger.warning("The recipe's review file, %s, does not exist; building without it", own)
        found = read_reviews(paths[0]) if paths else {}
        if not with_models:
            found = {form: review for form, review in found.items() if review[0].labeller_kind != "model"}
        paths += map(Path, overlays)
        return cls(
            found, tuple(read_reviews(Path(path)) for path in overlays), tuple(map(file_digest, paths))
        )

    @cached_property
    def users(self) -> Reviews:
        """The overlays as one. The last to have a wordform decides it."""
        users: dict[str, tuple[ReviewedLemma, ...]] = {}
        for reviews in self.overlays:
            for wordform in sorted(users.keys() & reviews.keys()):
                if users[wordform] != reviews[wordform]:
                    later = reviews[wordform][0].path
                    users[wordform][0].warn(f"{later} overrules this review of {wordform!r}")
            users |= reviews
        return users

    def resolve(self, inventory: Inventory, previous: History, *, quietly: bool = False) -> Reviews:
        """Lay the users' reviews over the recipe's.

        A sense of the `previous` release that these wordnets lack is passed over. Any other is an error.
        """
        resolved: dict[str, Sequence[ReviewedLemma]] = {}
        outdated = []
        for wordform, review in self.own.items():
            resolved[wordform] = _resolve(review, inventory, previous, is_own=True)
            if wordform not in self.users and (newer := _newer(resolved[wordform], inventory)):
                outdated.append((review[0], newer))
        warn = (lambda *_: None) if quietly else ReviewedLemma.warn
        for lemma, newer in outdated[:1]:  # a new wordnet may outdate hundreds
            warn(lemma, f"{_follows(lemma.wordform, newer)}. Such reviews in this file: {len(outdated):,}")
        for wordform, review in self.users.items():
            if not (lemmas := _resolve(review, inventory, previous, is_own=False)):
                warn(review[0], f"not applied, as these wordnets lack the reviewed senses of {wordform!r}")
                continue
            lemmas = [replace(lemma, is_correction=True) for lemma in lemmas]
            # A lemma of ours stands if theirs says nothing of it, as one of *march* may of *March*.
            named = {key for lemma in lemmas for key in lemma.senses}
            lemmas += [ours for ours in resolved.get(wordform, ()) if named.isdisjoint(ours.senses)]
            resolved[wordform] = lemmas
            if newer := _newer(lemmas, inventory):
                warn(review[0], _follows(wordform, newer))
        applied = Counter(lemmas[0].path for lemmas in resolved.values() if lemmas and not quietly)
        for path, count in applied.items():
            logger.info("Applied the reviews of %s from %s", counted(count, "wordform"), path)
        return {wordform: tuple(lemmas) for wordform, lemmas in resolved.items() if lemmas}


def _newer(review: Sequence[ReviewedLemma], inventory: Inventory) -> list[str]:
    """The senses that a review leaves out. One within the paper's scope is held only to that."""
    meanings = inventory.words[review[0].wordform] if review else ()
    placed = {key for lemma in review for key in lemma.senses}
    is_narrow = all(meaning.papers_keys for meaning in meanings if meaning.key in placed)
    return [m.key for m in meanings if m.key not in placed and (m.papers_keys or not is_narrow)]


def _follows(wordform: str, keys: Sequence[str]) -> str:
    return f"no lemma of {wordform!r} has {' '.join(keys)}; each follows its nearest reviewed sibling"


def _resolve(
    review: Sequence[ReviewedLemma], inventory: Inventory, previous: History, *, is_own: bool
) -> list[ReviewedLemma]:
    """The lemmas that have a sense here."""
    wordform = review[0].wordform
    if wordform not in inventory.words and wordform not in previous.placements:
        raise review[0].fault(f"{wordform!r} is in none of the wordnets. Is it mistyped?")
    named = {key for lemma in review for key in lemma.senses}
    names = _names(wordform, named, inventory, previous, is_own)
    lemmas = []
    for lemma in review:
        if unknown := [key for key in lemma.senses if key not in names]:
            raise lemma.fault(f"{unknown[0]} is not a sense of {wordform!r} in any of the wordnets")
        if senses := tuple(dict.fromkeys(names[key] for key in lemma.senses if names[key])):
            parents = (_parent(name, lemma, inventory, previous, is_own) for name in lemma.parents)
            lemmas.append(replace(lemma, senses=senses, parents=tuple(filter(None, parents))))
    if lemmas and not any(lemma.reason for lemma in lemmas):  # it stood on a lemma that these wordnets lack
        lemmas[0] = replace(lemmas[0], reason=next(lemma.reason for lemma in review if lemma.reason))
    if len(lemmas) > 1:
        by_wordform(lemmas)  # two keys may prove to be one sense
    if left := _newer(lemmas, inventory):
        rows = _known_but_unnamed(previous.placements.get(wordform, ()), named)
        before = earlier_keys(wordform, inventory, previous.placements)
        forgotten = {before[as_typed(row.sense_key)] for row in rows}
        keys = " ".join(key for key in left if key in forgotten)
        if keys and not _covers_a_wordnet(previous, wordform, named):
            raise review[0].fault(f"no lemma of {wordform!r} has {keys}. A review must place every sense.")
    return lemmas


def _names(
    wordform: str, named: Set[str], inventory: Inventory, previous: History, is_own: bool
) -> dict[str, str]:
    """What each key that a review may use is in this build. It is empty if these wordnets lack the sense."""
    meanings = inventory.words.get(wordform, ())
    here = {as_typed(key): meaning.key for meaning in meanings for key in meaning.keys}
    before = earlier_keys(wordform, inventory, previous.placements)
    if not named <= here.keys():
        before = {as_typed(marked_key(meaning)): meaning.key for meaning in meanings} | before
    # A key may stand for one sense here and another in the previous release. Which was the review made from?
    return here | before if is_own or named & (before.keys() - here.keys()) else before | here


def marked_key(meaning: Meaning) -> str:
    """For a new sense whose key stands for another in the release that is being reviewed."""
    return f"{meaning.plain_key}@{meaning.sense.ili or meaning.sense.gloss_digest}"


def _parent(name: str, child: ReviewedLemma, inventory: Inventory, previous: History, is_own: bool) -> str:
    """A key of this build or a word as it is spelt. It is empty if these wordnets lack the parent."""
    wordform = fold(as_typed(name.partition("%")[0]))
    word = name.replace("_", " ") if "%" not in name and wordform in inventory.words else ""
    # The recipe's word stays one, since a user's review may have split it. Then `trace` chooses.
    if is_own and (word or ("%" not in name and wordform in previous.placements)):
        return word
    if earlier := previous.release and find_parent(name, child, previous.release.layer):
        keys = earlier_keys(earlier.wordform, inventory, previous.placements)
        found = (keys[key] for key in (as_typed(name), *map(as_typed, earlier.sense_keys)) if keys.get(key))
        return next(found, "")
    if word:
        return word
    for meaning in inventory.words.get(wordform, ()):
        if as_typed(name) in map(as_typed, meaning.keys):
            return meaning.key
    raise child.fault(f"the parent {name} is no sense key, lemma id or word of the wordnets")


def find_parent(name: str, child: ReviewedLemma, layer: Layer) -> Lemma | None:
    """The lemma that a sense key, a lemma id or a word stands for."""
    typed = as_typed(name)
    lemmas = list(layer.word(fold(typed.partition("%")[0]), "curated").values())
    if "%" in name:
        return next((lemma for lemma in lemmas if typed in map(as_typed, lemma.sense_keys)), None)
    if not lemmas:
        return layer.lemma(typed, "curated")
    lemmas = [lemma for lemma in lemmas if name.replace("_", " ") in lemma.spellings] or lemmas
    if len(lemmas) > 1:
        choices = ", ".join(f"{x.id} ({x.guideword})" if x.guideword else x.id for x in lemmas)
        raise child.fault(f"the parent {name!r} has several lemmas; name one of {choices}")
    return lemmas[0]


def _known_but_unnamed(rows: Sequence[Placement], named: Set[str]) -> list[Placement]:
    """Senses that the reviewer could have seen. An unreviewed one beside reviewed ones came later."""
    known = [row for row in rows if row.basis == Basis.REVIEWED] or rows
    covered = {_meaning(row) for row in rows if as_typed(row.sense_key) in named}
    return [row for row in known if _meaning(row) not in covered]


def _covers_a_wordnet(previous: History, wordform: str, named: Set[str]) -> bool:
    """Such a review was whole when it was made, whatever other wordnets have added since."""
    assert previous.release
    rows = (row for row in previous.placements[wordform] if as_typed(row.sense_key) in named)
    covered = {digest for row in rows for digest in row.gloss_digests}
    found = (previous.release.senses(wordform, lexicon.specifier) for lexicon in previous.release.lexicons)
    wanted = (in_papers_scope(senses) or senses for senses in found if senses)
    return any(all(sense.gloss_digest in covered for sense in senses) for senses in wanted)


def earlier_keys(
    wordform: str, inventory: Inventory, earlier: Mapping[str, tuple[Placement, ...]]
) -> dict[str, str]:
    """What each key of the previous release is here, or empty."""
    rows = earlier.get(wordform, ())
    renamed = inventory.renaming(wordform, earlier) if wordform in inventory.words else {}
    found = {_meaning(row): renamed[row.sense_key] for row in rows if row.sense_key in renamed}
    return {as_typed(row.sense_key): renamed.get(row.sense_key, found.get(_meaning(row), "")) for row in rows}


def _meaning(row: Placement) -> Hashable:
    """The same for the rows of one sense under several keys."""
    return row.pos, row.ilis, row.gloss_digests
