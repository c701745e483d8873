"""A cold build on one base, then a rebuild after one review is edited, by command and from Python."""

import tempfile
from pathlib import Path

from harness import COMMAND, PYTHON, data_folder, report, time_process

from wn_homonymy.release import Release

BASE = "oewn:2025+"
SENSES = " ".join(sense.key for sense in Release().senses("bank", BASE))
REVIEW = f"wordform\tsenses\treason\tlabeller_kind\nbank\t{SENSES}\t{{}}\tmodel\n"
FROM_PYTHON = """
import sys
from wn_homonymy import build
from wn_homonymy.pipeline.recipe import read_recipe, with_overrides

build(with_overrides(read_recipe(), [sys.argv[1]]), sys.argv[2], reviews=[sys.argv[3]])
"""

data_folder()
with tempfile.TemporaryDirectory() as scratch:
    out, review = Path(scratch, "out"), Path(scratch, "review.tsv")
    environment = {"WN_HOMONYMY_CACHE": Path(scratch, "cache")}
    build = *COMMAND, "build", "--wordnet", BASE, "--out", out
    cold = time_process(*build, environment=environment)
    for interface, command in (
        ("command", (*build, "--reviews")),
        ("Python", (PYTHON, "-c", FROM_PYTHON, BASE, out)),
    ):
        review.write_text(REVIEW.format(f"Edited for the {interface} run."))
        rebuild = time_process(*command, review, environment=environment)
        report(f"Rebuild after one review, {interface}", rebuild, "cold build", cold)
