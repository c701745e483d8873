"""Reading the layer, beside version 1: a cold look-up, then each command on real and generated inputs.

Give a release folder as the argument to time that in place of the shipped one.
"""

import random
import sys
import tempfile
from pathlib import Path

from harness import COMMAND, PYTHON, Cost, data_folder, report, time_call, time_process, version_1

import wn_homonymy

LINES = 1_000_000
FORMATS = {
    "corpus.key.txt": ("", "d{0}.s1.t1 {1}\n"),
    "corpus.csv": ("id,text,sense_key\n", '{0},"Some words, quoted",{1}\n'),
    "corpus.jsonl": ("", '{{"id": {0}, "text": "Some words", "sense": "{1}"}}\n'),
}


def best_of_three(*arguments: object, **environment: object) -> Cost:
    costs = [time_process(*arguments, environment=environment) for _ in range(3)]
    return min(costs, key=lambda cost: cost.seconds)


def cold(release: Path, scratch: Path) -> None:
    ours = {"WN_DATA_DIR": scratch / "wn"}
    script = "from nltk.corpus import wordnet; wordnet.synsets('bank')"
    nltk = time_process(PYTHON, "-c", script, environment={"NLTK_DATA": data_folder() / "nltk_data"})
    script = f"import wn_homonymy; assert wn_homonymy.load(path={str(release)!r}).lemmas('bank')"
    report("Import and first look-up", best_of_three(PYTHON, "-c", script, **ours), "NLTK", nltk)
    for show in ("show", "bank"), ("show", "bank", "--why"):
        old = best_of_three(*COMMAND, *show, **ours, **version_1())
        report(
            f"Cold {' '.join(show)}",
            best_of_three(*COMMAND, *show, "--from", release, **ours),
            "version 1",
            old,
        )


def annotate(release: Path, scratch: Path) -> None:
    keys = list(wn_homonymy.load(path=release).release.layer.grouping("raw"))  # which version 1 has too
    for name, (header, row) in FORMATS.items():
        rows = (row.format(*pair) for pair in enumerate(random.Random(0).choices(keys, k=LINES)))
        (path := scratch / name).write_text(header + "".join(rows), encoding="utf-8")
        command = *COMMAND, "annotate", path, "--out", scratch / "out"
        old = None if name.endswith(".jsonl") else time_process(*command, environment=version_1())
        report(
            f"Annotate {name}, {LINES:,} lines", time_process(*command, "--from", release), "version 1", old
        )


def whole_layer(release: Path, scratch: Path) -> None:
    data, out = data_folder(), ("--out", scratch / "out")
    commands = {
        "Annotate SemCor": ("annotate", data / "nltk_data/corpora/semcor.zip", *out),
        "Export senses": ("export", "senses", *out),
        "Export lemmas": ("export", "lemmas", *out),
        "Audit OEWN 2025+": ("audit", data / "wordnets/oewn-2025-plus.xml.xz"),
    }
    for work, command in commands.items():
        report(work, time_process(*COMMAND, *command, "--from", release))
    report("Diff of two releases", time_process(*COMMAND, "diff", release, release))
    layer = wn_homonymy.load(path=release)
    river, money, *_ = layer.lemmas("bank")
    report("First common_ancestor", time_call(lambda: layer.common_ancestor(river, money)))
    report("First homophones", time_call(lambda: layer.homophones(layer.lemmas("night")[0])))
    report("First family", time_call(lambda: layer.family(river)))
    report("Next family", time_call(lambda: layer.family(layer.lemmas("water")[0])))
    report("All homonyms", time_call(layer.homonyms))


if __name__ == "__main__":
    folder = wn_homonymy.load(path=sys.argv[1] if len(sys.argv) > 1 else None).release.folder
    with tempfile.TemporaryDirectory() as temporary:
        for part in cold, annotate, whole_layer:
            part(folder, Path(temporary))
