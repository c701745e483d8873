"""Which wordforms most need a review."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse.csgraph import minimum_spanning_tree

from wn_homonymy.align.proximity import cosine
from wn_homonymy.align.stems import stems
from wn_homonymy.align.texts import Vectors, in_context
from wn_homonymy.dictionaries.kin import kin
from wn_homonymy.encoders import load_encoder
from wn_homonymy.group.case import Case, Witness, cases
from wn_homonymy.group.consensus import Verdict, decide
from wn_homonymy.group.parameters import read_parameters
from wn_homonymy.inventory import Inventory
from wn_homonymy.layer import VARIANTS, Basis, Placement
from wn_homonymy.release import Release


def queue(release: Release, inventory: Inventory) -> Iterator[str]:
    """Every wordform that is not fully reviewed, most doubtful first.

    First come those with a sense newer than their review, then those that anything splits, closest call
    first, and last the others, by how unlike one another their senses are.
    """
    placements = release.layer.placements
    homonyms = {
        form for form, rows in placements.items() if len({row.lemma_ids["curated"] for row in rows}) > 1
    }
    outdated, suspected, others = [], {}, []
    for verdict in decide(cases(release.evidence), read_parameters()):
        wordform = verdict.case.wordform
        reviewed = [row.basis == Basis.REVIEWED for row in placements[wordform]]
        if all(reviewed) or wordform not in inventory.words:
            continue
        if any(reviewed):
            outdated.append(wordform)
        elif _is_split(verdict.case, placements[wordform]) or stems(
            wordform, inventory.words[wordform], homonyms
        ):
            suspected[wordform] = _uncertainty(verdict)
        else:
            others.append(wordform)
    yield from sorted(outdated)
    yield from sorted(suspected, key=lambda form: (-suspected[form], form))
    yield from _by_widest_gap(others, inventory)


def _is_split(case: Case, rows: Sequence[Placement]) -> bool:
    for variant in VARIANTS:
        if len({row.lemma_ids[variant] for row in rows}) > (
            len(set(case.pos)) if variant == "within_pos" else 1
        ):
            return True
    return any(map(_splits, case.witnesses))


def _splits(witness: Witness) -> bool:
    words = kin(witness.entries.values())
    return len({words[found[0].entry] for found in witness.candidates if found}) > 1


def _uncertainty(verdict: Verdict) -> float:
    return 0 if verdict.apart is None else float(np.minimum(verdict.apart, 1 - verdict.apart).max())


def _by_widest_gap(wordforms: list[str], inventory: Inventory) -> list[str]:
    """The gap is the distance between the two parts into which the senses most readily fall."""
    texts = {form: [in_context(meaning.sense) for meaning in inventory.words[form]] for form in wordforms}
    vectors = Vectors(load_encoder(), (text for form in texts for text in texts[form]))
    # A distance of zero would count as no edge.
    distances = {form: 1.01 - cosine(vectors[texts[form]], vectors[texts[form]]) for form in texts}
    return sorted(wordforms, key=lambda form: (-minimum_spanning_tree(distances[form]).max(), form))
