"""`reviews.tsv`: one row a lemma, and a wordform's rows together are its review."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wn_homonymy.core.entry import Formation
from wn_homonymy.core.lemma import OWN_SOURCE
from wn_homonymy.languages import Language, find_language
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.text import as_typed
from wn_homonymy.support.tsv import write_tsv
from wn_homonymy.support.user_tables import SPREADSHEET_ERROR, Row, Table, read_table

logger = logging.getLogger(__name__)

COLUMNS = (
    "wordform",
    "senses",
    "origin",
    "etymon",
    "formation",
    "source",
    "reason",
    "labeller_kind",
    "labeller",
)
LABELLER_KINDS = ("human", "model")
SCOPE = "Only lower-case single words with two or more senses have lemmas."

_REQUIRED = ("wordform", "senses", "reason", "labeller_kind")
_TRUTH_VALUES = {"TRUE": "true", "FALSE": "false"}  # as a spreadsheet saves these two words


@dataclass(frozen=True, slots=True)
class ReviewedLemma:
    wordform: str
    senses: tuple[str, ...]  # keys
    origin: Language | None
    etymon: str
    formation: str
    source: str  # the entry that gives the origin, as `gcide:bank:2`, or OWN_SOURCE
    reason: str
    labeller_kind: str
    labeller: str
    path: Path = field(default=Path(), compare=False)
    line: int = field(default=0, compare=False)

    def fault(self, cause: str) -> InputError:
        return InputError(self.path, cause, self.line)

    def warn(self, cause: str) -> None:
        logger.warning("%s", self.fault(cause))


Reviews = Mapping[str, tuple[ReviewedLemma, ...]]  # by wordform


def read_reviews(path: Path, *, to_rewrite: bool = False) -> Reviews:
    """With `to_rewrite`, refuse a file that holds more than `write_reviews` would put back."""
    table = read_table(path, _REQUIRED)
    if to_rewrite and (others := table.other_columns(COLUMNS)):
        cause = f"adding to this file would lose its column {others[0]}; name another with --reviews"
        raise InputError(path, cause, table.header.line)
    warn_of_other_columns(table, COLUMNS)
    return by_wordform(parse_lemma(path, row, split_list(row["senses"])) for row in table.rows)


def warn_of_other_columns(table: Table, known: Sequence[str]) -> None:
    for name in table.other_columns(known):
        logger.warning("%s: the column %s is not read. These are: %s", table.path, name, ", ".join(known))


def split_list(cell: str) -> tuple[str, ...]:
    return tuple(as_typed(cell).replace(",", " ").replace(";", " ").split())


def parse_lemma(path: Path, row: Row, senses: tuple[str, ...]) -> ReviewedLemma:
    for column in COLUMNS:
        if SPREADSHEET_ERROR.fullmatch(cell := row.get(column, "")):
            cause = f"the {column} is {cell}, a spreadsheet's error; type it again, after an apostrophe"
            raise InputError(path, cause, row.line)
    origin, etymon = row.get("origin", ""), row.get("etymon", "")
    formation = row.get("formation", "").lower()
    if origin.lower() == Formation.UNKNOWN:
        # A `taken` beside it is left over from the origin that it replaces.
        origin, formation = "", Formation.UNKNOWN.value if formation in ("", Formation.TAKEN) else formation
    lemma = ReviewedLemma(
        as_typed(row["wordform"]),
        senses,
        find_language(origin) if origin else None,
        _TRUTH_VALUES.get(etymon, etymon),
        formation or (Formation.TAKEN.value if origin and origin.lower() != "english" else ""),
        as_typed(row.get("source", "")) or (OWN_SOURCE if origin else ""),
        row["reason"],
        row["labeller_kind"].lower(),
        row.get("labeller", ""),
        path,
        row.line,
    )
    if fault := next(_faults(lemma, origin), None):
        raise lemma.fault(fault)
    return lemma


def _faults(lemma: ReviewedLemma, origin: str) -> Iterator[str]:
    if not lemma.wordform or not lemma.senses:
        yield "a lemma needs its wordform and at least one sense; fill them in, or delete the row"
    if "?" in lemma.etymon:
        yield (
            f"the etymon {lemma.etymon!r} has a question mark, which a spreadsheet saves for a letter "
            "that its encoding lacks; type it again without one, and save as UTF-8"
        )
    if origin and not lemma.origin:
        yield f"{origin!r} is not a language that we know; give its name or Wiktionary code, or `unknown`"
    if lemma.formation and lemma.formation not in tuple(Formation):
        yield f"the formation {lemma.formation!r} is not one of: {', '.join(tuple(Formation)[1:])}"
    if lemma.labeller_kind not in LABELLER_KINDS:
        yield f"the kind of labeller is {lemma.labeller_kind!r}; write {' or '.join(LABELLER_KINDS)}"


def by_wordform(lemmas: Iterable[ReviewedLemma]) -> Reviews:
    """Gather each wordform's lemmas, and refuse any that contradict one another."""
    reviews: dict[str, list[ReviewedLemma]] = {}
    placed: dict[str, ReviewedLemma] = {}
    for lemma in dict.fromkeys(lemmas):
        reviews.setdefault(lemma.wordform, []).append(lemma)
        for key in lemma.senses:
            if (other := placed.setdefault(key, lemma)) is not lemma:
                raise lemma.fault(f"contradicts line {other.line}, which has {key} in another lemma")
    for wordform, found in reviews.items():
        if not any(lemma.reason for lemma in found):
            raise found[0].fault(f"the review of {wordform!r} needs a short reason")
    return {wordform: tuple(found) for wordform, found in reviews.items()}


def write_reviews(reviews: Reviews, path: Path) -> None:
    write_tsv(path, COLUMNS, (_cells(lemma) for wordform in sorted(reviews) for lemma in reviews[wordform]))


def _cells(lemma: ReviewedLemma) -> tuple[str, ...]:
    origin = lemma.origin.name if lemma.origin else "", lemma.etymon, lemma.formation, lemma.source
    return lemma.wordform, " ".join(lemma.senses), *origin, lemma.reason, lemma.labeller_kind, lemma.labeller
