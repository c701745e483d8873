"""Gold annotations, read from their sources' own formats or from a plain table."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from wn_homonymy.core.sense import Base, Pos, in_papers_scope
from wn_homonymy.evaluate.formats import Source, read_groups
from wn_homonymy.release import Release
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.partitions import Partition, partition

GOLD_WORDNET = "omw-en:2.0"  # the published sets are all on WordNet 3.0

# The file to score against in each source's folder.
SOURCE_FILES: dict[Source, str] = {
    "maudslay-teufel": "annotator_1.csv",
    "hauer-kondrak": "mappings.tsv",
    "chainnet": "chainnet_homonymy.json",
}


@dataclass(frozen=True, slots=True)
class Label:
    wordform: str
    pos: Pos
    group: str  # means something only among the senses of its wordform
    guideword: str = ""


class Item(NamedTuple):
    """Two or more gold senses that are scored together."""

    wordform: str
    pos: Pos | None  # None for a whole wordform
    keys: tuple[str, ...]
    groups: Partition


@dataclass(frozen=True)
class Gold:
    name: str
    source: Source
    labels: Mapping[str, Label]  # by sense key
    skipped: int = 0  # senses that are unassigned, out of scope or not in the wordnet

    @cached_property
    def wordforms(self) -> frozenset[str]:
        return frozenset(label.wordform for label in self.labels.values())

    @property
    def spans_pos(self) -> bool:
        """Whether its groups join parts of speech, so that it can score whole wordforms."""
        labels = set(self.labels.values())
        return len(labels) > len({(label.wordform, label.group) for label in labels})

    @property
    def is_etymological(self) -> bool:
        """ChainNet's splits are felt, not etymological, so a layer that lacks one of them is not wrong."""
        return self.source != "chainnet"

    def items(self, *, whole: bool = False) -> tuple[Item, ...]:
        found: dict[tuple[str, Pos | None], dict[str, str]] = defaultdict(dict)
        for key, label in self.labels.items():
            found[label.wordform, None if whole else label.pos][key] = label.group
        return tuple(
            Item(wordform, pos, tuple(groups), partition(groups.values()))
            for (wordform, pos), groups in found.items()
            if len(groups) > 1
        )


def read_gold(path: Path | str, base: Base | None = None) -> Gold:
    """A gold file or a source's folder, cut down to the senses of `base`: by default WordNet 3.0."""
    path = gold_file(Path(path))
    base = base or Release().base(GOLD_WORDNET)
    senses = {sense.key: sense for word in base.words.values() for sense in word}
    source, groups = read_groups(path, senses)
    if source != "table":  # so that every variant is scored on the same senses, as in the papers
        senses = {sense.key: sense for word in base.words.values() for sense in in_papers_scope(word)}
    labels = {}
    for key, sense in senses.items():
        # Hauer and Kondrak's numbers count capitalised senses too, as `Sense.number` does.
        name = f"{sense.wordform}#{sense.pos}#{sense.number}" if source == "hauer-kondrak" else key
        if group := groups.get(name):
            labels[key] = Label(sense.wordform, sense.pos, group)
    gold = Gold(path.stem if source == "table" else source, source, labels, len(groups) - len(labels))
    if not gold.items():
        cause = f"labels no two senses of one word and part of speech in {base.lexicon.specifier}"
        raise InputError(path, f"{cause}. Are its senses from another wordnet?")
    return gold


def gold_file(path: Path) -> Path:
    if not path.is_dir():
        return path
    for name in SOURCE_FILES.values():
        if (path / name).is_file():
            return path / name
    raise InputError(path, f"has none of {', '.join(SOURCE_FILES.values())}. Name the gold file itself")


def gold_files(path: Path) -> list[Path]:
    """The published sets in a folder with a subfolder for each, or else the one that `path` names."""
    published = [path / source / name for source, name in SOURCE_FILES.items()]
    return [file for file in published if file.is_file()] or [gold_file(path)]
