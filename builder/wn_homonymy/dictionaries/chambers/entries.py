"""From paragraphs to entries: numbering, cross-references and etymologies.

A wordform's entries are numbered over the whole book: its own paragraphs first, as in Chambers's
"VAN (2)", then its places as a run-on, then the entries that it takes from another spelling.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from wn_homonymy.core.entry import Definition, Entry, Etymology, Formation, Reference
from wn_homonymy.dictionaries.chambers.articles import Article, Clause
from wn_homonymy.dictionaries.chambers.markup import decode_accents
from wn_homonymy.dictionaries.chambers.notation import NOTATION, regularise
from wn_homonymy.dictionaries.chambers.senses import VARIANT, Pointer, Sense, derive_sense, read_senses
from wn_homonymy.dictionaries.chambers.spelling import spelling_key, to_wordform
from wn_homonymy.dictionaries.etymology import Mention, read_etymology

_NUMBER = re.compile(r" \((\d)\)")
_FEW = 8
_MAX_TARGETS = 12  # homographs that one cross-reference may bring in


@dataclass(frozen=True, slots=True)
class _Place:
    """A wordform in one paragraph."""

    wordform: str
    number: int
    article: int
    is_head: bool

    @property
    def id(self) -> str:
        return f"{self.wordform}:{self.number}"


class Book:
    """The paragraphs, indexed by wordform. Senses and etymologies are read when asked for."""

    def __init__(self, articles: Iterable[Article]) -> None:
        self._articles = [article for article in articles if article.headwords]
        self._places: dict[str, list[_Place]] = {}
        self._heads: list[_Place] = []  # each article's first headword
        for index, article in enumerate(self._articles):
            head, *_ = (self._place(form, index, True) for form in article.headwords)
            self._heads.append(head)
        for index, article in enumerate(self._articles):
            for form in article.run_ons:
                self._place(form, index, False)
        self._spellings: dict[str, list[str]] = {}
        for form in self._places:
            self._spellings.setdefault(spelling_key(form), []).append(form)
        self._etymologies: dict[int, Etymology] = {}

    def entries(self, wordform: str) -> tuple[Entry, ...]:
        if own := self._own_entries(wordform):
            return own
        for other in self._spellings.get(spelling_key(wordform), ()):
            if respelt := self._own_entries(other):
                return tuple(
                    replace(entry, id=f"{wordform}:{entry.id.rpartition(':')[2]}", wordform=wordform)
                    for entry in respelt
                )
        return ()

    def _place(self, wordform: str, article: int, is_head: bool) -> _Place:
        places = self._places.setdefault(wordform, [])
        places.append(_Place(wordform, len(places) + 1, article, is_head))
        return places[-1]

    def _own_entries(self, wordform: str) -> tuple[Entry, ...]:
        places = self._places.get(wordform, [])
        entries = []
        spare_numbers = count(len(places) + 1)
        for place in places:
            if (
                places[0].is_head
                and not place.is_head
                and wordform in self._articles[place.article].fragments
            ):
                continue
            senses = self._senses(place)
            first = senses[0] if senses and place.is_head else None
            targets = self._follow(first, place) if isinstance(first, Pointer) else []
            resolved = [sense for either in senses for sense in self._resolve(either, place)]
            entries.append(self._entry(place, resolved, targets[0][0] if targets else None))
            for target, borrowed in targets[1:]:
                spare = replace(place, number=next(spare_numbers))
                # "Same as ABATE" means the words printed so, and no accented or secondary spelling.
                if self._is_title(target) or not self._is_title(targets[0][0]):
                    entries.append(self._entry(spare, borrowed, target))
        return tuple(entry for entry in entries if entry.definitions)

    def _is_title(self, place: _Place) -> bool:
        """Whether the paragraph is this very word's. A final accent makes another word: PÂTÉ is not PATE."""
        is_first = self._heads[place.article].wordform == place.wordform
        return is_first and not self._articles[place.article].title.endswith("É")

    def _is_side_spelling(self, place: _Place) -> bool:
        """Whether this is a variant of another word, though the wordform has a paragraph to itself."""
        places = self._places[place.wordform][:_MAX_TARGETS]
        is_variant = place.is_head and self._heads[place.article].wordform != place.wordform
        return is_variant and any(self._is_title(other) and self._is_defined(other) for other in places)

    def _is_defined(self, place: _Place) -> bool:
        return bool(_plain_senses(self._articles[place.article].clauses))

    def _entry(self, place: _Place, senses: Sequence[Sense], same_as: _Place | None) -> Entry:
        parent = None if place.is_head else self._heads[place.article]
        if same_as and not self._articles[place.article].etymology:
            parent = same_as
        article = (parent or place).article
        etymology = self._etymology(article)
        if parent:
            reference = Reference(parent.wordform, parent.id)
            etymology = Etymology(Formation.DERIVED, etymology.origins, etymology.ancestors, (reference,))
        added = {VARIANT} if self._is_side_spelling(place) else set()
        definitions = (
            Definition(str(n), s.pos, s.text, s.labels | added)
            for n, s in enumerate(dict.fromkeys(senses), 1)
        )
        text = decode_accents(self._articles[article].etymology).replace("_", "").replace("--", "—")
        if parent or not self._is_title(place):
            text = f"under {self._articles[article].title}: {text}".removesuffix(": ")
        return Entry(place.id, place.wordform, tuple(definitions), etymology, etymology_text=text)

    def _senses(self, place: _Place) -> list[Sense | Pointer]:
        article = self._articles[place.article]
        clauses = article.clauses if place.is_head else article.run_ons[place.wordform]
        senses: list[Sense | Pointer] = []
        undefined = []
        for clause in clauses:
            found = read_senses(clause)
            senses += found
            undefined += [] if found else [(clause, pos) for pos in clause.pos]
        defined = {sense.pos for sense in senses}
        undefined = [(clause, pos) for clause, pos in undefined if pos not in defined]
        if undefined and (base := _plain_senses(clauses) or _base_senses(place.wordform, article)):
            senses += [derive_sense(place.wordform, clause, pos, base) for clause, pos in undefined]
        return senses

    def _resolve(self, sense: Sense | Pointer, place: _Place) -> list[Sense]:
        if isinstance(sense, Sense):
            return [sense]
        return next((borrowed for _, borrowed in self._follow(sense, place)), [])

    def _follow(self, pointer: Pointer, source: _Place) -> list[tuple[_Place, list[Sense]]]:
        """The entries that a pointer stands for. It is followed one step, so pointers cannot loop."""
        places = self._places.get(pointer.target, [])[:_MAX_TARGETS]
        targets = [place for place in places if pointer.number in (0, place.number) and place != source]
        if neighbours := [target for target in targets if target.article == source.article]:
            targets = neighbours
        elif aliased := [t for t in targets if source.wordform in self._articles[t.article].aliases]:
            targets = aliased
        elif any(self._articles[target.article].has(source.wordform) for target in targets):
            return []  # only a signpost to where the word itself is defined
        found = [
            (target, borrowed) for target in targets if (borrowed := pointer.borrow(self._senses(target)))
        ]
        # "MOLD. See MOULD" respells every homograph; an obsolete or dialect form stands for just one.
        return found[:1] if pointer.labels or pointer.pos else found

    def _etymology(self, article: int) -> Etymology:
        if article not in self._etymologies:
            text = decode_accents(self._articles[article].etymology)
            before = self._heads[article - 1]
            text = regularise(text, f"{before.wordform.upper()} ({before.number})")
            self._etymologies[article] = read_etymology(text, NOTATION, partial(self._reference, article))
        return self._etymologies[article]

    def _reference(self, article: int, mention: Mention) -> Reference | None:
        wordform = to_wordform(mention.wordform)
        places = [
            place for place in self._places.get(wordform, [])[:_MAX_TARGETS] if place.article != article
        ]
        if number := _NUMBER.match(mention.hint):
            places = [place for place in places if place.number == int(number[1])] or places
        if not places:
            return None
        return Reference(wordform, places[0].id if len(places) == 1 else "")


def _plain_senses(clauses: Sequence[Clause]) -> list[Sense]:
    """The first few of each clause, which is all that a stand-in definition needs."""
    first = (sense for clause in clauses[:_FEW] for sense in read_senses(clause)[:_FEW])
    return [sense for sense in first if isinstance(sense, Sense)]


def _base_senses(wordform: str, article: Article) -> list[Sense]:
    """Those of the longest defined word that this one is built on: *foggy* for *fogginess*, else the head."""
    for length in range(len(wordform) - 2, len(article.headwords[0]) - 1, -1):
        for stem in (wordform[:length] + lost for lost in ("", "e", "y")):
            if senses := _plain_senses(article.run_ons.get(stem, ())):
                return senses
    return _plain_senses(article.clauses)
