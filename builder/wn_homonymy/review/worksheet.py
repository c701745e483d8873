"""A worksheet: each wordform's senses, the dictionaries' entries, and the lemmas to confirm or change."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from wn_homonymy.core.entry import MARGINAL_LABELS, Definition, Entries, Entry
from wn_homonymy.core.evidence import Alignment
from wn_homonymy.core.lemma import Lemma
from wn_homonymy.core.review import (
    DETAILS,
    ORIGIN,
    detail_cells,
)
from wn_homonymy.core.sense import Sense
from wn_homonymy.release import Release
from wn_homonymy.support.tsv import write_tsv
from wn_homonymy.wordnets.inventory import Meaning

COLUMNS = ("wordform", "row", "senses", *ORIGIN, "reason", *DETAILS, "text")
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
    lemma_ids = {row.sense_key: row.lemma_ids["curated"] for row in release.layer.rows(wordform, "curated")}
    for meaning in meanings:
        seen[meaning.pos] += 1
        label = labels[meaning.key] = f"{meaning.pos}{seen[meaning.pos]}"
        news = "" if meaning.key in lemma_ids else "(new) "
        yield {"row": "sense", "senses": label, "source": meaning.key, "text": news + _text(meaning.sense)}
    for file in release.evidence.dictionaries if dictionaries else ():
        alignment = file.words.get(wordform, Alignment((), {}))
        best = {label: found[0] for key, label in labels.items() if (found := alignment.candidates.get(key))}
        for entry in dictionaries.get(file.stamp.name, {}).get(wordform, ()):
            aligned = {label: found.definition for label, found in best.items() if found.entry == entry.id}
            source, text = f"{file.stamp.name}:{entry.id}", _describe(entry, set(aligned.values()))
            yield {"row": "entry", "senses": " ".join(aligned), "source": source, "text": text}
    for lemma in proposal(release, wordform):
        if members := [label for key, label in labels.items() if lemma_ids.get(key) == lemma.id]:
            yield {"row": "proposed", "senses": " ".join(members), **account(lemma)}


def proposal(release: Release, wordform: str) -> list[Lemma]:
    return list(release.layer.word(wordform, "curated").values())


def account(lemma: Lemma) -> dict[str, str]:
    """The cells of its `proposed` row. Nobody inherits another's certainty, nor our lack of a sound."""
    origin = dict(
        zip(ORIGIN, (lemma.origin, lemma.etymon, lemma.formation, lemma.origin_source), strict=True)
    )
    unsaid = {"certainty": ""} | ({} if lemma.pronunciations else {"pronunciations": ""})
    return origin | detail_cells(lemma) | unsaid | {"text": lemma.reason}


def _text(sense: Sense) -> str:
    parts = (
        sense.capitalised and f"{sense.capitalised}:",
        sense.gloss or (f"under {sense.hypernyms[0]}" if sense.hypernyms else sense.lexfile),
        f"({', '.join(sense.synonyms[:3])})" if sense.synonyms else "",
        f"‘{sense.examples[0]}’" if sense.examples else "",
    )
    return " ".join(filter(None, parts))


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
