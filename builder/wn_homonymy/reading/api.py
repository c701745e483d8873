"""The layer from Python: wordforms, their lemmas, and how two senses are related."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from wn_homonymy.core.layer import Placement
from wn_homonymy.core.lemma import Lemma
from wn_homonymy.core.variant import VARIANTS, Variant, parse_variant
from wn_homonymy.reading.explain import Explanation, explain
from wn_homonymy.reading.lookup import why_not
from wn_homonymy.reading.senses import SenseFinder, SenseLike
from wn_homonymy.release import Release
from wn_homonymy.release.wordnet import Wordnet, at_hand, find_wordnet
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.text import as_typed

if TYPE_CHECKING:
    from rdflib import Graph


class Relation(StrEnum):
    HOMONYMS = "homonyms"
    POLYSEMES = "polysemes"
    NOT_COVERED = "not covered"


@dataclass(eq=False, repr=False)
class Homonymy:
    """One variant of a release's layer. `load` makes one."""

    release: Release
    variant: Variant
    wordnet_name: str | None = None

    def __post_init__(self) -> None:
        self._named = find_wordnet(self.wordnet_name, self.release) if self.wordnet_name else None
        self.finder = SenseFinder(self.release, self._named)
        self._word = cache(partial(self.release.layer.word, variant=self.variant))

    @cached_property
    def wordnet(self) -> Wordnet:
        """The one that was named, or else the release's default."""
        return self._named or find_wordnet(None, self.release)

    def __repr__(self) -> str:
        return f"<Homonymy {self.release.manifest.version}, {self.variant}>"

    def __contains__(self, wordform: object) -> bool:
        return wordform in self.release.layer.placements

    def lemmas(self, wordform: str) -> tuple[Lemma, ...]:
        """The wordform's lemmas, by first sense. There are none if it is out of scope."""
        return tuple(self._word(wordform).values())

    def lemma(self, sense: SenseLike) -> Lemma | None:
        """The lemma of a sense key, a `wn.Sense` or an NLTK `Lemma`, or None if the layer lacks the sense."""
        row = self._find(sense)
        return self._word(row.wordform)[row.lemma_ids[self.variant]] if row else None

    def confidence(self, sense: SenseLike) -> float | None:
        """The chance that the sense is in the right lemma. None with no evidence, and outside `curated`."""
        row = self._find(sense)
        return row.confidence if row and VARIANTS[self.variant].is_reviewed else None

    def relation(self, a: SenseLike, b: SenseLike) -> Relation:
        """Only senses of one wordform are covered, and in `within_pos` only those of one part of speech."""
        first, second = self._find(a), self._find(b)
        if not first or not second or first.wordform != second.wordform:
            return Relation.NOT_COVERED
        if (scope := VARIANTS[self.variant].scope)(first.pos) != scope(second.pos):
            return Relation.NOT_COVERED
        same = first.lemma_ids[self.variant] == second.lemma_ids[self.variant]
        return Relation.POLYSEMES if same else Relation.HOMONYMS

    def homonyms(self) -> dict[str, tuple[Lemma, ...]]:
        """Every homonymous wordform, with its lemmas."""
        layer = self.release.layer
        return {
            form: self.lemmas(form) for form in layer.placements if layer.is_homonymous(form, self.variant)
        }

    def explain(self, word: str, *, why: bool = False) -> Explanation:
        """What `wn-homonymy show` prints. Raises a `HomonymyError` that says why a word is not covered."""
        if (wordform := as_typed(word)) not in self:
            raise HomonymyError(why_not(self.release, " ".join(word.split())))
        for wordnet in [self._named] if self._named else at_hand(self.release):
            senses = wordnet.senses(wordform)
            if senses and (found := explain(self.release, senses, self.variant, why=why)).lemmas:
                return replace(found, wordnet=wordnet.lexicon.specifier)
        name = self.wordnet.lexicon.specifier
        raise HomonymyError(f"{wordform!r} is in the layer, but not with senses of {name}. Try another.")

    def graph(self, *wordforms: str) -> "Graph":
        """The layer as OntoLex RDF, or only these wordforms: all of it is slow to load into rdflib."""
        from wn_homonymy.emit.graph import layer_graph

        return layer_graph(self.release, self.wordnet.lexicon.specifier, self.variant, wordforms)

    def _find(self, sense: SenseLike) -> Placement | None:
        row = self.finder.find(sense)
        if row is None and isinstance(sense, str) and "%" not in sense and sense in self:
            raise HomonymyError(f"{sense!r} is a wordform, not a sense key; ask for lemmas({sense!r})")
        return row


def load(variant: str | None = None, path: Path | str | None = None, wordnet: str | None = None) -> Homonymy:
    """Open the shipped layer, or the release in the folder `path`.

    `wordnet` is one of the release's wordnets, such as `oewn:2025+`: the one that your bare sense keys come
    from, and that `graph` and `explain` use.
    """
    release = Release(path)
    return Homonymy(release, parse_variant(variant or release.manifest.variant), wordnet)
