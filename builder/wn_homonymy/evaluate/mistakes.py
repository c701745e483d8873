"""The items that a grouping gets wrong, laid out for a person to read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from wn_homonymy.core.sense import POS_NAMES, Base, Pos
from wn_homonymy.evaluate.gold import Gold
from wn_homonymy.evaluate.scores import Grouping, predicted
from wn_homonymy.support.partitions import matched

Kind = Literal["missed split", "false split", "wrong split"]


@dataclass(frozen=True, slots=True)
class JudgedSense:
    key: str
    gold: str
    predicted: str  # empty where the grouping lacks the sense
    correct: bool
    gloss: str


@dataclass(frozen=True, slots=True)
class Mistake:
    wordform: str
    pos: Pos | None
    kind: Kind
    senses: tuple[JudgedSense, ...]

    def __str__(self) -> str:
        cells = [(sense.key, sense.gold, sense.predicted) for sense in self.senses]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = [f"{self.wordform} ({POS_NAMES[self.pos] if self.pos else 'whole wordform'}): {self.kind}"]
        for sense, row in zip(self.senses, cells, strict=True):
            padded = "  ".join(map(str.ljust, row, widths))
            lines.append(f"  {' ' if sense.correct else 'x'} {padded}  {sense.gloss}".rstrip())
        return "\n".join(lines)


def mistakes(
    gold: Gold, grouping: Grouping, base: Base | None = None, *, whole: bool = False
) -> Iterator[Mistake]:
    """Every item whose lemmas are not the gold's, with the glosses of `base` if it has them."""
    for item in gold.items(whole=whole):
        lemmas = predicted(item, grouping)
        if lemmas == item.groups:
            continue
        glosses = {sense.key: sense.gloss for sense in base.words.get(item.wordform, ())} if base else {}
        senses = (
            JudgedSense(
                key, gold.labels[key].group, str(grouping.get(key, "")), correct, glosses.get(key, "")
            )
            for key, correct in zip(item.keys, matched(item.groups, lemmas), strict=True)
        )
        kind: Kind = (
            "missed split" if not any(lemmas) else "wrong split" if any(item.groups) else "false split"
        )
        yield Mistake(item.wordform, item.pos, kind, tuple(sorted(senses, key=lambda sense: sense.gold)))
