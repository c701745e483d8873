"""The RDF gate, cold and after one wordform changes, beside pySHACL on one rdflib graph with the same shapes.

Usage: bench_gate.py [N [RELEASE]], to take every Nth wordform (5) of a release (the shipped one).
"""

import tempfile
from dataclasses import replace
from pathlib import Path

from bench_rdf import sample
from harness import COMMAND, PYTHON, report, time_process
from msgspec import structs

from wn_homonymy.emit.rdf import write_rdf
from wn_homonymy.paths import SHAPES


def with_one_edit(projection):
    word, *words = projection.words
    lemma, *others = word.lemmas
    lemma = structs.replace(lemma, reason="edited")
    return replace(projection, words=(replace(word, lemmas=(lemma, *others)), *words))


def main():
    projection, manifest = sample(5)  # on fewer triples, starting the processes is most of our time
    with tempfile.TemporaryDirectory() as folder:
        path, cache = Path(folder) / "dump.ttl", {"WN_HOMONYMY_CACHE": Path(folder) / "cache"}
        counts = write_rdf(projection, manifest, path, base_iri=manifest.base_iri)
        cold = time_process(*COMMAND, "validate", path, environment=cache)
        # Both exit with 1 on a finding, which would stop the benchmark.
        plain = time_process(PYTHON, "-m", "pyshacl", "--shacl", SHAPES / "layer.ttl", path)
        note = f"{counts.triples:,} triples, {cold.megabytes / plain.megabytes:.2f} of the memory"
        report("RDF gate, cold", cold, "pySHACL on one graph", plain, note)

        write_rdf(
            with_one_edit(projection), replace(manifest, version="edited"), path, base_iri=manifest.base_iri
        )
        warm = time_process(*COMMAND, "validate", path, environment=cache)
        report("RDF gate after one edit", warm, "cold", cold)


if __name__ == "__main__":
    main()
