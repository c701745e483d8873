"""A cold build and `annotate` on a generated wordnet, dictionary and corpus, at one size and at ten times it.

Usage: bench_scale.py [WORDFORMS], for the smaller size. WordNet has about 22,000.
"""

import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import COMMAND, Cost, report, time_process, version_1

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import toy

VOCABULARY = sorted({word for _, gloss, *_ in toy.SENSES for word in gloss.split() if word.isalpha()})
HOMONYM_EVERY = 20
TOKENS_PER_SENSE = 3


def senses(wordforms: int) -> Iterator[tuple[str, ...]]:
    generator = random.Random(0)
    for number in range(wordforms):
        wordform = "w" + str(number).translate(str.maketrans("0123456789", "bcdfghjkpq"))
        for sense in range(generator.choice((2, 2, 3, 3, 7))):
            second = sense == 0 and number % HOMONYM_EVERY == 0
            entry = ("2", "French", wordform) if second else ("1", "Old English", wordform)
            yield f"{wordform}%1:06:{sense:02}::", " ".join(generator.sample(VOCABULARY, 9)), *entry


def measure(wordforms: int, version: dict[str, object]) -> dict[str, Cost]:
    with tempfile.TemporaryDirectory() as scratch:
        generated, out, corpus = list(senses(wordforms)), Path(scratch, "out"), Path(scratch, "corpus.key")
        recipe = toy.write_recipe(Path(scratch), generated, toy.REVIEWS.splitlines()[0])
        corpus.write_text(
            "".join(f"t{n} {key}\n" for n, (key, *_) in enumerate(generated * TOKENS_PER_SENSE))
        )
        del generated
        commands = {"build": ("--recipe", recipe, "--out", out), "annotate": (corpus, "--from", out)}
        environment = version | {"WN_HOMONYMY_CACHE": Path(scratch, "cache")}
        return {
            name: time_process(*COMMAND, name, *options, environment=environment)
            for name, options in commands.items()
        }


size = int(sys.argv[1]) if len(sys.argv) > 1 else 22_000
small, large = measure(size, {}), measure(10 * size, {})
old = measure(size, version_1())
for name in small:
    report(f"{name}, {size:,} wordforms", small[name], "version 1", old[name])
    report(f"{name}, {size:,} wordforms", small[name], "ten times as many", large[name])
