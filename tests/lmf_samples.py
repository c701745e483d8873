"""A tiny invented wordnet and a layer for it, for the tests of WN-LMF and of `wn` databases."""

import sqlite3
from contextlib import closing, contextmanager

import wn

from wn_homonymy.core.layer import Layer, Placement
from wn_homonymy.core.lemma import Basis, Lemma, Status
from wn_homonymy.core.manifest import Manifest, write_manifest
from wn_homonymy.core.variant import VARIANTS
from wn_homonymy.release.projection import project
from wn_homonymy.release.tables import write_layer

WORDNET = """\
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "https://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="mini" label="Mini" language="en" email="a@example.org" license="CC0" version="1+">
<LexicalEntry id="mini-bank-v"><Lemma writtenForm="bank" partOfSpeech="v"/>
  <Sense id="b4" synset="save" dc:identifier="bank%2:40:00::"/>
</LexicalEntry>
<LexicalEntry id="mini-bank-n">
  <Lemma writtenForm="bank" partOfSpeech="n"><Pronunciation>baŋk</Pronunciation></Lemma>
  <Form writtenForm="banks"><Pronunciation>baŋks</Pronunciation></Form>
  <Sense id="b1" synset="shore" dc:identifier="bank%1:17:01::"><Example>not the synset's</Example></Sense>
  <Sense id="b2" synset="lender" dc:identifier="bank%1:14:00::">
    <SenseRelation relType="derivation" target="b4"/>
  </Sense>
  <Sense id="b3" synset="office" dc:identifier="bank%1:06:00::"/>
</LexicalEntry>
<LexicalEntry id="mini-Bank-n"><Lemma writtenForm="Bank" partOfSpeech="n"/>
  <Sense id="c1" synset="lender"/><Sense id="c2" synset="office"/>
</LexicalEntry>
<LexicalEntry id="mini-money_shop-n"><Lemma writtenForm="money shop" partOfSpeech="n"/>
  <Sense id="m1" synset="lender"/><Sense id="m2" synset="office"/>
</LexicalEntry>
<LexicalEntry id="mini-firm-n"><Lemma writtenForm="firm" partOfSpeech="n"/>
  <Sense id="f1" synset="firm"/>
</LexicalEntry>
<LexicalEntry id="mini-low-a"><Lemma writtenForm="low" partOfSpeech="a"/>
  <Sense id="l1" synset="low"/>
</LexicalEntry>
<LexicalEntry id="mini-low-key-a-1"><Lemma writtenForm="low-key" partOfSpeech="a"/>
  <Sense id="mini-low--key__5.00.00.low.01" synset="quiet"/>
</LexicalEntry>
<LexicalEntry id="mini-low-key-s"><Lemma writtenForm="low-key" partOfSpeech="s"/>
  <Sense id="mini-low--key__5.00.01.low.01" synset="dim"/>
</LexicalEntry>
<Synset id="shore" ili="i1" partOfSpeech="n"><Definition>where the river stops</Definition></Synset>
<Synset id="lender" ili="i2" partOfSpeech="n" lexfile="noun.group">
  <Definition>a firm that minds
     coins &amp; notes</Definition>
  <Definition>a second definition</Definition>
  <SynsetRelation relType="hypernym" target="firm"/>
  <SynsetRelation relType="domain_topic" target="save"/>
  <SynsetRelation relType="mero_part" target="office"/>
  <Example>the bank said no</Example>
</Synset>
<Synset id="office" ili="in" partOfSpeech="n"><Definition>a room for minding coins</Definition></Synset>
<Synset id="firm" ili="i4" partOfSpeech="n"><Definition>people who trade as one</Definition></Synset>
<Synset id="save" ili="i5" partOfSpeech="v"><Definition>hand coins over to be minded</Definition></Synset>
<Synset id="low" ili="i6" partOfSpeech="a"><Definition>not up</Definition></Synset>
<Synset id="quiet" ili="i7" partOfSpeech="s"><Definition>making no fuss</Definition>
  <SynsetRelation relType="similar" target="low"/>
</Synset>
<Synset id="dim" ili="i8" partOfSpeech="s"><Definition>mostly in shadow</Definition></Synset>
</Lexicon>
</LexicalResource>
"""
LEMMA_NUMBERS = {"b2": 2, "b3": 2, "b4": 2}  # every other sense is in its wordform's first lemma
ETYMON = "b<a>\"nca\" & 'co'"


def write(path, text=WORDNET):
    path.write_text(text, encoding="utf-8")
    return path


def layer_for(base, numbers=LEMMA_NUMBERS):
    placements, lemmas = {}, {}
    for wordform, senses in base.words.items():
        rows, found = [], {}
        for sense in senses:
            id = f"{wordform.replace(' ', '_')}-{numbers.get(sense.id, 1)}"
            ids = dict.fromkeys(VARIANTS, id) | {"within_pos": f"{id}{sense.pos}"}
            evidence = (0.75, Basis.ALIGNED) if wordform == "bank" else (None, Basis.NO_ENTRY)
            rows.append(Placement(sense.key, wordform, sense.pos, *evidence, ids, (), (sense.gloss_digest,)))
            found |= {(variant, id): _lemma(id, wordform, variant) for variant, id in ids.items()}
        placements[wordform], lemmas[wordform] = tuple(rows), tuple(found.values())
    return Layer(placements, lemmas)


def _lemma(id, wordform, variant):
    if id == "bank-2":
        facts = {"origin": "Italian", "etymon": ETYMON, "labeller_kind": "model"}
        return Lemma(id, wordform, variant, Status.REVIEWED, **facts)
    return Lemma(id, wordform, variant, Status.AUTOMATIC if wordform == "bank" else Status.NO_EVIDENCE)


def manifest(version="1.0.0-aaaa"):
    return Manifest(version, "curated", "model", "dot", (), (), "mini:1+")


def projection_for(base, variant="curated", numbers=LEMMA_NUMBERS):
    return project(layer_for(base, numbers), base, variant, manifest())


def write_release(folder, layer, version="1.0.0-aaaa"):
    folder.mkdir()
    write_layer(layer, folder)
    write_manifest(manifest(version), folder)
    return folder


@contextmanager
def wn_database(folder, *sources):
    """Point `wn` at a scratch database that holds these files."""
    before, wn.config.data_directory = wn.config.data_directory, folder
    try:
        for source in sources:
            wn.add(source, progress_handler=None)
        yield folder / "wn.db"
    finally:
        wn.config.data_directory = before


def dump(database):
    """Every row of a sound database."""
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return list(connection.iterdump())


def lemma_links(lexicons, wordform):
    """Each sense's link metadata, as plain `wn` gives it."""
    return {
        sense.id: link.metadata()
        for sense in wn.Wordnet(lexicons).senses(wordform)
        for link in sense.relations("other", data=True)
        if link.subtype == "etymological_lemma"
    }
