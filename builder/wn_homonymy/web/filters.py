"""The filters of the list of homonyms: each wordform's tags, and the choices that they make up."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, product, starmap

from wn_homonymy.core.kinship import Kinship
from wn_homonymy.core.lemma import Etymon, Lemma, describe_origin
from wn_homonymy.core.sense import POS_NAMES
from wn_homonymy.core.sounds import alike
from wn_homonymy.languages import language
from wn_homonymy.release.projection import Word

_LABELS = {
    "kin": "Kinship",
    "origin": "Origin",
    "formation": "Formation",
    "pos": "Part of speech",
    "sound": "Sound",
    "case": "Capitals",
}
_OLDEST = "ine-pro"


@dataclass(frozen=True, slots=True)
class Homonym:
    word: Word
    tags: dict[tuple[str, str], str]  # the text of each choice that it fits, by filter and value
    meetings: list[Lemma | Etymon]  # where its lemmas meet


def tagged(word: Word, kinship: Kinship) -> Homonym:
    pairs = [(a, b) for a, b in combinations(word.lemmas, 2) if b.id in a.homonyms]
    meetings = [kinship.common_ancestor(a, b) for a, b in pairs]
    found = (
        *(tag for lemma in word.lemmas for tag in _lemma_tags(lemma)),
        *(tag for (a, b), met in zip(pairs, meetings, strict=True) for tag in _pair_tags(a, b, met)),
    )
    tags = {(name, value): text for name, value, text in found}
    return Homonym(word, tags, list({met.id: met for met in meetings if met}.values()))


def choices(homonyms: Iterable[Homonym]) -> dict[str, tuple[str, list[tuple[str, str]]]]:
    """Each filter's label, and the values that some wordform has, with their texts."""
    counts = Counter((name, text, value) for x in homonyms for (name, value), text in x.tags.items())
    found: dict[str, tuple[str, list[tuple[str, str]]]] = {name: (x, []) for name, x in _LABELS.items()}
    for (name, text, value), count in sorted(counts.items()):
        found[name][1].append((value, f"{text} ({count:,})"))
    return {name: options for name, options in found.items() if options[1]}


def _lemma_tags(lemma: Lemma) -> Iterator[tuple[str, str, str]]:
    if lemma.formation:
        yield "formation", lemma.formation, describe_origin(lemma.formation, "")
    if lemma.origin_code != "en" and (origin := language(lemma.origin_code)):
        # With its families and later stages, so that French has Old French.
        yield from (("origin", x.code, x.name) for x in map(language, origin.path) if x)


def _pair_tags(a: Lemma, b: Lemma, meeting: Lemma | Etymon | None) -> Iterator[tuple[str, str, str]]:
    if meeting:
        yield "kin", "cognate", "cognate"
        if isinstance(meeting, Lemma) or meeting.code != _OLDEST:
            yield "kin", "near", "cognate, after Proto-Indo-European"
    else:
        yield "kin", "unrelated", "unrelated, as far as is known"
    shared = {sense.pos for sense in a.senses} & {sense.pos for sense in b.senses}
    yield from (("pos", pos, f"two {name}s") for pos, name in POS_NAMES.items() if pos in shared)
    if not shared:
        yield "pos", "different", "two with none in common"
    if a.pronunciations and b.pronunciations:
        is_alike = any(starmap(alike, product(a.pronunciations, b.pronunciations)))
        yield (
            ("sound", "alike", "two sound alike")
            if is_alike
            else ("sound", "different", "two sound different")
        )
    if all(any(not sense.capitalised for sense in lemma.senses) for lemma in (a, b)):
        yield "case", "lower", "two in lower case"
    else:
        yield "case", "capital", "a name or an acronym"
