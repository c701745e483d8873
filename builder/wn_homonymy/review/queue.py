"""Which wordforms most need a review."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse.csgraph import minimum_spanning_tree

from wn_homonymy.group.case import Case, Witness, cases
from wn_homonymy.group.consensus import Verdict, decide
from wn_homonymy.group.features import similarity
from wn_homonymy.group.parameters import read_parameters
from wn_homonymy.group.votes import kin
from wn_homonymy.layer import VARIANTS, Basis, Placement
from wn_homonymy.release import Release

# In the order in which they are queued.
CAUSES = (
    "has senses that came after its review",
    "a variant or a dictionary splits it, or it is built on a homonym",
    "its senses are unlike one another",
)


@dataclass(frozen=True, slots=True)
class Doubt:
    wordform: str
    cause: str


def queue(release: Release) -> list[Doubt]:
    """Every wordform that is not fully reviewed, most doubtful first."""
    placements = release.layer.placements
    ranked = []
    for verdict in decide(cases(release.evidence), read_parameters()):
        case = verdict.case
        rows = placements[case.wordform]
        reviewed = [row.basis == Basis.REVIEWED for row in rows]
        if all(reviewed):
            continue
        built_on_homonym = any(
            len({r.lemma_ids["curated"] for r in placements[s]}) > 1 for s in case.siblings.stems
        )
        if any(reviewed):
            ranked.append((0, 0.0, case.wordform))
        elif _is_split(rows) or built_on_homonym or any(map(_splits, case.witnesses)):
            ranked.append((1, -_uncertainty(verdict), case.wordform))
        else:
            ranked.append((2, -_widest_gap(case), case.wordform))
    return [Doubt(wordform, CAUSES[cause]) for cause, _, wordform in sorted(ranked)]


def _is_split(rows: tuple[Placement, ...]) -> bool:
    parts = {
        variant: len({row.pos for row in rows}) if variant == "within_pos" else 1 for variant in VARIANTS
    }
    return any(len({row.lemma_ids[variant] for row in rows}) > parts[variant] for variant in VARIANTS)


def _splits(witness: Witness) -> bool:
    """Entries that the dictionary itself derives from one another count as one."""
    words = kin(witness)
    return len({words[found[0].entry] for found in witness.candidates if found}) > 1


def _uncertainty(verdict: Verdict) -> float:
    if verdict.apart is None:
        return 0
    return float(np.minimum(verdict.apart, 1 - verdict.apart).max())


def _widest_gap(case: Case) -> float:
    """The distance between the two halves of the senses that are furthest apart."""
    return float(minimum_spanning_tree(1.01 - similarity(case)).max())
