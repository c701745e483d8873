"""The evidence that a recipe keeps beside it, checked against what the recipe asks for."""

import hashlib
import logging
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from wn_homonymy.core.evidence import (
    ORIGINS,
    SIBLINGS,
    Alignment,
    Evidence,
    EvidenceFile,
    Origins,
    Siblings,
    Stamp,
    evidence_path,
    read_evidence_file,
)
from wn_homonymy.core.layer import Placement
from wn_homonymy.dictionaries import KINDS
from wn_homonymy.pipeline.recipe import DictionarySource, Recipe
from wn_homonymy.support.errors import InputError
from wn_homonymy.wordnets.inventory import Inventory

logger = logging.getLogger(__name__)

# The rows of the recipe's previous release, whose sense keys the stored evidence uses.
Previous = Mapping[str, tuple[Placement, ...]]


def origins_stamp(evidence: Evidence, inventory: Inventory) -> Stamp:
    """Its digest is of all the dictionaries that the claims come from."""
    used = [file.stamp for file in (*evidence.dictionaries, evidence.descent, evidence.sounds) if file]
    digest = hashlib.sha256(repr([(made.name, made.digest) for made in used]).encode()).hexdigest()
    is_free = all(made.redistributable for made in used)
    return Stamp(ORIGINS, ORIGINS, digest, 0, inventory.digest, used[0].model, "cosine", True, is_free)


@dataclass(frozen=True)
class StoredEvidence:
    recipe: Recipe
    inventory: Inventory
    previous: Previous
    model: str

    def dictionary(self, source: DictionarySource) -> EvidenceFile[Any] | None:
        """None only for a dictionary without senses, as evidence of format 1 has no such thing."""
        has_senses = KINDS[source.kind].has_senses
        if not has_senses and not self._find(source.name):
            logger.warning("Building without %s, of which there is no stored evidence", source.name)
            return None
        path = self._path(source.name)
        file = read_evidence_file(path)
        made, proximity = file.stamp, self.recipe.proximity
        if made.kind != source.kind or (source.checksum and made.digest != source.checksum.lower()):
            raise InputError(path, f"was made from another version of {source.name} than the recipe names")
        if not has_senses:
            return file
        if (made.model, made.proximity) != (self.model, proximity):
            raise InputError(
                path,
                f"was made with {made.model} and {made.proximity}, and is never mixed with evidence from "
                f"{self.model} and {proximity}. Name the dictionaries to align with --dictionary",
            )
        if not made.context:
            raise InputError(path, "lacks the scores that a build needs; make it with `align --context`")
        if made.wordnets == self.inventory.digest:
            return file
        papers = self.inventory.papers_scope()
        forms = (form for form in papers.words if form in file.words)
        renamed = ((form, _rename(file.words[form], papers.renaming(form, self.previous))) for form in forms)
        return EvidenceFile(made, {form: word for form, word in renamed if word.candidates})

    def siblings(self) -> EvidenceFile[Siblings]:
        path = self._path(SIBLINGS)
        file: EvidenceFile[Siblings] = read_evidence_file(path)
        if file.stamp.kind != SIBLINGS or file.stamp.model != self.model or not self._has_our_senses(file):
            raise InputError(
                path, "was made from other wordnets or another model; build without --from-evidence"
            )
        return file

    def origins(self, evidence: Evidence) -> EvidenceFile[Origins] | None:
        """None unless they were gathered from these very wordnets and dictionaries."""
        file = read_evidence_file(path) if (path := self._find(ORIGINS)) else None
        made = replace(origins_stamp(evidence, self.inventory), format_version=0)
        return file if file and replace(file.stamp, format_version=0) == made else None

    def _has_our_senses(self, file: EvidenceFile[Siblings]) -> bool:
        """Format 1 had another digest for the same wordnets."""
        if file.stamp.wordnets == self.inventory.digest:
            return True
        papers = self.inventory.papers_scope().words
        stored = {form: word.keys for form, word in file.words.items()}
        is_same = stored == {form: tuple(meaning.key for meaning in papers[form]) for form in papers}
        return is_same and file.stamp.format_version == 1

    def _find(self, name: str) -> Path | None:
        path = self.recipe.evidence and evidence_path(self.recipe.evidence, name)
        return path if path and path.is_file() else None

    def _path(self, name: str) -> Path:
        if path := self._find(name):
            return path
        raise InputError(
            self.recipe.path, f"has no stored evidence for {name}; build it from the dictionaries"
        )


def _rename(word: Alignment, names: Mapping[str, str]) -> Alignment:
    return replace(
        word,
        candidates={names[key]: found for key, found in word.candidates.items() if key in names},
        nearest={names[a]: names[b] for a, b in word.nearest.items() if a in names and b in names},
    )
