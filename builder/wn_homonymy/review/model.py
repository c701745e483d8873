"""`reviews.tsv`: one row a lemma, and a wordform's rows together are its review."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from wn_homonymy.dictionaries.model import Formation
from wn_homonymy.errors import InputError
from wn_homonymy.languages import Language, find_language
from wn_homonymy.tsv import write_tsv
from wn_homonymy.user_tables import Row, read_table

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
OWN_SOURCE = "reviewer"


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


Reviews = Mapping[str, tuple[ReviewedLemma, ...]]  # by wordform


def read_reviews(path: Path) -> Reviews:
    rows = read_table(path, ("wordform", "senses", "reason", "labeller_kind")).rows
    return by_wordform(parse_lemma(path, row, split_list(row["senses"])) for row in rows)


def split_list(cell: str) -> tuple[str, ...]:
    return tuple(cell.lower().replace(",", " ").replace(";", " ").split())


def parse_lemma(path: Path, row: Row, senses: tuple[str, ...]) -> ReviewedLemma:
    origin, formation = row.get("origin", ""), row.get("formation", "").lower()
    if origin.lower() == Formation.UNKNOWN:
        origin, formation = "", formation or Formation.UNKNOWN.value
    lemma = ReviewedLemma(
        row["wordform"].lower(),
        senses,
        find_language(origin) if origin else None,
        row.get("etymon", ""),
        formation or (Formation.TAKEN.value if origin and origin.lower() != "english" else ""),
        row.get("source", "").lower() or (OWN_SOURCE if origin else ""),
        row["reason"],
        row["labeller_kind"].lower(),
        row.get("labeller", ""),
        path,
        row.line,
    )
    if cause := next(_faults(lemma, origin), None):
        raise lemma.fault(cause)
    return lemma


def _faults(lemma: ReviewedLemma, origin: str) -> Iterator[str]:
    if not lemma.wordform or not lemma.senses:
        yield "a lemma needs its wordform and at least one sense"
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
