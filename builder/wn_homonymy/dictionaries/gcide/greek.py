"""GCIDE's letter-for-letter Greek, in the usual romanisation: `'aga`ph` is *agapē*."""

import re

# A Greek word is known by its accent (` or ^), or by a breathing (' or ") straight after "Gr.".
_WORD = re.compile(
    r"""(?<![\w'"`^])(?:[A-Za-z'"]{1,40}+(?:,['"]?[a-z]{0,20}+)?[`^]|(?<=Gr\. )['"])"""
    r"""(?:[A-Za-z'`^]|,(?=[a-z]))*+"""
)
_SOUNDS = {
    "gch": "nch", "gg": "ng", "gk": "nk", "gx": "nx", "ch": "ch", "ay": "au", "ey": "eu", "hy": "ēu",
    "oy": "ou", "yi": "ui", "h": "ē", "w": "ō", "q": "th", "f": "ph",
}  # fmt: skip
_SOUND = re.compile("|".join(_SOUNDS))
_MARKS = str.maketrans("", "", "'\"`^,")  # the comma is an iota subscript


def romanise(etymology: str) -> str:
    """The etymology with its Greek words respelt."""
    return _WORD.sub(_romanise_word, etymology) if "Gr" in etymology else etymology


def _romanise_word(printed: re.Match[str]) -> str:
    letters = printed[0].translate(_MARKS)
    word = _SOUND.sub(lambda sound: _SOUNDS[sound[0]], letters.lower())
    if '"' in printed[0][:2]:
        word = f"rh{word[1:]}" if word.startswith("r") else f"h{word}"
    return word.capitalize() if letters[:1].isupper() else word
