"""Evidence: all that grouping and tracing need from the dictionaries and the model, with none of their prose.

A folder holds one file a dictionary, one for the senses themselves and one for origins. Each is JSON Lines: a
stamp, then `[wordform, record]` for each wordform.
"""

import gzip
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from wn_homonymy.core.entry import Etymology, Etymon, Formation
from wn_homonymy.core.manifest import FORMAT_VERSION, require_known_format
from wn_homonymy.core.sense import Pos
from wn_homonymy.support.errors import InputError

SUFFIX = ".jsonl.gz"
SIBLINGS = "siblings"  # the name of the file about the senses themselves
ORIGINS = "origins"
DESCENT, SOUNDS = "wiktionary-descent", "cmudict"  # the kinds of dictionary that have no senses
UNFIT = -1  # a sense of a part of speech, or a spelling, that cannot be the parent
STATED = 101  # above any cosine in hundredths
MAX_BYTES = 2**30  # of one file, unpacked

T = TypeVar("T")


class Stamp(Struct, frozen=True):
    name: str
    kind: str
    digest: str  # of the dictionary
    parser_version: int
    wordnets: str  # digest of the senses that were aligned
    model: str
    proximity: str
    context: bool  # whether it has the scores that `consensus` needs
    redistributable: bool = True
    format_version: int = FORMAT_VERSION


class Candidate(Struct, frozen=True, omit_defaults=True, gc=False):
    """An entry that a sense may belong to. There are no scores where they could change nothing."""

    entry: str
    definition: str = ""  # the id of its closest definition
    score: float | None = None  # equation 1: gloss against definition
    context_score: float | None = None  # the same for the gloss with its synonyms, hypernyms and examples
    current_score: float | None = None  # as `context_score`, leaving out obsolete and dialect definitions
    is_sketch: bool = False  # `score` is from sums of word vectors; never in a build


class EntryFacts(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str
    definitions: dict[Pos, int]  # how many, by part of speech
    current: int  # how many of them are not obsolete, dialect or rare
    etymology: Etymology = Etymology()
    continues: str = ""


class Alignment(Struct, frozen=True, omit_defaults=True, gc=False):
    """What one dictionary says of one wordform."""

    entries: tuple[EntryFacts, ...]
    candidates: dict[str, tuple[Candidate, ...]]  # by sense key, best `score` first
    nearest: dict[str, str] = {}  # for a sense with no entry in its part of speech, its closest sibling


class Siblings(Struct, frozen=True, omit_defaults=True, gc=False):
    """What the wordnets say of one wordform's senses. Numbers are places in `keys`."""

    keys: tuple[str, ...]
    pos: tuple[Pos, ...]
    # Row i holds the cosines, in hundredths, between sense i and the senses before it.
    # This and the rest are left out where nothing suggests that the wordform has two lemmas.
    similarity: tuple[tuple[int, ...], ...] = ()
    derivations: tuple[tuple[int, int], ...] = ()  # pairs that WordNet links as derivations
    related: tuple[tuple[int, int], ...] = ()  # pairs that share a synonym, a neighbour or a derivative
    sound_apart: tuple[tuple[int, int], ...] = ()  # pairs of one part of speech, pronounced differently
    # For each shorter word that this one may be built on (`box` for `boxer`), row i holds the cosines
    # between sense i and that word's senses. A derivation that WordNet states is `STATED`.
    stems: dict[str, tuple[tuple[int, ...], ...]] = {}


class Ancestors(Struct, frozen=True, array_like=True, gc=False):
    """What the descent table lists for one wordform."""

    by_spelling: dict[str, tuple[Etymon, ...]]
    further: dict[str, tuple[Etymon, ...]]  # by the form of one of those ancestors


class Rank(IntEnum):
    """Of two claims about a lemma, the one that comes first here is believed."""

    OWN_REVIEW = 0  # a person's, or one that the user brought
    REVIEW = 1
    OWN_DICTIONARY = 2  # one that the user brought
    PLAINLY_ENGLISH = 3  # an affix or compound that only English could have made
    MODERN = 4
    OLD_REVIEW = 5  # a model's review that only repeats an old dictionary
    OLD = 6
    SPELLING = 7  # another affix, where meaning bears it out
    PARTIAL = 8  # true as far as it goes
    DOUBTFUL = 9


class Claim(Struct, frozen=True, omit_defaults=True, gc=False):
    """What one source says of where a wordform, or some of its senses, came from."""

    source: str
    rank: Rank
    formation: Formation
    steps: tuple[Etymon, ...] = ()  # nearest first, behind Middle English
    parts: tuple[str, ...] = ()  # wordforms
    affixes: tuple[str, ...] = ()
    guessed_from: int | None = None  # as in `Etymology`
    weights: tuple[int, ...] = ()  # how surely it speaks of each sense; empty if of all alike


class Origins(Struct, frozen=True, omit_defaults=True, gc=False):
    """The claims about one wordform. Senses are in the inventory's order."""

    claims: tuple[Claim, ...] = ()
    # For a part, row i holds how close sense i is to each of the part's senses: `UNFIT`, a cosine in
    # hundredths, or `STATED`. A single row stands for every sense.
    closeness: dict[str, tuple[tuple[int, ...], ...]] = {}
    respellings: tuple[str, ...] = ()


@dataclass(frozen=True)
class EvidenceFile(Generic[T]):
    stamp: Stamp
    words: Mapping[str, T]


@dataclass(frozen=True)
class Evidence:
    dictionaries: tuple[EvidenceFile[Alignment], ...]  # in the recipe's order
    siblings: EvidenceFile[Siblings] | None = None
    origins: EvidenceFile[Origins] | None = None  # format 1 has none
    descent: EvidenceFile[Ancestors] | None = None
    sounds: EvidenceFile[tuple[str, ...]] | None = None

    @property
    def files(self) -> list[EvidenceFile[Any]]:
        others = self.siblings, self.origins, self.descent, self.sounds
        return [*self.dictionaries, *(file for file in others if file)]


# The record of each kind of file, in the order of the fields above. Other kinds hold an `Alignment`.
_RECORDS: dict[str, Any] = {SIBLINGS: Siblings, ORIGINS: Origins, DESCENT: Ancestors, SOUNDS: tuple[str, ...]}


class _Records(Mapping[str, T]):
    """Decodes a wordform's record only when it is asked for."""

    def __init__(self, path: Path, lines: list[bytes], record: type[T]) -> None:
        self._path, self._decoder = path, msgspec.json.Decoder(record)
        self._raw = dict(map(msgspec.json.Decoder(tuple[str, msgspec.Raw]).decode, lines))

    def __getitem__(self, wordform: str) -> T:
        try:
            return self._decoder.decode(self._raw[wordform])
        except msgspec.DecodeError as error:
            raise InputError(self._path, f"the record of {wordform!r} is damaged: {error}") from error

    def __contains__(self, wordform: object) -> bool:
        return wordform in self._raw

    def __iter__(self) -> Iterator[str]:
        return iter(self._raw)

    def __len__(self) -> int:
        return len(self._raw)


def evidence_path(folder: Path, name: str) -> Path:
    return folder / f"{name}{SUFFIX}"


def read_evidence_file(path: Path) -> EvidenceFile[Any]:
    try:
        with gzip.open(path) as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise InputError(path, f"unpacks to more than the limit of {MAX_BYTES >> 20} MiB")
        header, *lines = content.splitlines() or [b""]
        require_known_format(path, header)
        stamp = msgspec.json.decode(header, type=Stamp)
        return EvidenceFile(stamp, _Records(path, lines, _RECORDS.get(stamp.kind, Alignment)))
    except (msgspec.DecodeError, EOFError, gzip.BadGzipFile, zlib.error, RecursionError) as error:
        raise InputError(path, f"is damaged, or is not evidence ({error}); align it again") from error


def _write_file(evidence: EvidenceFile[T], path: Path) -> None:
    lines = msgspec.json.Encoder().encode_lines([evidence.stamp, *evidence.words.items()])
    path.write_bytes(gzip.compress(lines, compresslevel=4, mtime=0))


def read_evidence(folder: Path, names: Iterable[str], *, context: bool = True) -> Evidence:
    """The evidence of the named dictionaries, and with `context` that about senses and origins."""
    files = [read_evidence_file(evidence_path(folder, name)) for name in names]
    if context:
        files.append(read_evidence_file(evidence_path(folder, SIBLINGS)))
        if evidence_path(folder, ORIGINS).is_file():
            files.append(read_evidence_file(evidence_path(folder, ORIGINS)))
    return evidence_of(files)


def evidence_of(files: Sequence[EvidenceFile[Any]]) -> Evidence:
    by_kind = {file.stamp.kind: file for file in reversed(files)}
    return Evidence(
        tuple(file for file in files if file.stamp.kind not in _RECORDS), *map(by_kind.get, _RECORDS)
    )


def write_evidence(evidence: Evidence, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for file in evidence.files:
        _write_file(file, evidence_path(folder, file.stamp.name))
