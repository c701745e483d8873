"""Which wordforms have a page, and what the index pages list. Nothing is read before it is asked for."""

from collections.abc import Iterable
from functools import cache, cached_property
from string import ascii_lowercase
from typing import NamedTuple

from wn_homonymy.core.ids import IdEvent
from wn_homonymy.core.lemma import Etymon, Lemma
from wn_homonymy.core.sense import Base, Sense, is_stated
from wn_homonymy.core.variant import VARIANTS
from wn_homonymy.emit.iris import etymon_path
from wn_homonymy.reading.forms import plain
from wn_homonymy.release.projection import Word, project_word
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.view import View

INITIALS = (*ascii_lowercase, "other")
_FAMILIAR = ("bank", "bat", "bass", "mole", "pupil", "seal", "sound", "school", "bark")
_FEATURED = 6


class Listed(NamedTuple):
    wordform: str
    spelling: str
    parts_of_speech: str
    has_page: bool
    homonyms: int  # its lemmas, if it is homonymous


class Descendants(NamedTuple):
    etymon: Etymon
    known: list[Lemma]
    guessed: list[Lemma]


class Catalogue:
    def __init__(self, view: View) -> None:
        self._view = view
        # Asking `wn` for one word at a time is too slow for a list, and the release has the same senses.
        self._is_stored = view.iris.lexicon in view.release.lexicons and not isinstance(
            view.wordnet.source, Base
        )
        self._words: dict[str, Word | None] = {}
        self.under = cache(self._under)

    def senses(self, wordform: str) -> tuple[Sense, ...]:
        if self._is_stored:
            return self._view.release.senses(wordform, self._view.iris.lexicon.specifier)
        return self._view.base.words.get(wordform, ())

    def word(self, wordform: str) -> Word | None:
        """None if it has no page. A wordform that is left with only retired lemmas has one."""
        if wordform not in self._words:
            senses, is_retired = self.senses(wordform), wordform in self.retired
            if not (senses or is_retired):
                return None  # and is not remembered, as a visitor may ask for anything
            word = Word(wordform, ())
            if senses and is_stated(senses):
                word = project_word(self._view.release.layer, senses, self._view.variant)
            self._words[wordform] = word if word.lemmas or is_retired else None
        return self._words[wordform]

    @cached_property
    def retired(self) -> dict[str, list[IdEvent]]:
        found: dict[str, list[IdEvent]] = {}
        for event in self._view.release.retired(self._view.variant):
            found.setdefault(event.wordform, []).append(event)
        return found

    def elsewhere(self, wordform: str) -> list[str]:
        """Lemmas whose senses are all in other wordnets. A retired lemma may name one as its successor."""
        here = {lemma.id for lemma in word.lemmas} if (word := self.word(wordform)) else set()
        return [lemma.id for lemma in self._view.lemmas(wordform) if lemma.id not in here]

    @cached_property
    def words(self) -> list[Word]:
        """All that have a page."""
        with collector_paused():
            return [word for word in map(self.word, self._wordforms) if word]

    @cached_property
    def homonyms(self) -> list[Word]:
        with collector_paused():
            return self._homonymous(filter(self._may_be_homonymous, self._wordforms))

    @property
    def featured(self) -> list[Word]:
        return self._homonymous(_FAMILIAR)[:_FEATURED] or self.homonyms[:_FEATURED]

    @cached_property
    def etymons(self) -> dict[str, list[Descendants]]:
        """By their document. Those of a name with no page are here too, as it may be in a word's tree."""
        found: dict[str, Descendants] = {}
        for lemma in self._view.release.layer.traced(self._view.variant):
            is_guess = False
            for etymon in lemma.descent:
                is_guess |= etymon.is_guess
                if etymon.form:
                    of = found.setdefault(etymon.id, Descendants(etymon, [], []))
                    (of.guessed if is_guess else of.known).append(lemma)
        documents: dict[str, list[Descendants]] = {}
        for id in sorted(found, key=lambda id: (id.lower(), id)):
            documents.setdefault(etymon_path(found[id].etymon), []).append(found[id])
        return documents

    @cached_property
    def _wordforms(self) -> list[str]:
        return sorted(dict.fromkeys((*self._view.release.layer.placements, *self.retired)))

    @collector_paused()
    def _under(self, initial: str) -> list[Listed]:
        found = []
        is_plain = self._is_stored and not VARIANTS[self._view.variant].is_papers
        for form in [form for form in self._wordforms if initial_of(form) == initial]:
            senses, homonyms = self.senses(form), 0
            if is_plain and senses and form not in self.retired and not self._may_be_homonymous(form):
                has_page = is_stated(senses)  # which spares reading its lemma
            else:
                has_page = bool(word := self.word(form))
                homonyms = len(word.lemmas) if word and word.homonymous else 0
            if senses or has_page:
                spelling = max((sense.spelling for sense in senses), default=form)  # lower case, if any is
                parts = "".join({sense.pos: 0 for sense in senses})
                found.append(Listed(form, spelling, parts, has_page, homonyms))
        return found

    def _may_be_homonymous(self, wordform: str) -> bool:
        """Over all the wordnets. Most have one row, which need not be parsed."""
        layer = self._view.release.layer
        return len(layer.placements.lines(wordform)) > 1 and layer.is_homonymous(wordform, self._view.variant)

    def _homonymous(self, wordforms: Iterable[str]) -> list[Word]:
        return [word for word in map(self.word, wordforms) if word and word.homonymous]


def initial_of(wordform: str) -> str:
    letter = wordform[:1] if wordform[:1].isascii() else plain(wordform)[:1]
    return letter if letter in INITIALS else "other"


def by_number(lemmas: Iterable[Lemma]) -> list[Lemma]:
    """With `bank-10` after `bank-9`."""
    return sorted(lemmas, key=lambda lemma: (len(lemma.id), lemma.id))
