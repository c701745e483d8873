"""The default encoder beside sentence-transformers in batches, and reading its cache.

The texts are a seeded sample of WordNet 3.0's glosses and Wiktionary's definitions. Both models are loaded
before the clock starts. They take turns, so that a busy moment slows both.
"""

import argparse
import os
import random
import tempfile
import time
from types import SimpleNamespace

import numpy as np
from harness import Cost, data_folder, report, time_call
from sentence_transformers import SentenceTransformer

from wn_homonymy.dictionaries import read_dictionary
from wn_homonymy.encoders import DEFAULT_MODEL, embed, load_encoder
from wn_homonymy.wordnets import read_base

TURN = 2000
CACHED = 200_000


def sample_texts(count: int) -> list[str]:
    words = read_base(data_folder() / "wordnets/omw-en-2.0.xml.xz").words
    path = data_folder() / "dictionaries/open-dictionary.tar.gz"
    entries = read_dictionary("open-dictionary", path, words.keys())
    texts = {sense.gloss for senses in words.values() for sense in senses}
    texts |= {d.text for word in entries.values() for entry in word for d in entry.definitions}
    return random.Random(0).sample(sorted(texts), count)


def compare(texts: list[str]) -> None:
    encoders = load_encoder(), SentenceTransformer(DEFAULT_MODEL, device="cpu")
    seconds, cpu_seconds, vectors = np.zeros(2), np.zeros(2), ([], [])
    for encoder in encoders:
        encoder.encode(texts[:32])
    for start in range(0, len(texts), TURN):
        for side, encoder in enumerate(encoders):
            began, cpu_began = time.perf_counter(), time.process_time()
            vectors[side].extend(encoder.encode(texts[start : start + TURN]))
            seconds[side] += time.perf_counter() - began
            cpu_seconds[side] += time.process_time() - cpu_began
    cosines = np.vecdot(*vectors)
    note = (
        f"{cpu_seconds[1] / cpu_seconds[0]:.1f}x in CPU time; "
        f"cosine to float32: mean {cosines.mean():.4f}, least {cosines.min():.4f}"
    )
    ours, theirs = map(Cost, seconds)
    report(f"Encoding {len(texts):,} texts", ours, "sentence-transformers in batches", theirs, note)


def read_cache() -> None:
    encoder = SimpleNamespace(stamp="ones", encode=lambda texts: np.ones((len(texts), 384), np.float32))
    texts = [f"an invented definition of the usual length, number {number}" for number in range(CACHED)]
    with tempfile.TemporaryDirectory() as os.environ["WN_HOMONYMY_CACHE"]:
        embed(encoder, texts)
        report(f"Reading {CACHED:,} cached vectors", time_call(lambda: embed(encoder, texts)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--texts", type=int, default=6000)
    compare(sample_texts(parser.parse_args().texts))
    read_cache()
