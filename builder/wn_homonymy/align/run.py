"""Evidence for an inventory from several dictionaries."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from wn_homonymy.align.entries import align_entries, facts
from wn_homonymy.align.siblings import compare_siblings
from wn_homonymy.core.evidence import SIBLINGS, Alignment, EntryFacts, Evidence, EvidenceFile, Stamp
from wn_homonymy.dictionaries import KINDS, dictionary_digest, parser_version, read_dictionary
from wn_homonymy.dictionaries.kin import kin
from wn_homonymy.encoders import Encoder
from wn_homonymy.support.errors import InputError
from wn_homonymy.wordnets.inventory import Inventory

logger = logging.getLogger(__name__)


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
) -> Evidence:
    """Align the dictionaries that are at hand, and pass on the stored evidence of the others."""
    at_hand = [source for source in sources if isinstance(source, Dictionary)]
    entries = {d.name: read_dictionary(d.kind, d.location, inventory.words.keys()) for d in at_hand}
    contested: set[str] = set()
    if context:
        for read in entries.values():
            contested.update(form for form in read if _has_rivals(inventory, form, map(facts, read[form])))
        for stored in (source for source in sources if isinstance(source, EvidenceFile)):
            contested.update(
                form for form, word in stored.words.items() if _has_rivals(inventory, form, word.entries)
            )
    files = []
    for source in sources:
        if isinstance(source, Dictionary):
            logger.info("Aligning %s", source.name)
            words = align_entries(inventory, entries.pop(source.name), encoder, proximity, contested)
            if not words:
                raise InputError(source.location, "has no entry in the part of speech of any sense")
            source = EvidenceFile(stamp(source, inventory, encoder, proximity, context=context), words)
        files.append(source)
    if not context:
        return Evidence(tuple(files))
    logger.info("Comparing each wordform's senses")
    siblings = compare_siblings(inventory, encoder, contested)
    return Evidence(tuple(files), EvidenceFile(siblings_stamp(inventory, encoder), siblings))


def _has_rivals(inventory: Inventory, wordform: str, entries: Iterable[EntryFacts]) -> bool:
    """Whether the wordform's senses could fall to entries that are different words."""
    entries = list(entries)
    pos, words = {meaning.pos for meaning in inventory.words[wordform]}, kin(entries)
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
