import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from wn_homonymy.align.proximity import cosine
from wn_homonymy.encoders import DEFAULT_MODEL, embed, load_encoder
from wn_homonymy.support.errors import HomonymyError

DEFINITIONS = [
    "raised ground that runs beside a stream",
    "a firm that looks after other people's money",
    "To tilt an aeroplane while it turns.",
    "(informal) A person who is hard to please; a grumbler.",
    "a small night animal with leathery wings",
    "A stick for hitting the ball in certain games.",
    "happening soon",
    "a coil of steel",
    "a coil of rope",
    "a pool of water",
    "Of wine: lacking sweetness, as in the café's 1987 rosé.",
]
ODD_TEXTS = ["", " ", "a", "[SEP]", "猫 🙂", "the tide comes in and goes out again, " * 60]
TEXTS = DEFINITIONS + ODD_TEXTS


@pytest.fixture(scope="module")
def default():
    return load_encoder()


@pytest.fixture(scope="module")
def float32():
    return pytest.importorskip("sentence_transformers").SentenceTransformer(DEFAULT_MODEL, device="cpu")


@pytest.fixture(scope="module")
def folder(float32, tmp_path_factory):
    """A model with a dense layer after pooling, saved as float16: both are true of Sentence-T5."""
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Dense, Transformer

    first = Transformer(DEFAULT_MODEL, config_kwargs={"num_hidden_layers": 1}, max_seq_length=64)
    path = tmp_path_factory.mktemp("models") / "small"
    SentenceTransformer(modules=[first, float32[1], Dense(384, 48)], device="cpu").half().save(str(path))
    return path


def test_the_default_is_close_to_float32(default, float32):
    vectors = default.encode(TEXTS)
    cosines = (vectors * float32.encode(TEXTS)).sum(axis=1)
    assert vectors.dtype == np.float32
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1)
    assert cosines[: len(DEFINITIONS)].min() > 0.99
    assert cosines.min() > 0.97


def test_a_vector_does_not_depend_on_its_batch(default):
    alone = np.concatenate([default.encode([text]) for text in TEXTS])
    assert np.array_equal(default.encode(DEFINITIONS * 9), np.tile(alone[: len(DEFINITIONS)], (9, 1)))
    assert np.array_equal(default.encode(TEXTS[::-1])[::-1], alone)
    assert np.array_equal(embed(default, TEXTS), alone)
    assert default.encode([]).shape == (0, 384)


def test_a_sketch_knows_words_of_like_meaning_whatever_its_batch(default):
    texts = ["the shore of a stream", "land beside a river", "a firm that lends money", ""]
    sketches = default.sketch(texts)
    _, river, money, nothing = cosine(sketches[:1], sketches)[0]
    assert river > 2 * money
    assert nothing == 0
    assert np.array_equal(default.sketch(texts[1:2]), sketches[1:2])
    assert len(default.sketch([])) == 0


def test_the_default_has_a_short_name(default):
    assert load_encoder("all-MiniLM-L6-v2").stamp == default.stamp
    assert load_encoder("all-MiniLM-L12-v2").stamp != default.stamp


def test_a_warm_cache_loads_no_model(default):
    embed(default, ["a"])
    program = (
        "import sys; from wn_homonymy.encoders import *; embed(load_encoder(), ['a']); "
        "load_encoder('other').stamp; print({'onnx', 'onnxruntime', 'tokenizers', 'torch'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_a_model_that_is_here_needs_no_network(default, monkeypatch):
    vectors = default.encode(["a"])
    monkeypatch.setattr("huggingface_hub.hf_hub_download", None)
    assert np.array_equal(load_encoder().encode(["a"]), vectors)


def test_a_damaged_download_is_named(tmp_path, monkeypatch):
    (cut := tmp_path / "cut.json").write_text('{"version": ')
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_, **__: None)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda *_, **__: cut)
    with pytest.raises(HomonymyError, match=r"cut\.json: is damaged"):
        load_encoder().encode(["a"])


def test_a_folder_runs_in_float32_whatever_the_batch(folder):
    from sentence_transformers import SentenceTransformer

    encoder = load_encoder(str(folder))
    vectors = encoder.encode(TEXTS)
    assert np.allclose(vectors, SentenceTransformer(str(folder)).float().encode(TEXTS), atol=1e-5)
    assert np.allclose(vectors, np.concatenate([encoder.encode([text]) for text in TEXTS]), atol=1e-6)
    assert encoder.encode([]).shape == (0, 48)


def test_a_folder_is_stamped_by_its_name_and_contents(tmp_path):
    here, there = tmp_path / "here" / "mine", tmp_path / "there" / "mine"
    here.mkdir(parents=True)
    (here / "weights").write_text("1")
    shutil.copytree(here, there)
    (there / ".DS_Store").touch()
    stamp = load_encoder(str(here)).stamp
    assert stamp.startswith("mine@")
    assert load_encoder(str(there)).stamp == stamp
    (there / "weights").write_text("2")
    assert load_encoder(str(there)).stamp != stamp


@pytest.mark.parametrize("name", ["", "absent"])
def test_a_folder_with_no_model_is_refused(float32, tmp_path, name):
    with pytest.raises(HomonymyError, match="Cannot load the model"):
        load_encoder(str(tmp_path / name)).encode(["a"])


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(HomonymyError, match=r"wn-homonymy\[models\]"):
        load_encoder("all-mpnet-base-v2").encode(["a"])


def test_the_runtime_keeps_no_telemetry(tmp_path):
    """With it, ONNX Runtime leaves a session file in the temporary folder."""
    env = {name: value for name, value in os.environ.items() if name not in ("ORT_DISABLE_TELEMETRY", "CI")}
    code = "from wn_homonymy.encoders import load_encoder; load_encoder().encode(['a bank'])"
    subprocess.run([sys.executable, "-c", code], env=env | {"TMPDIR": str(tmp_path)}, check=True)
    assert not list(tmp_path.iterdir())
