"""The layer as one flat table of senses or of lemmas, for one variant and wordnet."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal

from wn_homonymy.core.lemma import Lemma, format_descent
from wn_homonymy.reading.api import Homonymy, load
from wn_homonymy.release import Release
from wn_homonymy.release.projection import Word, project_word
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.support.files import write_whole
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.support.tsv import to_cell

Row = dict[str, str | int | float | bool | None]
_BAR = " | "  # between items that may hold spaces


def export(
    table: Literal["senses", "lemmas"], out: Path | str | None = None, *, layer: Homonymy | None = None
) -> list[Row]:
    """The table's rows, which are also written to `out` if it is given: as TSV if it ends so, or else CSV."""
    if table not in _TABLES:
        raise HomonymyError(f"there is no table {table!r}; choose senses or lemmas")
    layer = layer or load()
    if out:
        _require_writable(Path(out), layer.release)
    with collector_paused():
        words = (
            project_word(layer.release.layer, x, layer.variant) for x in layer.wordnet.base.words.values()
        )
        rows = [row for word in words for row in _TABLES[table](word)]
    if not rows:
        raise HomonymyError(f"the layer knows no sense of {layer.wordnet.lexicon.specifier}")
    if out:
        save(as_table(rows, "\t" if Path(out).suffix.lower() == ".tsv" else ","), Path(out))
    return rows


def _require_writable(out: Path, release: Release) -> None:
    if out.suffix.lower() not in ("", ".csv", ".tsv", ".txt"):
        raise InputError(out, f"a table is not written as {out.suffix}; end the name in .csv or .tsv")
    own = [release.records / "ids.tsv", *(release.folder / name for name in release.manifest.files)]
    if out.resolve() in map(Path.resolve, own):
        raise InputError(out, "is one of the release's own files; name another")


def _senses(word: Word) -> Iterator[Row]:
    for lemma in word.lemmas:
        for sense in lemma.senses:
            yield {
                "sense_key": sense.key,
                "wordform": word.wordform,
                "spelling": sense.spelling,
                "pos": sense.pos,
                "number": sense.number,
                "sense_id": sense.id,
                "synset_id": sense.synset_id,
                "ili": sense.ili,
                "lemma": lemma.id,
                "guideword": lemma.guideword,
                "homonymous": bool(lemma.homonyms),
                "confidence": sense.confidence,
                "basis": sense.basis and sense.basis.value,
            }


def _lemmas(word: Word) -> Iterator[Row]:
    total = sum(lemma.count or 0 for lemma in word.lemmas)
    for lemma in word.lemmas:
        yield {
            "lemma": lemma.id,
            "wordform": word.wordform,
            "guideword": lemma.guideword,
            "spellings": _BAR.join(lemma.spellings),
            "senses": len(lemma.senses),
            "parts_of_speech": " ".join({sense.pos: 0 for sense in lemma.senses}),
            "count": lemma.count,
            "share": round((lemma.count or 0) / total, 4) if total else None,
            "homonyms": " ".join(lemma.homonyms),
            **_history(lemma),
            "pronunciations": _BAR.join(lemma.pronunciations),
            "homophones": " ".join(lemma.homophones),
            "status": lemma.status.value,
            "labeller_kind": lemma.labeller_kind,
            "certainty": lemma.certainty,
        }


def _history(lemma: Lemma) -> Row:
    return {
        "formation": lemma.formation,
        "origin": lemma.origin,
        "origin_code": lemma.origin_code,
        "etymon": lemma.etymon,
        "origin_source": lemma.origin_source,
        "parents": " ".join(lemma.parents),
        # Without their hyphens, since a spreadsheet would take `-ly` for a formula.
        "prefixes": " ".join([x.strip("-") for x in lemma.affixes if x[0] != "-"]),
        "suffixes": " ".join([x.strip("-") for x in lemma.affixes if x[0] == "-"]),
        "is_guess": lemma.is_guess,
        "descent": format_descent(lemma.descent),
        "respellings": " ".join(lemma.respellings),
        "doublets": " ".join(lemma.doublets),
    }


_TABLES = {"senses": _senses, "lemmas": _lemmas}


def as_table(rows: Sequence[Row], delimiter: str) -> bytes:
    return table_text(rows[0], map(dict.values, rows), delimiter).encode()


def table_text(columns: Iterable[str], rows: Iterable[Iterable[object]], delimiter: str) -> str:
    text = io.StringIO(newline="")
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_cell(value) if value or value is False else value for value in row] for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, str):
        return to_cell(value) if value[0] in "=+-@" or not value.isprintable() else value
    return str(value).upper() if isinstance(value, bool) else value  # which pandas and R both read


def save(content: bytes, out: Path) -> None:
    try:
        is_pipe = out.exists() and not out.is_file()
        (Path.write_bytes if is_pipe else write_whole)(out, content)
    except OSError as error:
        raise InputError(out, f"cannot be written: {error.strerror}") from error
