"""Evidence: all that grouping needs from the dictionaries and the model, with none of their prose.

A folder holds one file a dictionary and one for the senses themselves. Each is JSON Lines: a stamp, then
`[wordform, record]` for each wordform.
"""

import gzip
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from wn_homonymy.core.entry import Etymology
from wn_homonymy.core.manifest import FORMAT_VERSION, require_known_format
from wn_homonymy.core.sense import Pos
from wn_homonymy.support.errors import InputError

SUFFIX = ".jsonl.gz"
SIBLINGS = "siblings"  # the name of the file about the senses themselves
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


@dataclass(frozen=True)
class EvidenceFile(Generic[T]):
    stamp: Stamp
    words: Mapping[str, T]


@dataclass(frozen=True)
class Evidence:
    dictionaries: tuple[EvidenceFile[Alignment], ...]  # in the recipe's order
    siblings: EvidenceFile[Siblings] | None = None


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


def read_evidence_file(path: Path, record: type[T]) -> EvidenceFile[T]:
    try:
        with gzip.open(path) as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise InputError(path, f"unpacks to more than the limit of {MAX_BYTES >> 20} MiB")
        header, *lines = content.splitlines() or [b""]
        require_known_format(path, header)
        return EvidenceFile(msgspec.json.decode(header, type=Stamp), _Records(path, lines, record))
    except (msgspec.DecodeError, EOFError, gzip.BadGzipFile, zlib.error, RecursionError) as error:
        raise InputError(path, f"is damaged, or is not evidence ({error}); align it again") from error


def _write_file(evidence: EvidenceFile[T], path: Path) -> None:
    lines = msgspec.json.Encoder().encode_lines([evidence.stamp, *evidence.words.items()])
    path.write_bytes(gzip.compress(lines, compresslevel=4, mtime=0))


def read_evidence(folder: Path, names: Iterable[str], *, context: bool = True) -> Evidence:
    dictionaries = tuple(read_evidence_file(evidence_path(folder, name), Alignment) for name in names)
    siblings = read_evidence_file(evidence_path(folder, SIBLINGS), Siblings) if context else None
    return Evidence(dictionaries, siblings)


def write_evidence(evidence: Evidence, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for file in evidence.dictionaries:
        _write_file(file, evidence_path(folder, file.stamp.name))
    if evidence.siblings:
        _write_file(evidence.siblings, evidence_path(folder, SIBLINGS))
