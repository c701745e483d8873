"""A worksheet: each wordform's senses, the dictionaries' entries, and the lemmas to confirm or change."""

import logging
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path

from wn_homonymy.core.entry import MARGINAL_LABELS, Definition, Entries, Entry
from wn_homonymy.core.evidence import Alignment
from wn_homonymy.core.lemma import OWN_SOURCE, Lemma
from wn_homonymy.core.review import (
    ReviewedLemma,
    Reviews,
    by_wordform,
    parse_lemma,
    split_list,
    warn_of_other_columns,
)
from wn_homonymy.release import Release
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.text import as_typed
from wn_homonymy.support.tsv import write_tsv
from wn_homonymy.support.user_tables import Row, read_table
from wn_homonymy.wordnets.inventory import Meaning

logger = logging.getLogger(__name__)

COLUMNS = ("wordform", "row", "senses", "origin", "etymon", "formation", "source", "reason", "text")
_KINDS = ("sense", "entry", "proposed", "lemma")
_DECISION = ("origin", "etymon", "formation", "reason")
_ETYMOLOGY_LENGTH, _DEFINITION_LENGTH, _DEFINITIONS = 200, 70, 3


def write_worksheet(
    path: Path, release: Release, words: Mapping[str, Sequence[Meaning]], dictionaries: Mapping[str, Entries]
) -> None:
    rows = (
        [row.get(column, wordform if column == "wordform" else "") for column in COLUMNS]
        for wordform, meanings in words.items()
        for row in _rows(wordform, meanings, release, dictionaries)
    )
    # The byte order mark makes a spreadsheet read the etymons as UTF-8.
    write_tsv(path, COLUMNS, rows, encoding="utf-8-sig")


def _rows(
    wordform: str, meanings: Sequence[Meaning], release: Release, dictionaries: Mapping[str, Entries]
) -> Iterator[dict[str, str]]:
    seen: Counter[str] = Counter()
    labels = {}
    for meaning in meanings:
        seen[meaning.pos] += 1
        label = labels[meaning.key] = f"{meaning.pos}{seen[meaning.pos]}"
        sense = meaning.sense
        synonyms = f" ({', '.join(sense.synonyms[:3])})" if sense.synonyms else ""
        example = f" ‘{sense.examples[0]}’" if sense.examples else ""
        yield {
            "row": "sense",
            "senses": label,
            "source": meaning.key,
            "text": sense.gloss + synonyms + example,
        }
    for file in release.evidence.dictionaries:
        alignment = file.words.get(wordform, Alignment((), {}))
        best = {label: found[0] for key, label in labels.items() if (found := alignment.candidates.get(key))}
        for entry in dictionaries.get(file.stamp.name, {}).get(wordform, ()):
            aligned = {label: found.definition for label, found in best.items() if found.entry == entry.id}
            source, text = f"{file.stamp.name}:{entry.id}", _describe(entry, set(aligned.values()))
            yield {"row": "entry", "senses": " ".join(aligned), "source": source, "text": text}
    lemma_ids = {row.sense_key: row.lemma_ids["curated"] for row in release.layer.placements[wordform]}
    for lemma in _proposal(release, wordform):
        if members := [label for key, label in labels.items() if lemma_ids[key] == lemma.id]:
            yield {"row": "proposed", "senses": " ".join(members), **_account(lemma)}


def _account(lemma: Lemma) -> dict[str, str]:
    origin = {"origin": lemma.origin, "etymon": lemma.etymon, "formation": lemma.formation}
    return {**origin, "source": lemma.origin_source, "text": lemma.reason}


def _describe(entry: Entry, matched: set[str]) -> str:
    """Its etymology, its first definition, and those that senses matched."""
    rest = sorted(entry.definitions[1:], key=lambda definition: definition.id not in matched)
    shown = [*entry.definitions[:1], *rest][:_DEFINITIONS]
    definitions = (f"{d.pos}. {_marked(d)}{_cut(d.text, _DEFINITION_LENGTH)}" for d in shown)
    etymology = f"[{_cut(entry.etymology_text, _ETYMOLOGY_LENGTH)}] " if entry.etymology_text else ""
    return etymology + " | ".join(definitions)


def _marked(definition: Definition) -> str:
    labels = sorted(definition.labels & MARGINAL_LABELS)
    return "".join(f"({label}) " for label in labels if label not in definition.text)


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length].rstrip()}…"


def read_worksheet(path: Path, release: Release, labeller_kind: str, labeller: str) -> Reviews:
    """The decided wordforms: those with a `lemma` row, or with a reason typed on a `proposed` one."""
    table = read_table(path, ("wordform", "row", "senses", "source", "reason"))
    warn_of_other_columns(table, COLUMNS)
    words: dict[str, dict[str, list[Row]]] = {}
    for row in table.rows:
        if (kind := row["row"].lower()) not in _KINDS:
            raise InputError(path, f"the row is a {row['row']!r}; write one of {', '.join(_KINDS)}", row.line)
        if kind in ("sense", "entry") and any(row.get(column) for column in _DECISION):
            cause = (
                f"what is typed on this `{kind}` row would be lost; move it to a `proposed` or `lemma` row"
            )
            raise InputError(path, cause, row.line)
        row.update(labeller_kind=labeller_kind, labeller=labeller)
        words.setdefault(as_typed(row["wordform"]), {kind: [] for kind in _KINDS})[kind].append(row)
    lemmas = []
    for wordform, rows in words.items():
        _restore_letters(rows, _proposal(release, wordform), table.encoding)
        if decided := rows["lemma"] or (any(row["reason"] for row in rows["proposed"]) and rows["proposed"]):
            lemmas += _decision(path, wordform, rows, decided, release)
        elif edited := _first_edited(wordform, rows, release):
            cause = f"{wordform!r} differs from the layer, but has no `reason`, so it is not recorded"
            logger.warning("%s", InputError(path, cause, edited.line))
    reviews = by_wordform(lemmas)
    if reviews and len(reviews) < len(words):
        logger.info("Wordforms skipped, having no reason: %s", f"{len(words) - len(reviews):,}")
    return reviews


def _proposal(release: Release, wordform: str) -> list[Lemma]:
    return [lemma for lemma in release.layer.lemmas.get(wordform, ()) if lemma.variant == "curated"]


def _restore_letters(rows: Mapping[str, list[Row]], proposal: Sequence[Lemma], encoding: str) -> None:
    """Windows saves a letter that its code page lacks as `?` or bare. The layer still has what we wrote."""
    written = [text for lemma in proposal for text in (lemma.etymon, lemma.reason) if not text.isascii()]
    for row, column in product(rows["proposed"] + rows["lemma"], ("etymon", "text")):
        if (cell := row.get(column, "")) and (encoding == "cp1252" or "?" in cell) and cell not in written:
            found = {
                text for text in written if len(text) == len(cell) and all(map(_is_saved_as, text, cell))
            }
            row[column] = found.pop() if len(found) == 1 else cell


def _is_saved_as(letter: str, saved: str) -> bool:
    is_lost = not letter.encode("cp1252", "ignore")
    return saved == letter or (is_lost and saved in ("?", unicodedata.normalize("NFD", letter)[0]))


def _first_edited(wordform: str, rows: Mapping[str, list[Row]], release: Release) -> Row | None:
    """The first `proposed` row that is not as the layer has it."""
    keys = _keys(rows)
    ids = {as_typed(r.sense_key): r.lemma_ids["curated"] for r in release.layer.placements.get(wordform, ())}
    proposed = {
        frozenset(label for label, key in keys.items() if ids.get(key) == lemma.id): _account(lemma)
        for lemma in _proposal(release, wordform)
    }
    for row in rows["proposed"] if keys else ():
        account = proposed.get(frozenset(split_list(row["senses"])))
        if not account or any(
            as_typed(row.get(name, cell)) != as_typed(cell) for name, cell in account.items()
        ):
            return row
    return None


def _keys(rows: Mapping[str, list[Row]]) -> dict[str, str]:
    return {row["senses"].lower(): as_typed(row["source"]) for row in rows["sense"]}


def _decision(
    path: Path, wordform: str, rows: Mapping[str, list[Row]], decided: Sequence[Row], release: Release
) -> list[ReviewedLemma]:
    if wordform not in release.layer.placements:
        cause = f"the layer has no wordform {wordform!r}. Is it mistyped, or did a spreadsheet reformat it?"
        raise InputError(path, cause, decided[0].line)
    keys = _keys(rows)
    known = {as_typed(row.sense_key) for row in release.layer.placements[wordform]}
    sources = {"", OWN_SOURCE} | {
        as_typed(f"{file.stamp.name}:{entry.id}")
        for file in release.evidence.dictionaries
        if wordform in file.words
        for entry in file.words[wordform].entries
    }
    sources |= {as_typed(row["source"]) for row in rows["entry"]}
    lemmas = []
    for row in decided:
        labels = split_list(row["senses"])
        lemma = parse_lemma(path, row, tuple(keys.get(label, label) for label in labels))
        if unknown := [label for label, key in zip(labels, lemma.senses, strict=True) if key not in known]:
            advice = "" if keys else "; keep its `sense` rows, which say what the labels stand for"
            raise lemma.fault(f"{unknown[0]} is not a sense of {wordform!r}{advice}")
        if lemma.source not in sources:
            raise lemma.fault(
                f"{lemma.source} is not an entry of {wordform!r}; name one, or write `{OWN_SOURCE}`"
            )
        lemmas.append(lemma)
    placed = {key for lemma in lemmas for key in lemma.senses}
    if left := [label for label, key in keys.items() if key not in placed]:
        raise lemmas[0].fault(f"no lemma of {wordform!r} has {', '.join(left)}")
    return lemmas
