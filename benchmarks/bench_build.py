"""A cold build of the whole recipe, then the correction of one word, each beside version 1.

Usage: bench_build.py [correct], to leave out the cold builds, which take minutes.
"""

import sys
import tempfile
from pathlib import Path

from harness import COMMAND, PYTHON, data_folder, report, time_process, version_1

from wn_homonymy.release import Release

FROM_PYTHON = (
    "import sys, wn_homonymy; wn_homonymy.build(None, sys.argv[1], reviews=sys.argv[2:], from_evidence=True)"
)


def write_review(path: Path) -> Path:
    """*bank*, with its last sense as a lemma of its own."""
    *rows, last = Release().layer.rows("bank", "raw")
    lemmas = {"new": [last.sense_key]}
    for row in rows:
        lemmas.setdefault(row.lemma_ids["curated"], []).append(row.sense_key)
    lines = (f"bank\t{' '.join(keys)}\tFor the benchmark.\tmodel\n" for keys in lemmas.values())
    path.write_text("wordform\tsenses\treason\tlabeller_kind\n" + "".join(lines))
    return path


data_folder()
with tempfile.TemporaryDirectory() as temporary:
    scratch = Path(temporary)
    review = write_review(scratch / "mine.tsv")
    ours, theirs = {"WN_HOMONYMY_CACHE": scratch / "2"}, version_1() | {"WN_HOMONYMY_CACHE": scratch / "1"}
    build = *COMMAND, "build", "--out"
    correct = "--from-evidence", "--reviews", review

    if sys.argv[1:] != ["correct"]:
        cold = time_process(*build, scratch / "cold", environment=ours)
        report("Cold build", cold, "version 1", time_process(*build, scratch / "old", environment=theirs))
    else:  # version 1 is timed with its caches full
        time_process(*build, scratch / "old", "--from-evidence", environment=theirs)
    old = time_process(*build, scratch / "old", *correct, environment=theirs)

    for name, command in (
        ("command", (*build, scratch / "command", *correct)),
        ("Python", (PYTHON, "-c", FROM_PYTHON, scratch / "python", review)),
    ):
        empty = dict.fromkeys(("WN_HOMONYMY_CACHE", "WN_DATA_DIR", "HF_HOME"), scratch / f"empty-{name}")
        bare = empty | {"WN_HOMONYMY_DATA": "", "WN_HOMONYMY_OFFLINE": 1, "HF_HUB_OFFLINE": 1}
        cost = time_process(*command, environment=bare)
        report(f"Correct one word, with no source and no cache, {name}", cost, "version 1", old)
    cost = time_process(*build, scratch / "dumps", *correct, "--variant", "curated", environment=ours)
    report("Correct one word, with WN-LMF and RDF", cost, "version 1", old)
