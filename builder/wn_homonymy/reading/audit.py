"""Where a wordnet's entries and links disagree with the layer: what its editors should look at."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from wn_homonymy.core.lemma import Lemma, PlacedSense
from wn_homonymy.reading.api import Homonymy, load
from wn_homonymy.release.projection import Word, project_word
from wn_homonymy.release.wordnet import find_wordnet
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.memory import collector_paused

_Placed = tuple[PlacedSense, Lemma]


class Kind(StrEnum):
    SPANS = "entry spans lemmas"
    CROSSES = "derivation crosses homonyms"  # between senses of one wordform
    MISSES_PARENT = "derivation misses the parent"  # it leads to a homonym of the word's parent
    SPLITS = "entries split a lemma"
    UNKNOWN = "unknown sense"


@dataclass(frozen=True, slots=True)
class AuditedSense:
    id: str
    key: str
    entry: str
    lemma: str
    guideword: str
    gloss: str


@dataclass(frozen=True, slots=True)
class Remark:
    kind: Kind
    wordform: str
    senses: tuple[AuditedSense, ...]


def audit(wordnet: Path | str, *, layer: Homonymy | None = None) -> list[Remark]:
    """`wordnet` is a file or is installed in `wn`, and may be a version that the layer has never seen."""
    layer = layer or load()
    if not (found := find_wordnet(wordnet, layer.release)).has_glosses:
        advice = f"Name its file, or get it with: python -m wn download {found.lexicon.specifier}"
        raise HomonymyError(f"{wordnet} is not installed, and a release does not store its links. {advice}")
    with collector_paused():
        words = [project_word(layer.release.layer, x, layer.variant) for x in found.base.words.values()]
        placed = {
            sense.key: (sense, lemma) for word in words for lemma in word.lemmas for sense in lemma.senses
        }
        remarks = [remark for word in words for remark in _entries(word)] + list(_links(placed))
    order = list(Kind)
    return sorted(remarks, key=lambda remark: (order.index(remark.kind), remark.wordform))


def _entries(word: Word) -> Iterator[Remark]:
    by_entry: dict[str, list[_Placed]] = defaultdict(list)
    # A wordnet must have an entry for each spelling and part of speech, and satellites are one of these.
    by_lemma: dict[tuple[str, str, str, bool], list[_Placed]] = defaultdict(list)
    for lemma in word.lemmas:
        for sense in lemma.senses:
            by_entry[sense.entry_id].append((sense, lemma))
            by_lemma[lemma.id, sense.spelling, sense.pos, "%5" in sense.key].append((sense, lemma))
    for group in by_entry.values():
        if len({lemma.id for _, lemma in group}) > 1:
            yield _remark(Kind.SPANS, group)
    for group in by_lemma.values():
        if len({sense.entry_id for sense, _ in group}) > 1:
            yield _remark(Kind.SPLITS, group)
    for x in word.uncovered:
        yield Remark(Kind.UNKNOWN, x.wordform, (AuditedSense(x.id, x.key, x.entry_id, "", "", x.gloss),))


def _links(placed: Mapping[str, _Placed]) -> Iterator[Remark]:
    """Most links are stated in both directions, and are listed once."""
    pairs = {frozenset((key, to)) for key, (x, _) in placed.items() for to in x.derivations if to in placed}
    for pair in sorted(sorted(pair) for pair in pairs if len(pair) == 2):
        ends = [placed[key] for key in pair]
        if ends[0][1].id in ends[1][1].homonyms:
            yield _remark(Kind.CROSSES, ends)
        for child, target in ends, ends[::-1]:
            parents = {*child[1].parents} if child[1].wordform != target[1].wordform else set()
            if target[1].id not in parents and not parents.isdisjoint(target[1].homonyms):
                yield _remark(Kind.MISSES_PARENT, (child, target))


def _remark(kind: Kind, group: Iterable[_Placed]) -> Remark:
    pairs = list(group)
    senses = (AuditedSense(x.id, x.key, x.entry_id, lemma.id, lemma.guideword, x.gloss) for x, lemma in pairs)
    return Remark(kind, pairs[0][1].wordform, tuple(senses))
