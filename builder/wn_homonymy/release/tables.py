"""The layer as `layer.tsv` and `lemmas.tsv`. docs/format.md explains the columns."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from wn_homonymy.core.layer import Layer, Placement
from wn_homonymy.core.lemma import Basis, Etymon, Lemma, Status, format_descent, parse_descent
from wn_homonymy.core.sense import POS_NAMES
from wn_homonymy.core.variant import VARIANTS, Variant
from wn_homonymy.support.tsv import WordformTable, write_tsv

LAYER, LEMMAS = "layer.tsv", "lemmas.tsv"
LAYER_COLUMNS = ("sense_key", "wordform", "pos", "confidence", "basis", *VARIANTS, "ili", "gloss_digest")
LEMMA_COLUMNS = (
    *("lemma", "wordform", "variant", "status", "formation", "origin", "origin_code", "etymon"),
    *("origin_source", "entries", "labeller_kind", "labeller", "reason", "certainty", "guideword"),
    *("spellings", "count", "pronunciations", "parents", "affixes", "is_guess", "descent"),
    *("descent_ids", "descent_sources", "respellings", "doublets", "homophones"),
)
_BAR = " | "  # between items that may hold spaces
_NONE = "_"  # keeps a place in a list


def write_layer(layer: Layer, folder: Path) -> None:
    placements = (row for rows in layer.placements.values() for row in rows)
    write_tsv(folder / LAYER, LAYER_COLUMNS, map(placement_cells, placements))
    lemmas = (lemma for lemmas in layer.lemmas.values() for lemma in lemmas)
    write_tsv(folder / LEMMAS, LEMMA_COLUMNS, map(lemma_cells, lemmas))


def write_changed(stored: "StoredLayer", changes: Layer, folder: Path) -> None:
    """The stored tables, with other rows for the wordforms of `changes`."""
    write_layer(changes, folder)
    new = StoredLayer(folder, lambda name: (folder / name).read_bytes())
    (folder / LAYER).write_bytes(stored.placements.with_rows_of(new.placements))
    (folder / LEMMAS).write_bytes(stored.lemmas.with_rows_of(new.lemmas))


class StoredLayer(Layer):
    """The layer in a release folder. Each table is read when it is first needed."""

    _folder: Path
    _read: Callable[[str], bytes]
    _lemma_columns = len(LEMMA_COLUMNS)

    def __init__(self, folder: Path, read: Callable[[str], bytes]) -> None:
        vars(self).update(_folder=folder, _read=read)

    @cached_property
    def placements(self) -> WordformTable[Placement]:
        return WordformTable(
            self._folder / LAYER, self._read(LAYER), LAYER_COLUMNS, len(LAYER_COLUMNS), _placement
        )

    @cached_property
    def lemmas(self) -> WordformTable[Lemma]:
        return WordformTable(
            self._folder / LEMMAS, self._read(LEMMAS), LEMMA_COLUMNS, self._lemma_columns, _lemma
        )

    def grouping(self, variant: Variant) -> dict[str, str]:
        place = LAYER_COLUMNS.index(variant)
        return {key: id for key, id in self.placements.parsed(lambda *row: (row[0], row[place])) if id}

    def makings(self, variant: Variant) -> Iterator[tuple[str, Sequence[str]]]:
        columns = "lemma", "variant", "parents", "is_guess", "respellings"
        rows = self.lemmas.parsed(lambda *cells: cells, self.lemmas.lines_with(f"\t{variant}\t"), columns)
        for id, of, parents, is_guess, others in rows:
            if of == variant and (parents or others):
                yield id, (others if is_guess else f"{parents} {others}").split()

    def traced(self, variant: Variant) -> list[Lemma]:
        """Its lemmas that have a sound, an origin or a link."""
        nothing = "\t" * (len(LEMMA_COLUMNS) - LEMMA_COLUMNS.index("pronunciations"))
        lines = (line for line in self.lemmas.lines_with(f"\t{variant}\t") if not line.endswith(nothing))
        return [lemma for lemma in self.lemmas.parsed(_lemma, lines) if lemma.variant == variant]

    def _lemmas_of(self, wordform: str, variant: Variant) -> list[Lemma]:
        lines = (line for line in self.lemmas.lines(wordform) if f"\t{variant}\t" in line)
        return [lemma for lemma in self.lemmas.parsed(_lemma, lines) if lemma.variant == variant]


def placement_cells(row: Placement) -> tuple[str, ...]:
    confidence = "" if row.confidence is None else f"{row.confidence:.3f}"
    lemma_ids = [row.lemma_ids.get(variant, "") for variant in VARIANTS]
    marks = " ".join(row.ilis), " ".join(row.gloss_digests)
    return row.sense_key, row.wordform, row.pos, confidence, row.basis, *lemma_ids, *marks


def _placement(key: str, wordform: str, pos: str, confidence: str, basis: str, *cells: str) -> Placement:
    if pos not in POS_NAMES:
        raise ValueError(f"{pos!r} is not a part of speech")
    ids = {variant: id for variant, id in zip(VARIANTS, cells, strict=False) if id}
    chance = float(confidence) if confidence else None
    return Placement(key, wordform, pos, chance, Basis(basis), ids, _items(cells[-2]), _items(cells[-1]))


def lemma_cells(x: Lemma) -> tuple[str, ...]:
    """Under `LEMMA_COLUMNS`."""
    return (
        *(x.id, x.wordform, x.variant, x.status, x.formation, x.origin, x.origin_code, x.etymon),
        *(x.origin_source, " ".join(x.entries), x.labeller_kind, x.labeller, x.reason, x.certainty),
        *(x.guideword, _BAR.join(x.spellings), "" if x.count is None else str(x.count)),
        *(_BAR.join(x.pronunciations), " ".join(x.parents), " ".join(x.affixes), "yes" * x.is_guess),
        *(_descent_cells(x.descent) if x.descent else ("", "", "")),
        *(" ".join(x.respellings), " ".join(x.doublets), " ".join(x.homophones)),
    )


def _lemma(id: str, wordform: str, variant: Any, status: str, *cells: str) -> Lemma:
    formation, origin, code, etymon, source, entries, kind, labeller, reason, certainty, guideword = cells[
        :11
    ]
    spellings, count, sounds, parents, affixes, is_guess, descent, ids, sources = cells[11:20]
    respellings, doublets, homophones = cells[20:]
    fields: tuple[Any, ...] = (
        *(id, wordform, variant, Status(status), formation, origin, code, etymon, source, _items(entries)),
        *(
            kind,
            labeller,
            reason,
            certainty,
            guideword,
            _items(spellings, _BAR),
            int(count) if count else None,
        ),
        *(_items(sounds, _BAR), _items(parents), _items(affixes), bool(is_guess)),
        _descent(descent, ids, sources) if descent else (),
        *(_items(respellings), _items(doublets), _items(homophones)),
    )
    return Lemma(*fields)


def _descent_cells(descent: Iterable[Etymon]) -> tuple[str, str, str]:
    ids, sources = (" ".join(getattr(step, name) or _NONE for step in descent) for name in ("id", "source"))
    return format_descent(descent), ids, sources


def _descent(written: str, ids: str, sources: str) -> tuple[Etymon, ...]:
    marks = (["" if item == _NONE else item for item in cell.split()] for cell in (ids, sources))
    steps = zip(parse_descent(written), *marks, strict=True)
    return tuple(Etymon(step.language, step.form, id, source, step.is_guess) for step, id, source in steps)


def _items(cell: str, separator: str = " ") -> tuple[str, ...]:
    return tuple(cell.split(separator)) if cell else ()
