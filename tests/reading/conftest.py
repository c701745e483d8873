"""A release written out by hand, over two invented wordnets, so that each test can see what to expect."""

import pytest
import wn

from wn_homonymy.core.entry import Etymology, Etymon, Formation, Reference
from wn_homonymy.core.evidence import (
    Alignment,
    Candidate,
    EntryFacts,
    Evidence,
    EvidenceFile,
    Stamp,
    write_evidence,
)
from wn_homonymy.core.ids import write_ids
from wn_homonymy.core.layer import Layer, Placement
from wn_homonymy.core.lemma import Basis, Lemma, Status
from wn_homonymy.core.manifest import DictionaryRecord, Manifest, WordnetRecord, write_manifest
from wn_homonymy.core.variant import VARIANTS
from wn_homonymy.release import write_base
from wn_homonymy.release.tables import write_layer
from wn_homonymy.wordnets import read_base
from wn_homonymy.wordnets.records import gloss_digest

# Wordform, key, ILI, gloss, curated lemma.
OLD = [
    ("bank", "bank%1:17:01::", "i1", "the [bold]edge[/bold] of a stream", "bank-1"),
    ("bank", "bank%1:14:00::", "i2", "a house that keeps money", "bank-2"),
    ("bank", "bank%2:40:00::", "i3", "hand money in for keeping", "bank-2"),
    ("null", "null%1:23:00::", "i4", "no amount", "null-1"),
    ("null", "null%5:00:00:invalid:00", "i5", "of no force", "null-1"),
    ("zib", "zib%1:06:00::", "i6", "a small peg", "zib-1"),
    ("zib", "zib%1:06:01::", "i7", "a large peg", "zib-1"),
    ("otter", "otter%1:05:00::", "i8", "a sleek swimmer", None),
    ("Bank", "bank%1:15:00::", "i9", "a station underground", None),
]
# The later wordnet gives the money house a new key, and the stream's key to a new meaning.
NEW = [
    ("bank", "bank%1:14:09::", "i2", "a firm that keeps money", "bank-2"),
    ("bank", "bank%1:17:01::", "i10", "the dealer's pile of chips", "bank-2"),
    ("bank", "bank%1:17:05::", "i1", "the side of a stream", "bank-1"),
]
ROWS = [*OLD[:2], ("bank", "bank%1:17:01::@i10", *NEW[1][2:]), *OLD[2:7]]
POS = {"1": "n", "2": "v", "5": "a"}
FACTS = {
    "bank-1": {"formation": "taken", "origin": "Old Norse", "origin_code": "non", "etymon": "banki"},
    "bank-2": {
        "formation": "taken",
        "origin": "Italian",
        "origin_code": "it",
        "etymon": "banca",
        "origin_source": "tiny:bank:2",
        "status": Status.REVIEWED,
        "labeller_kind": "model",
        "labeller": "some-model",
        "reason": "Came in [red]apart\x1b[31m.",
    },
    "zib-1": {"status": Status.NO_EVIDENCE},
}


def pos_of(key):
    return POS[key.partition("%")[2][0]]


def lmf(name, senses):
    entries, synsets = {}, []
    for form, key, ili, gloss, _ in senses:
        sense = f'<Sense id="{name}-s-{ili}" synset="{name}-{ili}" dc:identifier="{key}"/>'
        entries.setdefault((form, pos_of(key)), []).append(sense)
        opening = f'<Synset id="{name}-{ili}" ili="{ili}" partOfSpeech="{pos_of(key)}">'
        synsets.append(f"{opening}<Definition>{gloss}</Definition></Synset>")
    words = (
        f'<LexicalEntry id="{name}-{form}-{pos}"><Lemma writtenForm="{form}" partOfSpeech="{pos}">'
        f"{'<Pronunciation>bæŋk</Pronunciation>' * (form == 'bank')}</Lemma>{''.join(found)}</LexicalEntry>"
        for (form, pos), found in entries.items()
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="{name}" label="{name}" language="en" email="a@example.org" license="MIT" version="1">
{"".join(words)}{"".join(synsets)}</Lexicon></LexicalResource>"""


def layer_of(rows):
    placements, lemmas = {}, {}
    for form, key, ili, gloss, lemma in rows:
        ids = dict.fromkeys(VARIANTS, lemma) | {"between_pos": f"{form}-1"}
        ids["within_pos"] = lemma if pos_of(key) == "n" else f"{form}-9"
        chance, basis = (None, Basis.NO_ENTRY) if form == "zib" else (0.75, Basis.ALIGNED)
        row = Placement(key, form, pos_of(key), chance, basis, ids, (ili,), (gloss_digest(gloss),))
        placements[form] = (*placements.get(form, ()), row)
        for variant, id in ids.items():
            lemmas.setdefault(form, {})[variant, id] = Lemma(id, form, variant, **FACTS.get(id, {}))
    return Layer(placements, {form: tuple(found.values()) for form, found in lemmas.items()})


BANK = Alignment(
    (
        EntryFacts("bank:1", {"n": 2}, 2, Etymology(Formation.TAKEN, (Etymon("non", "banki"),))),
        EntryFacts(
            "bank:2", {"n": 1, "v": 1}, 2, Etymology(Formation.DERIVED, derived_from=(Reference("bench"),))
        ),
    ),
    {"bank%1:14:00::": (Candidate("bank:2", "1", 0.61), Candidate("bank:1", "2", 0.23))},
)


@pytest.fixture(scope="session")
def wordnet_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wordnets")
    for name, senses in {"old": OLD, "new": NEW}.items():
        (folder / f"{name}.xml").write_text(lmf(name, senses), encoding="utf-8")
    return folder / "old.xml", folder / "new.xml"


@pytest.fixture(scope="session")
def make_release(tmp_path_factory, wordnet_files):
    """A release in which some sense keys have another lemma or, given None, are left out."""
    bases = [read_base(path) for path in wordnet_files]

    def make(lemmas):
        folder = tmp_path_factory.mktemp("release")
        rows = [(*row[:4], lemmas.get(row[1], row[4])) for row in ROWS]
        write_layer(layer_of(row for row in rows if row[4]), folder)
        for base in bases:
            write_base(base, folder)
        stamp = Stamp("tiny", "table", "", 1, "", "none", "dot", True)
        siblings = EvidenceFile(Stamp("siblings", "", "", 1, "", "none", "dot", True), {})
        write_evidence(Evidence((EvidenceFile(stamp, {"bank": BANK}),), siblings), folder / "evidence")
        write_ids([], folder / "ids.tsv")
        wordnets = tuple(WordnetRecord(base.lexicon, base.digest, "", 0, 0) for base in bases)
        tiny = DictionaryRecord("tiny", "table", "1", "MIT", "", "", "", 1, "", 1)
        write_manifest(Manifest("1.0.0-test", "curated", "none", "dot", wordnets, (tiny,), "old:1"), folder)
        return folder

    return make


@pytest.fixture(scope="session")
def release(make_release):
    return make_release({})


@pytest.fixture(autouse=True)
def empty_database(tmp_path_factory):
    before = wn.config.data_directory
    wn.config.data_directory = tmp_path_factory.mktemp("wn")
    yield
    wn.config.data_directory = before


@pytest.fixture
def installed(empty_database, wordnet_files):
    for path in wordnet_files:
        wn.add(path, progress_handler=None)
