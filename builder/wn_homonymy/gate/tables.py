"""The gate for a release's tables: they agree with one another, cover the wordnets, and hold one graph."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from itertools import pairwise

from wn_homonymy.core.finding import Finding, Report
from wn_homonymy.core.ids import IdEvent
from wn_homonymy.core.layer import Placement, recognise_all
from wn_homonymy.core.lemma import Etymon, Lemma, wordform_of
from wn_homonymy.core.sense import Base
from wn_homonymy.core.variant import VARIANTS
from wn_homonymy.emit.links import linked_ids
from wn_homonymy.gate import links
from wn_homonymy.gate.rules import outcome, unreadable
from wn_homonymy.release import Release
from wn_homonymy.release.tables import LAYER, LEMMAS
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.text import counted

RULES = {
    "TAB001": "the tables and the stored wordnets can be read",
    "TAB002": "the layer is not empty",
    "TAB003": "each sense, and each lemma of a variant, has one row",
    "TAB004": "a lemma has one wordform and, in within_pos, one part of speech",
    "TAB005": "lemmas.tsv has exactly the lemmas of layer.tsv",
    "TAB006": "ids.tsv minted each live id once, and has not retired it",
    "TAB007": "confidence is within 0 to 1",
    "TAB008": "confidence is empty exactly where there is no evidence",
    "TAB009": "the rows are sorted by wordform",
    "TAB010": "each sense of each wordnet has a consensus and a curated lemma",
    "TAB011": links.RULE,
    "TAB012": "an etymon is one form of one language, and descents form no cycle",
}

_IDS = "ids.tsv"
_NOTE = re.compile(r'[,;:"<>=\[\]]| \(')
Key = tuple[str, str]  # variant and lemma id


def check_tables(release: Release, only: Set[str] | None = None) -> Report:
    """With `only`, the rows of other wordforms are those of a release that has passed, and are not read."""
    try:
        report = outcome(RULES, LAYER, _faults(release, only))
    except (InputError, OSError) as error:
        return unreadable(RULES, LAYER, error)
    note = f"on {counted(len(only), 'wordform')} around a correction; the rest passed before" if only else ""
    return replace(report, checks=tuple(replace(check, note=note) for check in report.checks))


def _faults(release: Release, only: Set[str] | None) -> Iterator[Finding]:
    """One table is in memory at a time, and of the wordnets a few hundred wordforms."""
    rows = release.layer.placements.in_order(only)
    live: dict[Key, str] = {key: row.wordform for row in rows for key in row.lemma_ids.items()}
    yield from (*_row_faults(rows, live), *_disorder(LAYER, rows), *_uncovered(rows, release.in_parts(only)))
    del rows
    lemmas = release.layer.lemmas.in_order(only)
    yield from (*_lemma_faults(lemmas, live), *_disorder(LEMMAS, lemmas))
    for variant in VARIANTS:
        yield from _graph_faults([lemma for lemma in lemmas if lemma.variant == variant], variant, only)
    del lemmas
    yield from _id_faults(release.ids, live)


def _row_faults(rows: Sequence[Placement], live: Mapping[Key, str]) -> Iterator[Finding]:
    if not rows:
        yield Finding("TAB002", LAYER, "file", "has no senses")
    for sense_key, count in Counter([row.sense_key for row in rows]).items():
        if count > 1:
            yield Finding("TAB003", LAYER, sense_key, f"has {count} rows; keep one")
    parts: dict[Key, str] = {}
    for row in rows:
        for key in row.lemma_ids.items():
            if live[key] != row.wordform:
                yield Finding(
                    "TAB004", LAYER, _place(key), f"has senses of {row.wordform} and of {live[key]}"
                )
            if VARIANTS[key[0]].by_pos and parts.setdefault(key, row.pos) != row.pos:
                yield Finding("TAB004", LAYER, _place(key), "spans parts of speech")
        if row.confidence is not None and not 0 <= row.confidence <= 1:
            yield Finding("TAB007", LAYER, row.sense_key, f"has confidence {row.confidence}; give 0 to 1")
        if (row.confidence is None) == row.basis.has_confidence:
            need = "needs a" if row.confidence is None else "must have no"
            yield Finding(
                "TAB008", LAYER, row.sense_key, f"has the basis '{row.basis}', so {need} confidence"
            )


def _lemma_faults(lemmas: Sequence[Lemma], live: Mapping[Key, str]) -> Iterator[Finding]:
    listed: set[Key] = set()
    for lemma in lemmas:
        key: Key = lemma.variant, lemma.id
        if key in listed:
            yield Finding("TAB003", LEMMAS, _place(key), "has more than one row; keep one")
        listed.add(key)
        if (wordform := live.get(key)) is None:
            yield Finding("TAB005", LEMMAS, _place(key), "has no sense in layer.tsv")
        elif not wordform == lemma.wordform == wordform_of(lemma.id):
            cause = f"is of {lemma.wordform}, and of {wordform} in layer.tsv; both must be as in its id"
            yield Finding("TAB004", LEMMAS, _place(key), cause)
    for key in live.keys() - listed:
        yield Finding("TAB005", LEMMAS, _place(key), "has no row, yet layer.tsv uses it")


def _id_faults(events: Sequence[IdEvent], live: Mapping[Key, str]) -> Iterator[Finding]:
    minted = Counter([(event.variant, event.lemma) for event in events if event.event == "minted"])
    retired = {(event.variant, event.lemma) for event in events if event.event == "retired"}
    for key in live:
        if key in retired:
            yield Finding("TAB006", _IDS, _place(key), "is retired, yet layer.tsv uses it")
        elif minted[key] != 1:
            yield Finding("TAB006", _IDS, _place(key), f"is minted {minted[key]} times, not once")


def _disorder(file: str, rows: Sequence[Placement | Lemma]) -> Iterator[Finding]:
    for above, below in pairwise([row.wordform for row in rows]):
        if above > below:
            yield Finding("TAB009", file, below, f"stands after {above}, so a look-up can miss it")


def _uncovered(rows: Sequence[Placement], bases: Iterable[Base]) -> Iterator[Finding]:
    ours = {variant for variant, rules in VARIANTS.items() if not rules.is_papers}
    by_wordform: dict[str, list[Placement]] = {}
    for row in rows:
        by_wordform.setdefault(row.wordform, []).append(row)
        if not row.lemma_ids.keys() >= ours:
            yield Finding("TAB010", LAYER, row.sense_key, f"needs a lemma in {' and '.join(sorted(ours))}")
    plain = {(row.sense_key, digest) for row in rows for digest in row.gloss_digests}
    for base in bases:
        every = (sense for senses in base.words.values() for sense in senses)
        for wordform in {sense.wordform for sense in every if (sense.key, sense.gloss_digest) not in plain}:
            senses = base.words[wordform]
            for sense, found in zip(
                senses, recognise_all(senses, by_wordform.get(wordform, ())), strict=True
            ):
                if not found:
                    yield Finding(
                        "TAB010", LAYER, sense.key, f"is in {base.lexicon.specifier}, yet has no row"
                    )


def _graph_faults(lemmas: Sequence[Lemma], variant: str, only: Set[str] | None) -> Iterator[Finding]:
    linked = {(lemma.id, *link) for lemma in lemmas for link in linked_ids(lemma)}
    linked = {link for link in linked if wordform_of(link[2]) in only} if only else linked
    for id, cause in links.link_faults(linked, {lemma.id for lemma in lemmas}):
        yield Finding("TAB011", LEMMAS, _place((variant, id)), cause)
    for place, cause in _etymon_faults([lemma for lemma in lemmas if lemma.descent]):
        yield Finding("TAB012", LEMMAS, _place((variant, place)), cause)


def _etymon_faults(lemmas: Sequence[Lemma]) -> links.Faults:
    nodes: dict[str, Etymon] = {}
    steps: set[tuple[str, str]] = set()
    for lemma in lemmas:
        etymons = [step for step in lemma.descent if step.form]
        steps.update(pairwise([step.id for step in etymons]))
        for step in etymons:
            if _NOTE.search(step.form) or not any(map(str.isalpha, step.form)):
                yield lemma.id, f"comes from {step.form!r}, which is not one form with no note"
            if not step.id.partition(":")[2]:
                yield lemma.id, f"comes from {step}, which has no id"
            elif str(first := nodes.setdefault(step.id, step)) != str(step):
                yield lemma.id, f"comes from {step}, but {step.id} is also {first}"
    yield from links.cycle_faults(steps)


def _place(key: Key) -> str:
    return f"{key[1]} ({key[0]})"
