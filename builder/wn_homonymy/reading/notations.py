"""The ways in which people write a sense or a synset. None of this needs a wordnet."""

import re
from enum import IntEnum

from wn_homonymy.reading.forms import MAX_LETTERS
from wn_homonymy.support.errors import HomonymyError


class Notation(IntEnum):
    """Where a table has columns in several, the earliest is read. From `SYNSET` on, they name synsets."""

    KEY = 1
    SENSE_ID = 2
    NLTK_LEMMA = 3
    NUMBERED = 4
    SYNSET = 5
    OFFSET = 6
    ILI = 7


_PATTERNS = {
    Notation.KEY: r"(?P<word>[^%\t]+)%[1-5]:\d\d:\d\d:[^\s:]*:(?:\d\d)?(?:@\w+)?",  # bank%1:17:01::
    Notation.OFFSET: (  # 09213565-n, wn:09213565n, n09213565, omw-en-09213565-n
        r"(?:wn:|(?P<lexicon>(?:omw-)?[a-z]+\d*)-)?"
        r"(?=\d{8}-?[nvasr]$|[nvasr]\d{8}$)[nvasr]?(?P<offset>\d{8})\S*"
    ),
    Notation.SENSE_ID: (  # oewn-bank__1.17.01.., omw-en-bank-09213565-n
        r"(?P<word>\S+?)(?:__(?P<rest>[1-5]\.\d\d\.\d\d\.\S*\.(?:\d\d)?)|-\d{8}-[nvasr])"
    ),
    # bank.n.01.bank
    Notation.NLTK_LEMMA: r"(?P<head>\S+?)\.(?P<pos>[nvasr])\.(?P<number>\d\d?)\.(?P<word>\S+)",
    Notation.NUMBERED: r"(?P<word>(?P<head>\S+))#(?P<pos>[nvar])#(?P<number>\d\d?)",  # bank#n#1
    Notation.SYNSET: r"(?P<head>\S+)\.(?P<pos>[nvasr])\.(?P<number>\d\d?)",  # bank.n.01
    Notation.ILI: r"(?:ili:|https?://globalwordnet\.org/ili/)?(?P<ili>i\d+)",  # i81191
}
_COMPILED = {notation: re.compile(pattern) for notation, pattern in _PATTERNS.items()}
_PRINTED = re.compile(r"""(?:Lemma|Synset|Sense)\(['"](.*)['"]\)""")  # as Python prints the objects
# Some copies of WordNet leave an adjective's position in its satellites' keys: `preceding(a)`.
_POSITION = re.compile(r"\((?:a|p|ip)\)")
_ESCAPE = re.compile(r"-[a-z]{0,6}-")
_ESCAPE_UNTIL_2024 = re.compile(r"-(?:ap|sl)-|(?<!-)-(?:ex|cm|cn|pl)-")
_SATELLITE = re.compile(r"%3(?=:\d\d:\d\d:[^:])")


class NotationError(HomonymyError):
    def __init__(self, name: str) -> None:
        examples = "bank%1:17:01::, oewn-bank__1.17.01.., bank.n.01.bank, or a synset with its wordform"
        super().__init__(f"{name[:MAX_LETTERS]!r} is in no known notation for a sense, such as {examples}")


def parse(name: str) -> tuple[Notation, re.Match[str]] | None:
    if len(name) <= MAX_LETTERS:
        name = printed[1] if (printed := _PRINTED.fullmatch(name)) else name
        for notation, pattern in _COMPILED.items():
            if match := pattern.fullmatch(name):
                return notation, match
    return None


def names_a_synset(name: str) -> bool:
    return (parsed := parse(name.strip())) is not None and parsed[0] >= Notation.SYNSET


def usual_key(key: str) -> str:
    """A sense key as WordNet writes it: in lower case, with no escapes, and a satellite's as `%5`."""
    word, _, rest = _POSITION.sub("", key.lower().replace(" ", "_")).partition("%")
    return _SATELLITE.sub("%5", f"{unescape(word)}%{unescape(rest.replace('-sp-', '_'))}")


def unescape(word: str) -> str:
    """Undo what any wordnet does to fit a word into an XML id."""
    if not _ESCAPE.search(word):  # importing `wn` would slow a look-up
        return word
    from wn.compat import sensekey

    return sensekey.unescape(word, "oewn" if _ESCAPE_UNTIL_2024.search(word) else "oewn-v2")
