"""Get the wordnets and the evidence that a recipe calls for."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from wn_homonymy.align.run import Dictionary, align_all, siblings_stamp, stamp
from wn_homonymy.core.evidence import (
    SIBLINGS,
    Alignment,
    Evidence,
    EvidenceFile,
    Siblings,
    evidence_path,
    read_evidence,
    read_evidence_file,
    write_evidence,
)
from wn_homonymy.core.layer import Placement
from wn_homonymy.core.manifest import DictionaryRecord
from wn_homonymy.encoders import Encoder, load_encoder
from wn_homonymy.pipeline.recipe import DictionarySource, Recipe
from wn_homonymy.pipeline.sources import locate_dictionary
from wn_homonymy.support.cache import cached_folder, code_digest
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.wordnets.inventory import Inventory

logger = logging.getLogger(__name__)

# The rows of the recipe's previous release, whose sense keys the stored evidence uses.
Previous = Mapping[str, tuple[Placement, ...]]


def gather_evidence(
    recipe: Recipe, inventory: Inventory, previous: Previous, *, context: bool = True, stored: bool = False
) -> tuple[Evidence, tuple[DictionaryRecord, ...]]:
    """Align each dictionary that can be had. Take the recipe's evidence for the rest, or all if `stored`."""
    encoder = load_encoder(recipe.model)
    sources: list[Dictionary | EvidenceFile[Alignment]] = []
    obtained = []
    for source in recipe.dictionaries:
        if found := None if stored else locate_dictionary(source):
            sources.append(Dictionary(source.name, source.kind, found.location))
            obtained.append(f"aligned in this build ({found.how})")
        else:
            sources.append(_stored_alignments(recipe, source, encoder, inventory, previous))
            obtained.append("stored evidence, not aligned in this build")
    if stored:
        files = tuple(source for source in sources if isinstance(source, EvidenceFile))
        evidence = Evidence(files, _stored_siblings(recipe, inventory, encoder))
    else:
        evidence = _align_or_recall(inventory, sources, encoder, recipe.proximity, context)
    records = tuple(map(_record, recipe.dictionaries, evidence.dictionaries, obtained))
    for record in records:
        share = record.wordforms / len(inventory.words)
        logger.info(
            f"Dictionary {record.name}: {record.obtained}; "
            f"covers {record.wordforms:,} wordforms ({share:.1%})"
        )
    return evidence, records


def _record(source: DictionarySource, file: EvidenceFile[Alignment], obtained: str) -> DictionaryRecord:
    described = source.name, source.kind, source.version, source.license, source.credit, source.url
    return DictionaryRecord(
        *described, file.stamp.digest, file.stamp.parser_version, obtained, len(file.words)
    )


def _stored_path(recipe: Recipe, name: str) -> Path:
    if recipe.evidence is None or not evidence_path(recipe.evidence, name).is_file():
        raise InputError(recipe.path, f"has no stored evidence for {name}; build it from the dictionaries")
    return evidence_path(recipe.evidence, name)


def _stored_alignments(
    recipe: Recipe, source: DictionarySource, encoder: Encoder, inventory: Inventory, previous: Previous
) -> EvidenceFile[Alignment]:
    path = _stored_path(recipe, source.name)
    file = read_evidence_file(path, Alignment)
    made = file.stamp
    if (made.model, made.proximity) != (encoder.stamp, recipe.proximity):
        raise InputError(
            path,
            f"was made with {made.model} and {made.proximity}, and is never mixed with evidence from "
            f"{encoder.stamp} and {recipe.proximity}. Name the dictionaries to align with --dictionary",
        )
    if not made.context:
        raise InputError(path, "lacks the scores that a build needs; make it with `align --context`")
    if source.checksum and made.digest != source.checksum.lower():
        raise InputError(path, f"was made from another version of {source.name} than the recipe names")
    if made.wordnets == inventory.digest:
        return file
    renamed = (
        (form, _rename(file.words[form], inventory.renaming(form, previous)))
        for form in inventory.words
        if form in file.words
    )
    return EvidenceFile(made, {form: word for form, word in renamed if word.candidates})


def _rename(word: Alignment, names: Mapping[str, str]) -> Alignment:
    return replace(
        word,
        candidates={names[key]: found for key, found in word.candidates.items() if key in names},
        nearest={names[a]: names[b] for a, b in word.nearest.items() if a in names and b in names},
    )


def _stored_siblings(recipe: Recipe, inventory: Inventory, encoder: Encoder) -> EvidenceFile[Siblings]:
    path = _stored_path(recipe, SIBLINGS)
    file = read_evidence_file(path, Siblings)
    if file.stamp != siblings_stamp(inventory, encoder):
        raise InputError(path, "was made from other wordnets or another model; build without --from-evidence")
    return file


def _align_or_recall(
    inventory: Inventory,
    sources: Sequence[Dictionary | EvidenceFile[Alignment]],
    encoder: Encoder,
    proximity: str,
    context: bool,
) -> Evidence:
    """Evidence is kept in the cache under all that it depends on, so that a rebuild aligns nothing."""
    inputs = [
        stamp(s, inventory, encoder, proximity, context=context) if isinstance(s, Dictionary) else s.stamp
        for s in sources
    ]
    if not all(made.redistributable for made in inputs):  # an online dictionary has no digest to go by
        return align_all(inventory, sources, encoder, proximity, context=context)
    taken = [dict(source.words) for source in sources if isinstance(source, EvidenceFile)]
    key = inputs, taken, code_digest("align/*.py", "dictionaries/**/*.py", "wordnets/inventory.py")
    found: list[Evidence] = []

    def fill(folder: Path) -> None:
        found.append(align_all(inventory, sources, encoder, proximity, context=context))
        write_evidence(found[0], folder)

    def is_sound(folder: Path) -> bool:
        with suppress(HomonymyError, OSError):
            found.append(read_evidence(folder, [made.name for made in inputs], context=context))
        return bool(found)

    cached_folder("evidence", key, fill, is_sound)
    return found[0]
