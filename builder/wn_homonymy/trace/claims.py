"""The evidence about origins: every source's claims about each wordform, checked and ranked."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from wn_homonymy.core.entry import Entries, Etymon, Formation
from wn_homonymy.core.evidence import Claim, Evidence, Rank
from wn_homonymy.core.sense import fold
from wn_homonymy.dictionaries.wiktionary import find_pointer
from wn_homonymy.group.rules import expansion
from wn_homonymy.trace.analysis import Analysis, Support, Word, analyse
from wn_homonymy.trace.chains import MIDDLE_ENGLISH, OLD_ENGLISH, is_variety
from wn_homonymy.trace.entry_claims import Cited, cite, entry_claims, is_clipped
from wn_homonymy.trace.forms import likeness, plain
from wn_homonymy.trace.respellings import respellings
from wn_homonymy.trace.table_claims import english_words, table_claims
from wn_homonymy.wordnets.inventory import Inventory, Meaning

# The sources that are no dictionary.
WORDNET, SPELLING = "wordnet", "spelling"
# A word with one of these was made in English, whatever the descent of its base.
_ONLY_ENGLISH = frozenset(
    {"-ly", "-ally", "-ness", "-less", "-ful", "-ing", "-ed", "-like", "-ship", "-hood", "-dom"}
    | {"un-", "over-", "under-", "out-"}
)


@dataclass
class Findings:
    claims: list[Claim]
    analysis: Analysis | None
    respellings: tuple[str, ...]


@dataclass
class Sources:
    inventory: Inventory
    evidence: Evidence  # whose alignments may reach beyond the paper's scope
    entries: Mapping[str, Entries] = field(default_factory=dict)  # of the dictionaries at hand, by name

    def findings(self, wordform: str) -> Findings:
        meanings = self.inventory.words[wordform]
        keys = [meaning.key for meaning in meanings]
        aligned = [
            (file.stamp, found) for file in self.evidence.dictionaries if (found := file.words.get(wordform))
        ]
        cited = [x for stamp, found in aligned for x in cite(stamp.name, stamp.kind, found, keys)]
        claims = [replace(claim, weights=x.weights) for x in cited for claim in entry_claims(wordform, x)]
        stated = {fold(r.wordform) for x in cited for r in x.entry.etymology.derived_from}
        if (table := self.evidence.descent) and (record := table.words.get(wordform)):
            numbers = (
                x.id for stamp, found in aligned if stamp.kind == "open-dictionary" for x in found.entries
            )
            sections = max((int(id.rpartition(":")[2]) for id in numbers), default=0)
            stated |= english_words(record)
            for spelling in record.by_spelling:
                senses = [int(spelling in m.spellings and not m.sense.is_instance) for m in meanings]
                ours, count = (cited, sections) if spelling == wordform else ([], 0)
                found = table_claims(spelling, table.stamp.name, record, ours, count, senses)
                claims += (x for x in found if spelling == wordform or _is_of_long_standing(x))
        definitions = self._definitions(wordform, cited)
        pointers = [pointer for text in definitions if (pointer := find_pointer(text.rpartition(") ")[2]))]
        pointed = {fold(pointer.target) for pointer in pointers if pointer.label == "spelling"}
        claims = [claim for claim in claims if claim.rank < Rank.MODERN or pointed.isdisjoint(claim.parts)]

        words = self.inventory.words
        claims = [x for x in claims if x.rank < Rank.PARTIAL or all(part in words for part in x.parts)]

        common = [meaning for meaning in meanings if wordform in meaning.spellings]
        usable = common or [meaning for meaning in meanings if not meaning.sense.is_instance]
        weights = tuple(int(meaning in usable) for meaning in meanings)
        analysis = analyse(Word(wordform, usable, words, stated, definitions)) if usable else None
        if analysis and analysis.support >= (Support.LIKELY if common or " " in wordform else Support.STATED):
            claims = [x for x in claims if x.rank < Rank.MODERN or not _says_less(x, analysis)]
            claims.insert(0, replace(analysis_claim(wordform, analysis, claims, usable), weights=weights))
        claims += _wordnet_claims(wordform, meanings)
        return Findings(claims, analysis, tuple(respellings(wordform, meanings, pointed)))

    def _definitions(self, wordform: str, cited: Sequence[Cited]) -> list[str]:
        ids = {(x.dictionary, x.entry.id) for x in cited}
        found = (
            x for name, read in self.entries.items() for x in read.get(wordform, ()) if (name, x.id) in ids
        )
        return [definition.text for entry in found for definition in entry.definitions[:6]]


def _is_of_long_standing(claim: Claim) -> bool:
    """Other chains under a capitalised spelling are mostly those of some surname."""
    stocks = "la", "grc", "fr", OLD_ENGLISH
    return any(is_variety(step.language, stock) for step in claim.steps[:1] for stock in stocks)


def _says_less(claim: Claim, analysis: Analysis) -> bool:
    return claim.formation == Formation.DERIVED and bool(claim.parts) and claim.parts == analysis.parts


def analysis_claim(
    wordform: str, analysis: Analysis, rivals: Sequence[Claim], meanings: Sequence[Meaning]
) -> Claim:
    affixes = tuple(affix.written for affix in analysis.affixes)
    links = {fold(key.partition("%")[0]) for meaning in meanings for key in meaning.sense.derivations}
    source = WORDNET if analysis.parts and links.issuperset(analysis.parts) else SPELLING
    return Claim(source, _rank(wordform, analysis, rivals), Formation.DERIVED, (), analysis.parts, affixes)


def _rank(wordform: str, analysis: Analysis, rivals: Sequence[Claim]) -> Rank:
    """Where an analysis stands among the lines of descent that the dictionaries give."""
    rivals = sorted(
        (x for x in rivals if x.rank <= Rank.OLD or x.formation == Formation.TAKEN), key=lambda x: x.rank
    )
    if analysis.support < Support.DEFINED:
        is_taken = any(x.steps and x.steps[0].language != MIDDLE_ENGLISH for x in rivals)
        return Rank.DOUBTFUL if is_taken else Rank.SPELLING
    if not rivals or not rivals[0].steps:
        return Rank.SPELLING
    first = rivals[0].steps[0]
    is_english = first.language in (OLD_ENGLISH, MIDDLE_ENGLISH)
    is_plain = analysis.support >= Support.GLOSSED and analysis.is_regular
    if (
        is_plain
        and analysis.affixes
        and _ONLY_ENGLISH.issuperset(affix.written for affix in analysis.affixes)
    ):
        return Rank.PLAINLY_ENGLISH
    if is_plain and is_english and analysis.is_native and likeness(wordform, first.form) > 0.6:
        return Rank.PLAINLY_ENGLISH
    if is_plain and rivals[0].rank == Rank.OLD and likeness(wordform, first.form) < 0.8:
        return Rank.PLAINLY_ENGLISH
    # The source may give the descent of the base.
    is_of_part = (
        max((likeness(part, first.form) for part in analysis.parts), default=0)
        > likeness(wordform, first.form) + 0.1
    )
    return Rank.PLAINLY_ENGLISH if is_of_part and plain(first.form) else Rank.SPELLING


def _wordnet_claims(wordform: str, meanings: Sequence[Meaning]) -> Iterator[Claim]:
    """Names, and the short forms of synonyms."""
    found: dict[Claim, list[int]] = {}
    for place, meaning in enumerate(meanings):
        if claim := _sense_claim(wordform, meaning):
            found.setdefault(claim, [0] * len(meanings))[place] = 1
    return (replace(claim, weights=tuple(weights)) for claim, weights in found.items())


def _sense_claim(wordform: str, meaning: Meaning) -> Claim | None:
    sense = meaning.sense
    is_abbreviation = sense.spelling.isupper() or "." in wordform or not re.search("[aeiouy]", wordform)
    if is_abbreviation and len(plain(wordform)) <= 8 and (longer := expansion(sense)):
        return Claim(WORDNET, Rank.PARTIAL, Formation.ACRONYM, parts=(fold(longer),))
    if sense.is_instance:
        return Claim(WORDNET, Rank.PARTIAL, Formation.NAME)
    if sense.capitalised:
        return None
    for longer in map(fold, sense.synonyms):
        if (
            longer.startswith(wordform)
            and len(longer.split()[0]) > len(wordform) + 3
            and is_clipped(wordform, longer)
        ):
            return Claim(WORDNET, Rank.DOUBTFUL, Formation.CLIPPING, parts=(longer,))
    if f"genus {wordform.title()}" in re.findall(r"genus \w+", sense.gloss):
        return Claim(WORDNET, Rank.PARTIAL, Formation.TAKEN, (Etymon("la-new", wordform.title()),))
    return None
