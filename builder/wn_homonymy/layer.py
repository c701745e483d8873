"""The layer: every sense's lemma in every variant, and what is known of each lemma."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Literal, Protocol, TypeVar, cast, get_args

from wn_homonymy.errors import HomonymyError
from wn_homonymy.tsv import WordformTable, write_tsv
from wn_homonymy.wordnets.model import POS_NAMES, Pos, Sense

Variant = Literal["raw", "within_pos", "between_pos", "consensus", "curated"]
VARIANTS: tuple[Variant, ...] = get_args(Variant)
DEFAULT_VARIANT: Variant = "curated"
OWN_SOURCE = "reviewer"  # the source of an origin that a review gives and no entry states


def parse_variant(name: str) -> Variant:
    if name not in VARIANTS:
        raise HomonymyError(f"there is no variant {name!r}; choose one of {', '.join(VARIANTS)}")
    return name


class Basis(StrEnum):
    """Why a sense is in its lemma of the default variant."""

    REVIEWED = "reviewed"
    ALIGNED = "aligned"
    INHERITED = "inherited"
    ONE_ENTRY = "one entry only"
    NO_ENTRY = "no entry found"


class Status(StrEnum):
    AUTOMATIC = "automatic"
    REVIEWED = "reviewed"
    NO_EVIDENCE = "no evidence"  # no dictionary has an entry for any of its senses


@dataclass(frozen=True, slots=True)
class Placement:
    """A row of `layer.tsv`: one sense and its lemmas."""

    # Where a later wordnet gives an old key to another meaning, that sense is `key@ILI`.
    sense_key: str
    wordform: str
    pos: Pos
    confidence: float | None
    basis: Basis
    lemma_ids: Mapping[Variant, str]
    ilis: tuple[str, ...] = ()
    gloss_digests: tuple[str, ...] = ()

    @property
    def plain_key(self) -> str:
        return self.sense_key.partition("@")[0]


@dataclass(frozen=True, slots=True)
class Lemma:
    """A row of `lemmas.tsv`. Its id is unique within its variant."""

    id: str
    wordform: str
    variant: Variant
    status: Status = Status.AUTOMATIC
    formation: str = ""  # a value of `dictionaries.model.Formation`, or empty with no etymology
    origin: str = ""  # the language's name
    origin_code: str = ""  # its code in `wn_homonymy.languages`
    etymon: str = ""
    origin_source: str = ""  # the entry that says so, as `gcide:bank:2`, or `reviewer`
    entries: tuple[str, ...] = ()  # the entries that its senses align to, as `gcide:bank:2`
    labeller_kind: str = ""  # `model` or `human`, for a reviewed lemma
    labeller: str = ""
    reason: str = ""


class Recognisable(Protocol):
    @property
    def plain_key(self) -> str: ...
    @property
    def pos(self) -> Pos: ...
    @property
    def ilis(self) -> Sequence[str]: ...
    @property
    def gloss_digests(self) -> Sequence[str]: ...


R = TypeVar("R", bound=Recognisable)


def recognise(sense: Sense, rows: Sequence[R], *, trust_key: bool) -> R | None:
    """The row with this sense's meaning. Keys and ILIs both drift between wordnets, so neither decides alone.

    `trust_key` is for a base with no ILIs, where a reworded gloss leaves nothing else to go by.
    """
    rows = [row for row in rows if row.pos == sense.pos]
    same_key = [row for row in rows if row.plain_key == sense.key]
    same_ili = [row for row in rows if sense.ili in row.ilis]
    same_gloss = [row for row in rows if sense.gloss_digest in row.gloss_digests]
    found = (
        [row for row in same_ili if row.plain_key == sense.key]
        or [row for row in same_gloss if row.plain_key == sense.key]
        or same_ili
        or same_gloss
        or (same_key if trust_key else ())
    )
    return found[0] if found else None


@dataclass(frozen=True)
class Layer:
    """Both tables by wordform, sorted. A wordform's senses run n, v, a, r; its lemmas by first sense."""

    placements: Mapping[str, tuple[Placement, ...]]
    lemmas: Mapping[str, tuple[Lemma, ...]]  # of all variants

    def grouping(self, variant: Variant) -> dict[str, str]:
        """Each sense key's lemma id."""
        return {row.sense_key: row.lemma_ids[variant] for rows in self.placements.values() for row in rows}


LAYER_COLUMNS = ("sense_key", "wordform", "pos", "confidence", "basis", *VARIANTS, "ili", "gloss_digest")
_LEMMA_FIELDS = tuple(field.name for field in fields(Lemma))
LEMMA_COLUMNS = ("lemma", *_LEMMA_FIELDS[1:])


def write_layer(layer: Layer, folder: Path) -> None:
    placements = (row for rows in layer.placements.values() for row in rows)
    write_tsv(folder / "layer.tsv", LAYER_COLUMNS, map(_placement_cells, placements))
    lemmas = (lemma for lemmas in layer.lemmas.values() for lemma in lemmas)
    write_tsv(folder / "lemmas.tsv", LEMMA_COLUMNS, map(_lemma_cells, lemmas))


class StoredLayer(Layer):
    """The layer in a release folder. Each table is read when it is first needed."""

    _folder: Path

    def __init__(self, folder: Path) -> None:
        object.__setattr__(self, "_folder", folder)

    @cached_property
    def placements(self) -> Mapping[str, tuple[Placement, ...]]:
        return WordformTable(self._folder / "layer.tsv", LAYER_COLUMNS, _parse_placement)

    @cached_property
    def lemmas(self) -> Mapping[str, tuple[Lemma, ...]]:
        return WordformTable(self._folder / "lemmas.tsv", LEMMA_COLUMNS, _parse_lemma)


def _placement_cells(row: Placement) -> tuple[str, ...]:
    confidence = "" if row.confidence is None else f"{row.confidence:.3f}"
    lemma_ids = (row.lemma_ids[variant] for variant in VARIANTS)
    marks = " ".join(row.ilis), " ".join(row.gloss_digests)
    return row.sense_key, row.wordform, row.pos, confidence, row.basis, *lemma_ids, *marks


def _parse_placement(row: dict[str, str]) -> Placement:
    if row["pos"] not in POS_NAMES:
        raise ValueError(f"{row['pos']!r} is not a part of speech")
    return Placement(
        row["sense_key"],
        row["wordform"],
        row["pos"],
        float(row["confidence"]) if row["confidence"] else None,
        Basis(row["basis"]),
        {variant: row[variant] for variant in VARIANTS},
        tuple(row["ili"].split()),
        tuple(row["gloss_digest"].split()),
    )


def _lemma_cells(lemma: Lemma) -> list[str]:
    return [" ".join(lemma.entries) if name == "entries" else getattr(lemma, name) for name in _LEMMA_FIELDS]


def _parse_lemma(row: dict[str, str]) -> Lemma:
    return Lemma(
        row["lemma"],
        row["wordform"],
        cast(Variant, row["variant"]),
        Status(row["status"]),
        row["formation"],
        row["origin"],
        row["origin_code"],
        row["etymon"],
        row["origin_source"],
        tuple(row["entries"].split()),
        row["labeller_kind"],
        row["labeller"],
        row["reason"],
    )
