"""A seeded graph of descent, laid over the `consensus` and `curated` lemmas of a random layer."""

import random

from msgspec.structs import replace
from random_layer import random_layer

from wn_homonymy.core.layer import Layer
from wn_homonymy.core.lemma import Etymon

ETYMONS = (
    Etymon("Middle English", "banke", "enm:banke"),
    Etymon("Old French", "banc", "fro:banc#2"),
    Etymon("Late Latin", "", "la-lat"),
    Etymon("Ancient Greek", "ἄβαξ & co", "grc:ἄβαξ_&_co"),
    Etymon("Proto-Indo-European", "*(s)bʰeg-", "ine-pro:*(s)bʰeg-"),
)


def random_graph(base, seed):
    layer, chance = random_layer(base, seed), random.Random(seed)
    lemmas = {(lemma.variant, lemma.id): lemma for lemmas in layer.lemmas.values() for lemma in lemmas}
    for variant in "consensus", "curated":
        ids = [id for each, id in lemmas if each == variant]
        for place, id in enumerate(ids):
            lemmas[variant, id] = _traced(lemmas[variant, id], ids[:place], chance)
        for kind in ("doublets", "respellings", "homophones") * 3:
            pair = chance.sample(ids, 2)
            for id, other in pair, pair[::-1]:
                known = getattr(lemmas[variant, id], kind)
                lemmas[variant, id] = replace(lemmas[variant, id], **{kind: tuple(sorted({*known, other}))})
    traced = {form: tuple(lemmas[x.variant, x.id] for x in found) for form, found in layer.lemmas.items()}
    return Layer(layer.placements, traced)


def _traced(lemma, earlier, chance):
    lemma = replace(lemma, guideword='a <b> & "c"', count=chance.choice((None, 0, 7)))
    if lemma.labeller_kind:
        lemma = replace(lemma, certainty="likely")
    if chance.random() < 0.4:
        lemma = replace(
            lemma, spellings=(lemma.wordform, lemma.wordform.upper()), pronunciations=("bæt", "bɑt")
        )
    if lemma.origin and chance.random() < 0.4:
        return lemma
    lemma = replace(lemma, origin="", origin_code="", entries=())
    if len(earlier) > 1 and chance.random() < 0.35:
        made = {"parents": tuple(chance.sample(earlier, 2)), "affixes": ("-er",), "etymon": "a + b"}
        return replace(lemma, formation="derived", is_guess=chance.random() < 0.4, **made)
    steps = [step for step in ETYMONS if chance.random() < 0.6] or ETYMONS[1:2]
    descent = tuple(replace(x, source="toy:bank:1", is_guess=chance.random() < 0.2) for x in steps)
    origin = {"origin": descent[0].language, "origin_code": descent[0].code, "etymon": descent[0].form}
    return replace(lemma, formation="taken", descent=descent, **origin)
