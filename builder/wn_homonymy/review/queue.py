"""Which wordforms most need a review."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse.csgraph import minimum_spanning_tree

from wn_homonymy.align.proximity import cosine
from wn_homonymy.align.stems import stems
from wn_homonymy.align.texts import Vectors, in_context
from wn_homonymy.core.lemma import Basis
from wn_homonymy.core.variant import VARIANTS
from wn_homonymy.dictionaries.kin import kin
from wn_homonymy.encoders import load_encoder
from wn_homonymy.group.consensus import Consensus, consensus
from wn_homonymy.group.parameters import read_parameters
from wn_homonymy.group.word_evidence import AlignedEntries, word_evidence
from wn_homonymy.release import Release
from wn_homonymy.wordnets.inventory import Inventory


def queue(release: Release, inventory: Inventory) -> Iterator[str]:
    """Every wordform that is not fully reviewed, most doubtful first.

    First come those with a sense newer than their review, then those that anything splits, closest call
    first, and last the others, by how unlike one another their senses are. One sense leaves no doubt.
    """
    layer = release.layer
    homonyms = {form for form in layer.placements if layer.is_homonymous(form, "curated")}
    estimates = {x.word.wordform: x for x in consensus(word_evidence(release.evidence), read_parameters())}
    outdated, suspected, others = [], {}, []
    for wordform, meanings in inventory.words.items():
        if len(meanings) == 1:
            continue
        rows = layer.placements.get(wordform, ())
        known = set(inventory.renaming(wordform, layer.placements).values())
        reviewed = [row.basis == Basis.REVIEWED for row in rows] + [False] * (len(meanings) - len(known))
        if all(reviewed):
            continue
        estimate = estimates.get(wordform)
        if any(reviewed):
            outdated.append(wordform)
        elif (
            any(layer.is_homonymous(wordform, variant) for variant in VARIANTS)
            or (estimate and any(map(_splits, estimate.word.dictionaries)))
            or stems(wordform, meanings, homonyms)
        ):
            suspected[wordform] = _uncertainty(estimate) if estimate else 0.5  # only a rule has spoken
        else:
            others.append(wordform)
    yield from sorted(outdated)
    yield from sorted(suspected, key=lambda form: (-suspected[form], form))
    yield from _by_widest_gap(others, inventory)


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
