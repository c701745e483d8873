import numpy as np
import pytest
from sklearn.cluster import DBSCAN, AgglomerativeClustering, MeanShift

from wn_homonymy.study.clustering import sweep
from wn_homonymy.study.corpus import Corpus, Occurrence
from wn_homonymy.study.embedding import TargetEncoder, sense_vectors, windows
from wn_homonymy.study.projections import project
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.partitions import partition

REFERENCES = {
    "Ward": lambda setting: AgglomerativeClustering(None, distance_threshold=setting.distance),
    "MeanShift": lambda setting: MeanShift(bandwidth=setting.distance),
    "DBSCAN": lambda setting: DBSCAN(setting.distance, min_samples=setting.min_samples),
}


@pytest.fixture(scope="module")
def encoder(world):
    return TargetEncoder(str(world.model))


def test_a_target_is_the_mean_of_its_own_pieces_in_any_batch(world, encoder):
    import torch
    from transformers import AutoModel, AutoTokenizer

    pieces = AutoTokenizer.from_pretrained(world.model)("wug river wugs mud", return_tensors="pt")
    assert pieces.tokens() == ["[CLS]", "wug", "river", "wug", "##s", "mud", "[SEP]"]
    with torch.no_grad():
        states = AutoModel.from_pretrained(world.model)(**pieces).last_hidden_state[0].numpy()
    texts = ["wug river\twugs\tmud", "\tcon\t", "\twug\triver wugs mud", "wug river wugs\tmud\t"]
    expected = [states[3:5].mean(axis=0), states[1], states[5]]
    np.testing.assert_allclose(encoder.encode(texts)[[0, 2, 3]], expected, atol=1e-5)


def test_a_window_too_long_for_the_model_is_refused(encoder):
    with pytest.raises(HomonymyError, match="smaller --window"):
        encoder.encode(["mud " * 70 + "\twug\t"])


def test_windows_reach_ten_tokens_and_a_cap_keeps_a_prefix():
    sentence = tuple(map(str, range(30)))
    corpus = Corpus("x", {"k": [Occurrence(sentence, at) for at in range(30)]})
    found = windows(corpus, "k", 10, 0)
    assert {"\t0\t1 2 3 4 5 6 7 8 9 10", "15 16 17 18 19 20 21 22 23 24\t25\t26 27 28 29"} <= set(found)
    assert len(found) == 30
    assert windows(corpus, "k", 10, 5) == found[:5]


def test_senses_are_averaged_and_then_come_from_the_cache(world, encoder, monkeypatch):
    first, second, third = (Occurrence((word, "fep"), 1) for word in ("mud", "coin", "reed"))
    corpus = Corpus("x", {"a": [first, second], "b": [third]})
    each = encoder.encode(["mud\tfep\t", "coin\tfep\t", "reed\tfep\t"])
    for _ in range(2):
        vectors = sense_vectors(encoder, corpus, "ab", 10, 0)
        np.testing.assert_allclose([vectors["a"], vectors["b"]], [each[:2].mean(axis=0), each[2]], atol=1e-5)
        monkeypatch.setattr(encoder, "encode", None)


@pytest.mark.parametrize("size", [2, 3, 6, 12])
def test_the_sweep_agrees_with_scikit_learn(size):
    points = np.random.default_rng(size).normal(size=(size, 5)) / 3
    for setting, clusters in list(sweep(points).items())[::3]:
        labels = REFERENCES[setting.method](setting).fit_predict(points)
        assert partition(clusters) == partition(labels), setting
        assert [cluster is None for cluster in clusters] == list(labels < 0)


@pytest.mark.parametrize("size", [2, 3, 4, 5, 12])
def test_every_projection_keeps_two_far_groups_apart(size):
    side = np.arange(size) % 2
    points = np.random.default_rng(0).normal(size=(size, 16)) + 8 * side[:, None]
    layouts = project(points)
    assert list(layouts) == ["t-SNE", "PCA", "Isomap", "LLE", "MDS"]
    for name, layout in layouts.items():
        assert layout.shape == (size, 2)
        assert abs(layout).max() == pytest.approx(1)
        if name != "LLE":  # It keeps no distances.
            distances = np.linalg.norm(layout[:, None] - layout, axis=2)
            same = side[:, None] == side
            assert distances[same].max() < distances[~same].min(), name


def test_senses_with_one_vector_can_be_projected_and_clustered():
    points = np.ones((5, 8))
    assert not any(layout.any() for layout in project(points).values())
    assert set(sweep(points).values()) == {(0,) * 5}
