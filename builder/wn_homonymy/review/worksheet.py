"""A worksheet: each wordform's senses, the dictionaries' entries, and the lemmas to confirm or change."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from wn_homonymy.dictionaries.model import MARGINAL_LABELS, Definition, Entries, Entry
from wn_homonymy.errors import InputError
from wn_homonymy.evidence import Alignment
from wn_homonymy.inventory import Meaning
from wn_homonymy.release import Release
from wn_homonymy.review.model import OWN_SOURCE, ReviewedLemma, Reviews, by_wordform, parse_lemma, split_list
from wn_homonymy.tsv import write_tsv
from wn_homonymy.user_tables import Row, read_table

COLUMNS = ("wordform", "row", "senses", "origin", "etymon", "formation", "source", "reason", "text")
_KINDS = ("sense", "entry", "proposed", "lemma")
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
    for lemma in release.layer.lemmas[wordform]:
        members = [label for key, label in labels.items() if lemma_ids[key] == lemma.id]
        if lemma.variant == "curated" and members:
            account = {"origin": lemma.origin, "etymon": lemma.etymon, "formation": lemma.formation}
            yield {
                "row": "proposed",
                "senses": " ".join(members),
                **account,
                "source": lemma.origin_source,
                "text": lemma.reason,
            }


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
    words: dict[str, dict[str, list[Row]]] = {}
    for row in read_table(path, ("wordform", "row", "senses", "source", "reason")).rows:
        if (kind := row["row"].lower()) not in _KINDS:
            raise InputError(path, f"the row is a {row['row']!r}; write one of {', '.join(_KINDS)}", row.line)
        row.update(labeller_kind=labeller_kind, labeller=labeller)
        words.setdefault(row["wordform"].lower(), {kind: [] for kind in _KINDS})[kind].append(row)
    return by_wordform(
        lemma for form, rows in words.items() for lemma in _decision(path, form, rows, release)
    )


def _decision(
    path: Path, wordform: str, rows: Mapping[str, list[Row]], release: Release
) -> list[ReviewedLemma]:
    decided = rows["lemma"] or (rows["proposed"] if any(row["reason"] for row in rows["proposed"]) else [])
    if not decided:
        return []
    keys = {row["senses"].lower(): row["source"].lower() for row in rows["sense"]}
    known = {row.sense_key for row in release.layer.placements.get(wordform, ())}
    sources = {"", OWN_SOURCE} | {
        f"{file.stamp.name}:{entry.id}".lower()
        for file in release.evidence.dictionaries
        if wordform in file.words
        for entry in file.words[wordform].entries
    }
    sources |= {row["source"].lower() for row in rows["entry"]}
    lemmas = []
    for row in decided:
        labels = split_list(row["senses"])
        lemma = parse_lemma(path, row, tuple(keys.get(label, label) for label in labels))
        if unknown := [label for label, key in zip(labels, lemma.senses, strict=True) if key not in known]:
            raise lemma.fault(f"{unknown[0]} is not a sense of {wordform!r}")
        if lemma.source not in sources:
            raise lemma.fault(
                f"{lemma.source} is not an entry of {wordform!r}; name one, or write `{OWN_SOURCE}`"
            )
        lemmas.append(lemma)
    placed = {key for lemma in lemmas for key in lemma.senses}
    if left := [label for label, key in keys.items() if key not in placed]:
        raise lemmas[0].fault(f"no lemma of {wordform!r} has {', '.join(left)}")
    return lemmas
