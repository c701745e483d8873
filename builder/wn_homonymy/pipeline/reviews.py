"""Reviews, in the sense keys of one build."""

import logging
from collections.abc import Hashable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from wn_homonymy.core.layer import Placement
from wn_homonymy.core.lemma import Basis
from wn_homonymy.core.review import SCOPE, ReviewedLemma, Reviews, by_wordform, read_reviews
from wn_homonymy.release.history import History
from wn_homonymy.support.files import file_digest
from wn_homonymy.support.text import as_typed
from wn_homonymy.wordnets.inventory import Inventory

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

    def resolve(self, inventory: Inventory, previous: History) -> Reviews:
        """Lay each overlay over the recipe's reviews, a whole wordform at a time.

        A sense of the `previous` release that these wordnets lack is passed over. Any other is an error.
        """
        users: dict[str, tuple[ReviewedLemma, ...]] = {}
        for reviews in self.overlays:
            for wordform in sorted(users.keys() & reviews.keys()):
                if users[wordform] != reviews[wordform]:
                    users[wordform][0].warn(
                        f"{reviews[wordform][0].path} overrules this review of {wordform!r}"
                    )
            users |= reviews
        resolved, outdated = [], []
        for wordform, review in {**self.own, **users}.items():
            lemmas, newer = _resolve(review, inventory, previous, is_own=wordform not in users)
            resolved += lemmas
            if wordform not in users:
                outdated += [(review[0], newer)] if lemmas and newer else []
            elif not lemmas:
                review[0].warn(f"not applied, as these wordnets lack the reviewed senses of {wordform!r}")
            elif newer:
                review[0].warn(_follows(wordform, newer))
        for lemma, newer in outdated[:1]:  # a new wordnet may outdate hundreds
            lemma.warn(f"{_follows(lemma.wordform, newer)}. Such reviews in this file: {len(outdated):,}")
        return by_wordform(resolved)


def _follows(wordform: str, keys: Sequence[str]) -> str:
    return f"no lemma of {wordform!r} has {' '.join(keys)}; each follows its nearest reviewed sibling"


def _resolve(
    review: Sequence[ReviewedLemma], inventory: Inventory, previous: History, *, is_own: bool
) -> tuple[list[ReviewedLemma], list[str]]:
    """The lemmas that have a sense here, and the senses that may be newer than the review."""
    wordform = review[0].wordform
    meanings, rows = inventory.words.get(wordform, ()), previous.placements.get(wordform, ())
    if not (meanings or rows):
        raise review[0].fault(f"{wordform!r} is mistyped, or out of scope. {SCOPE}")
    here = {as_typed(key): meaning.key for meaning in meanings for key in meaning.keys}
    before = earlier_keys(wordform, inventory, previous.placements)
    named = {key for lemma in review for key in lemma.senses}
    # A key may stand for one sense here and another in the previous release. Which was the review made from?
    names = here | before if is_own or named & (before.keys() - here.keys()) else before | here
    lemmas = [renamed for lemma in review if (renamed := _rename(lemma, names)).senses]
    placed = {key for lemma in lemmas for key in lemma.senses}
    left = [meaning.key for meaning in meanings if meaning.key not in placed]
    if not (lemmas and left):
        return lemmas, left
    forgotten = {before[as_typed(row.sense_key)] for row in _known_but_unnamed(rows, named)}
    keys = " ".join(key for key in left if key in forgotten)
    if keys and not _covers_a_wordnet(previous, wordform, named):
        raise review[0].fault(f"no lemma of {wordform!r} has {keys}. A review must place every sense.")
    return lemmas, left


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
    return any(all(sense.gloss_digest in covered for sense in senses) for senses in found if senses)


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


def _rename(lemma: ReviewedLemma, names: Mapping[str, str]) -> ReviewedLemma:
    if unknown := [key for key in lemma.senses if key not in names]:
        raise lemma.fault(f"{unknown[0]} is not a sense of {lemma.wordform!r} in any of the wordnets")
    return replace(lemma, senses=tuple(dict.fromkeys(names[key] for key in lemma.senses if names[key])))
