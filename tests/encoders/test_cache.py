import errno
import random
import zlib
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pytest

from wn_homonymy.encoders import embed
from wn_homonymy.encoders.cache import SHARD_TEXTS

MANY = [f"text {number}" for number in range(2 * SHARD_TEXTS + 10)]


class Checksums:
    """An encoder that remembers what it was asked, and can be interrupted."""

    def __init__(self, stamp="checksums", calls=99):
        self.stamp, self.calls, self.asked = stamp, calls, []

    def encode(self, texts):
        self.calls -= 1
        if self.calls < 0:
            raise KeyboardInterrupt
        self.asked += texts
        return expected(texts, self.stamp)


def expected(texts, stamp="checksums"):
    return np.array([[len(text), zlib.crc32(ascii(stamp + text).encode())] for text in texts], np.float32)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WN_HOMONYMY_CACHE", str(tmp_path))
    return tmp_path


def files(cache):
    return [path for path in cache.rglob("*") if path.is_file()]


def test_any_run_of_requests_keeps_order_and_encodes_each_text_once():
    chance, encoder = random.Random(0), Checksums()
    vocabulary = ["", " ", "a\nb", "a\0", "a", "é", "\ud800", *MANY[:40]]
    for _ in range(30):
        texts = chance.choices(vocabulary, k=chance.randint(1, 15))
        vectors = embed(encoder, texts)
        assert vectors.dtype == np.float32
        assert np.array_equal(vectors, expected(texts))
    assert len(encoder.asked) == len(set(encoder.asked))


def test_no_texts_need_no_model():
    assert len(embed(Checksums(calls=0), [])) == 0


def test_stamps_are_kept_apart():
    for stamp in "one", "../two/(é)", "one":
        assert np.array_equal(embed(Checksums(stamp), ["a"]), expected(["a"], stamp))


def test_an_interrupted_run_resumes():
    with pytest.raises(KeyboardInterrupt):
        embed(Checksums(calls=2), MANY)
    encoder = Checksums()
    assert np.array_equal(embed(encoder, MANY), expected(MANY))
    assert encoder.asked == MANY[-10:]


def test_every_truncation_and_flipped_byte_is_made_good(cache):
    texts = ["one", "two"]
    embed(Checksums(), texts)
    for file in files(cache):
        whole = file.read_bytes()
        for at, byte in enumerate(whole):
            for damaged in whole[:at], whole[:at] + bytes([byte ^ 1]) + whole[at + 1 :]:
                file.write_bytes(damaged)
                assert np.array_equal(embed(Checksums(), texts), expected(texts))
                assert np.array_equal(embed(Checksums(calls=0), texts), expected(texts))


def test_a_full_disk_costs_only_the_cache(cache, monkeypatch, caplog):
    def fill(path, content):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    assert np.array_equal(embed(Checksums(), ["a"]), expected(["a"]))
    assert "No space left" in caplog.text
    assert not files(cache)


def test_an_answer_of_the_wrong_shape_is_not_kept(cache):
    encoder = Checksums()
    encoder.encode = lambda texts: np.zeros((1, 4))
    with pytest.raises(ValueError, match="for 2 texts"):
        embed(encoder, ["a", "b"])
    assert not files(cache)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_processes_share_a_cache():
    requests = [MANY, MANY, MANY[::-1]]
    with ProcessPoolExecutor(3, get_context("fork")) as pool:
        for texts, vectors in zip(requests, pool.map(embed, [Checksums()] * 3, requests), strict=True):
            assert np.array_equal(vectors, expected(texts))
    assert np.array_equal(embed(Checksums(calls=0), MANY), expected(MANY))
