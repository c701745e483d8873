"""The study: BERT in batches beside one sentence at a time, then the whole command, cold and cached.

The windows are a seeded sample of SemCor. The model is loaded before the clock starts. `--quick` stops after
the first comparison.
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

import numpy as np
import torch
from harness import COMMAND, data_folder, report, time_call, time_process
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


def whole_command() -> None:
    study = (*COMMAND, "study", "--preset", "saha", "--gold", data_folder() / "gold/hauer-kondrak")
    with tempfile.TemporaryDirectory() as folder:
        cache = {"WN_HOMONYMY_CACHE": Path(folder, "cache")}
        cold = time_process(*study, environment=cache)
        report("study --preset saha, cached", time_process(*study, environment=cache), "cold", cold)
        report("The same with --out", time_process(*study, "--out", Path(folder, "out"), environment=cache))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--windows", type=int, default=1000)
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    data_folder()
    compare(options.windows)
    if not options.quick:
        whole_command()
