"""The confidence of a reviewed sense. The first two senses are one lemma, and the third another."""

import json
from dataclasses import asdict

import numpy as np
import pytest

from wn_homonymy.core.evidence import Siblings
from wn_homonymy.core.review import CERTAINTIES, ReviewedLemma
from wn_homonymy.group.confidence import confidences
from wn_homonymy.group.consensus import Consensus
from wn_homonymy.group.parameters import read_parameters
from wn_homonymy.group.word_evidence import WordEvidence

KEYS, SPLIT, WHOLE = ("a", "b", "c"), (0, 0, 1), (0, 0, 0)


def chances(certainty="sure", apart=None, automatic=SPLIT):
    """`apart` is what the evidence says of the third sense. Without it, only the rules speak."""
    review = [ReviewedLemma("x", senses, certainty=certainty) for senses in (KEYS[:2], KEYS[2:])]
    word = WordEvidence("x", KEYS, ("n",) * 3, (), Siblings(KEYS, ("n",) * 3, ()))
    estimate = apart and Consensus(word, automatic, apart * np.not_equal.outer(SPLIT, SPLIT))
    return [chance for chance, _ in confidences(KEYS, automatic, SPLIT, estimate, review, read_parameters())]


@pytest.mark.parametrize("apart", [None, 0.8])
def test_a_review_that_hedges_gives_less(apart):
    sure, likely, unsure = (chances(certainty, apart)[0] for certainty in CERTAINTIES)
    assert 1 > sure > likely > unsure > 0.5
    assert chances("", apart)[0] == sure


def test_evidence_that_bears_a_review_out_gives_more():
    assert chances(apart=0.95)[2] > chances(apart=0.6)[2] > chances(apart=0.05, automatic=WHOLE)[2]
    assert chances()[2] > chances(automatic=WHOLE)[2]


def test_parameters_of_version_1_keep_their_weights_and_take_ours_for_reviews(tmp_path):
    old = asdict(read_parameters()) | {"apart": {"bias": 1}, "reviewed": {"review_alone": 0.7}}
    (tmp_path / "old.json").write_text(json.dumps(old))
    found = read_parameters(tmp_path / "old.json")
    assert (found.apart, found.reviewed) == ({"bias": 1}, read_parameters().reviewed)
