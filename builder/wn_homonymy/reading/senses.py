"""Finds a sense's row in the layer, from any of its names or from an object of `wn` or NLTK."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cache, cached_property
from typing import Any

from wn_homonymy.core.layer import Placement, recognise_all
from wn_homonymy.core.lemma import wordform_of
from wn_homonymy.core.sense import Base, Sense, fold
from wn_homonymy.core.variant import Variant
from wn_homonymy.reading.forms import wordforms_of
from wn_homonymy.reading.notations import Notation, NotationError, parse, unescape, usual_key
from wn_homonymy.release import Release
from wn_homonymy.release.wordnet import Wordnet, at_hand
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.wordnets.records import FOLDED_POS, gloss_digest

SenseLike = Any  # a name, or a sense or synset of `wn` or NLTK. Importing those would slow a look-up.
_Test = Callable[[Sense], bool]
_Synset = tuple[Sequence[Wordnet], _Test]  # where to look for it, and which senses are in it


class Miss(StrEnum):
    """Why a name has no lemma."""

    MALFORMED = "malformed"  # it is in no known notation
    STALE = "stale"  # it is well formed, but the wordnet has no such sense
    OUT_OF_SCOPE = "out of scope"  # the wordnet has it, but this variant or release does not


class SenseFinder:
    """A bare key means what it does in `wordnet`, or else in the release's first wordnet to have it."""

    def __init__(self, release: Release, wordnet: Wordnet | None = None) -> None:
        self._release, self._rows = release, release.layer.placements
        self._stored = [Wordnet(lexicon, release) for lexicon in reversed(release.lexicons)]
        self._stored.sort(key=lambda x: x.lexicon.specifier != release.manifest.rdf_base)
        if wordnet and not isinstance(
            wordnet.source, Base
        ):  # the release's copy is quicker than `wn`'s database
            wordnet = next((x for x in self._stored if x.lexicon == wordnet.lexicon), wordnet)
        self._named = [wordnet] if wordnet else []
        # Format 1 stored only the senses in its scope, so it cannot tell what a wordnet lacks.
        self._absent = Miss.STALE if release.manifest.format_version > 1 else Miss.OUT_OF_SCOPE
        self._word, self._ids = cache(self._read_word), cache(_wordforms_by_id)

    def find(self, sense: SenseLike, wordform: str | None = None) -> Placement | Miss:
        """Only a synset needs the `wordform`, which may be inflected."""
        if not isinstance(sense, str):
            return self._by_object(sense, wordform)
        if not (parsed := parse(name := sense.strip())):
            return self._by_any_id(name, wordform)
        notation, match = parsed
        if notation == Notation.KEY:
            return self._by_key(match[0])
        if notation == Notation.SENSE_ID:
            is_synset = any(match["word"] == x.lexicon.id for x in self._owners(match[0]))  # my-wn-00000001-n
            return self._by_any_id(match[0], wordform) if is_synset else self._by_id(match)
        word = match["word"] if notation < Notation.SYNSET else _required(wordform, name)
        forms = self._forms(word) if notation >= Notation.SYNSET else [fold(word)]
        found = (self._search(*synset, forms, word) for synset in self._synsets(notation, match))
        return next((row for row in found if row != self._absent), self._absent)

    def grouping(self, variant: Variant) -> dict[str, str]:
        """The lemma ids of most keys at once, which is much quicker than finding each."""
        ids = self._release.layer.grouping(variant)
        if not self._named:
            return ids
        reused = {key.partition("@")[0] for key in ids if "@" in key}
        words = self._named[0].base.words.values() if self._named[0] in self._stored else ()
        return {x.key: ids[x.key] for senses in words for x in senses if x.key in ids and x.key not in reused}

    def members(self, notation: Notation, match: re.Match[str]) -> list[str]:
        """A synset's wordforms."""
        for wordnets, test in self._synsets(notation, match):
            for wordnet in wordnets:
                head = match.groupdict().get("head")
                words = [wordnet.senses(fold(head))] if head else wordnet.base.words.values()
                if found := next((sense for senses in words for sense in senses if test(sense)), None):
                    return list(dict.fromkeys([found.wordform, *map(fold, found.synonyms)]))
        return []

    def _by_key(self, written: str) -> Placement | Miss:
        word = written.partition("%")[0]
        if found := self._with_key(fold(word), lambda key: key == written, "@" in written):
            return found
        usual = usual_key(written)
        for form in fold(usual.partition("%")[0]), fold(word):
            if found := self._with_key(form, lambda key: usual_key(key) == usual, "@" in written):
                return found
        return self._absent

    def _with_key(self, wordform: str, fits: Callable[[str], bool], is_ours: bool) -> Placement | Miss | None:
        if self._named and not is_ours:
            return next((row for sense, row in self._word(self._named[0], wordform) if fits(sense.key)), None)
        return next((row for row in self._rows.get(wordform, ()) if fits(row.sense_key)), None)

    def _by_id(self, match: re.Match[str]) -> Placement | Miss:
        id, owners = match[0], self._owners(match[0])
        word = match["word"].removeprefix(f"{owners[0].lexicon.id}-" if owners else "oewn-")
        forms = [fold(unescape(word)), fold(word)]
        found = self._search(owners, lambda sense: sense.id == id, forms)
        if found == self._absent and match["rest"] and not owners:  # such an id spells out its key
            return self._by_key(f"{word}%{match['rest'].replace('.', ':')}")
        if not owners and not match["rest"]:
            raise HomonymyError(f"{id} is of a wordnet that is not at hand; {self._choice}")
        return found

    def _by_any_id(self, id: str, wordform: str | None) -> Placement | Miss:
        """A wordnet may make its ids as it likes."""
        for wordnet in self._owners(id):
            forms = [self._ids(wordnet).get(id, ""), *(self._forms(wordform) if wordform else ())]
            if (found := self._search([wordnet], lambda x: id in (x.id, x.synset_id), forms)) != self._absent:
                return found
        if form := self._keyless.get(id):
            return next(row for row in self._rows[form] if row.sense_key == id)
        raise NotationError(id)

    def _by_object(self, sense: SenseLike, wordform: str | None) -> Placement | Miss:
        if hasattr(sense, "lemma_names"):  # NLTK's synset
            forms = self._forms(_required(wordform, sense.name()))
            lemmas = [x for form in forms for x in sense.lemmas() if fold(x.name()) == form]
            lemmas.sort(key=lambda x: x.name() != wordform)
            return self._by_object(lemmas[0], None) if lemmas else self._absent
        if hasattr(sense, "key") and hasattr(sense, "synset"):  # NLTK's lemma
            key, synset = usual_key(sense.key() or ""), sense.synset()
            pos, digest = FOLDED_POS[synset.pos()], gloss_digest(synset.definition())
            ours = Sense(fold(sense.name()), key, pos, 0, key, "", "", "", digest)
            return recognise_all([ours], self._rows.get(ours.wordform, ()))[0] or Miss.OUT_OF_SCOPE
        if hasattr(sense, "lexicon") and (hasattr(sense, "word") or hasattr(sense, "hypernyms")):
            word = sense.word().lemma() if hasattr(sense, "word") else _required(wordform, sense.id)
            wordnets = [x for x in self._installed if x.lexicon.specifier == sense.lexicon().specifier()]
            return self._search(wordnets, lambda x: sense.id in (x.id, x.synset_id), self._forms(word), word)
        raise TypeError(f"{sense!r} is not a sense key or other name, nor a sense or synset of wn or NLTK")

    def _synsets(self, notation: Notation, match: re.Match[str]) -> Iterator[_Synset]:
        if notation == Notation.ILI:
            yield self._named or self._stored, lambda sense: sense.ili == match["ili"]
        elif notation == Notation.OFFSET:
            wordnets = self._owners(match[0]) if match["lexicon"] else self._named
            if not wordnets:
                cause = "is of a wordnet that is not at hand" if match["lexicon"] else "is an offset"
                raise HomonymyError(
                    f"{match[0]} {cause}, and offsets differ between versions; {self._choice}"
                )
            pos = FOLDED_POS[match[0][-1] if match[0][-1].isalpha() else match[0][-9]]
            yield wordnets, lambda sense: sense.pos == pos and match["offset"] in sense.synset_id
        else:
            wordnet, number = self._numbering(match[0]), int(match["number"])
            senses = [x for x in wordnet.senses(fold(match["head"])) if x.pos == FOLDED_POS[match["pos"]]]
            found = [sense for sense in senses if sense.number == number]
            if match["pos"] == "s":  # NLTK counts satellites on their own, but once counted all adjectives
                satellites = {sense.synset_id: sense for sense in senses if "%5" in sense.key}
                found = [*[*satellites.values()][number - 1 : number], *(x for x in found if "%5" in x.key)]
            for head in found:
                yield [wordnet], lambda sense: sense.synset_id == head.synset_id  # noqa: B023

    def _search(
        self, wordnets: Iterable[Wordnet], test: _Test, forms: Sequence[str], spelling: str = ""
    ) -> Placement | Miss:
        for wordnet in wordnets:
            if found := [pair for form in forms for pair in self._word(wordnet, form) if test(pair[0])]:
                return min(found, key=lambda pair: pair[0].spelling != spelling.replace("_", " "))[1]
        return self._absent

    def _read_word(self, wordnet: Wordnet, wordform: str) -> list[tuple[Sense, Placement | Miss]]:
        senses = wordnet.senses(wordform)
        rows = recognise_all(senses, self._rows.get(wordform, ()))
        return [(sense, row or Miss.OUT_OF_SCOPE) for sense, row in zip(senses, rows, strict=True)]

    def _forms(self, word: str) -> list[str]:
        return list(dict.fromkeys([fold(word.strip()), *wordforms_of(word, self._release)]))

    def _owners(self, id: str) -> list[Wordnet]:
        """The versions of the wordnet that an id names; only the chosen one, if it is among them."""
        for wordnets in self._named, self._stored, None:
            candidates = self._installed if wordnets is None else wordnets
            if found := [x for x in candidates if id.startswith(f"{x.lexicon.id}-")]:
                return found
        return []

    def _numbering(self, name: str) -> Wordnet:
        """The wordnet whose sense numbers a name has: the chosen one, or else NLTK's, which is 3.0."""
        nltks = (x for x in self._stored if x.lexicon.id == "omw-en" or x.lexicon.version == "3.0")
        if found := next(iter(self._named), None) or next(nltks, None):
            return found
        raise HomonymyError(f"{name} has a sense number, and these differ between versions; {self._choice}")

    @property
    def _choice(self) -> str:
        known = ", ".join(lexicon.specifier for lexicon in self._release.lexicons)
        return f"name your wordnet (--wordnet, or `wordnet` in `load`): {known}, or a file"

    @cached_property
    def _installed(self) -> list[Wordnet]:
        return at_hand()

    @cached_property
    def _keyless(self) -> dict[str, str]:
        """In a wordnet with no sense keys, the senses' ids stand for them."""
        grouping = self._release.layer.grouping("curated")
        return {key: wordform_of(id) for key, id in grouping.items() if "%" not in key}


def _wordforms_by_id(wordnet: Wordnet) -> dict[str, str]:
    return {sense.id: form for form, senses in wordnet.base.words.items() for sense in senses}


def _required(wordform: str | None, synset: str) -> str:
    if not wordform:
        advice = "give it as `wordform`, or name its column with --wordform"
        raise HomonymyError(f"{synset} is a synset, which has a lemma only with a wordform; {advice}")
    return wordform
