"""The gate for a release's tables: `layer.tsv`, `lemmas.tsv` and `ids.tsv` agree with one another."""

from collections import Counter
from collections.abc import Iterator, Sequence

from wn_homonymy.core.finding import Finding, Report
from wn_homonymy.core.layer import Placement
from wn_homonymy.core.lemma import Lemma
from wn_homonymy.core.variant import VARIANTS
from wn_homonymy.gate.rules import outcome, unreadable
from wn_homonymy.release import Release
from wn_homonymy.support.errors import InputError

RULES = {
    "TAB001": "the tables can be read",
    "TAB002": "the layer is not empty",
    "TAB003": "each sense, and each lemma of a variant, has one row",
    "TAB004": "a lemma has one wordform and, in within_pos, one part of speech",
    "TAB005": "lemmas.tsv has exactly the lemmas of layer.tsv",
    "TAB006": "ids.tsv minted each live id once, and has not retired it",
    "TAB007": "confidence is within 0 to 1",
    "TAB008": "confidence is empty exactly where no entry was found",
}

_LAYER, _LEMMAS, _IDS = "layer.tsv", "lemmas.tsv", "ids.tsv"
Key = tuple[str, str]  # variant and lemma id


def check_tables(release: Release) -> Report:
    try:
        rows = [row for rows in release.layer.placements.values() for row in rows]
        lemmas = [lemma for lemmas in release.layer.lemmas.values() for lemma in lemmas]
        events = release.ids
    except (InputError, OSError) as error:
        return unreadable(RULES, _LAYER, error)
    live: dict[Key, str] = {key: row.wordform for row in rows for key in row.lemma_ids.items()}
    findings = [*_row_faults(rows, live), *_lemma_faults(lemmas, live)]
    minted = Counter((e.variant, e.lemma) for e in events if e.event == "minted")
    retired = {(e.variant, e.lemma) for e in events if e.event == "retired"}
    for key in live:
        if key in retired:
            findings.append(Finding("TAB006", _IDS, _place(key), "is retired, yet layer.tsv uses it"))
        elif minted[key] != 1:
            findings.append(Finding("TAB006", _IDS, _place(key), f"is minted {minted[key]} times, not once"))
    return outcome(RULES, _LAYER, findings)


def _row_faults(rows: Sequence[Placement], live: dict[Key, str]) -> Iterator[Finding]:
    if not rows:
        yield Finding("TAB002", _LAYER, "file", "has no senses")
    for sense_key, count in Counter(row.sense_key for row in rows).items():
        if count > 1:
            yield Finding("TAB003", _LAYER, sense_key, f"has {count} rows; keep one")
    parts: dict[Key, str] = {}
    for row in rows:
        for key in row.lemma_ids.items():
            if live[key] != row.wordform:
                cause = f"has senses of {row.wordform} and of {live[key]}"
                yield Finding("TAB004", _LAYER, _place(key), cause)
            if VARIANTS[key[0]].by_pos and parts.setdefault(key, row.pos) != row.pos:
                yield Finding("TAB004", _LAYER, _place(key), "spans parts of speech")
        if row.confidence is not None and not 0 <= row.confidence <= 1:
            yield Finding("TAB007", _LAYER, row.sense_key, f"has confidence {row.confidence}; give 0 to 1")
        if (row.confidence is None) == row.basis.has_confidence:
            need = "needs a" if row.confidence is None else "must have no"
            yield Finding(
                "TAB008", _LAYER, row.sense_key, f"has the basis '{row.basis}', so {need} confidence"
            )


def _lemma_faults(lemmas: Sequence[Lemma], live: dict[Key, str]) -> Iterator[Finding]:
    listed: dict[Key, str] = {}
    for lemma in lemmas:
        key: Key = lemma.variant, lemma.id
        if key in listed:
            yield Finding("TAB003", _LEMMAS, _place(key), "has more than one row; keep one")
        listed[key] = lemma.wordform
        if key not in live:
            yield Finding("TAB005", _LEMMAS, _place(key), "has no sense in layer.tsv")
        elif live[key] != lemma.wordform:
            yield Finding(
                "TAB004", _LEMMAS, _place(key), f"is of {lemma.wordform}, but of {live[key]} in layer.tsv"
            )
    for key in live.keys() - listed.keys():
        yield Finding("TAB005", _LEMMAS, _place(key), "has no row, yet layer.tsv uses it")


def _place(key: Key) -> str:
    return f"{key[1]} ({key[0]})"
