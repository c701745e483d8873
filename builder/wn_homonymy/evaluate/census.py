"""The paper's Table 3 for any release: how many words there are, and how many of them are homonymous."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from pathlib import Path

from wn_homonymy.core.evidence import Candidate
from wn_homonymy.core.sense import POS_NAMES, Base, Pos, fold
from wn_homonymy.core.variant import VARIANTS, Variant
from wn_homonymy.group.paper import paper_variants
from wn_homonymy.group.word_evidence import AlignedEntries, WordEvidence, word_evidence
from wn_homonymy.release import Release
from wn_homonymy.release.projection import project_word
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.user_tables import read_text

DICTIONARY_VARIANTS = [variant for variant, rules in VARIANTS.items() if rules.is_papers]
Words = Set[tuple[str, Pos]]


@dataclass(frozen=True, slots=True)
class Counts:
    """A row of the table."""

    pos: str
    words: int
    also_in_dictionary: int
    homonymous_in_dictionary: dict[Variant, int]
    homonymous_in_wordnet: dict[Variant, int]


@dataclass(frozen=True)
class Census:
    """The words behind the table. As in the paper, a homonym has two lemmas within one part of speech."""

    wordnet: str
    words: Words
    also_in_dictionary: Words
    homonymous_in_dictionary: Mapping[Variant, Words]
    homonymous_in_wordnet: Mapping[Variant, Words]

    def homonyms(self, variant: Variant) -> list[str]:
        return sorted({wordform for wordform, _ in self.homonymous_in_wordnet[variant]})

    def table(self) -> list[Counts]:
        rows = [self._counts(name, {pos}) for pos, name in POS_NAMES.items()]
        return [*rows, self._counts("any", POS_NAMES.keys())]

    def _counts(self, name: str, wanted: Set[Pos]) -> Counts:
        def count(words: Words) -> int:
            return len({wordform for wordform, pos in words if pos in wanted})

        return Counts(
            name,
            count(self.words),
            count(self.also_in_dictionary),
            {variant: count(words) for variant, words in self.homonymous_in_dictionary.items()},
            {variant: count(words) for variant, words in self.homonymous_in_wordnet.items()},
        )


def take_census(release: Release, base: Base, variants: Sequence[Variant] = tuple(VARIANTS)) -> Census:
    """With several dictionaries, a word counts if it is in, or is homonymous in, any one of them."""
    base = base.papers_scope()
    words = {(wordform, sense.pos) for wordform, senses in base.words.items() for sense in senses}
    covered = set()
    in_dictionary: dict[Variant, set[tuple[str, Pos]]] = {variant: set() for variant in DICTIONARY_VARIANTS}
    for word in word_evidence(release.evidence):
        for dictionary in word.dictionaries:
            uses = [
                (entry.id, pos)
                for entry in dictionary.entries.values()
                for pos in entry.definitions
                if (word.wordform, pos) in words
            ]
            covered |= {(word.wordform, pos) for _, pos in uses}
            for variant, pos in _dictionary_splits(word, dictionary, uses):
                in_dictionary[variant].add((word.wordform, pos))
    return Census(
        base.lexicon.specifier,
        words,
        covered,
        {variant: in_dictionary[variant] for variant in variants if variant in in_dictionary},
        _wordnet_splits(release, base, variants),
    )


def _dictionary_splits(
    word: WordEvidence, dictionary: AlignedEntries, uses: Sequence[tuple[str, Pos]]
) -> Iterator[tuple[Variant, Pos]]:
    """Apply the paper's method as if the wordnet had a sense for every entry and part of speech."""
    pos = tuple(pos for _, pos in uses)
    if len(set(pos)) < len(pos):
        dictionary = replace(
            dictionary, candidates=tuple((Candidate(entry),) for entry, _ in uses), nearest={}
        )
        word = replace(word, keys=tuple(map(str, uses)), pos=pos, dictionaries=(dictionary,))
        for variant, lemmas in zip(DICTIONARY_VARIANTS, paper_variants(word), strict=True):
            yield from ((variant, split) for split in _split(zip(pos, lemmas, strict=True)))


def _wordnet_splits(release: Release, base: Base, variants: Sequence[Variant]) -> dict[Variant, Words]:
    found: dict[Variant, set[tuple[str, Pos]]] = {variant: set() for variant in variants}
    for wordform, senses in base.words.items():
        for variant in variants:
            if _split((row.pos, row.lemma_ids[variant]) for row in release.layer.rows(wordform, variant)):
                word = project_word(release.layer, senses, variant)
                lemmas = ((sense.pos, lemma.id) for lemma in word.lemmas for sense in lemma.senses)
                found[variant] |= {(wordform, pos) for pos in _split(lemmas)}
    return dict(found)


def _split(lemmas: Iterable[tuple[Pos, object]]) -> list[Pos]:
    """The parts of speech with more than one lemma."""
    return [pos for pos, count in Counter(pos for pos, _ in set(lemmas)).items() if count > 1]


def homonyms(release: Release, variant: Variant, wordnet: str | None = None) -> list[str]:
    """The wordforms with two or more lemmas, over all the release's wordnets or in one.

    The paper's variants are counted as in its table: in one wordnet, and within a part of speech.
    """
    layer = release.layer
    if VARIANTS[variant].is_papers:
        found = _wordnet_splits(release, release.base(wordnet).papers_scope(), [variant])
        return sorted({wordform for wordform, _ in found[variant]})
    lemmas = Counter(fold(id.rpartition("-")[0]) for id in set(layer.grouping(variant).values()))
    split = sorted(wordform for wordform, count in lemmas.items() if count > 1)
    if not wordnet:
        return split
    words = (release.senses(wordform, wordnet) for wordform in split)
    return [
        senses[0].wordform for senses in words if senses and project_word(layer, senses, variant).homonymous
    ]


def overlap(homonyms: Set[str], listed: Set[str]) -> dict[str, list[str]]:
    parts = {"both": homonyms & listed, "only_layer": homonyms - listed, "only_list": listed - homonyms}
    return {name: sorted(words) for name, words in parts.items()}


def read_word_list(path: Path) -> set[str]:
    """Words between spaces, line breaks, commas or semicolons. Quotes and footnote asterisks are dropped."""
    if words := set(re.findall(r'[^\s,;*"]+', read_text(path).text.lower())):
        return words
    raise InputError(path, "holds no words")
