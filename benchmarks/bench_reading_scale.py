"""The readers of a release on a generated one, at one size and at ten times it.

Usage: bench_reading_scale.py [WORDFORMS], for the smaller size. A quarter of the words are made from the
first, and one in fifty is a link in a single chain.
"""

import sys
import tempfile
from pathlib import Path

from harness import COMMAND, Cost, report, time_call, time_process

import wn_homonymy
from wn_homonymy.core.layer import Layer, Placement
from wn_homonymy.core.lemma import Basis, Lemma
from wn_homonymy.core.manifest import Manifest, WordnetRecord, write_manifest
from wn_homonymy.release.bases import write_bases
from wn_homonymy.release.tables import write_layer
from wn_homonymy.wordnets import read_base

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import toy


def generate(size: int, folder: Path) -> list[str]:
    forms = [f"w{number:07}" for number in range(size)]
    senses = [(f"{form}%1:06:0{n}::", f"meaning {n} of {form}") for form in forms for n in range(2)]
    base = read_base(toy.write_wordnet(folder / "wordnet.xml", senses))
    placements, lemmas = {}, {}
    for n, form in enumerate(forms):
        parent = forms[n - 50] if n and n % 50 == 0 else forms[0] if n % 4 == 1 else None
        links = {"parents": (f"{parent}-1",) if parent else (), "homophones": (f"{forms[n - 1]}-1",)}
        lemmas[form] = (Lemma(f"{form}-1", form, "curated", **links),)
        cells = form, "n", 0.9, Basis.ALIGNED, {"curated": f"{form}-1"}
        placements[form] = tuple(
            Placement(x.key, *cells, (x.ili,), (x.gloss_digest,)) for x in base.words[form]
        )
    write_layer(Layer(placements, lemmas), folder)
    write_bases([base], folder)
    wordnets = (WordnetRecord(base.lexicon, base.digest, "", 0, 0),)
    write_manifest(Manifest("2.0.0-generated", "curated", "none", "dot", wordnets, (), "toy:1"), folder)
    tokens = (f'<sentence><wf>a</wf><instance id="t{n}">w</instance></sentence>' for n in range(len(senses)))
    (folder / "x.data.xml").write_text(f"<corpus>{''.join(tokens)}</corpus>")
    (folder / "x.gold.key.txt").write_text("".join(f"t{n} {key}\n" for n, (key, _) in enumerate(senses)))
    return forms


def measure(size: int) -> dict[str, Cost]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        forms = generate(size, folder)
        commands = {
            "export lemmas": ("export", "lemmas"),
            "audit": ("audit", folder / "wordnet.xml"),
            "annotate a corpus": ("annotate", folder / "x.data.xml"),
        }
        costs = {work: time_process(*COMMAND, *x, "--from", folder) for work, x in commands.items()}
        layer = wn_homonymy.load(path=folder)
        root, end = layer.lemmas(forms[0])[0], layer.lemmas(forms[(size - 1) // 50 * 50])[0]
        return costs | {
            "homophones": time_call(lambda: layer.homophones(end)),
            "common_ancestor of the chain's ends": time_call(lambda: layer.common_ancestor(root, end)),
            "family": time_call(lambda: layer.family(root)),
        }


if __name__ == "__main__":
    wordforms = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    small, large = measure(wordforms), measure(10 * wordforms)
    for name in small:
        report(f"{name}, {wordforms:,} wordforms", small[name], "ten times as many", large[name])
