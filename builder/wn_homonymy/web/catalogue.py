"""What the index pages list: every wordform, and the homonyms among them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from string import ascii_lowercase
from typing import TypeVar

from wn_homonymy.core.lemma import Status
from wn_homonymy.emit.iris import document_path
from wn_homonymy.release.projection import Word

T = TypeVar("T")

_FAMILIAR = ("bank", "bat", "bass", "mole", "pupil", "seal", "sound", "school", "bark")
_FEATURED = 6


@dataclass(frozen=True)
class Catalogue:
    words: dict[str, Word]  # a wordform with only retired lemmas has no lemmas
    homonyms: dict[str, Word]
    counts: Counter[str]

    @property
    def featured(self) -> list[Word]:
        forms = dict.fromkeys((*(form for form in _FAMILIAR if form in self.homonyms), *self.homonyms))
        return [self.homonyms[form] for form in list(forms)[:_FEATURED]]

    def search_index(self) -> list[tuple[str, str, int]]:
        """Each wordform, its folder's name where that differs, and for a homonym the number of its lemmas."""
        index = []
        for form, word in self.words.items():
            name = document_path(form).split("/")[1]
            index.append(
                (form, "" if name == form else name, len(word.lemmas) if form in self.homonyms else 0)
            )
        return index


def catalogue(words: Iterable[Word], retired: Iterable[str]) -> Catalogue:
    found = {form: Word(form, ()) for form in retired} | {word.wordform: word for word in words}
    found = dict(sorted(found.items()))
    homonyms = {form: word for form, word in found.items() if word.homonymous}
    lemmas = [lemma for word in found.values() for lemma in word.lemmas]
    counts = Counter(
        wordforms=sum(bool(word.lemmas) for word in found.values()),
        senses=sum(len(lemma.senses) for lemma in lemmas),
        lemmas=len(lemmas),
        homonyms=len(homonyms),
    )
    counts.update(lemma.labeller_kind for lemma in lemmas if lemma.status == Status.REVIEWED)
    return Catalogue(found, homonyms, counts)


def by_initial(words: dict[str, T]) -> dict[str, list[T]]:
    """Under `a` to `z`, and `other`."""
    letters: dict[str, list[T]] = {}
    for form, word in words.items():
        letters.setdefault(form[0] if form[0] in ascii_lowercase else "other", []).append(word)
    return dict(sorted(letters.items(), key=lambda item: (len(item[0]), item[0])))


def by_number(items: Iterable[T], attribute: str) -> list[T]:
    """In the order of the lemma ids at `attribute`, with `bank-10` after `bank-9`."""
    id_of = attrgetter(attribute)
    return sorted(items, key=lambda item: (len(id_of(item)), id_of(item)))
