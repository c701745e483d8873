"""Reading the layer: a cold look-up beside NLTK's, then `annotate` and `diff` on generated inputs.

Give a release folder as the argument to time that in place of the shipped one.
"""

import random
import sys
import tempfile
from pathlib import Path

from harness import COMMAND, PYTHON, Cost, data_folder, report, time_call, time_process

import wn_homonymy

SIZES = (100_000, 1_000_000)
FORMATS = {
    "corpus.key.txt": ("", "d{0}.s1.t1 {1}\n"),
    "corpus.csv": ("id,text,sense_key\n", '{0},"Some words, quoted",{1}\n'),
}


def best_of_three(*arguments: object, **environment: object) -> Cost:
    costs = [time_process(*arguments, environment=environment) for _ in range(3)]
    return min(costs, key=lambda cost: cost.seconds)


def main(scratch: Path) -> None:
    layer = wn_homonymy.load(path=sys.argv[1] if len(sys.argv) > 1 else None)
    release, empty = layer.release.folder, scratch / "wn"
    script = "from nltk.corpus import wordnet; wordnet.synsets('bank')"
    nltk = best_of_three(PYTHON, "-c", script, NLTK_DATA=data_folder() / "nltk_data")
    script = f"import wn_homonymy; assert wn_homonymy.load(path={str(release)!r}).lemmas('bank')"
    report("Import and first look-up", best_of_three(PYTHON, "-c", script, WN_DATA_DIR=empty), "NLTK", nltk)
    for options in ([], ["--why"]):
        cost = best_of_three(*COMMAND, "show", "bank", *options, "--from", release, WN_DATA_DIR=empty)
        report(" ".join(["Cold show bank", *options]), cost, "NLTK", nltk)

    report("All homonyms", time_call(layer.homonyms))
    keys = list(layer.release.layer.grouping(layer.variant))
    report(f"The lemmas of {len(keys):,} keys", time_call(lambda: [layer.lemma(key) for key in keys]))
    for name, (header, row) in FORMATS.items():
        for size in SIZES:
            rows = (row.format(*pair) for pair in enumerate(random.Random(0).choices(keys, k=size)))
            (path := scratch / name).write_text(header + "".join(rows), encoding="utf-8")
            cost = time_process(*COMMAND, "annotate", path, "--out", scratch / "out", "--from", release)
            report(f"Annotate {name}, {size:,} lines", cost)
    report("Diff of two releases", time_process(*COMMAND, "diff", release, release))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
