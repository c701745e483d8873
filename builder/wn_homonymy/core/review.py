"""`reviews.tsv`: one row a lemma, and a wordform's rows together are its review."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wn_homonymy.core.entry import Formation
from wn_homonymy.core.lemma import OWN_SOURCE, Etymon, Lemma, format_descent, parse_descent
from wn_homonymy.core.sense import fold
from wn_homonymy.languages import Language, find_language
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.text import as_typed
from wn_homonymy.support.tsv import write_tsv
from wn_homonymy.support.user_tables import SPREADSHEET_ERROR, Row, Table, read_table

logger = logging.getLogger(__name__)

ORIGIN = ("origin", "etymon", "formation", "source")
DETAILS = ("guideword", "parents", "affixes", "descent", "pronunciations", "certainty")
COLUMNS = ("wordform", "senses", *ORIGIN, "reason", "labeller_kind", "labeller", *DETAILS)
LABELLER_KINDS = ("human", "model")
CERTAINTIES = ("sure", "likely", "unsure")
MAX_STEPS = 100  # of a descent

_REQUIRED = ("wordform", "senses", "reason", "labeller_kind")
_TRUTH_VALUES = {"TRUE": "true", "FALSE": "false"}  # as a spreadsheet saves these two words
_BETWEEN_ITEMS = re.compile(r"[\s;]+|,(?!_)")  # a sense key may hold `,_`
_SOUND = re.compile(r"/([^/]+)/|([^\s,;/]+)")  # only between slashes may one hold a space


@dataclass(frozen=True, slots=True)
class ReviewedLemma:
    """What is empty was not said."""

    wordform: str
    senses: tuple[str, ...]  # keys
    origin: Language | None = None
    etymon: str = ""
    formation: str = ""
    source: str = ""  # the entry that gives the origin, as `gcide:bank:2`, or OWN_SOURCE
    reason: str = ""
    labeller_kind: str = ""
    labeller: str = ""
    guideword: str = ""
    parents: tuple[str, ...] = ()  # each a sense key, a lemma id, or a word as it is spelt
    affixes: tuple[str, ...] = ()
    is_guess: bool = False  # of its parents
    descent: tuple[Etymon, ...] = ()  # a step has no source, and its id is only `code:`
    pronunciations: tuple[str, ...] | None = None  # here None is "not said", and empty is "none"
    certainty: str = ""  # of the grouping
    path: Path = field(default=Path(), compare=False)
    line: int = field(default=0, compare=False)
    is_correction: bool = field(default=False, compare=False)  # laid over the recipe's reviews

    def fault(self, cause: str) -> InputError:
        return InputError(self.path, cause, self.line)

    def warn(self, cause: str) -> None:
        logger.warning("%s", self.fault(cause))


Reviews = Mapping[str, tuple[ReviewedLemma, ...]]  # by wordform


def read_reviews(path: Path) -> Reviews:
    return parse_reviews(read_review_table(path))


def read_review_table(path: Path) -> Table:
    return read_table(path, _REQUIRED)


def parse_reviews(table: Table) -> Reviews:
    warn_of_other_columns(table, COLUMNS)
    return by_wordform(parse_lemma(table.path, row, split_list(row["senses"])) for row in table.rows)


def warn_of_other_columns(table: Table, known: Sequence[str]) -> None:
    for name in table.other_columns(known):
        logger.warning("%s: the column %s is not read. These are: %s", table.path, name, ", ".join(known))


def split_list(cell: str) -> tuple[str, ...]:
    return _items(as_typed(cell))


def _items(cell: str) -> tuple[str, ...]:
    return tuple([item for item in _BETWEEN_ITEMS.split(cell) if item not in ("", "+")]) if cell else ()


def parse_lemma(path: Path, row: Row, senses: tuple[str, ...]) -> ReviewedLemma:
    cells = {column: " ".join(row.get(column, "").split()) for column in COLUMNS}
    for column, cell in cells.items():
        if cell and SPREADSHEET_ERROR.fullmatch(cell):
            cause = f"the {column} is {cell}, a spreadsheet's error; type it again, after an apostrophe"
            raise InputError(path, cause, row.line)
        cells[column] = _TRUTH_VALUES.get(cell, cell)
    origin, formation = cells["origin"], cells["formation"].lower()
    if origin.lower() == Formation.UNKNOWN:
        # A `taken` beside it is left over from the origin that it replaces.
        origin, formation = "", Formation.UNKNOWN.value if formation in ("", Formation.TAKEN) else formation
    language, descent = find_language(origin) if origin else None, _descent(cells["descent"])
    parents = _items(cells["parents"].replace("?", "").replace("’", "'"))
    sounds = ["".join(found) for found in _SOUND.findall(cells["pronunciations"])]
    lemma = ReviewedLemma(
        fold(as_typed(cells["wordform"])),
        senses,
        language,
        cells["etymon"],
        formation or _formation(language, descent, parents),
        as_typed(cells["source"]) or (OWN_SOURCE if origin else ""),
        cells["reason"],
        cells["labeller_kind"].lower(),
        cells["labeller"],
        cells["guideword"],
        parents,
        split_list(cells["affixes"]),
        bool(parents) and "?" in cells["parents"],
        descent,
        tuple(sound for sound in sounds if sound != "-") if sounds else None,
        cells["certainty"].lower(),
        path,
        row.line,
    )
    if fault := next(_faults(lemma, origin), None):
        raise lemma.fault(fault)
    return lemma


def _descent(cell: str) -> tuple[Etymon, ...]:
    """With each language under its usual name. A step in one that we do not know has no id."""
    steps = ((step, find_language(step.language)) for step in parse_descent(cell))
    return tuple([Etymon(x.name, s.form, f"{x.code}:", is_guess=s.is_guess) if x else s for s, x in steps])


def _formation(origin: Language | None, descent: Sequence[Etymon], parents: Sequence[str]) -> str:
    if parents or (origin and origin.code == "en"):
        return Formation.DERIVED.value
    if descent and descent[0].is_guess:
        return Formation.UNKNOWN.value
    return Formation.TAKEN.value if origin or descent else ""


def _faults(lemma: ReviewedLemma, origin: str) -> Iterator[str]:
    if not lemma.wordform or not lemma.senses:
        yield "a lemma needs its wordform and at least one sense; fill them in, or delete the row"
    for text in lemma.etymon, *(step.form for step in lemma.descent), *(lemma.pronunciations or ()):
        if "?" in text:
            yield (
                f"{text!r} has a question mark, which a spreadsheet saves for a letter that its encoding "
                "lacks; type it again without one, and save as UTF-8"
            )
    if origin and not lemma.origin:
        yield f"{origin!r} is not a language that we know; give its name or Wiktionary code, or `unknown`"
    for step in lemma.descent:
        if not step.id:
            yield f"{step.language!r} is not a language that we know; write a step as `Old Norse: bakki`"
        if ": " in step.form or ">" in step.form:
            yield f"{step.form!r} is not one form; put ` < ` between the steps of a descent, nearest first"
    if len(lemma.descent) > MAX_STEPS:
        yield f"the descent has {len(lemma.descent):,} steps; the limit is {MAX_STEPS}"
    codes = {step.code for step in lemma.descent}
    if lemma.origin and codes and not lemma.parents and lemma.origin.code not in codes:
        yield f"the origin {lemma.origin.name} is no step of the descent; correct or empty one of the two"
    if lemma.formation and lemma.formation not in tuple(Formation):
        yield f"the formation {lemma.formation!r} is not one of: {', '.join(tuple(Formation)[1:])}"
    if lemma.labeller_kind not in LABELLER_KINDS:
        yield f"the kind of labeller is {lemma.labeller_kind!r}; write {' or '.join(LABELLER_KINDS)}"
    if lemma.certainty and lemma.certainty not in CERTAINTIES:
        yield f"the certainty {lemma.certainty!r} is not one of: {', '.join(CERTAINTIES)}"
    if lemma.guideword.count(" ") > 3:
        yield f"the guideword {lemma.guideword!r} has more than four words"


def by_wordform(lemmas: Iterable[ReviewedLemma]) -> Reviews:
    """Gather each wordform's lemmas, and refuse any that contradict one another."""
    reviews: dict[str, list[ReviewedLemma]] = {}
    placed: dict[str, ReviewedLemma] = {}
    for lemma in dict.fromkeys(lemmas):
        for key in lemma.senses:
            if (other := placed.setdefault(key, lemma)) is not lemma:
                raise lemma.fault(f"contradicts line {other.line}, which has {key} in another lemma")
        reviews.setdefault(lemma.wordform, []).append(lemma)
    for wordform, found in reviews.items():
        if not any(lemma.reason for lemma in found):
            raise found[0].fault(f"the review of {wordform!r} needs a short reason")
        guided: dict[str, ReviewedLemma] = {}
        for lemma in found:
            if lemma.guideword and (other := guided.setdefault(lemma.guideword, lemma)) is not lemma:
                raise lemma.fault(f"line {other.line} has the guideword {lemma.guideword!r} too; change one")
    return {wordform: tuple(found) for wordform, found in reviews.items()}


def write_reviews(reviews: Reviews, path: Path, delimiter: str = "\t") -> None:
    rows = (_cells(lemma) for wordform in sorted(reviews) for lemma in reviews[wordform])
    write_tsv(path, COLUMNS, rows, delimiter=delimiter)


def detail_cells(lemma: ReviewedLemma | Lemma) -> dict[str, str]:
    """The `DETAILS`, as `parse_lemma` reads them."""
    sounds = " ".join(f"/{sound}/" for sound in lemma.pronunciations or ())
    return {
        "guideword": lemma.guideword,
        "parents": " ".join("?" * lemma.is_guess + parent for parent in lemma.parents),
        "affixes": " ".join(lemma.affixes),
        "descent": format_descent(lemma.descent),
        "pronunciations": sounds or ("" if lemma.pronunciations is None else "-"),
        "certainty": lemma.certainty,
    }


def _cells(lemma: ReviewedLemma) -> tuple[str, ...]:
    origin = lemma.origin.name if lemma.origin else "", lemma.etymon, lemma.formation, lemma.source
    labelling = lemma.reason, lemma.labeller_kind, lemma.labeller
    return lemma.wordform, " ".join(lemma.senses), *origin, *labelling, *detail_cells(lemma).values()
