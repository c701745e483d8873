"""A release written out by hand, over two invented wordnets, so that each test can see what to expect."""

import pytest
import wn
from wn.compat import sensekey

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
from wn_homonymy.core.lemma import Etymon as Step
from wn_homonymy.core.manifest import DictionaryRecord, Manifest, WordnetRecord, write_manifest
from wn_homonymy.release.bases import write_bases
from wn_homonymy.release.tables import write_layer
from wn_homonymy.wordnets import read_base
from wn_homonymy.wordnets.records import gloss_digest

# Spelling, key, ILI, gloss, curated lemma. Senses with one ILI share a synset.
OLD = [
    ("bank", "bank%1:17:01::", "i1", "the [bold]edge[/bold] of a stream", "bank-1"),
    ("bank", "bank%1:14:00::", "i2", "a house that keeps money", "bank-2"),
    ("bank", "bank%2:40:00::", "i3", "hand money in for keeping", "bank-2"),
    ("null", "null%1:23:00::", "i4", "no amount", "null-1"),
    ("null", "null%3:01:00::", "i11", "of zero", "null-1"),
    ("null", "null%5:00:00:invalid:00", "i5", "of no force", "null-2"),
    ("zib", "zib%1:06:00::", "i6", "a small peg", "zib-1"),
    ("zib", "zib%1:06:01::", "i7", "a large peg", "zib-1"),
    ("otter", "otter%1:05:00::", "i8", "a sleek swimmer", None),
    ("Banks", "banks%1:18:00::", "i9", "a botanist", "banks-1"),
    ("money house", "money_house%1:14:00::", "i2", "a house that keeps money", "money_house-1"),
    ("mouse", "mouse%1:05:00::", "i12", "a small gnawer", "mouse-1"),
    ("make-up", "make-up%1:06:00::", "i13", "paint for faces", "make-up-1"),
    ("bull's-eye", "bull's-eye%1:15:00::", "i14", "a target's middle", "bull's-eye-1"),
    ("resume", "resume%1:10:00::", "i15", "a list of jobs", "resume-1"),
    ("1,000", "1,000%1:23:00::", "i16", "ten hundreds", "1,000-1"),
    ("banker", "banker%1:18:00::", "i17", "a keeper of money", "banker-1"),
    ("bench", "bench%1:06:00::", "i18", "a long seat", "bench-1"),
    ("banque", "banque%1:06:00::", "i19", "a game", "banque-1"),
]
# The later wordnet gives the money house a new key, and the stream's key and offset to a new meaning.
NEW = [
    ("bank", "bank%1:17:01::", "i10", "the dealer's pile of chips", "bank-2"),
    ("bank", "bank%1:14:09::", "i2", "a firm that keeps money", "bank-2"),
    ("bank", "bank%1:17:05::", "i1", "the side of a stream", "bank-1"),
    OLD[12],
]
ROWS = [*OLD[:2], ("bank", "bank%1:17:01::@i10", *NEW[0][2:]), NEW[1], NEW[2], *OLD[2:]]
DERIVATIONS = {"bank%2:40:00::": "bank%1:17:01::", "banker%1:18:00::": "bank%1:17:01::"}  # both wrong
POS = {"1": "n", "2": "v", "3": "a", "5": "a"}
ROOT = Step("Proto-Germanic", "*bankô", "gem-pro:*banko")
FACTS = {
    "bank-1": {
        "formation": "taken",
        "origin": "Old Norse",
        "origin_code": "non",
        "etymon": "banki",
        "descent": (Step("Old Norse", "banki", "non:banki"), ROOT),
        "guideword": "river edge",
        "pronunciations": ("bæŋk",),
        "count": 1,
        "doublets": ("bench-1",),
        "homophones": ("banque-1",),
    },
    "bank-2": {
        "formation": "taken",
        "origin": "Italian",
        "origin_code": "it",
        "etymon": "banca",
        "descent": (Step("Italian", "banca", "it:banca"), ROOT),
        "guideword": "money",
        "count": 3,
        "origin_source": "tiny:bank:2",
        "status": Status.REVIEWED,
        "labeller_kind": "model",
        "labeller": "some-model",
        "reason": "Came in [red]apart\x1b[31m.",
    },
    "banker-1": {
        "formation": "derived",
        "parents": ("bank-2",),
        "affixes": ("-er",),
        "guideword": "=cashier",
    },
    "banks-1": {"spellings": ("Banks",)},
    "zib-1": {"status": Status.NO_EVIDENCE},
}


def pos_of(key):
    return POS[key.partition("%")[2][0]]


def lmf(name, version, senses):
    """`old` has ids like OMW's, and `new` like OEWN's. Offsets count the synsets from 1."""
    ilis = list(dict.fromkeys(sense[2] for sense in senses))
    entries, synsets, ids = {}, {}, {}
    for form, key, ili, _, _ in senses:
        word, place = (
            sensekey.escape(f"{form.replace(' ', '_')}%1")[:-3],
            f"{ilis.index(ili) + 1:08}-{pos_of(key)}",
        )
        ids[key] = (
            f"{name}-{word}-{place}" if name == "old" else f"{name}-{sensekey.escape(key)}",
            f"{name}-{place}",
        )
    for form, key, ili, gloss, _ in senses:
        (id, synset), target = ids[key], ids.get(DERIVATIONS.get(key))
        link = f'<SenseRelation relType="derivation" target="{target[0]}"/>' if target else ""
        sense = f'<Sense id="{id}" synset="{synset}" dc:identifier="{key}">{link}</Sense>'
        entries.setdefault((form, pos_of(key), key == "zib%1:06:01::"), []).append(sense)
        above = f'<SynsetRelation relType="hypernym" target="{ids[OLD[17][1]][1]}"/>' if ili == "i6" else ""
        opening = f'<Synset id="{synset}" ili="{ili}" partOfSpeech="{pos_of(key)}">'
        synsets[ili] = f"{opening}<Definition>{gloss}</Definition>{above}</Synset>"
    mice = '<Form writtenForm="mice"/>'
    words = (
        f'<LexicalEntry id="{name}-e{number}"><Lemma writtenForm="{form}" partOfSpeech="{pos}"/>'
        f"{mice * (form == 'mouse')}{''.join(found)}</LexicalEntry>"
        for number, ((form, pos, _), found) in enumerate(entries.items())
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="{name}" label="{name}" language="en" email="a@example.org" license="MIT" version="{version}">
{"".join(words)}{"".join(synsets.values())}</Lexicon></LexicalResource>"""


def layer_of(rows, facts):
    placements, lemmas = {}, {}
    for spelling, key, ili, gloss, lemma in sorted(rows, key=lambda row: row[0].lower()):
        form = spelling.lower()
        ids = {"consensus": lemma, "curated": lemma}
        if form in ("bank", "null", "zib"):
            within = lemma if pos_of(key) == "n" else f"{form}-9"
            ids |= {"raw": lemma, "between_pos": f"{form}-1", "within_pos": within}
        chance, basis = (None, Basis.NO_ENTRY) if form == "zib" else (0.75, Basis.ALIGNED)
        row = Placement(key, form, pos_of(key), chance, basis, ids, (ili,), (gloss_digest(gloss),))
        placements[form] = (*placements.get(form, ()), row)
        for variant, id in ids.items():
            known = {"spellings": (form,)} | FACTS.get(id, {}) | facts.get(id, {})
            lemmas.setdefault(form, {})[variant, id] = Lemma(id, form, variant, **known)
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
    for name, version, senses in ("old", "3.0", OLD), ("new", "1", NEW):
        (folder / f"{name}.xml").write_text(lmf(name, version, senses), encoding="utf-8")
    return folder / "old.xml", folder / "new.xml"


@pytest.fixture(scope="session")
def make_release(tmp_path_factory, wordnet_files):
    """A release in which some keys have another lemma, or none, and some lemmas have other facts."""
    bases = [read_base(path) for path in wordnet_files]

    def make(lemmas, facts={}):  # noqa: B006
        folder = tmp_path_factory.mktemp("release")
        rows = [(*row[:4], lemmas.get(row[1], row[4])) for row in ROWS]
        write_layer(layer_of([row for row in rows if row[4]], facts), folder)
        write_bases(bases, folder)
        stamp = Stamp("tiny", "table", "", 1, "", "none", "dot", True)
        siblings = EvidenceFile(Stamp("siblings", "", "", 1, "", "none", "dot", True), {})
        write_evidence(Evidence((EvidenceFile(stamp, {"bank": BANK}),), siblings), folder / "evidence")
        write_ids([], folder / "ids.tsv")
        wordnets = tuple(WordnetRecord(base.lexicon, base.digest, "", 0, 0) for base in bases)
        tiny = DictionaryRecord("tiny", "table", "1", "MIT", "", "", "", 1, "", 1)
        write_manifest(Manifest("1.0.0-test", "curated", "none", "dot", wordnets, (tiny,), "old:3.0"), folder)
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
