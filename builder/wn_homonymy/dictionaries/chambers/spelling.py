"""From Chambers's printed forms to WordNet's spellings."""

import re
import unicodedata

_PLAIN = str.maketrans({"æ": "ae", "'": None, '"': None})
_VOWEL_BEFORE = r"([aeiouy][^aeiouy]{1,3}i?)"  # keeps *four* and *filled* from *for* and *filed*

# British and American spellings meet when both are put through these rules.
_RESPELLINGS = [
    (hint, re.compile(pattern), replacement)
    for hint, pattern, replacement in [
        ("-", "-", ""),
        ("our", rf"{_VOWEL_BEFORE}our", r"\1or"),
        ("s", r"(?<=...[iy])s(?=(?:e|ed|er|ing|ation|able)$)", "z"),
        ("re", r"(?<=[bt])re(?=$|d$|less|piece|board)", "er"),
        ("e", r"[ao]e(?=[^dr]..)", "e"),
        ("ll", rf"{_VOWEL_BEFORE}([aeiou])ll(?=$|ed|ing|er|or|ous|ment)", r"\1\2l"),
        ("ence", r"(?<=[cft])ence", "ense"),
        ("ogue", r"(?<=...)ogue$", "og"),
        ("dgement", "dgement", "dgment"),
        ("moul", "moul", "mol"),
        ("plough", "plough", "plow"),
        ("grey", "grey", "gray"),
        ("sulph", "sulph", "sulf"),
        ("scept", "scept(?=ic)", "skept"),
        ("euvre", "euvre", "euver"),
    ]
]


def to_wordform(printed: str) -> str:
    """`CÆSU'RA` becomes `caesura`, and `CAFÉ` becomes `cafe`."""
    form = printed.lower().translate(_PLAIN)
    return unicodedata.normalize("NFD", form).encode("ascii", "ignore").decode()


def spelling_key(wordform: str) -> str:
    """The same for *colour* and *color*, *realise* and *realize*, *bed-rock* and *bedrock*."""
    for hint, pattern, replacement in _RESPELLINGS:
        if hint in wordform:
            wordform = pattern.sub(replacement, wordform)
    return wordform
