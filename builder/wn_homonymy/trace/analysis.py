"""A word as English parts: a base with affixes, a compound or a phrase.

Spelling only proposes, as *corner* is not from *corn*. An analysis needs support from meaning: a link in the
wordnet, a definition that names the base, or a dictionary that gives it.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from itertools import chain

from wn_homonymy.core.sense import fold
from wn_homonymy.trace.affixes import (
    LAST_ELEMENTS,
    PREFIXES,
    Affix,
    as_elements,
    without_prefix,
    without_suffix,
)
from wn_homonymy.wordnets.inventory import Meaning

ANY_POS = "nvar"
# As parts, these are not the chemical symbols and units that WordNet spells so.
_PARTICLES = frozenset({"in", "on", "up", "off", "out", "by", "over", "down", "back", "about", "no", "so"})
FUNCTION_WORDS = frozenset(
    """a against among an and as at de el em for from he her his i into it me my o of onto or s
    she than that the to upon we who with without you your""".split()  # noqa: SIM905
)
# Prefixes that are words too, and Greek elements that are.
_NOUNS_TOO = frozenset({"step", "pan", "post", "counter", "radio", "echo", "arch", "zoo"})
_WORDS_TOO = _PARTICLES | _NOUNS_TOO - {"post", "counter"} | {"under", "self", "after"}
_FREE = frozenset({"mania", "phobia", "sphere", "spore", "type", "genetic", "genesis"})
_SLIGHT = frozenset({"e-", "ex-", "di-", "-n"})  # these spell too many words by chance
_INFLECTED = ("s", "es", "ed", "ing", "er")
_SUFFIX_RUN = re.compile(
    "(?:an|al|ar|at|en|ic|in|is|iz|or)(?:i[sz]e?|ate?|ism|ist|ity|ic|al)(?:e?d|e?s|er|ing|ion)?|abl[ey]"
)
_TOKEN = re.compile(r"[^\W\d_]+")
_LONGEST = 60  # letters in a word that is analysed


class Support(IntEnum):
    NONE = 0
    LIKELY = 1  # a productive affix, or one part of a compound
    DEFINED = 2  # a dictionary's definition names the base
    GLOSSED = 3  # the wordnet's does
    STATED = 4  # by a link or an etymology


@dataclass(frozen=True, slots=True)
class Analysis:
    parts: tuple[str, ...]
    pos: tuple[str, ...]  # that each part may have; empty for one that is no lemma
    affixes: tuple[Affix, ...] = ()
    support: Support = Support.NONE
    is_regular: bool = True  # no ending was replaced

    @property
    def written(self) -> tuple[str, ...]:
        return tuple(affix.written for affix in self.affixes)

    @property
    def is_native(self) -> bool:
        return all(affix.is_native for affix in self.affixes)


@dataclass
class Word:
    """A wordform, with what bears on its analysis."""

    wordform: str
    meanings: Sequence[Meaning]
    words: Mapping[str, Sequence[Meaning]]
    stated: Set[str] = frozenset()  # English words that an etymology gives
    definitions: Sequence[str] = ()

    @cached_property
    def linked(self) -> set[str]:
        return {fold(key.partition("%")[0]) for m in self.meanings for key in m.sense.derivations}

    @cached_property
    def _glossed(self) -> set[str]:
        senses = [meaning.sense for meaning in self.meanings]
        return self._tokens(text for s in senses for text in (s.gloss, *s.synonyms, *s.hypernyms))

    @cached_property
    def _defined(self) -> set[str]:
        return self._tokens(self.definitions)

    def _tokens(self, texts: Iterable[str]) -> set[str]:
        return set(_TOKEN.findall(" ".join(texts).lower())) - {self.wordform}

    def support(self, base: str) -> Support:
        if base in self.linked or base in self.stated:
            return Support.STATED
        stem = base.removesuffix("e")
        forms = {
            base,
            f"{base}s",
            f"{stem}es",
            f"{stem}ed",
            f"{stem}ing",
            f"{base[:-1]}ies",
            f"{base[:-1]}ied",
        }
        forms |= {f"{base}{base[-1]}ed", f"{base}{base[-1]}ing"}
        if len(base) < 3 or base in FUNCTION_WORDS:
            return Support.NONE
        if forms & self._glossed:
            return Support.GLOSSED
        return Support.DEFINED if forms & self._defined else Support.NONE

    def has(self, base: str, pos: str) -> bool:
        """A name counts only where something points to it."""
        if base not in self.words or base == self.wordform or base in FUNCTION_WORDS:
            return False
        if not (found := [meaning for meaning in self.words[base] if meaning.pos in pos]):
            return False
        is_written = any(base.title() in spelling for m in self.meanings for spelling in m.spellings)
        return is_written or any(base in m.spellings for m in found) or self.support(base) >= Support.DEFINED


def analyse(word: Word) -> Analysis | None:
    """The best supported analysis, which may have no support at all."""
    if len(word.wordform) > _LONGEST or re.fullmatch("[clxvi]{4,}", word.wordform):
        return None
    pieces = re.split("[ -]", word.wordform)
    found = list(_affixed(word))
    if len(pieces) > 1:
        found = [x for x in found if x.support >= Support.GLOSSED or x.affixes[0].written == f"{pieces[0]}-"]
        found = [x for x in found if pieces[0] != "in"]
        if not (
            built := [
                x for x in _affixed(word) if x.is_native and x.affixes[0].makes and x.parts[0].count("-") > 1
            ]
        ):
            found += _hyphenated(word, pieces)
        found += (replace(x, support=max(x.support, Support.LIKELY)) for x in built)  # *fore-and-after*
    else:
        found += _compounds(word)
    if not any(analysis.support >= Support.DEFINED for analysis in found):
        found += (Analysis((), (), pair, Support.LIKELY, False) for pair in as_elements(word.wordform))
    if not any(analysis.support for analysis in found):
        for twice in list(_affixed_twice(word)):
            # What bears out *active* as a base of *deactivate* bears out the nearer *activate*.
            nearer = (x for x in found if len(x.parts) == 1 and x.parts[0].startswith(twice.parts[0][:-1]))
            found.append(replace(next(nearer, twice), support=twice.support))
    return max(found, key=_merit, default=None)


def _merit(analysis: Analysis) -> tuple[int, ...]:
    """Any support beats none. Then an affix beats a compound (*spurting*), and the nearest base wins."""
    support, lengths = analysis.support, list(map(len, analysis.parts))
    is_stated_compound = support == Support.STATED and len(lengths) > 1
    is_affixed = len(lengths) == 1 and bool(analysis.affixes)
    has_word = bool(lengths) and analysis.is_regular
    return (
        *(min(support, Support.GLOSSED), is_stated_compound, has_word, is_affixed),
        *(support, max(lengths, default=0)),
    )


def _affixed(word: Word) -> Iterator[Analysis]:
    made = {meaning.pos for meaning in word.meanings}
    for base, affix, is_regular in chain(without_suffix(word.wordform), without_prefix(word.wordform)):
        pos = _base_pos(affix, made)
        if word.has(base, pos):
            support, letters = word.support(base), affix.written.strip("-")
            if affix.written in _SLIGHT and support < Support.GLOSSED:
                continue
            if letters in _NOUNS_TOO and word.support(letters):
                continue  # *archway*
            if affix.is_element and base in LAST_ELEMENTS and base not in word.linked and base not in _FREE:
                continue  # *endoblast* has nothing to do with a blast
            if (
                not support
                and affix.is_productive
                and is_regular
                and len(base) >= (4 if affix.is_native else 5)
            ):
                support = Support.LIKELY
            if support >= Support.STATED or len(base) > 2 or affix.written in ("-ing", "-er"):
                yield Analysis((base,), (pos,), (affix,), support, is_regular)


def _base_pos(affix: Affix, made: Set[str]) -> str:
    """The parts of speech of the bases from which the affix could make one of these."""
    if affix.makes:
        return "" if made.isdisjoint(affix.makes) else affix.bases
    changes_class = affix.written not in ("un-", "re-", "in-", "im-", "il-", "ir-", "mis-")
    return affix.bases if changes_class else "".join(pos for pos in affix.bases if pos in made)


def _affixed_twice(word: Word) -> Iterator[Analysis]:
    """Where the wordnet lacks the word between: *unsaddled*, *abstractedness*."""
    made = {meaning.pos for meaning in word.meanings}
    for between, outer, is_added in chain(without_suffix(word.wordform), without_prefix(word.wordform)):
        pos = _base_pos(outer, made) if is_added else ""
        for base, inner, is_regular in chain(without_suffix(between), without_prefix(between)) if pos else ():
            if len(base) > 3 and is_regular and word.has(base, base_pos := _base_pos(inner, set(pos))):
                support = word.support(base)
                # Two learned suffixes in a row spell almost anything.
                is_around = bool(inner.makes) != bool(outer.makes) and support >= Support.GLOSSED
                is_plain = inner.is_productive and not (inner.is_element or outer.is_element)
                if is_around or (is_plain and (support := support or Support(outer.is_productive))):
                    affixes = (inner, outer) if outer.makes else (outer, inner)
                    yield Analysis((base,), (base_pos,), affixes, support)


def _compounds(word: Word) -> Iterator[Analysis]:
    form = word.wordform
    spaced = {fold(x).replace("-", " ") for meaning in word.meanings for x in meaning.sense.synonyms}
    for cut in range(2, len(form) - 1):
        first, second = form[:cut], form[cut:]
        if not ((right := _part(word, second)) and (left := _part(word, first))) or (
            first in PREFIXES and not (first in _NOUNS_TOO and word.support(first))
        ):
            continue
        supports = [
            max(word.support(x), word.support(part.parts[0])) for x, part in ((first, left), (second, right))
        ]
        shortest = min(len(left.parts[0]), len(right.parts[0]))
        if f"{first} {second}" in spaced or min(supports) == Support.STATED:
            support = Support.STATED
        elif shortest < 3 and second not in _PARTICLES and first not in _PARTICLES:
            continue
        elif min(supports) or (max(supports) and shortest > 3):
            support = min(max(supports), Support.GLOSSED)
        else:
            support = Support.LIKELY if max(supports) else Support.NONE
        if first != second and (support == Support.STATED or not _is_suffix(form, second)):
            yield _joined([left, right], support)


def _is_suffix(form: str, ending: str) -> bool:
    """Or a run of them, as *anised* is in *suburbanised*."""
    return any(x.written[1:] == ending for _, x, _ in without_suffix(form)) or bool(
        _SUFFIX_RUN.fullmatch(ending)
    )


def _hyphenated(word: Word, pieces: Sequence[str]) -> Iterator[Analysis]:
    if len(pieces) == 2 and (
        pieces[0][1:] == pieces[1][1:] or _consonants(pieces[0]) == _consonants(pieces[1])
    ):
        return  # *ping-pong* and *helter-skelter* only repeat a sound
    found = []
    for place, piece in enumerate(piece.removesuffix("'s").strip("'") for piece in pieces):
        if piece in FUNCTION_WORDS:
            found.append(Analysis((piece,), ("",)))
        elif place == 0 and piece in PREFIXES and piece not in _WORDS_TOO and pieces[1] not in FUNCTION_WORDS:
            found.append(Analysis((), (), (PREFIXES[piece],)))
        elif part := _part(word, piece):
            found.append(part)
        else:
            return
    if any(pos for part in found for pos in part.pos):
        is_named = any(word.support(x) for part in found for x in part.parts)
        yield _joined(found, Support.GLOSSED if is_named or len(word.wordform) > 8 else Support.LIKELY)


def _consonants(piece: str) -> str:
    return re.sub("[aeiou]", "", piece)


def _part(word: Word, piece: str) -> Analysis | None:
    """One piece of a compound: a word, or an inflection or agent noun of one."""
    if piece in _PARTICLES:
        return Analysis((piece,), ("r",))
    if not piece.endswith(_INFLECTED):  # most pieces are nothing at all
        return Analysis((piece,), (ANY_POS,)) if word.has(piece, ANY_POS) else None
    inflected = (
        Analysis((base,), (affix.bases,), (affix,))
        for base, affix, _ in without_suffix(piece)
        if affix.written[1:] in _INFLECTED and len(base) > 2 and word.has(base, affix.bases)
    )
    whole = Analysis((piece,), (ANY_POS,)) if word.has(piece, ANY_POS) else None
    if piece.endswith("s") and not piece.endswith(("ss", "us", "is")) and piece not in ("news", "clothes"):
        return next(inflected, whole)  # *arms* and *heads* have senses of their own, which are seldom meant
    return whole or next(inflected, None)


def _joined(pieces: Sequence[Analysis], support: Support) -> Analysis:
    """An ending within a compound, as in *guardswoman*, only joins its parts."""
    affixes = (x for piece in pieces for x in piece.affixes if piece is pieces[-1] or not piece.parts)
    parts = tuple(part for piece in pieces for part in piece.parts)
    return Analysis(parts, tuple(pos for piece in pieces for pos in piece.pos), tuple(affixes), support)
