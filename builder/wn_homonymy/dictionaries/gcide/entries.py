"""Entries from articles, with the pointers between them followed."""

import re
from functools import cache, partial

from wn_homonymy.core.entry import Definition, Entry, Etymology, Formation, Reference
from wn_homonymy.core.sense import Pos
from wn_homonymy.dictionaries.etymology import Mention, read_etymology
from wn_homonymy.dictionaries.gcide.articles import RunOn, read_run_on
from wn_homonymy.dictionaries.gcide.homographs import MOST_HOMOGRAPHS, Homograph, find_meant, read_homographs
from wn_homonymy.dictionaries.gcide.markup import spelling
from wn_homonymy.dictionaries.gcide.notation import NOTATION
from wn_homonymy.dictionaries.gcide.senses import Sense
from wn_homonymy.dictionaries.gcide.volume import Volume

# How a run-on derivative with no definition is glossed, by its ending. Its head's first sense follows.
_RUN_ON_GLOSSES = {
    "ly": "In a manner that is {}",
    "ness": "The quality or state of being {}",
    "ity": "The quality or state of being {}",
    "": "Related to {}",
}


class Dictionary:
    """Parses a wordform's articles when first needed, for their own sake or as a pointer's target."""

    def __init__(self, volume: Volume) -> None:
        self._volume = volume
        self._homographs = cache(partial(read_homographs, volume))

    def entries(self, wordform: str) -> tuple[Entry, ...]:
        """The wordform's own entries, and then those in which it is a run-on derivative."""
        entries = [self._entry(wordform, homograph) for homograph in self._homographs(wordform)]
        first_number = len(self._volume.headwords.get(wordform, [])) + 1
        for number, place in enumerate(
            self._volume.run_ons.get(wordform, [])[:MOST_HOMOGRAPHS], first_number
        ):
            run_on = read_run_on(self._volume.articles[place], wordform)
            head_word = self._volume.heads[place][0].lower()
            for head in self._homographs(head_word):
                if head.place == place:
                    entries.append(self._derivative(f"{wordform}:{number}", run_on, head_word, head))
        return tuple(entries) if any(entry.definitions for entry in entries) else ()

    def _entry(self, wordform: str, homograph: Homograph) -> Entry:
        article, pos = homograph.article, homograph.article.pos
        if not article.grammar and article.senses and (pointer := article.senses[0].pointer):
            targets = self._homographs(pointer.wordform)
            pos = tuple(dict.fromkeys(part for target in targets for part in target.article.pos)) or pos
        return Entry(
            id=homograph.id,
            wordform=wordform,
            definitions=self._definitions(article.senses, pos, homograph.place),
            etymology=self._etymology(homograph),
            continues=homograph.continues,
            etymology_text=re.sub("[{}]", "", homograph.etymology),
        )

    def _derivative(self, entry_id: str, run_on: RunOn, head_word: str, head: Homograph) -> Entry:
        root = next(other for other in self._homographs(head_word) if other.id == head.root)
        inherited = self._etymology(root)
        parent = Reference(head_word, head.id)
        etymology = Etymology(Formation.DERIVED, inherited.origins, inherited.ancestors, (parent,))
        gloss = next(gloss for ending, gloss in _RUN_ON_GLOSSES.items() if run_on.wordform.endswith(ending))
        senses = run_on.senses or tuple(
            Sense("1", f"{gloss.format(head_word)}: {sense.text}", sense.labels | run_on.labels, None)
            for sense in head.article.senses[:1]
        )
        return Entry(entry_id, run_on.wordform, self._definitions(senses, run_on.pos, head.place), etymology)

    def _etymology(self, homograph: Homograph) -> Etymology:
        return read_etymology(homograph.etymology, NOTATION, partial(self._resolve, homograph))

    def _resolve(self, source: Homograph, mention: Mention) -> Reference | None:
        wordform = spelling(mention.wordform)
        others = [other for other in self._homographs(wordform) if other.place != source.place]
        if not others:
            return None
        meant = find_meant(mention, self._homographs(wordform), source.place)
        return Reference(wordform, meant.id if meant else "")

    def _definitions(
        self, senses: tuple[Sense, ...], pos: tuple[Pos, ...], place: int
    ) -> tuple[Definition, ...]:
        return tuple(
            Definition(
                f"{sense.id}.{part}" if len(pos) > 1 else sense.id,
                part,
                self._text(sense, part, place),
                sense.labels,
            )
            for sense in senses
            for part in ((sense.pos,) if sense.pos else pos)
        )

    def _text(self, sense: Sense, pos: Pos, place: int) -> str:
        """The sense's text, and for a bare pointer the definition that it points to."""
        if sense.pointer is None:
            return sense.text
        homographs = self._homographs(sense.pointer.wordform)
        meant = find_meant(sense.pointer, homographs, place)
        kin = [
            other for other in homographs if other.place != place and (not meant or other.root == meant.root)
        ]
        target = min(kin, key=lambda other: (pos not in other.article.pos, other is not meant), default=None)
        defined = [other for other in target.article.senses if not other.pointer] if target else []
        number = re.match(r"[^\d;{]{0,12}(\d+)\b", sense.pointer.hint)
        chosen = [
            other for other in defined if number and other.id in (number[1], number[1] + "a")
        ] or defined
        return f"{sense.text}: {chosen[0].text}" if chosen else sense.text
