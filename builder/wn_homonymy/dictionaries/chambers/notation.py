"""How Chambers writes an etymology."""

import re

from wn_homonymy.dictionaries.etymology import Notation

_SPELLINGS = {
    "af": ["S. African Dut.", "Cape Dut."],
    "ang": ["A.S.", "A. S.", "A.S", "Old Northumbrian"],
    "ar": ["Ar.", "Arab."],
    "arc": ["Chal.", "Aram."],
    "bar": ["Bav."],
    "bn": ["Beng."],
    "br": ["Bret."],
    "cel": ["Celt."],
    "crb": ["Carib.", "Carib"],
    "cs": ["Bohem."],
    "cy": ["W."],
    "da": ["Dan.", "Old Dan."],
    "de": ["Ger.", "Prov. Ger.", "prov. Ger."],
    "dum": [
        "Old Dut.",
        "O. Dut.",
        "Mid. Dut.",
        "Old Flem.",
    ],  # Chambers's "Old Dutch" is today's Middle Dutch
    "egy": ["Egypt."],
    "el": ["Mod. Gr.", "mod. Gr."],
    "en": ["Eng.", "Prov. Eng.", "prov. Eng."],
    "enm": ["M. E.", "M.E.", "Mid. Eng."],
    "es": ["Sp.", "Old Sp.", "Sp. Amer."],
    "fa": ["Pers."],
    "fi": ["Finn."],
    "fr": ["Fr."],
    "fro": ["O. Fr.", "O.Fr.", "Old Fr."],
    "ga": ["Ir."],
    "gd": ["Gael."],
    "gem": ["Teut."],
    "gmh": ["Mid. High Ger."],
    "gml": ["Old Low Ger.", "Mid. Low Ger."],
    "gmq": ["Scand."],
    "gmw-fri": ["Fris."],
    "goh": ["Old High Ger.", "Old Ger.", "O. H. Ger."],
    "got": ["Goth."],
    "grc": ["Gr.", "Late Gr.", "Low Gr."],
    "he": ["Heb."],
    "hu": ["Hung."],
    "inc-hnd": ["Hind."],
    "it": ["It.", "Old It."],
    "ja": ["Jap."],
    "jv": ["Jav."],
    "kw": ["Corn."],
    "la": ["L.", "Lat.", "Old L."],
    "la-lat": ["Late L.", "late L."],
    "la-med": ["Low L.", "Low. L.", "L. L.", "L.L."],
    "la-new": ["Mod. L.", "mod. L.", "New L."],
    "lt": ["Lith."],
    "nah": ["Mex."],
    "nds": ["Low Ger."],
    "nl": ["Dut."],
    "no": ["Norw."],
    "non": ["Ice.", "Icel."],  # as a source of English, Chambers's Icelandic is Old Norse
    "oc": ["Prov."],
    "ofs": ["Old Fris."],
    "osx": ["Old Sax."],
    "pl": ["Pol."],
    "pt": ["Port."],
    "qu": ["Peruv."],
    "ru": ["Russ."],
    "sa": ["Sans."],
    "sco": ["Scot."],
    "sga": ["Old Ir."],
    "si": ["Singh."],
    "sla": ["Slav."],
    "sv": ["Sw.", "Old Sw.", "Prov. Sw.", "prov. Sw."],
    "tpw": ["Braz."],
    "tr": ["Turk."],
    "vls": ["Flem."],
    "xno": ["Norm. Fr.", "Anglo-Fr."],
    "zh": ["Chin."],
}

NOTATION = Notation(
    languages={printed: code for code, spellings in _SPELLINGS.items() for printed in spellings},
    reference=r"(?<![\w.])[A-ZÆ]{2}[A-ZÆ-]{0,30}(?![\w-])|(?<!\w)_[\w'-]{1,40}_",
    descent="--",
)

# "L. _trans_, across, _vertĕre_, to turn" gives a compound piece by piece. Its etymon is the second piece.
_PREFIXES = (
    "a|ab|abs|ad|ana|ante|anti|apo|circum|co|col|com|con|contra|de|dé|des|di|dia|dis|e|en|epi|ex|hyper|hypo"
    "|il|im|in|inter|intro|ir|kata|meta|ob|para|per|peri|post|præ|pro|re|se|sub|super|sur|syn|trans"
)
_PREFIX = re.compile(
    rf"(?:(?<=L\. )|(?<=[FG]r\. )|(?<=--))_(?:{_PREFIXES})-?_(?: \([^()]{{0,20}}\))?,[a-z, ']{{0,30}} (?=_)"
)
_STOP_IN_ITALICS = re.compile(r"(?<!\w)_([\w'-]{1,40})\._")
_FOREGOING = re.compile(
    r"(?:(?:the )?(?:two )?(?:foregoing|preceding)|(?<=[a-z] )(?:the )?above)(?: words?)?(?=[.,;]|$)"
)


def regularise(etymology: str, foregoing: str) -> str:
    """Name the paragraph meant by "the foregoing" or "see above", drop glossed prefixes and mend italics."""
    text = _STOP_IN_ITALICS.sub(_mend_italics, _PREFIX.sub("", etymology))
    return _FOREGOING.sub(lambda _: foregoing, text)


def _mend_italics(italics: re.Match[str]) -> str:
    return f"{italics[1]}." if f"{italics[1]}." in NOTATION.languages else f"_{italics[1]}_."
