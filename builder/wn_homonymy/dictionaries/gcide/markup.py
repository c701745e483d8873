"""GCIDE's ASCII spelling of accents and symbols: `[=a]`, `[aum]`, `[thorn]`."""

import re
import unicodedata

_MACRON, _BREVE, _DIAERESIS, _DOT, _DOT_BELOW = "\u0304", "\u0306", "\u0308", "\u0307", "\u0323"
_MARK_BEFORE = {
    "=": _MACRON, "-": _MACRON, '"': _DIAERESIS, ".": _DOT, "'": "\u0301", "`": "\u0300", "^": "\u0302",
    "~": "\u0303", "*": "\u030a", ",": "\u0327",
}  # fmt: skip
_MARK_AFTER = {
    "^": _BREVE, "cr": _BREVE, "mac": _MACRON, "sl": _MACRON, "um": _DIAERESIS, "dot": _DOT,
    "sdot": _DOT_BELOW, "dd": "\u0324", "til": "\u0303", "car": "\u030c", "_": "\u0331",
    "cir": "\u0302", "caron": "\u030c", "acute": "\u0301",
}  # fmt: skip
_LETTERS = {"ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ", "oo": "oo"} | {
    letter: letter for letter in "abcdeghiklmnorstuwyzACEIOU"
}
_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho"

SYMBOLS = {
    **{sign + key: base + mark for sign, mark in _MARK_BEFORE.items() for key, base in _LETTERS.items()},
    **{key + sign: base + mark for sign, mark in _MARK_AFTER.items() for key, base in _LETTERS.items()},
    **{f".{letter}": letter + _DOT_BELOW for letter in "dhmnrst"},
    **dict(zip(_GREEK.split(), "αβγδεζηθικλμνξοπρ", strict=True)),
    "sigma": "σ", "tau": "τ", "upsilon": "υ", "phi": "φ", "chi": "χ", "psi": "ψ", "omega": "ω",
    "digamma": "ϝ",
    "ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ", "eth": "ð", "thorn": "þ", "yogh": "ȝ", "ng": "ŋ", "th": "th",
    "deg": "°", "sect": "§", "pounds": "£", "times": "×", "flat": "♭", "sharp": "♯", "root": "√", "nbsp": " ",
}  # fmt: skip

_CODE = re.compile(r"\[([^\[\]\s]{1,8})\]")
_SYLLABLE_MARKS = str.maketrans({"*": None, '"': None, "`": None, "|": None, "æ": "ae", "œ": "oe"})


def decode(text: str) -> str:
    """Unicode for the markup. Other square brackets stay."""
    return unicodedata.normalize("NFC", _CODE.sub(lambda code: SYMBOLS.get(code[1], code[0]), text))


def spelling(headword: str) -> str:
    """A headword as WordNet would spell it, case aside: no syllables, stress or accents."""
    if "[" in headword or not headword.isascii():
        letters = unicodedata.normalize("NFD", decode(headword))
        headword = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(headword.translate(_SYLLABLE_MARKS).split())
