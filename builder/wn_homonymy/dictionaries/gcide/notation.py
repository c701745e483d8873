"""GCIDE's abbreviations."""

import re

from wn_homonymy.core.sense import Pos
from wn_homonymy.dictionaries.etymology import Notation

POS: dict[str, Pos] = {"n": "n", "v": "v", "a": "a", "adj": "a", "adv": "r"}

_ABBREVIATIONS = {
    "ang": "AS.|As.|A.S.",
    "ar": "Ar.|Arab.",
    "arc": "Chald.|Aram.",
    "br": "Armor.|Arm.|Bret.",
    "cel": "Celt.|Gaul.",
    "cs": "Bohem.",
    "cu": "OSlav.",
    "cy": "W.",
    "da": "Dan.",
    "de": "G.|Ger.|Prov. G.|HG.",
    "dum": "OD.|MD.",  # Webster's Old Dutch is today's Middle Dutch
    "el": "NGr.",
    "en": "E.|Eng.|Prov. E.|Prov. Eng.",
    "enm": "OE.|ME.|O. E.",  # and its Old English is Middle English
    "es": "Sp.|OSp.|Amer. Sp.",
    "eu": "Bisc.",
    "fa": "Per.|Pers.|OPers.",
    "fi": "Finn.",
    "fr": "F.|Fr.|Prov. F.",
    "fro": "OF.|O. F.|Norm. F.|Law F.",
    "fy": "Fries.",
    "ga": "Ir.",
    "gd": "Gael.|OGael.",
    "gem": "Teut.|German origin",
    "gmh": "MHG.",
    "gmq": "Scand.",
    "goh": "OHG.",
    "got": "Goth.",
    "grc": "Gr.|LGr.",
    "he": "Heb.|NHeb.",
    "hi": "Hind.",
    "hu": "Hung.",
    "it": "It.|OIt.|Prov. It.",
    "ja": "Jap.",
    "jv": "Jav.",
    "kw": "Corn.",
    "la": "L.|Lat.|LL.|NL.|OL.",
    "lt": "Lith.",
    "nah": "Mex.",
    "nds": "LG.|OLG.",
    "nl": "D.|Flem.",
    "no": "Norw.",
    "non": "Icel.",  # cited for the old language
    "oc": "Pr.",
    "ofs": "OFries.",
    "osx": "OS.",
    "pl": "Pol.",
    "pt": "Pg.",
    "qu": "Peruv.",
    "ru": "Russ.",
    "sa": "Skr.",
    "sco": "Scot.",
    "sga": "OIr.",
    "sla": "Slav.",
    "sv": "Sw.|SW.|Swed.|OSw.|Prov. Sw.",
    "th": "Siamese",
    "tr": "Turk.",
    "zh": "Chin.",
}

NOTATION = Notation(
    languages={name: code for code, names in _ABBREVIATIONS.items() for name in names.split("|")},
    reference=r"\{[^{}]{1,60}\}",
)

# What a bracketed usage note may say, by the label that it earns.
USAGE_LABELS = {
    label: re.compile(rf"\b(?:{pattern})", re.IGNORECASE)
    for label, pattern in {
        "obsolete": r"obs",
        "archaic": r"archaic|antiquated",
        "dialect": r"prov\b|provincial|local|scot|dial|north of eng",
        "rare": r"(?-i:R)\b|rare|little used",
        "colloquial": r"collo[qg]|informal|familiar",
        "slang": r"slang|cant\b|low\b|vulgar",
        "poetic": r"poet",
    }.items()
}
