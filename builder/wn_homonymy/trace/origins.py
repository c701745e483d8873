"""Gather the evidence about origins: the claims, and how close each word is to its parts' senses."""

from collections.abc import Iterator, Mapping, Sequence, Set

import numpy as np
from msgspec.structs import replace

from wn_homonymy.align.proximity import cosine
from wn_homonymy.align.texts import Vectors, in_context
from wn_homonymy.core.evidence import STATED, UNFIT, Origins, Rank
from wn_homonymy.core.sense import is_stated
from wn_homonymy.encoders import Encoder
from wn_homonymy.trace.analysis import ANY_POS
from wn_homonymy.trace.claims import Findings, Sources, analysis_claim
from wn_homonymy.wordnets.inventory import Inventory, Meaning

CLOSE_ENOUGH = 40  # the cosine, in hundredths, at which glosses alone bear out an analysis

Rows = list[list[int]]


def stated_wordforms(inventory: Inventory) -> list[str]:
    """Those of which the layer says more than that they exist, in any of the wordnets."""
    words = inventory.words.items()
    return [form for form, found in words if len(found) > 1 or _is_stated(found[0])]


def _is_stated(meaning: Meaning) -> bool:
    return len(meaning.spellings) > 1 or is_stated([meaning.sense])


def gather_origins(sources: Sources, encoder: Encoder | None = None) -> dict[str, Origins]:
    words = sources.inventory.words
    found = {form: sources.findings(form) for form in stated_wordforms(sources.inventory)}
    unchecked = {form for form, x in found.items() if encoder and _is_unchecked(form, x, words[form])}
    tables = {form: _linked(form, x, words, form in unchecked) for form, x in found.items()}
    if encoder:
        siblings = sources.evidence.siblings.words if sources.evidence.siblings else {}
        may_split = {form for form in siblings if siblings[form].similarity}
        _add_cosines(tables, list(_to_compare(tables, words, may_split, unchecked)), words, encoder)
    for form in unchecked:
        _add_if_close(form, found[form], tables[form])
    records = {form: _record(x, tables[form]) for form, x in found.items()}
    return {form: record for form, record in records.items() if record.claims or record.respellings}


def _is_unchecked(wordform: str, findings: Findings, meanings: Sequence[Meaning]) -> bool:
    """Whether its only hope is an analysis that nothing has borne out yet."""
    is_open = not any(claim.rank <= Rank.OLD for claim in findings.claims)
    is_common = all(wordform in meaning.spellings for meaning in meanings)
    return is_open and is_common and findings.analysis is not None and not findings.analysis.support


def _linked(
    wordform: str, findings: Findings, words: Mapping[str, Sequence[Meaning]], is_unchecked: bool
) -> dict[str, Rows]:
    """For each part that a claim names, which of its senses could be the parent, and which are linked."""
    pos = {part: ANY_POS for claim in findings.claims for part in claim.parts}
    if (analysis := findings.analysis) and (analysis.support or is_unchecked):
        pos |= zip(analysis.parts, analysis.pos, strict=True)
    return {
        part: [_row(meaning, part, words[part], pos[part]) for meaning in words[wordform]]
        for part in pos
        if part in words
    }


def _row(child: Meaning, part: str, parents: Sequence[Meaning], pos: str) -> list[int]:
    fitting = [parent for parent in parents if parent.pos in pos]
    is_named = not child.sense.capitalised and any(
        spelling != part and spelling in child.sense.gloss[1:]
        for parent in fitting
        for spelling in parent.spellings
    )
    if not child.sense.capitalised:
        fitting = [parent for parent in fitting if (part in parent.spellings) != is_named] or fitting
    keys = {parent.key for parent in fitting}
    links, related = child.sense.derivations, {child.sense.synset_id, *child.sense.neighbours}
    return [
        STATED if any(key in links for key in parent.keys) or parent.sense.synset_id in related
        else 0 if parent.key in keys
        else UNFIT
        for parent in parents
    ]  # fmt: skip


def _to_compare(
    tables: Mapping[str, Mapping[str, Rows]],
    words: Mapping[str, Sequence[Meaning]],
    may_split: Set[str],
    unchecked: Set[str],
) -> Iterator[tuple[str, str]]:
    """Embedding is slow, so it is kept for the choices that no link settles."""
    for form, table in tables.items():
        for part, rows in table.items():
            is_linked = any(STATED in row for row in rows) and form not in may_split
            is_choice = rows[0].count(0) > 1 and part in may_split
            if form in unchecked or (is_choice and not is_linked):
                yield form, part


def _add_cosines(
    tables: Mapping[str, dict[str, Rows]],
    pairs: Sequence[tuple[str, str]],
    words: Mapping[str, Sequence[Meaning]],
    encoder: Encoder,
) -> None:
    texts = {form: [in_context(meaning.sense) for meaning in words[form]] for pair in pairs for form in pair}
    vectors = Vectors(encoder, (text for found in texts.values() for text in found))
    for form, part in pairs:
        known = np.array(tables[form][part])
        cosines = np.rint(100 * cosine(vectors[texts[form]], vectors[texts[part]])).clip(1, 100).astype(int)
        tables[form][part] = np.where(known == 0, cosines, known).tolist()


def _add_if_close(wordform: str, findings: Findings, table: Mapping[str, Rows]) -> None:
    assert findings.analysis
    parts = [part for part in findings.analysis.parts if part in table]
    # Two long words hardly ever spell a third by chance, so less is asked of them.
    least = CLOSE_ENOUGH // 2 if len(parts) > 1 and min(map(len, parts)) > 3 else CLOSE_ENOUGH
    if any(max(map(max, table[part])) >= least for part in parts):
        findings.claims.insert(0, analysis_claim(wordform, findings.analysis, findings.claims, set()))


def _record(findings: Findings, table: Mapping[str, Rows]) -> Origins:
    claims = sorted(findings.claims, key=lambda claim: claim.rank)
    claims = [replace(x, weights=()) if len(x.weights) == 1 else x for x in claims]
    closeness = {}
    for part in dict.fromkeys(part for claim in claims for part in claim.parts if part in table):
        rows = tuple(map(tuple, table[part]))
        if any(value == UNFIT or (value and len(row) > 1) for row in rows for value in row):
            closeness[part] = rows if len(set(rows)) > 1 else rows[:1]
    return Origins(tuple(claims), closeness, findings.respellings)
