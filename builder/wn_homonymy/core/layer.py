"""The layer: every sense's lemma in every variant, and what is known of each lemma."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol, TypeVar, cast

from msgspec.structs import replace

from wn_homonymy.core.lemma import Basis, Lemma, Status
from wn_homonymy.core.sense import POS_NAMES, Pos, Sense
from wn_homonymy.core.variant import VARIANTS, Variant
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.tsv import WordformTable, write_tsv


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


def recognise_all(senses: Sequence[Sense], rows: Sequence[R]) -> list[R | None]:
    """Each sense's row. Where none has an ILI, a reworded gloss leaves only the key to go by."""
    by_key: dict[tuple[str, Pos], list[R]] = {}
    for row in rows:
        by_key.setdefault((row.plain_key, row.pos), []).append(row)
    trust_key = not any(sense.ili for sense in senses)
    found = []
    for sense in senses:
        namesakes = by_key.get((sense.key, sense.pos), [])
        fallback = namesakes[0] if trust_key and namesakes else None
        found.append(recognise(sense, namesakes) or recognise(sense, rows) or fallback)
    return found


def recognise(sense: Sense, rows: Sequence[R]) -> R | None:
    """The row with this sense's meaning. Keys and ILIs both drift, so neither decides alone."""
    rows = [row for row in rows if row.pos == sense.pos]
    same_ili = [row for row in rows if sense.ili in row.ilis]
    same_gloss = [row for row in rows if sense.gloss_digest in row.gloss_digests]
    found = (
        [row for row in same_ili if row.plain_key == sense.key]
        or [row for row in same_gloss if row.plain_key == sense.key]
        or same_ili
        or same_gloss
    )
    return found[0] if found else None


@dataclass(frozen=True)
class Layer:
    """Both tables by wordform, sorted. A wordform's senses run n, v, a, r; its lemmas by first sense."""

    placements: Mapping[str, tuple[Placement, ...]]
    lemmas: Mapping[str, tuple[Lemma, ...]]  # of all variants

    def word(self, wordform: str, variant: Variant) -> dict[str, Lemma]:
        """The wordform's lemmas by id, with their sense keys, in the order of their first senses."""
        members: dict[str, list[Placement]] = {}
        for row in self.placements.get(wordform, ()):
            members.setdefault(row.lemma_ids[variant], []).append(row)
        known = {lemma.id: lemma for lemma in self.lemmas.get(wordform, ()) if lemma.variant == variant}
        if missing := members.keys() - known.keys():
            raise HomonymyError(f"layer.tsv names the {variant} lemma {min(missing)}, which lemmas.tsv lacks")
        return {
            id: replace(
                known[id],
                sense_keys=tuple(row.sense_key for row in rows),
                parts_of_speech=tuple(dict.fromkeys(row.pos for row in rows)),
            )
            for id, rows in members.items()
        }

    def is_homonymous(self, wordform: str, variant: Variant) -> bool:
        return VARIANTS[variant].splits(
            (row.pos, row.lemma_ids[variant]) for row in self.placements[wordform]
        )

    def grouping(self, variant: Variant) -> dict[str, str]:
        """Each sense key's lemma id."""
        return {row.sense_key: row.lemma_ids[variant] for rows in self.placements.values() for row in rows}


LAYER_COLUMNS = ("sense_key", "wordform", "pos", "confidence", "basis", *VARIANTS, "ili", "gloss_digest")
_LEMMA_FIELDS = Lemma.__struct_fields__[: Lemma.__struct_fields__.index("sense_keys")]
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
