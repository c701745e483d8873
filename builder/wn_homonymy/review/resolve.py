"""Reviews, in the sense keys of one build."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from wn_homonymy.inventory import Inventory
from wn_homonymy.layer import Placement
from wn_homonymy.manifest import file_digest
from wn_homonymy.review.model import ReviewedLemma, Reviews, by_wordform, read_reviews


@dataclass(frozen=True)
class ReviewFiles:
    own: Reviews  # the recipe's
    overlays: tuple[Reviews, ...]
    digests: tuple[str, ...]

    @classmethod
    def read(cls, own: Path | None, overlays: Sequence[Path]) -> Self:
        """The recipe's file need not exist yet."""
        paths = [own] if own and own.exists() else []
        found = read_reviews(paths[0]) if paths else {}
        paths += map(Path, overlays)
        return cls(
            found, tuple(read_reviews(Path(path)) for path in overlays), tuple(map(file_digest, paths))
        )

    def resolve(self, inventory: Inventory, previous: Mapping[str, tuple[Placement, ...]]) -> Reviews:
        """Lay each overlay over the recipe's reviews, a whole wordform at a time.

        A sense of the `previous` release that these wordnets lack is passed over. Any other is an error.
        """
        resolved: dict[str, list[ReviewedLemma]] = {}
        for reviews in (self.own, *self.overlays):
            for wordform, lemmas in reviews.items():
                here = {key: m.key for m in inventory.words.get(wordform, ()) for key in m.keys}
                before = dict.fromkeys((row.sense_key for row in previous.get(wordform, ())), "")
                if here:
                    before |= inventory.renaming(wordform, previous)
                names = here | before if reviews is self.own else before | here
                resolved[wordform] = [_rename(lemma, names) for lemma in lemmas]
        return by_wordform(lemma for lemmas in resolved.values() for lemma in lemmas if lemma.senses)


def _rename(lemma: ReviewedLemma, names: Mapping[str, str]) -> ReviewedLemma:
    if unknown := [key for key in lemma.senses if key not in names]:
        raise lemma.fault(f"{unknown[0]} is not a sense of {lemma.wordform!r} in any of the wordnets")
    return replace(lemma, senses=tuple(dict.fromkeys(names[key] for key in lemma.senses if names[key])))
