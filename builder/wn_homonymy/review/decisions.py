"""The decisions on a filled worksheet, as a text editor or a spreadsheet saved it."""

import logging
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

from wn_homonymy.core.entry import Formation
from wn_homonymy.core.lemma import OWN_SOURCE, Lemma
from wn_homonymy.core.review import (
    DETAILS,
    ReviewedLemma,
    Reviews,
    by_wordform,
    parse_lemma,
    split_list,
    warn_of_other_columns,
)
from wn_homonymy.core.sense import fold
from wn_homonymy.pipeline.reviews import find_parent
from wn_homonymy.release import Release
from wn_homonymy.review.worksheet import COLUMNS, account, proposal
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.text import as_typed
from wn_homonymy.support.user_tables import Row, read_table

logger = logging.getLogger(__name__)

_KINDS = ("sense", "entry", "proposed", "lemma")
_DECISION = ("origin", "etymon", "formation", "reason", *DETAILS)
_WAYS = ("origin", "etymon"), ("descent",), ("parents", "affixes")  # of saying where a lemma is from
_Rows = Mapping[str, list[Row]]  # a wordform's, by kind


def read_worksheet(path: Path, release: Release, labeller_kind: str, labeller: str) -> Reviews:
    """The decided wordforms: those with a `lemma` row, or with a reason typed on a `proposed` one."""
    table = read_table(path, ("wordform", "row", "senses", "source", "reason"))
    warn_of_other_columns(table, COLUMNS)
    words: dict[str, dict[str, list[Row]]] = {}
    for row in table.rows:
        if (kind := row["row"].lower()) not in _KINDS:
            raise InputError(path, f"the row is a {row['row']!r}; write one of {', '.join(_KINDS)}", row.line)
        if kind in ("sense", "entry") and any(row.get(column) for column in _DECISION):
            cause = f"what is typed on this `{kind}` row would be lost; move it to a `proposed` row"
            raise InputError(path, cause, row.line)
        row.update(labeller_kind=labeller_kind, labeller=labeller)
        words.setdefault(fold(as_typed(row["wordform"])), {kind: [] for kind in _KINDS})[kind].append(row)
    lemmas = []
    for wordform, rows in words.items():
        proposed = proposal(release, wordform)
        _restore_letters(rows, proposed, table.encoding)
        if decided := rows["lemma"] or (any(row["reason"] for row in rows["proposed"]) and rows["proposed"]):
            lemmas += _decision(path, wordform, rows, decided, release)
        elif edited := _first_edited(rows, proposed):
            cause = f"{wordform!r} differs from the layer, but has no `reason`, so it is not recorded"
            logger.warning("%s", InputError(path, cause, edited.line))
    reviews = by_wordform(lemmas)
    if reviews and len(reviews) < len(words):
        logger.info("Wordforms skipped, having no reason: %s", f"{len(words) - len(reviews):,}")
    return reviews


def _restore_letters(rows: _Rows, proposed: Sequence[Lemma], encoding: str) -> None:
    """Windows saves a letter that its code page lacks as `?` or bare. The layer still has what we wrote."""
    written = {text for lemma in proposed for text in account(lemma).values() if not text.isascii()}
    for row, column in product(rows["proposed"] + rows["lemma"], ("etymon", "text", *DETAILS)):
        if (cell := row.get(column, "")) and (encoding == "cp1252" or "?" in cell) and cell not in written:
            found = [x for x in written if len(x) == len(cell) and all(map(_is_saved_as, x, cell))]
            row[column] = found[0] if len(found) == 1 else cell


def _is_saved_as(letter: str, saved: str) -> bool:
    if letter.encode("cp1252", "ignore"):
        return saved == letter
    bare = unicodedata.normalize("NFD", letter)[0]
    return saved in (letter, "?", bare) or bare == letter  # a sign of IPA may become any look-alike


def _changed(row: Row, lemma: Lemma) -> set[str]:
    cells = account(lemma).items()
    return {name for name, cell in cells if as_typed(row.get(name, cell)) != as_typed(cell)}


def _first_edited(rows: _Rows, proposed: Sequence[Lemma]) -> Row | None:
    """The first `proposed` row that is not as the layer has it."""
    keys = _keys(rows)
    lemmas = {
        frozenset(x for x in keys if keys[x] in map(as_typed, lemma.sense_keys)): lemma for lemma in proposed
    }
    for row in rows["proposed"] if keys else ():
        if not (lemma := lemmas.get(frozenset(split_list(row["senses"])))) or _changed(row, lemma):
            return row
    return None


def _keys(rows: _Rows) -> dict[str, str]:
    return {row["senses"].lower(): as_typed(row["source"]) for row in rows["sense"]}


def _drop_leftovers(row: Row, proposed: Sequence[Lemma]) -> None:
    """Where an origin was corrected in one column, what the others still say belongs to the old one."""
    changed = min((_changed(row, lemma) for lemma in proposed), key=len, default=set(COLUMNS))
    corrected = [way for way in _WAYS if any(name in changed and row[name] for name in way)]
    stale = {name for way in _WAYS if corrected and way not in corrected for name in way}
    if corrected and row.get("formation") in (Formation.TAKEN, Formation.DERIVED):
        stale.add("formation")
    if corrected or changed & {"origin", "etymon", "formation"}:
        stale.add("source")
    row.update(dict.fromkeys(stale - changed, ""))


def _decision(
    path: Path, wordform: str, rows: _Rows, decided: Sequence[Row], release: Release
) -> list[ReviewedLemma]:
    keys, proposed = _keys(rows), proposal(release, wordform)
    # The `sense` rows may be those of a wordnet that is newer than the release.
    if not proposed and wordform not in (fold(key.partition("%")[0]) for key in keys.values()):
        cause = f"the layer has no wordform {wordform!r}. Is it mistyped, or did a spreadsheet reformat it?"
        raise InputError(path, cause, decided[0].line)
    known = {*keys.values(), *(as_typed(key) for lemma in proposed for key in lemma.sense_keys)}
    sources = {"", OWN_SOURCE, *(as_typed(row["source"]) for row in rows["entry"])}
    sources |= {as_typed(source) for lemma in proposed for source in (lemma.origin_source, *lemma.entries)}
    lemmas = []
    for row in decided:
        _drop_leftovers(row, proposed)
        labels = split_list(row["senses"])
        lemma = parse_lemma(path, row, tuple(keys.get(label, label) for label in labels))
        if unknown := [label for label, key in zip(labels, lemma.senses, strict=True) if key not in known]:
            advice = "" if keys else "; keep its `sense` rows, which say what the labels stand for"
            raise lemma.fault(f"{unknown[0]} is not a sense of {wordform!r}{advice}")
        if lemma.source not in sources and lemma.source not in _entries(release, wordform):
            cause = f"{lemma.source} is not an entry of {wordform!r}; name one, or write `{OWN_SOURCE}`"
            raise lemma.fault(cause)
        parents = tuple(keys.get(name.lower()) or _parent(name, lemma, release) for name in lemma.parents)
        if not set(parents).isdisjoint(lemma.senses):
            raise lemma.fault("a lemma cannot be its own parent; correct or empty its `parents`")
        lemmas.append(replace(lemma, parents=parents))
    placed = {key for lemma in lemmas for key in lemma.senses}
    if left := [label for label, key in keys.items() if key not in placed]:
        raise lemmas[0].fault(f"no lemma of {wordform!r} has {', '.join(left)}")
    return lemmas


def _entries(release: Release, wordform: str) -> set[str]:
    files = (file for file in release.evidence.dictionaries if wordform in file.words)
    return {as_typed(f"{file.stamp.name}:{x.id}") for file in files for x in file.words[wordform].entries}


def _parent(name: str, child: ReviewedLemma, release: Release) -> str:
    """As a sense key, which means the same in any release."""
    if not (found := find_parent(name, child, release.layer)):
        raise child.fault(f"the parent {name} is no sense key, lemma id or word of the layer")
    return as_typed(name if "%" in name else found.sense_keys[0])
