"""Gold annotations, read from their sources' own formats or from a plain table."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from wn_homonymy.errors import InputError
from wn_homonymy.group.case import Partition, partition
from wn_homonymy.release import Release
from wn_homonymy.user_tables import read_table, read_text
from wn_homonymy.wordnets.model import Base, Pos

GOLD_WORDNET = "omw-en:2.0"  # the published sets are all on WordNet 3.0
KEY_COLUMNS = ("sense_key", "wn_id")
GROUP_COLUMNS = ("group", "lemma")

Source = Literal["maudslay-teufel", "hauer-kondrak", "chainnet", "table"]
# The file to score against in each source's folder.
SOURCE_FILES: dict[Source, str] = {
    "maudslay-teufel": "annotator_1.csv",
    "hauer-kondrak": "mappings.tsv",
    "chainnet": "chainnet_homonymy.json",
}

_NUMBERED_SENSE = re.compile(r"([^\s#]+#[nvar]#\d+)\s+(\S+)")


@dataclass(frozen=True, slots=True)
class Label:
    wordform: str
    pos: Pos
    group: str  # means something only among the senses of its wordform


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

    def items(self, *, whole: bool = False) -> tuple[Item, ...]:
        return self._whole_items if whole else self._pos_items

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

    def only(self, wordforms: Iterable[str]) -> "Gold":
        """The labels of these wordforms, as for one fold of a cross-validation."""
        kept = set(wordforms)
        return Gold(self.name, self.source, {k: v for k, v in self.labels.items() if v.wordform in kept})

    @cached_property
    def _pos_items(self) -> tuple[Item, ...]:
        return self._items(whole=False)

    @cached_property
    def _whole_items(self) -> tuple[Item, ...]:
        return self._items(whole=True)

    def _items(self, whole: bool) -> tuple[Item, ...]:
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
    source, groups = read_groups(path)
    base = base or Release().base(GOLD_WORDNET)
    labels = {}
    for senses in base.words.values():
        for sense in senses:
            # Hauer and Kondrak's numbers count capitalised senses too, as `Sense.number` does.
            name = f"{sense.wordform}#{sense.pos}#{sense.number}" if source == "hauer-kondrak" else sense.key
            if group := groups.get(name):
                labels[sense.key] = Label(sense.wordform, sense.pos, group)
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


def read_groups(path: Path) -> tuple[Source, dict[str, str]]:
    """The file's format, and each sense's group under the file's own name for it. Unassigned is empty."""
    text = read_text(path).text.lstrip()
    source: Source
    if text.startswith("{"):
        source, rows = "chainnet", _chainnet_rows(path, text)
    elif _NUMBERED_SENSE.match(text):
        source, rows = "hauer-kondrak", _numbered_rows(path)
    else:
        source, rows = _table_rows(path)
    groups: dict[str, str] = {}
    for sense, group, line in rows:
        if groups.setdefault(sense, group) != group:
            raise InputError(path, f"{sense} is in two groups, {groups[sense]!r} and {group!r}", line)
    return source, groups


_Rows = Iterator[tuple[str, str, int | None]]  # sense, group and line


class _ChainNetWord(msgspec.Struct):
    clusters: list[list[str]]


class _ChainNet(msgspec.Struct):
    content: list[_ChainNetWord]


def _chainnet_rows(path: Path, text: str) -> _Rows:
    try:
        words = msgspec.json.decode(text, type=_ChainNet).content
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(path, f"is not ChainNet's homonymy file: {error}") from error
    for word in words:
        for number, cluster in enumerate(word.clusters, 1):
            yield from ((key, str(number), None) for key in cluster)


def _numbered_rows(path: Path) -> _Rows:
    for number, line in enumerate(read_text(path).text.splitlines(), 1):
        if match := _NUMBERED_SENSE.fullmatch(line.strip()):
            yield match[1], match[2], number
        elif line.strip():
            raise InputError(path, "expected a sense and its group, as in `bank#n#1<TAB>100`", number)


def _table_rows(path: Path) -> tuple[Source, _Rows]:
    table = read_table(path, (), one_of=KEY_COLUMNS)
    key = next(column for column in KEY_COLUMNS if column in table.columns)
    group = next((column for column in GROUP_COLUMNS if column in table.columns), None)
    if group is None:
        cause = (
            f"the header needs the column {' or '.join(GROUP_COLUMNS)}. It has: {', '.join(table.columns)}"
        )
        raise InputError(path, cause, table.header.line)
    for row in table.rows:
        if "%" not in row[key]:
            raise InputError(path, f"{row[key]!r} is not a sense key such as bank%1:17:01::", row.line)
    source: Source = "maudslay-teufel" if "ox_id" in table.columns else "table"
    return source, ((row[key], row[group], row.line) for row in table.rows)
