"""The layer from Python: wordforms, their lemmas, and how senses and lemmas are related."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from wn_homonymy.core.kinship import Kinship
from wn_homonymy.core.layer import Placement
from wn_homonymy.core.lemma import Etymon, Lemma, wordform_of
from wn_homonymy.core.sense import fold
from wn_homonymy.core.variant import VARIANTS, Variant, parse_variant
from wn_homonymy.reading.explain import Explanation, explain
from wn_homonymy.reading.forms import MAX_LETTERS, close_to, wordforms_of
from wn_homonymy.reading.notations import Notation, NotationError, parse
from wn_homonymy.reading.senses import Miss, SenseFinder, SenseLike
from wn_homonymy.release import Release
from wn_homonymy.release.wordnet import Wordnet, at_hand, find_wordnet
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.text import as_typed

if TYPE_CHECKING:
    from rdflib import Graph

_PAPERS_SCOPE = "lower-case single words with two or more senses"


class Relation(StrEnum):
    HOMONYMS = "homonyms"
    POLYSEMES = "polysemes"
    NOT_COVERED = "not covered"


@dataclass(eq=False, repr=False)
class Homonymy:
    """One variant of a release's layer. `load` makes one."""

    release: Release
    variant: Variant
    wordnet_name: str | Path | None = None

    def __post_init__(self) -> None:
        self._named = find_wordnet(self.wordnet_name, self.release) if self.wordnet_name else None
        self._word = cache(partial(self.release.layer.word, variant=self.variant))

    def __repr__(self) -> str:
        return f"<Homonymy {self.release.manifest.version}, {self.variant}>"

    def __contains__(self, wordform: object) -> bool:
        return isinstance(wordform, str) and bool(self.lemmas(wordform))

    @cached_property
    def wordnet(self) -> Wordnet:
        """The one that was named, or else the release's default."""
        return self._named or find_wordnet(None, self.release)

    @cached_property
    def finder(self) -> SenseFinder:
        return SenseFinder(self.release, self._named)

    @cached_property
    def kinship(self) -> Kinship:
        return Kinship(self.release.layer, self.variant)

    def lemmas(self, wordform: str) -> tuple[Lemma, ...]:
        """The wordform's lemmas, by first sense. Case is ignored, so *March* and *march* give the same."""
        return tuple(self._word(fold(as_typed(wordform))).values())

    def lemma(self, sense: SenseLike, wordform: str | None = None) -> Lemma | None:
        """The lemma of a sense, or of a synset's `wordform`, or with this id. None if the layer lacks it."""
        if isinstance(sense, str) and (found := self._linked([sense])):
            return found[0]
        row = self._find(sense, wordform)
        return self._word(row.wordform)[row.lemma_ids[self.variant]] if row else None

    def wordforms(self, text: str) -> list[str]:
        """Those of a word that may be inflected or accented, best first; or those of a sense or synset."""
        if (found := wordforms_of(text, self.release)) or not (parsed := parse(text.strip())):
            return found
        if parsed[0] >= Notation.SYNSET:
            return self.finder.members(*parsed)
        return [row.wordform] if isinstance(row := self.finder.find(text), Placement) else []

    def confidence(self, sense: SenseLike, wordform: str | None = None) -> float | None:
        """The chance that the sense is in the right lemma. None with no evidence, and outside `curated`."""
        row = self._find(sense, wordform)
        return row.confidence if row and VARIANTS[self.variant].is_reviewed else None

    def relation(self, a: SenseLike, b: SenseLike, wordform: str | None = None) -> Relation:
        """Only senses of one wordform are covered, and in `within_pos` only those of one part of speech."""
        first, second = self._find(a, wordform), self._find(b, wordform)
        if not first or not second or first.wordform != second.wordform:
            return Relation.NOT_COVERED
        if (scope := VARIANTS[self.variant].scope)(first.pos) != scope(second.pos):
            return Relation.NOT_COVERED
        same = first.lemma_ids[self.variant] == second.lemma_ids[self.variant]
        return Relation.POLYSEMES if same else Relation.HOMONYMS

    def homonyms(self) -> dict[str, tuple[Lemma, ...]]:
        """Every homonymous wordform, with its lemmas."""
        layer = self.release.layer
        sizes = Counter(wordform_of(id) for id in {*layer.grouping(self.variant).values()})
        several = sorted(form for form, size in sizes.items() if size > 1)
        return {form: self.lemmas(form) for form in several if layer.is_homonymous(form, self.variant)}

    def common_ancestor(self, a: Lemma, b: Lemma) -> Lemma | Etymon | None:
        """The nearest lemma or etymon that both are or come from."""
        return self.kinship.common_ancestor(self._ours(a), self._ours(b))

    def family(self, lemma: Lemma) -> tuple[Lemma, ...]:
        """The other lemmas that English made from it, or from any lemma that it was made from."""
        return tuple(self.kinship.family(self._ours(lemma)))

    def doublets(self, lemma: Lemma) -> tuple[Lemma, ...]:
        """The lemmas that English took from the same word by another route."""
        return self._linked(self._ours(lemma).doublets)

    def homophones(self, lemma: Lemma) -> tuple[Lemma, ...]:
        """The lemmas of other words that sound the same."""
        return self._linked(self._ours(lemma).homophones)

    def explain(self, word: str, wordform: str | None = None, *, why: bool = False) -> Explanation:
        """What `wn-homonymy show` prints for a word, a sense or a lemma id. If nothing, an error says why."""
        forms, row = wordforms_of(word, self.release), None
        if not forms:
            row = self._asked(" ".join(word.split()), wordform)
            forms = [row.wordform]
        for form in forms:
            for wordnet in [self._named] if self._named else at_hand(self.release):
                if senses := wordnet.senses(form):
                    found = explain(self.release, senses, self.variant, why=why)
                    keys = [sense.layer_key for lemma in found.lemmas for sense in lemma.senses]
                    if keys and (not row or self._named or row.sense_key in keys):
                        name, others = wordnet.lexicon.specifier, tuple(x for x in forms if x != form)
                        return replace(
                            found, wordnet=name, asked=row.sense_key if row else "", see_also=others
                        )
        if forms[0] in self:
            name = self.wordnet.lexicon.specifier
            raise HomonymyError(f"{forms[0]!r} is in the layer, but not with senses of {name}. Try another.")
        raise HomonymyError(f"{forms[0]!r} is not in {self.variant}, which has only {_PAPERS_SCOPE}")

    def graph(self, *wordforms: str) -> "Graph":
        """The layer as OntoLex RDF, or only these wordforms: all of it is slow to load into rdflib."""
        from wn_homonymy.emit.graph import layer_graph

        return layer_graph(
            self.release, self.wordnet.lexicon.specifier, self.variant, [*map(fold, wordforms)]
        )

    def _find(self, sense: SenseLike, wordform: str | None) -> Placement | None:
        try:
            row = self.finder.find(sense, wordform)
        except NotationError:
            if sense not in self:
                raise
            raise HomonymyError(f"{sense!r} is a wordform, not a sense; ask for lemmas({sense!r})") from None
        return row if isinstance(row, Placement) and self.variant in row.lemma_ids else None

    def _linked(self, ids: Iterable[str]) -> tuple[Lemma, ...]:
        found = (self._word(wordform_of(id)).get(id) for id in ids if id.rpartition("-")[2].isdecimal())
        return tuple(filter(None, found))

    def _ours(self, lemma: Lemma) -> Lemma:
        if not isinstance(lemma, Lemma):
            raise TypeError(f"{lemma!r} is not a Lemma; get one from lemma() or lemmas()")
        if VARIANTS[self.variant].is_papers or lemma.variant != self.variant:
            given = f"a lemma of {lemma.variant} and a layer of {self.variant}"
            raise HomonymyError(f"lemma and layer must both be of curated or of consensus, not {given}")
        return lemma

    def _asked(self, name: str, wordform: str | None) -> Placement:
        """The sense that is meant by what is not a word, or the first of a lemma's."""
        if not name or len(name) > MAX_LETTERS:
            raise HomonymyError("give a word, such as bank")
        for lemma in self._linked([name]):
            return next(
                x for x in self.release.layer.placements[lemma.wordform] if x.sense_key in lemma.sense_keys
            )
        try:
            row = self.finder.find(name, wordform)
        except NotationError:
            if "%" in name:
                raise
            close = " or ".join(map(repr, close_to(name, self.release)))
            is_total = self.release.manifest.format_version > 1
            cause = (
                "is not in WordNet" if is_total else f"is not in this release, which has only {_PAPERS_SCOPE}"
            )
            raise HomonymyError(f"{name!r} {cause}.{close and f' Close to it: {close}.'}") from None
        if isinstance(row, Placement):
            return row
        where = self._named.lexicon.specifier if self._named else "any of the release's wordnets"
        cause = (
            f"is stale: it is well formed, but not in {where}" if row == Miss.STALE else "is not in the layer"
        )
        raise HomonymyError(f"{name} {cause}")


def load(
    variant: str | None = None, path: Path | str | None = None, wordnet: Path | str | None = None
) -> Homonymy:
    """Open the shipped layer, or the release in the folder `path`.

    `wordnet`, such as `oewn:2025+`, is the one that your keys, offsets and sense numbers come from, and that
    `explain`, `graph` and `export` use.
    """
    release = Release(path)
    return Homonymy(release, parse_variant(variant or release.manifest.variant), wordnet)
