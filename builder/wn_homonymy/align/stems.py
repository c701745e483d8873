"""The shorter words on which a wordform may be built."""

from collections.abc import Container, Iterator, Sequence

from wn_homonymy.wordnets.inventory import Meaning

SUFFIXES = (
    *("s", "es", "ed", "ing", "ings", "er", "ers", "or", "y", "ie", "ly", "ness", "less", "ful", "ish"),
    *("able", "age", "al", "ar", "ic", "en", "ery", "ment", "ion", "ation", "ity", "ive", "ist", "ism"),
    *("ize", "ous", "like", "man", "let"),
)
PREFIXES = ("un", "re", "de", "dis", "over", "under", "out", "up", "non", "in", "mis")
_SHORTEST = 3


def stems(wordform: str, meanings: Sequence[Meaning], known: Container[str]) -> list[str]:
    """Those that its spelling suggests, and those to which WordNet links it."""
    linked = (key.partition("%")[0] for meaning in meanings for key in meaning.sense.derivations)
    found = {*_without_affix(wordform), *linked}
    return sorted(stem for stem in found if _SHORTEST <= len(stem) < len(wordform) and stem in known)


def _without_affix(wordform: str) -> Iterator[str]:
    yield from (wordform.removeprefix(prefix) for prefix in PREFIXES)
    for suffix in SUFFIXES:
        rest = wordform.removesuffix(suffix)
        if rest == wordform or len(rest) < 2:
            continue
        before_vowel = suffix[0] in "aeiouy"
        if not (before_vowel and _would_double(rest)):
            yield rest
        if before_vowel:
            yield f"{rest}e"
            if rest[-1] == rest[-2]:
                yield rest[:-1]
        if rest.endswith("i"):
            yield f"{rest[:-1]}y"


def _would_double(stem: str) -> bool:
    """`mat` gives `matted`, so `mated` is not built on it."""
    vowels = [letter in "aeiou" for letter in stem]
    return sum(vowels) == 1 and vowels[-2] and stem[-1] not in "wxy"
