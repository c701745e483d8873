"""The study: BERT in batches beside one sentence at a time, then `study light mean`, cold and cached.

The windows are a seeded sample of SemCor. `--version-1` adds that version's cold run, which takes minutes.
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

import numpy as np
import torch
from harness import COMMAND, Cost, data_folder, report, time_call, time_process, version_1
from transformers import AutoModel, AutoTokenizer

from wn_homonymy.study import Settings
from wn_homonymy.study.corpus import read_corpus
from wn_homonymy.study.embedding import TargetEncoder


def compare(count: int) -> None:
    occurrences = [each for found in read_corpus().occurrences.values() for each in found]
    windows = [each.split(Settings.window) for each in random.Random(0).sample(occurrences, count)]
    encoder = TargetEncoder(Settings.model)
    tokenizer, model = (
        AutoTokenizer.from_pretrained(Settings.model),
        AutoModel.from_pretrained(Settings.model),
    )

    @torch.inference_mode()
    def alone(window: tuple[str, str, str]) -> np.ndarray:
        pieces = tokenizer(list(window), is_split_into_words=True, return_tensors="pt")
        states = model(**pieces).last_hidden_state[0]
        return states[[part == 1 for part in pieces.word_ids()]].mean(dim=0).numpy()

    texts, vectors = ["\t".join(window) for window in windows], []
    encoder.encode(texts[:1]), alone(windows[0])
    start = time.process_time()
    ours = time_call(lambda: vectors.append(encoder.encode(texts)))
    middle = time.process_time()
    theirs = time_call(lambda: vectors.append(np.array([alone(window) for window in windows])))
    cpu_ratio = (time.process_time() - middle) / (middle - start)
    note = f"{cpu_ratio:.1f}x in CPU time, largest difference {abs(vectors[0] - vectors[1]).max():.0e}"
    report(f"Embed {count:,} windows", ours, "one sentence at a time", theirs, note)


def whole_command(beside_version_1: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:

        def study(name: str, **environment: object) -> Cost:
            command = *COMMAND, "study", "light", "mean", "--out", Path(folder, name, "out")
            cache = Path(folder, name, "cache")
            return time_process(*command, environment={"WN_HOMONYMY_CACHE": cache, **environment})

        earlier = study("earlier", **version_1()) if beside_version_1 else None
        report("study light mean, cold", study("ours"), "version 1", earlier)
        report("The same, cached", study("ours"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--windows", type=int, default=200)
    parser.add_argument("--version-1", action="store_true")
    options = parser.parse_args()
    data_folder()
    compare(options.windows)
    whole_command(options.version_1)
