"""The links between lemmas that one base can state: those whose both ends it has. LMF and RDF share them."""

from collections.abc import Callable, Iterable, Sequence

from wn_homonymy.core.kinship import Kinship
from wn_homonymy.core.layer import Layer
from wn_homonymy.core.lemma import Etymon, Lemma, wordform_of
from wn_homonymy.core.sense import Sense, is_stated
from wn_homonymy.core.variant import Variant
from wn_homonymy.release.projection import Projection, project_word

PARENT, DOUBLET, RESPELLING, HOMOPHONE = KINDS = "parent", "doublet", "respelling", "homophone"


def linked_ids(lemma: Lemma) -> list[tuple[str, str]]:
    """The kind and the target of each of a lemma's links. All but a parent's go both ways."""
    if not (lemma.parents or lemma.doublets or lemma.respellings or lemma.homophones):
        return []
    targets = lemma.parents, lemma.doublets, lemma.respellings, lemma.homophones
    return [(kind, id) for kind, ids in zip(KINDS, targets, strict=True) for id in dict.fromkeys(ids)]


class Links:
    """`senses_of` gives a wordform's senses in the base, so that one word needs no whole projection."""

    def __init__(
        self,
        layer: Layer,
        variant: Variant,
        senses_of: Callable[[str], Sequence[Sense]] | None = None,
        known: Iterable[Lemma] = (),
    ) -> None:
        self._layer, self._variant, self._senses_of = layer, variant, senses_of
        self._kinship = Kinship(layer, variant)
        self._stated = {lemma.id: lemma for lemma in known}

    @classmethod
    def within(cls, projection: Projection) -> "Links":
        return cls(projection.layer, projection.variant, known=projection.lemmas)

    def of(self, lemma: Lemma) -> list[tuple[str, Lemma]]:
        return [(kind, other) for kind, id in linked_ids(lemma) if (other := self.stated(id))]

    def stated(self, id: str) -> Lemma | None:
        """The lemma with its senses in the base, if it has any to state."""
        if self._senses_of and id not in self._stated:
            senses = self._senses_of(wordform_of(id))
            if senses and is_stated(senses):
                self._stated |= {x.id: x for x in project_word(self._layer, senses, self._variant).lemmas}
        return self._stated.get(id)

    def meeting(self, lemma: Lemma, homonym: Lemma) -> Lemma | Etymon | None:
        """Where two homonyms' ancestors meet, if they are cognate."""
        return self._kinship.common_ancestor(lemma, homonym)
