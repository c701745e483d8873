"""Traces a few invented words, from the text of their sources."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from wn_homonymy.align.run import align_others
from wn_homonymy.core.entry import Definition, Entry
from wn_homonymy.core.evidence import DESCENT, ORIGINS, EvidenceFile, Siblings, Stamp, evidence_of
from wn_homonymy.core.layer import Layer, Placement
from wn_homonymy.core.lemma import Basis, Lemma, wordform_of
from wn_homonymy.core.review import read_reviews
from wn_homonymy.core.sense import Sense
from wn_homonymy.dictionaries.descent import read_descent
from wn_homonymy.dictionaries.etymology import read_etymology
from wn_homonymy.dictionaries.gcide.notation import NOTATION
from wn_homonymy.encoders import load_encoder
from wn_homonymy.trace.claims import Sources
from wn_homonymy.trace.origins import gather_origins
from wn_homonymy.trace.run import trace
from wn_homonymy.wordnets.inventory import Inventory, Meaning

VARIANTS = "consensus", "curated"
MODEL = "sentence-transformers/all-MiniLM-L6-v2"


def traced(senses, table="", old=(), reviews=(), own=()):
    """The `curated` lemmas by id."""
    layer = traced_layer(senses, table, old, reviews, own)
    return {x.id: x for lemmas in layer.lemmas.values() for x in lemmas if x.variant == "curated"}


def traced_layer(senses, table="", old=(), reviews=(), own=()):
    """
    senses: "lemma-id pos gloss", with " -> key" for a link. Equal glosses are one synset. A key is `id` with
        `%` for the last hyphen.
    table: lines of "term: Language form < Language form", where a language's spaces are `_`.
    old, own: a wordform, a definition and an etymology, in a dictionary of 1913 and in the user's own.
    reviews: the cells of each row.
    """
    inventory, layer = _words(senses)
    encoder = load_encoder(MODEL)
    entries = {kind: _entries(rows, inventory) for kind, rows in (("table", own), ("gcide", old))}
    files = [_file(kind, words) for kind, words in align_others(inventory, entries, encoder, "dot").items()]
    homonyms = {form: Siblings((), (), ((),)) for form in layer.lemmas if len(layer.lemmas[form]) > 2}
    files.append(_file("siblings", homonyms))
    with TemporaryDirectory() as folder:
        Path(folder, "descent.csv").write_text(_rows(table), encoding="utf-8")
        files.append(_file(DESCENT, read_descent(Path(folder, "descent.csv"), inventory.words.keys())))
        Path(folder, "reviews.tsv").write_text(_reviews(reviews), encoding="utf-8")
        decided = read_reviews(Path(folder, "reviews.tsv")) if reviews else {}
    origins = gather_origins(Sources(inventory, evidence_of(files), entries), encoder)
    return trace(layer, inventory, evidence_of([*files, _file(ORIGINS, origins)]), decided)


def _file(kind, words):
    return EvidenceFile(Stamp(kind, kind, "", 0, "", "", "dot", True), words)


def _words(senses):
    parsed = [re.fullmatch(r"(\S+) (\w) (.*?)(?: -> (.*))?", sense).groups("") for sense in sorted(senses)]
    members, words, placements, lemmas = {}, {}, {}, {}
    for id, _, gloss, _ in parsed:
        members.setdefault(gloss, []).append(wordform_of(id))
    for id, pos, gloss, links in parsed:
        form, key = wordform_of(id), "%".join(id.rsplit("-", 1))
        synonyms = tuple(other for other in members[gloss] if other != form)
        details = {"gloss": gloss, "synonyms": synonyms, "derivations": tuple(links.split())}
        sense = Sense(form, key, pos, 1, key, form, gloss, "", gloss, **details)
        words[form] = (*words.get(form, ()), Meaning(sense, [key], [], [gloss], [form], papers_keys=1))
        row = Placement(key, form, pos, None, Basis.RULE, dict.fromkeys(VARIANTS, id))
        placements[form] = (*placements.get(form, ()), row)
        lemmas[form] = (*lemmas.get(form, ()), *(Lemma(id, form, v, spellings=(form,)) for v in VARIANTS))
    return Inventory(words, ""), Layer(placements, lemmas)


def _entries(rows, inventory):
    entries = {}
    for form, definition, etymology in rows:
        number, pos = len(entries.get(form, ())) + 1, inventory.words[form][0].pos
        found = read_etymology(etymology, NOTATION)
        entries[form] = (
            *entries.get(form, ()),
            Entry(f"{form}:{number}", form, (Definition("1", pos, definition),), found),
        )
    return entries


def _rows(table):
    rows = ["Term,Stamm,Sprache,Zeitraum"]
    for term, _, steps in (line.strip().partition(": ") for line in table.strip().splitlines()):
        for language, _, form in (step.partition(" ") for step in steps.split(" < ")):
            rows.append(f'{term},"{form}",{language.replace("_", " ")},')
    return "\n".join(rows)


def _reviews(rows):
    filled = [{"reason": "A test.", "labeller_kind": "model", **row} for row in rows]
    filled = [{"wordform": row["senses"].partition("%")[0], **row} for row in filled]
    columns = list({column: 0 for row in filled for column in row})
    return "\n".join(map("\t".join, [columns, *([row.get(name, "") for name in columns] for row in filled)]))
