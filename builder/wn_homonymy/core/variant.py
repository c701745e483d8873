"""The five variants of the layer, and the rules in which they differ."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Literal

from wn_homonymy.support.errors import HomonymyError

Variant = Literal["raw", "within_pos", "between_pos", "consensus", "curated"]
DEFAULT_VARIANT: Variant = "curated"


@dataclass(frozen=True, slots=True)
class Rules:
    is_papers: bool = False  # one of Maudslay and Teufel's
    by_pos: bool = False  # it says nothing of two senses in different parts of speech
    is_reviewed: bool = False  # the layer's confidence and basis speak of this one alone

    def scope(self, pos: str) -> str:
        """Two senses of a wordform are compared only if this is the same for both."""
        return pos if self.by_pos else ""

    def splits(self, senses: Iterable[tuple[str, Hashable]]) -> bool:
        """Whether a wordform is homonymous, given each sense's part of speech and lemma."""
        lemmas = {(self.scope(pos), lemma) for pos, lemma in senses}
        return len(lemmas) > len({scope for scope, _ in lemmas})


VARIANTS: dict[Variant, Rules] = {
    "raw": Rules(is_papers=True),
    "within_pos": Rules(is_papers=True, by_pos=True),
    "between_pos": Rules(is_papers=True),
    "consensus": Rules(),
    "curated": Rules(is_reviewed=True),
}


def parse_variant(name: str) -> Variant:
    if name not in VARIANTS:
        raise HomonymyError(f"there is no variant {name!r}; choose one of {', '.join(VARIANTS)}")
    return name
