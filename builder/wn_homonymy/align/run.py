"""Evidence for an inventory from several dictionaries."""

import logging
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from pathlib import Path

import msgspec

from wn_homonymy.align.entries import align_entries, facts
from wn_homonymy.align.siblings import compare_siblings
from wn_homonymy.core.entry import Entries
from wn_homonymy.core.evidence import SIBLINGS, Alignment, EntryFacts, Evidence, EvidenceFile, Stamp
from wn_homonymy.dictionaries import KINDS, dictionary_digest, parser_version, read_dictionary
from wn_homonymy.dictionaries.kin import kin
from wn_homonymy.encoders import Encoder
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.workers import workers
from wn_homonymy.wordnets.inventory import Inventory

logger = logging.getLogger(__name__)

_MANY_WORDFORMS = 10_000


@dataclass(frozen=True)
class Dictionary:
    """A dictionary that is at hand."""

    name: str
    kind: str
    location: str | Path


def align_all(
    inventory: Inventory,
    sources: Sequence[Dictionary | EvidenceFile[Alignment]],
    encoder: Encoder,
    proximity: str,
    *,
    context: bool,
    entries: Mapping[str, Entries] | None = None,
) -> Evidence:
    """Align the dictionaries that are at hand, and pass on the stored evidence of the others."""
    entries = entries or read_entries(sources, inventory.words.keys())
    contested = _contested(inventory, entries) if context else set()
    for stored in (source for source in sources if context and isinstance(source, EvidenceFile)):
        words = stored.words
        contested.update(form for form in words if _has_rivals(inventory, form, words[form].entries))
    files = []
    for source in sources:
        if isinstance(source, Dictionary):
            logger.info("Aligning %s", source.name)
            words = align_entries(
                inventory, entries[source.name], encoder, proximity, contested if context else None
            )
            if not words and inventory.words:
                raise InputError(source.location, "has no entry in the part of speech of any sense")
            source = EvidenceFile(stamp(source, inventory, encoder, proximity, context=context), words)
        files.append(source)
    if not context:
        return Evidence(tuple(files))
    logger.info("Comparing each wordform's senses")
    siblings = compare_siblings(inventory, encoder, contested)
    return Evidence(tuple(files), EvidenceFile(siblings_stamp(inventory, encoder), siblings))


def read_entries(sources: Iterable[object], wanted: Set[str]) -> dict[str, Entries]:
    """Those of the dictionaries at hand, by name. Several long ones are read side by side."""
    at_hand = [x for x in sources if isinstance(x, Dictionary)]
    long = [x for x in at_hand if KINDS[x.kind].has_senses and not KINDS[x.kind].online]
    long = long if len(long) > 1 and len(wanted) > _MANY_WORDFORMS else []
    with workers(bool(long)) as pool:
        begun = {x.name: pool.submit(_read_encoded, x, frozenset(wanted)) for x in long}
        read = {x.name: read_dictionary(x.kind, x.location, wanted) for x in at_hand if x not in long}
        return read | {x: msgspec.msgpack.decode(job.result(), type=Entries) for x, job in begun.items()}


def _read_encoded(source: Dictionary, wanted: Set[str]) -> bytes:
    return msgspec.msgpack.encode(read_dictionary(source.kind, source.location, wanted))


def align_others(
    inventory: Inventory, entries: Mapping[str, Entries], encoder: Encoder, proximity: str
) -> dict[str, dict[str, Alignment]]:
    """Align words that need no grouping, for their origins. A very short one may be another word entirely."""
    contested = _contested(inventory, entries) | {form for form in inventory.words if len(form) < 4}
    return {name: align_entries(inventory, x, encoder, proximity, contested) for name, x in entries.items()}


def _contested(inventory: Inventory, entries: Mapping[str, Entries]) -> set[str]:
    return {
        form
        for read in entries.values()
        for form, found in read.items()
        if len(found) > 1 and _has_rivals(inventory, form, map(facts, found))
    }


def _has_rivals(inventory: Inventory, wordform: str, entries: Iterable[EntryFacts]) -> bool:
    """Whether the wordform's senses could fall to entries that are different words."""
    entries = list(entries)
    pos, words = {meaning.pos for meaning in inventory.words.get(wordform, ())}, kin(entries)
    return len({words[entry.id] for entry in entries if pos & entry.definitions.keys()}) > 1


def siblings_stamp(inventory: Inventory, encoder: Encoder) -> Stamp:
    return Stamp(SIBLINGS, SIBLINGS, "", 0, inventory.digest, encoder.stamp, "cosine", context=True)


def stamp(
    source: Dictionary, inventory: Inventory, encoder: Encoder, proximity: str, *, context: bool
) -> Stamp:
    return Stamp(
        source.name,
        source.kind,
        dictionary_digest(source.kind, source.location),
        parser_version(source.kind),
        inventory.digest,
        encoder.stamp,
        proximity,
        context,
        KINDS[source.kind].redistributable,
    )
