"""The documented SPARQL queries beside rdflib in memory, on the same quads, with the answers compared.

Give a release folder as the argument to time that in place of the shipped one.
"""

import csv
import gc
import io
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from harness import COMMAND, Cost, report, time_call, time_process
from pyoxigraph import RdfFormat, Store
from rdflib import Dataset

from wn_homonymy.emit.iris import PREFIXES
from wn_homonymy.paths import CURRENT_RELEASE
from wn_homonymy.sparql.answer import answer
from wn_homonymy.sparql.examples import Example, examples
from wn_homonymy.sparql.store import open_store
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.view import open_view


def best_of_three(run: Callable[[], bytes]) -> tuple[Cost, list[list[str]]]:
    """From a query's text to CSV."""
    outputs: list[bytes] = []
    cost = min((time_call(lambda: outputs.append(run())) for _ in range(3)), key=lambda cost: cost.seconds)
    return cost, list(csv.reader(io.StringIO(outputs[0].decode())))


def compare(stores: dict[str, Store], dataset: Dataset, example: Example) -> dict[str, Cost]:
    theirs, expected = best_of_three(
        lambda: dataset.query(example.text, initNs=PREFIXES).serialize(format="csv")
    )
    costs = {"rdflib": theirs}
    for kind, store in stores.items():
        costs[kind], rows = best_of_three(
            lambda store=store: answer(store, example.text, ["text/csv"]).content
        )
        if rows != expected:
            sys.exit(f"{example.name}: the answers differ")
        report(f"Query {example.name}, {kind}", costs[kind], "rdflib", theirs, f"{len(rows) - 1:,} rows")
    return costs


def main(scratch: Path) -> None:
    release = sys.argv[1] if len(sys.argv) > 1 else CURRENT_RELEASE
    os.environ |= {"WN_HOMONYMY_CACHE": str(scratch), "WN_DATA_DIR": str(scratch)}
    command = *COMMAND, "query", "word", "--from", release
    report("First query, building the store", time_process(*command))
    cold = time_process(*command)

    view, dataset = open_view(release), Dataset()
    stores = {"cached store": open_store(view), "store in memory": open_store(view, in_memory=True)}
    stores["cached store"].dump(scratch / "all.nq", RdfFormat.N_QUADS)
    with collector_paused():
        loading = time_call(lambda: dataset.parse(scratch / "all.nq", format="nquads"))
        gc.freeze()  # or rdflib's queries would pay for collections over its whole graph
    report("A later query, as a command", cold, "loading rdflib", loading)
    costs = [compare(stores, dataset, example) for example in examples().values()]
    totals = {kind: Cost(sum(each[kind].seconds for each in costs)) for kind in costs[0]}
    for kind in stores:
        report(f"All documented queries, {kind}, loading left out", totals[kind], "rdflib", totals["rdflib"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
