"""`serve` under 32 clients, four of them sending runaway queries; then `publish`, beside version 1.

Give a release folder as the argument to time that in place of the shipped one.
"""

import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import httpx
from harness import COMMAND, Cost, data_folder, report, time_process, version_1

from wn_homonymy.paths import CURRENT_RELEASE
from wn_homonymy.view import open_view

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from serving import crowd, served

SECONDS = 20


def serve(release: Path | str) -> None:
    words = open_view(release).projection.words
    keys = {word.wordform: [m.key for group in word.lemmas for m in group.senses] for word in words}
    start = time.perf_counter()
    with served("--from", release, "--timeout", 10) as (address, _):
        for label, path in (
            ("home page", ""),
            ("first word", "word/bank/"),
            ("first answer", "sparql?query=ASK{}"),
        ):
            httpx.get(address + path, timeout=300, trust_env=False).raise_for_status()
            report(f"From starting to the {label}", Cost(time.perf_counter() - start))
        tally = crowd(address, keys, SECONDS)
    counts = f"{len(tally.waits):,} right, {len(tally.wrong)} wrong, {len(tally.stopped)} runaways stopped"
    note = f"99th percentile {statistics.quantiles(tally.waits, n=100)[-1]:.2f} s, {counts}"
    report(f"Median wait, 32 clients for {SECONDS} s", Cost(statistics.median(tally.waits)), note=note)
    if tally.wrong:
        sys.exit(f"Wrong answers: {tally.wrong[:20]}")


def publish(out: Path, *options: object, environment: dict[str, object]) -> tuple[Cost, str]:
    """The cost of a thousand files, and the whole in words."""
    who = (
        "--base-iri",
        "https://example.org/homonymy/",
        "--publisher",
        "Example",
        "--contact",
        "a@example.org",
    )
    cost = time_process(*COMMAND, "publish", "--out", out, *who, *options, environment=environment)
    sizes = [path.stat().st_size for path in out.rglob("*") if path.is_file()]
    shutil.rmtree(out)
    whole = f"{cost} for {len(sizes):,} files of {sum(sizes) / 1e6:,.0f} MB"
    return Cost(cost.seconds / len(sizes) * 1000, cost.megabytes), whole


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"WN_HOMONYMY_CACHE": folder, "WN_DATA_DIR": folder}
        chosen = sys.argv[1] if len(sys.argv) > 1 else CURRENT_RELEASE
        serve(chosen)
        glossed = "--wordnet", data_folder() / "wordnets" / "oewn-2025-plus.xml.xz"
        ours, our_whole = publish(Path(folder, "site"), "--from", chosen, *glossed, environment={})
        theirs, their_whole = publish(Path(folder, "site"), *glossed, environment=version_1())
        report(
            "Publish, gate included, a thousand files",
            ours,
            "version 1",
            theirs,
            f"{our_whole}; {their_whole}",
        )
