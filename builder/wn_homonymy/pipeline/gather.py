"""Get the evidence that a recipe calls for."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from wn_homonymy.align.run import Dictionary, align_all, align_others, read_entries, stamp
from wn_homonymy.core.entry import Entries
from wn_homonymy.core.evidence import (
    ORIGINS,
    SIBLINGS,
    Evidence,
    EvidenceFile,
    evidence_of,
    read_evidence,
    write_evidence,
)
from wn_homonymy.core.manifest import DictionaryRecord
from wn_homonymy.dictionaries import KINDS
from wn_homonymy.encoders import Encoder, load_encoder
from wn_homonymy.pipeline.recipe import DictionarySource, Recipe
from wn_homonymy.pipeline.sources import locate_dictionary
from wn_homonymy.pipeline.stored_evidence import Previous, StoredEvidence, origins_stamp
from wn_homonymy.support.cache import cached_folder, code_digest
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.support.text import counted
from wn_homonymy.trace.claims import Sources
from wn_homonymy.trace.origins import gather_origins, stated_wordforms
from wn_homonymy.wordnets.inventory import Inventory

logger = logging.getLogger(__name__)

STORED_EVIDENCE = "stored evidence, not aligned in this build"
Source = Dictionary | EvidenceFile[Any]
_CODE = ("align/*.py", "dictionaries/**/*.py", "trace/*.py", "group/*.py", "wordnets/inventory.py")


def gather_evidence(
    recipe: Recipe, inventory: Inventory, previous: Previous, *, context: bool = True, stored: bool = False
) -> tuple[Evidence, tuple[DictionaryRecord, ...]]:
    """Align each dictionary that can be had. Take the recipe's evidence for the rest, or all if `stored`."""
    if not any(KINDS[source.kind].has_senses for source in recipe.dictionaries):
        raise InputError(recipe.path, "needs a dictionary that has senses, to tell homonyms apart")
    encoder = load_encoder(recipe.model)
    store = StoredEvidence(recipe, inventory, previous, encoder.stamp)
    sources: dict[str, Source] = {}
    obtained = {}
    for source in (x for x in recipe.dictionaries if context or KINDS[x.kind].has_senses):
        if found := None if stored else locate_dictionary(source):
            sources[source.name] = Dictionary(source.name, source.kind, found.location)
            obtained[source.name] = f"aligned in this build ({found.how})"
        elif file := store.dictionary(source):
            sources[source.name] = file
            obtained[source.name] = STORED_EVIDENCE
    files = [source for source in sources.values() if isinstance(source, EvidenceFile)]
    if stored:
        evidence = evidence_of([*files, store.siblings()])
        evidence = replace(evidence, origins=store.origins(evidence))
    else:
        evidence = _make_or_recall(store, list(sources.values()), encoder, context)
    made = {file.stamp.name: file for file in evidence.files}
    used = (source for source in recipe.dictionaries if source.name in obtained)
    records = tuple(_record(source, made[source.name], obtained[source.name]) for source in used)
    papers = len(inventory.papers_scope().words) or 1
    for record in records:
        share = f" ({record.wordforms / papers:.1%})" if KINDS[record.kind].has_senses else ""
        covered = counted(record.wordforms, "wordform")
        logger.info(f"Dictionary {record.name}: {record.obtained}; covers {covered}{share}")
    return evidence, records


def _record(source: DictionarySource, file: EvidenceFile[Any], obtained: str) -> DictionaryRecord:
    described = source.name, source.kind, source.version, source.license, source.credit, source.url
    return DictionaryRecord(
        *described, file.stamp.digest, file.stamp.parser_version, obtained, len(file.words)
    )


def _make_or_recall(
    store: StoredEvidence, sources: Sequence[Source], encoder: Encoder, context: bool
) -> Evidence:
    """Evidence is kept in the cache under all that it depends on, so that a rebuild aligns nothing."""
    inventory, proximity = store.inventory, store.recipe.proximity
    inputs = [
        stamp(x, inventory, encoder, proximity, context=context) if isinstance(x, Dictionary) else x.stamp
        for x in sources
    ]
    if not all(made.redistributable for made in inputs):  # an online dictionary has no digest to go by
        return _make(store, sources, encoder, context)
    taken = [dict(source.words) for source in sources if isinstance(source, EvidenceFile)]
    found: list[Evidence] = []

    def fill(folder: Path) -> None:
        found.append(_make(store, sources, encoder, context))
        write_evidence(found[0], folder)

    def is_sound(folder: Path) -> bool:
        with suppress(HomonymyError, OSError):
            names = [made.name for made in inputs] + [SIBLINGS, ORIGINS] * context
            found.append(read_evidence(folder, names, context=False))
        return bool(found)

    cached_folder("evidence", (inputs, taken, code_digest(*_CODE)), fill, is_sound)
    return found[0]


def _make(store: StoredEvidence, sources: Sequence[Source], encoder: Encoder, context: bool) -> Evidence:
    inventory, proximity = store.inventory, store.recipe.proximity
    papers = inventory.papers_scope()
    stated = set(stated_wordforms(inventory) if context else papers.words)
    # To ask an online dictionary for three times as many words would take hours.
    online = [x for x in sources if isinstance(x, Dictionary) and KINDS[x.kind].online]
    read = read_entries([x for x in sources if x not in online], stated)
    read |= read_entries(online, papers.words.keys())
    entries: dict[str, Entries] = {}
    with_senses: list[Source] = []
    lists: list[EvidenceFile[Any]] = []
    for source in sources:
        kind = KINDS[source.kind if isinstance(source, Dictionary) else source.stamp.kind]
        if kind.has_senses:
            entries |= {source.name: read[source.name]} if isinstance(source, Dictionary) else {}
            with_senses.append(source)
        elif isinstance(source, Dictionary):
            lists.append(
                EvidenceFile(stamp(source, inventory, encoder, proximity, context=True), read[source.name])
            )
        else:
            lists.append(source)
    aligned = align_all(papers, with_senses, encoder, proximity, context=context, entries=entries)
    evidence = evidence_of([*aligned.files, *lists])
    if not context:
        return evidence
    # Stored origins were made with the text of every dictionary, and so are the better if one is missing.
    origins = store.origins(evidence) if len(entries) < len(with_senses) else None
    if origins is None:
        logger.info("Gathering origins")
        wider = _with_other_words(
            evidence, inventory, stated - papers.words.keys(), entries, encoder, proximity
        )
        claims = gather_origins(Sources(inventory, wider, entries), encoder)
        origins = EvidenceFile(origins_stamp(evidence, inventory), claims)
    return replace(evidence, origins=origins)


def _with_other_words(
    evidence: Evidence,
    inventory: Inventory,
    others: set[str],
    entries: Mapping[str, Entries],
    encoder: Encoder,
    proximity: str,
) -> Evidence:
    """With the lower-case senses outside the paper's scope aligned too. Only their claims are stored."""
    lower = (
        (form, tuple(m for m in inventory.words[form] if form in m.spellings)) for form in sorted(others)
    )
    aligned = align_others(Inventory({form: x for form, x in lower if x}, ""), entries, encoder, proximity)
    files = (
        EvidenceFile(x.stamp, {**x.words, **aligned.get(x.stamp.name, {})}) for x in evidence.dictionaries
    )
    return replace(evidence, dictionaries=tuple(files))
