"""The first query beside version 1, and the examples as `serve` answers them beside rdflib in memory.

Give a release folder as the argument to time that in place of the shipped one.
"""

import csv
import gc
import io
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import httpx
from harness import COMMAND, Cost, report, time_call, time_process, version_1
from pyoxigraph import RdfFormat, Store, serialize
from rdflib import Dataset

from wn_homonymy.commands.glosses import find_glosses
from wn_homonymy.emit.iris import PREFIXES
from wn_homonymy.emit.triples import term
from wn_homonymy.paths import CURRENT_RELEASE
from wn_homonymy.sparql.examples import examples
from wn_homonymy.sparql.store import cached_store
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.view import open_view

Timed = dict[str, tuple[Cost, list[list[str]]]]


def time_examples(ask: Callable[[str], bytes]) -> Timed:
    """The better of two runs, from a query's text to CSV."""

    def timed(text: str) -> tuple[Cost, list[list[str]]]:
        outputs: list[bytes] = []
        costs = [time_call(lambda: outputs.append(ask(text))) for _ in range(2)]
        return min(costs, key=lambda x: x.seconds), list(csv.reader(io.StringIO(outputs[0].decode())))

    return {name: timed(example.text) for name, example in examples().items()}


def by_serve(release: Path | str) -> Timed:
    command = *COMMAND, "serve", "--port", "0", "--from", release
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http\S+sparql", line)))
            next(line for line in server.stdout if "is in memory" in line)
            with httpx.Client(headers={"Accept": "text/csv"}, timeout=60, trust_env=False) as http:
                return time_examples(lambda text: http.post(address, data={"query": text}).content)
        finally:
            server.terminate()


def by_rdflib(release: Path | str) -> Timed:
    """It is given only the properties that the examples use, which saves loading and costs it nothing."""
    texts, view = " ".join(x.text for x in examples().values()), open_view(release)
    store = Store.read_only(str(cached_store(view, lender=find_glosses(view))))  # the server's
    names = {"a", *re.findall(r"\w+:\w+", texts)}
    quads = (quad for name in names for quad in store.quads_for_pattern(None, term(name), None))
    with collector_paused():
        dataset = Dataset().parse(data=serialize(quads, format=RdfFormat.N_QUADS), format="nquads")
        gc.freeze()  # or its queries would pay for collections over the whole graph
    return time_examples(lambda text: dataset.query(text, initNs=PREFIXES).serialize(format="csv"))


def main(release: Path | str) -> None:
    for work in "First query, building the store", "A later query":
        old = time_process(*COMMAND, "query", "word", environment=version_1())
        report(work, time_process(*COMMAND, "query", "word", "--from", release), "version 1", old)
    ours, theirs = by_serve(release), by_rdflib(release)
    for name, (cost, rows) in ours.items():
        if rows != theirs[name][1]:
            sys.exit(f"{name}: the answers differ")
        report(f"Example {name}", cost, "rdflib", theirs[name][0], f"{len(rows) - 1:,} rows")
    our_sum, their_sum = (Cost(sum(cost.seconds for cost, _ in x.values())) for x in (ours, theirs))
    report("All the examples, over HTTP", our_sum, "rdflib, already loaded", their_sum)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"WN_HOMONYMY_CACHE": folder, "WN_DATA_DIR": folder, "WN_HOMONYMY_OFFLINE": "1"}
        main(sys.argv[1] if len(sys.argv) > 1 else CURRENT_RELEASE)
