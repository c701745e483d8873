"""`serve` under 32 clients for a minute, four of them sending runaway queries; then `publish` and a crawl.

Give a release folder as the argument to time that in place of the shipped one.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from harness import COMMAND, Cost, report, time_process

from wn_homonymy.paths import CURRENT_RELEASE
from wn_homonymy.view import open_view

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from crawler import crawl
from serving import crowd, served

SECONDS = 60
BASE_IRI = "https://example.org/homonymy/"


def serve(release: Path | str) -> None:
    words = open_view(release).projection.words
    keys = {word.wordform: [m.key for group in word.lemmas for m in group.senses] for word in words}
    for label in "Start serving, building the store", "Start serving again":
        start = time.perf_counter()
        with served("--from", release, "--timeout", 10) as (address, _):
            report(label, Cost(time.perf_counter() - start))
            tally = crowd(address, keys, SECONDS) if label.endswith("again") else None
    counts = f"{len(tally.waits):,} right, {len(tally.wrong)} wrong, {len(tally.stopped)} runaways stopped"
    note = f"99th percentile {statistics.quantiles(tally.waits, n=100)[-1]:.2f} s, {counts}"
    report(f"Median wait, 32 clients for {SECONDS} s", Cost(statistics.median(tally.waits)), note=note)
    if tally.wrong:
        sys.exit(f"Wrong answers: {tally.wrong[:20]}")


def publish(release: Path | str, out: Path) -> None:
    who = "--base-iri", BASE_IRI, "--publisher", "Example", "--contact", "words@example.org"
    cost = time_process(*COMMAND, "publish", "--from", release, "--out", out, *who)
    sizes = [path.stat().st_size for path in out.rglob("*") if path.is_file()]
    faults, counts = crawl(out, BASE_IRI)
    note = f"{len(sizes):,} files, {sum(sizes) / 1e6:,.0f} MB; {counts['IRIs']:,} IRIs, {len(faults)} faults"
    report("Publish, gate included", cost, note=note)
    if faults:
        sys.exit("\n".join(faults[:20]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"WN_HOMONYMY_CACHE": folder, "WN_DATA_DIR": folder}
        chosen = sys.argv[1] if len(sys.argv) > 1 else CURRENT_RELEASE
        serve(chosen)
        publish(chosen, Path(folder, "site"))
