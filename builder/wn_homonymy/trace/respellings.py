"""Two spellings of one word: wordforms that share a meaning and differ as spellings do."""

import re
from collections.abc import Iterator, Sequence, Set

from wn_homonymy.core.sense import fold
from wn_homonymy.trace.forms import likeness, plain
from wn_homonymy.wordnets.inventory import Meaning

# In order, what is written otherwise with no change of sound.
_RULES = [
    (re.compile(pattern), same)
    for pattern, same in (
        (r"ph", "f"),
        (r"[ao]e(?=.)", "e"),
        (r"(?<=..)our", "or"),
        (r"(?<=[^aeiou])re(?=s?$|[^aeiou])", "er"),
        (r"c(?=[eiy])|z", "s"),
        (r"que$|ck|kh|[cq]", "k"),
        (r"gue$", "g"),
        (r"dge(?=[ma])", "dg"),
        (r"e(?=able|ing)", ""),
        (r"(?<=...)(?:ey|ie)$|y", "i"),
        (r"(?<=...)([^aeiou])\1|(l)l", r"\1\2"),
        (r"(?<=......)e$", ""),
    )
]
_LOOSE = [(re.compile(r"ugh|(?<=.)h|e$"), ""), (re.compile("[aeiouw]+"), "a"), (re.compile(r"(.)\1"), r"\1")]


def _key(wordform: str, rules: Sequence[tuple[re.Pattern[str], str]]) -> str:
    for pattern, same in rules:
        wordform = pattern.sub(same, wordform)
    return wordform


def is_loosely_alike(left: str, right: str) -> bool:
    """Alike but for vowels and such. So are *sing* and *song*, so this is not enough."""
    return _key(plain(left), _RULES + _LOOSE) == _key(plain(right), _RULES + _LOOSE)


def respellings(wordform: str, meanings: Sequence[Meaning], pointed: Set[str]) -> Iterator[str]:
    """`pointed` holds the words of which a dictionary calls this one another spelling."""
    letters = plain(wordform)
    for other in dict.fromkeys(fold(x) for meaning in meanings for x in meaning.sense.synonyms):
        theirs = plain(other)
        if other == wordform or abs(len(theirs) - len(letters)) > 3 or len(set(letters) ^ set(theirs)) > 5:
            continue
        if re.sub(r"\D", "", other) != re.sub(r"\D", "", wordform):
            continue
        if _key(letters, _RULES) == _key(theirs, _RULES):
            yield other
        elif is_loosely_alike(wordform, other):
            is_long = min(len(letters), len(theirs)) >= 8 and letters[-2:] == theirs[-2:]
            if other in pointed or (is_long and letters[:2] == theirs[:2]):
                yield other
        elif other in pointed and likeness(wordform, other) >= 0.8 and letters[-1:] == theirs[-1:]:
            yield other
