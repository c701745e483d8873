"""The evidence about origins: every source's claims about each wordform, checked and ranked."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field

from msgspec.structs import replace

from wn_homonymy.core.entry import Entries, Etymon, Formation
from wn_homonymy.core.evidence import Claim, Evidence, Rank
from wn_homonymy.core.lemma import SPELLING, WORDNET
from wn_homonymy.core.sense import fold
from wn_homonymy.core.sounds import tidy
from wn_homonymy.dictionaries.wiktionary import find_pointer
from wn_homonymy.group.rules import expansion
from wn_homonymy.trace.affixes import SUFFIXES
from wn_homonymy.trace.analysis import Analysis, Support, Word, analyse
from wn_homonymy.trace.chains import MIDDLE_ENGLISH, OLD_ENGLISH
from wn_homonymy.trace.entry_claims import Cited, cite, entry_claims
from wn_homonymy.trace.forms import likeness, plain
from wn_homonymy.trace.respellings import respellings
from wn_homonymy.trace.table_claims import english_words, table_claims
from wn_homonymy.wordnets.inventory import Inventory, Meaning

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
        words, meanings = self.inventory.words, self.inventory.words[wordform]
        keys = [meaning.key for meaning in meanings]
        aligned = ((file.stamp, file.words.get(wordform)) for file in self.evidence.dictionaries)
        cited = [x for made, found in aligned if found for x in cite(made.name, made.kind, found, keys)]
        definitions = self._definitions(wordform, cited)
        pointers = (find_pointer(text.rpartition(") ")[2]) for text in definitions)
        pointed = {fold(x.target) for x in pointers if x and x.label == "spelling"}
        claims = [replace(claim, weights=x.weights) for x in cited for claim in entry_claims(wordform, x)]
        stated = {fold(r.wordform) for x in cited for r in x.entry.etymology.derived_from}
        if (table := self.evidence.descent) and (record := table.words.get(wordform)):
            claims += table_claims(table.stamp.name, record, meanings, cited)
            stated |= english_words(record)
        claims = [
            claim
            for claim in claims
            if claim.rank < Rank.MODERN or pointed.isdisjoint(claim.parts)
            if claim.rank < Rank.PARTIAL or all(part in words for part in claim.parts)
        ]

        common = [meaning for meaning in meanings if wordform in meaning.spellings]
        usable = common or [meaning for meaning in meanings if not meaning.sense.is_instance]
        word = Word(wordform, usable, words, stated, definitions)
        analysis = analyse(word) if usable else None
        if analysis and analysis.support >= (Support.LIKELY if common or " " in wordform else Support.STATED):
            claims = [x for x in claims if x.rank < Rank.MODERN or not _says_less(x, analysis)]
            claim = analysis_claim(wordform, analysis, claims, word.linked)
            claims.insert(0, replace(claim, weights=tuple(int(x in usable) for x in meanings)))
        claims += _wordnet_claims(wordform, meanings)
        return Findings(claims, analysis, tuple(respellings(wordform, meanings, pointed, self._sounds)))

    def _sounds(self, wordform: str) -> Sequence[str]:
        listed = self.evidence.sounds.words.get(wordform, ()) if self.evidence.sounds else ()
        meanings = self.inventory.words.get(wordform, ())
        return tidy([*listed, *(sound for meaning in meanings for sound in meaning.sense.pronunciations)])

    def _definitions(self, wordform: str, cited: Sequence[Cited]) -> list[str]:
        ids = {(x.dictionary, x.entry.id) for x in cited}
        found = (
            x for name, read in self.entries.items() for x in read.get(wordform, ()) if (name, x.id) in ids
        )
        return [definition.text for entry in found for definition in entry.definitions[:6]]


def _says_less(claim: Claim, analysis: Analysis) -> bool:
    return claim.formation == Formation.DERIVED and bool(claim.parts) and claim.parts == analysis.parts


def analysis_claim(wordform: str, analysis: Analysis, rivals: Sequence[Claim], linked: Set[str]) -> Claim:
    source = WORDNET if analysis.parts and set(analysis.parts) <= linked else SPELLING
    rank = _rank(wordform, analysis, rivals)
    return Claim(source, rank, Formation.DERIVED, (), analysis.parts, analysis.written)


def _rank(wordform: str, analysis: Analysis, claims: Sequence[Claim]) -> Rank:
    """Where an analysis stands among the lines of descent that the dictionaries give."""
    rivals = [claim for claim in claims if claim.rank <= Rank.OLD or claim.formation == Formation.TAKEN]
    best = min(rivals, key=lambda claim: claim.rank, default=None)
    if not best or not best.steps:
        return Rank.SPELLING
    if analysis.support >= Support.DEFINED and _beats(wordform, analysis, best):
        return Rank.PLAINLY_ENGLISH
    is_weak = analysis.support < (Support.STATED if len(analysis.parts) > 1 else Support.DEFINED)
    is_foreign = best.steps[0].language not in (MIDDLE_ENGLISH, OLD_ENGLISH)
    return Rank.DOUBTFUL if is_weak and is_foreign else Rank.SPELLING


def _beats(wordform: str, analysis: Analysis, rival: Claim) -> bool:
    etymon = rival.steps[0]
    alike = likeness(wordform, etymon.form)
    if any(likeness(part, etymon.form) > alike + 0.1 for part in analysis.parts):
        return True  # the source gives the descent of a part
    if analysis.support < Support.GLOSSED or not analysis.is_regular:
        return False
    if analysis.affixes and _ONLY_ENGLISH.issuperset(analysis.written):
        return True
    if etymon.language in (OLD_ENGLISH, MIDDLE_ENGLISH) and analysis.is_native and alike > 0.6:
        return True  # it was made from the same parts, only earlier
    if len(analysis.parts) > 1 and etymon.form and not plain(etymon.form):
        return True  # a loan translation, such as *black belt*
    return alike < (0.8 if rival.rank == Rank.OLD else 0.65 if len(analysis.parts) > 1 else 0)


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
        rest = re.split("[ -]", longer)[0].removeprefix(wordform)
        if longer.startswith(wordform) and len(rest) > 3 and rest not in SUFFIXES:
            return Claim(WORDNET, Rank.DOUBTFUL, Formation.CLIPPING, parts=(longer,))
    if f"genus {wordform.title()}" in re.findall(r"genus \w+", sense.gloss):
        return Claim(WORDNET, Rank.PARTIAL, Formation.TAKEN, (Etymon("la-new", wordform.title()),))
    return None
