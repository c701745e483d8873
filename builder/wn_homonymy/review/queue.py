"""Which wordforms most need a review."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse.csgraph import minimum_spanning_tree

from wn_homonymy.align.proximity import cosine
from wn_homonymy.align.stems import stems
from wn_homonymy.align.texts import Vectors, in_context
from wn_homonymy.core.layer import Placement
from wn_homonymy.core.lemma import Basis
from wn_homonymy.core.variant import VARIANTS
from wn_homonymy.dictionaries.kin import kin
from wn_homonymy.encoders import load_encoder
from wn_homonymy.group.consensus import Consensus, consensus
from wn_homonymy.group.parameters import read_parameters
from wn_homonymy.group.word_evidence import AlignedEntries, WordEvidence, word_evidence
from wn_homonymy.release import Release
from wn_homonymy.wordnets.inventory import Inventory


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
    for estimate in consensus(word_evidence(release.evidence), read_parameters()):
        wordform = estimate.word.wordform
        reviewed = [row.basis == Basis.REVIEWED for row in placements[wordform]]
        if all(reviewed) or wordform not in inventory.words:
            continue
        if any(reviewed):
            outdated.append(wordform)
        elif _is_split(estimate.word, placements[wordform]) or stems(
            wordform, inventory.words[wordform], homonyms
        ):
            suspected[wordform] = _uncertainty(estimate)
        else:
            others.append(wordform)
    yield from sorted(outdated)
    yield from sorted(suspected, key=lambda form: (-suspected[form], form))
    yield from _by_widest_gap(others, inventory)


def _is_split(word: WordEvidence, rows: Sequence[Placement]) -> bool:
    found = (rules.splits((row.pos, row.lemma_ids[v]) for row in rows) for v, rules in VARIANTS.items())
    return any(found) or any(map(_splits, word.dictionaries))


def _splits(dictionary: AlignedEntries) -> bool:
    words = kin(dictionary.entries.values())
    return len({words[found[0].entry] for found in dictionary.candidates if found}) > 1


def _uncertainty(estimate: Consensus) -> float:
    return 0 if estimate.apart is None else float(np.minimum(estimate.apart, 1 - estimate.apart).max())


def _by_widest_gap(wordforms: list[str], inventory: Inventory) -> list[str]:
    """The gap is the distance between the two parts into which the senses most readily fall."""
    texts = {form: [in_context(meaning.sense) for meaning in inventory.words[form]] for form in wordforms}
    vectors = Vectors(load_encoder(), (text for form in texts for text in texts[form]))
    # A distance of zero would count as no edge.
    distances = {form: 1.01 - cosine(vectors[texts[form]], vectors[texts[form]]) for form in texts}
    return sorted(wordforms, key=lambda form: (-minimum_spanning_tree(distances[form]).max(), form))
