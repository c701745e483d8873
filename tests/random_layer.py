"""Seeded random layers over a small wordnet of awkward wordforms, and real release folders of them."""

import random
from dataclasses import replace

import toy
from msgspec import structs

from wn_homonymy.core.ids import IdEvent, write_ids
from wn_homonymy.core.layer import Layer, Placement
from wn_homonymy.core.lemma import Basis, Lemma, Status
from wn_homonymy.core.manifest import DictionaryRecord, Manifest, WordnetRecord, write_manifest
from wn_homonymy.core.variant import VARIANTS
from wn_homonymy.emit.lmf import write_package
from wn_homonymy.emit.rdf import write_rdf
from wn_homonymy.release.bases import write_bases
from wn_homonymy.release.projection import project
from wn_homonymy.release.tables import write_layer
from wn_homonymy.support.files import file_digest
from wn_homonymy.wordnets import read_base

WORDFORMS = (
    "bank",
    "bat",
    "con",
    "ha-ha",
    "o'clock",
    "a.d.",
    "24/7",
    "index",
    "null",
    "café",
    "r&b",
    "'tween",
)
AWKWARD_TEXT = '=1+1 <b>"quoted"</b> & \\n """ . } ā'
DICTIONARY = DictionaryRecord("toy", "table", "1", "CC0", "Toy dictionary", "", "", 1, "aligned", 1)


def awkward_base(path):
    """Each wordform has three noun senses and two verb senses."""
    keys = [f"{form}%{kind}:00:0{n}::" for form in WORDFORMS for n, kind in enumerate("11122")]
    return read_base(toy.write_wordnet(path, [(key, f"meaning {n}") for n, key in enumerate(keys)]))


def manifest_for(base, variant="curated"):
    record = WordnetRecord(base.lexicon, base.digest, "file", len(base.words), 0)
    return Manifest("1.0.0-0a", variant, "toy-model", "dot", (record,), (DICTIONARY,), base.lexicon.specifier)


def random_layer(base, seed):
    chance = random.Random(seed)
    placements, lemmas = {}, {}
    for form, senses in base.words.items():
        rows = []
        for sense in senses:
            numbers = {
                v: chance.randint(1, 3) + 3 * (v == "within_pos" and sense.pos == "v") for v in VARIANTS
            }
            basis = chance.choice(list(Basis))
            confidence = (
                None if not basis.has_confidence else chance.choice((0, 1, round(chance.random(), 3)))
            )
            ids = {variant: f"{form}-{number}" for variant, number in numbers.items()}
            rows.append(Placement(sense.key, form, sense.pos, confidence, basis, ids, (sense.ili,)))
        placements[form] = tuple(rows)
        used = dict.fromkeys(pair for row in rows for pair in row.lemma_ids.items())
        lemmas[form] = tuple(_lemma(Lemma(id, form, variant), chance) for variant, id in used)
    return Layer(placements, lemmas)


def _lemma(lemma, chance):
    if chance.random() < 0.6:
        origin, code = chance.choice((("French", "fr"), ("Old Norse", "non"), ("Elvish", "")))
        entry = f"toy:{lemma.wordform}:1"
        facts = {"formation": "taken", "etymon": AWKWARD_TEXT, "origin_source": entry, "entries": (entry,)}
        lemma = structs.replace(lemma, origin=origin, origin_code=code, **facts)
    if chance.random() < 0.4:
        kind = chance.choice(("model", "human"))
        lemma = structs.replace(
            lemma, status=Status.REVIEWED, labeller_kind=kind, labeller="A. N.", reason=AWKWARD_TEXT
        )
    return lemma


def write_random_release(base, layer, variant, folder):
    manifest = manifest_for(base, variant)
    (folder / "lmf").mkdir(parents=True)
    write_layer(layer, folder)
    write_bases([base], folder)
    lemmas = [lemma for lemmas in layer.lemmas.values() for lemma in lemmas]
    write_ids([IdEvent(x.variant, x.id, x.wordform, "minted") for x in lemmas], folder / "ids.tsv")
    projection = project(layer, base, variant, manifest)
    write_package(projection, folder / "lmf")
    write_rdf(projection, manifest, folder / f"rdf/toy-1-{variant}.ttl.gz", base_iri=manifest.base_iri)
    files = {p.relative_to(folder).as_posix(): file_digest(p) for p in folder.rglob("*") if p.is_file()}
    write_manifest(replace(manifest, files=files, inputs={"ids.tsv": files["ids.tsv"]}), folder)
    return folder
