"""Two spellings of one word: wordforms that share a meaning and differ as spellings do."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from functools import lru_cache
from itertools import product

from wn_homonymy.core.evidence import Origins
from wn_homonymy.core.sense import fold
from wn_homonymy.core.sounds import same_sound
from wn_homonymy.support.partitions import components
from wn_homonymy.trace.affixes import without_prefix, without_suffix
from wn_homonymy.trace.choice import Chooser
from wn_homonymy.trace.forms import likeness, plain
from wn_homonymy.wordnets.inventory import Meaning

# In order, what is written otherwise with no change of sound.
_RULES = [
    (re.compile(pattern), same)
    for pattern, same in (
        (r"ph", "f"),
        (r"[ao]e(?=.)", "e"),
        (r"(?<=..)our", "or"),
        (r"(?<=[^aeiou])re(?=s?$|[^aeiouy])", "er"),
        (r"c(?=[eiy])|z", "s"),
        (r"que$|ck|kh|[cq]", "k"),
        (r"gue$", "g"),
        (r"dge(?=[ma])", "dg"),
        (r"e(?=able|ing)", ""),
        (r"(?<=gr)ey", "ay"),
        (r"(?<=...)(?:ey|ie)$|y", "i"),
        (r"(?<=...)([^aeiou])\1|(l)l", r"\1\2"),
        (r"(?<=......)e$", ""),
    )
]
_LOOSE = [
    (re.compile(r"ugh|(?<=.)h|e$"), ""),
    (re.compile("[aeiou]+(?:w(?![aeiou]))?"), "a"),
    (re.compile(r"(.)\1"), r"\1"),
]


@lru_cache(2**16)
def _key(letters: str, *, loosely: bool = False) -> str:
    for pattern, same in _RULES + _LOOSE if loosely else _RULES:
        letters = pattern.sub(same, letters)
    return letters


def is_loosely_alike(left: str, right: str) -> bool:
    """Alike but for vowels and such. So are *sing* and *song*, so this is not enough."""
    return _key(plain(left), loosely=True) == _key(plain(right), loosely=True)


def respellings(
    wordform: str, meanings: Sequence[Meaning], pointed: Set[str], sounds: Callable[[str], Sequence[str]]
) -> Iterator[str]:
    """`pointed` holds the words of which a dictionary calls this one another spelling."""
    ours = plain(wordform)
    for other in dict.fromkeys(fold(x) for meaning in meanings for x in meaning.sense.synonyms):
        theirs = plain(other)
        if other == wordform or abs(len(theirs) - len(ours)) > 3 or len(set(ours) ^ set(theirs)) > 5:
            continue
        if not (other + wordform).isalpha() and re.sub(r"\D", "", other) != re.sub(r"\D", "", wordform):
            continue
        if _key(ours) == _key(theirs):
            yield other
        elif other in pointed or is_loosely_alike(ours, theirs):
            heard = [same_sound(*pair) for pair in product(sounds(wordform), sounds(other))]
            if other in pointed and is_loosely_alike(ours, theirs):
                is_same = True
            elif heard:  # *flair* is spelt *flare* in just one of its senses
                is_same = any(heard) and all(other in map(fold, x.sense.synonyms) for x in meanings)
            elif other in pointed:
                is_same = likeness(ours, theirs) >= 0.8 and ours[-1:] == theirs[-1:]
            else:
                is_long = min(len(ours), len(theirs)) >= 8
                is_same = is_long and (ours[:2], ours[-3:]) == (theirs[:2], theirs[-3:])
            if is_same:
                yield other


def spellings_of_words(records: Mapping[str, Origins], chooser: Chooser) -> dict[str, list[str]]:
    """For each lemma that has respellings, all the spellings of its word."""
    pairs = {
        (min(form, other), max(form, other))
        for form, record in records.items()
        for other in record.respellings
        if other in records
    }
    links = [link for pair in sorted(pairs) for link in _same_words(*pair, chooser)]
    words: dict[str, list[str]] = {}
    for id, first in components(sorted({id for link in links for id in link}, reverse=True), links).items():
        words.setdefault(first, []).append(id)
    return {id: word for word in words.values() for id in word}


def _same_words(left: str, right: str, chooser: Chooser) -> Iterator[tuple[str, str]]:
    """The lemmas of two wordforms of which one shares at least half its meanings with the other."""
    ours, theirs = chooser.members(left), chooser.members(right)
    owners = {
        x: id for id in theirs for place in theirs[id] for x in chooser.words[right][place].gloss_digests
    }
    shared = Counter(
        (id, other)
        for id in ours
        for place in ours[id]
        for other in sorted({owners[x] for x in chooser.words[left][place].gloss_digests if x in owners})
    )
    taken: set[str] = set()
    for (id, other), count in shared.most_common():
        if 2 * count >= min(len(ours[id]), len(theirs[other])) and taken.isdisjoint((id, other)):
            taken.update((id, other))
            yield id, other


def affixes_as_spelt(affixes: Sequence[str], wordform: str) -> tuple[str, ...]:
    """*Realise* shares its parents with *realize*, but has *-ise*."""
    if len(affixes) > 1 or affixes[0].strip("-") in wordform:
        return tuple(affixes)
    own = (x.written for _, x, _ in (*without_suffix(wordform), *without_prefix(wordform)))
    return (next((x for x in own if is_loosely_alike(x, affixes[0])), affixes[0]),)
