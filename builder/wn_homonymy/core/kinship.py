"""The graph of descent: who comes from whom. A step that is only a guess relates nobody."""

from collections import deque
from collections.abc import Iterator
from functools import cached_property

from wn_homonymy.core.layer import Layer
from wn_homonymy.core.lemma import Etymon, Lemma
from wn_homonymy.core.variant import Variant

Ancestor = Lemma | Etymon


class Kinship:
    """Only `family` reads the whole layer. A word's other spellings count as that word."""

    def __init__(self, layer: Layer, variant: Variant) -> None:
        self._layer, self._variant = layer, variant
        self._lemmas: dict[str, Lemma | None] = {}

    def ancestors(self, lemma: Lemma) -> list[Ancestor]:
        """Its parents, their parents and the etymons of them all, nearest first."""
        return [found for distance, found in self._lineage(lemma, respelt=False).values() if distance]

    def common_ancestor(self, a: Lemma, b: Lemma) -> Ancestor | None:
        """The nearest lemma or etymon that both are or come from."""
        ours, theirs = self._lineage(a, respelt=True), self._lineage(b, respelt=True)
        # A respelling is only a little further than the word itself. Ids settle ties alike for b and a.
        shared = ((ours[key][0] + theirs[key][0], key) for key in ours.keys() & theirs.keys())
        nearest = min(shared, default=None)
        return ours[nearest[1]][1] if nearest else None

    def family(self, lemma: Lemma) -> list[Lemma]:
        """The other lemmas that English made from it, or from any lemma that it was made from."""
        lineage = self._lineage(lemma, respelt=True).values()
        found = {ancestor.id for _, ancestor in lineage if isinstance(ancestor, Lemma)}
        waiting = list(found)
        while waiting:
            new = self._children.get(waiting.pop(), set()) - found
            found |= new
            waiting += new
        return [member for id in sorted(found - {lemma.id}) if (member := self._lemma(id))]

    @cached_property
    def _children(self) -> dict[str, set[str]]:
        children: dict[str, set[str]] = {}
        for child, earlier in self._layer.makings(self._variant):
            for id in earlier:
                children.setdefault(id, set()).add(child)
        return children

    def _lemma(self, id: str) -> Lemma | None:
        if id not in self._lemmas:
            self._lemmas[id] = self._layer.lemma(id, self._variant)
        return self._lemmas[id]

    def _lineage(self, lemma: Lemma, *, respelt: bool) -> dict[tuple[bool, str], tuple[float, Ancestor]]:
        """The lemma and its ancestors, each with its distance in steps, nearest first."""
        found: dict[tuple[bool, str], tuple[float, Ancestor]] = {}
        for distance, ancestor in sorted(self._walk(lemma, respelt=respelt), key=lambda pair: pair[0]):
            found.setdefault((isinstance(ancestor, Etymon), ancestor.id), (distance, ancestor))
        return found

    def _walk(self, start: Lemma, *, respelt: bool) -> Iterator[tuple[float, Ancestor]]:
        waiting, seen = deque([(0, start)]), {start.id}
        while waiting:
            distance, lemma = waiting.popleft()
            yield distance, lemma
            if respelt:
                yield from ((distance + 0.1, x) for x in map(self._lemma, lemma.respellings) if x)
            for further, etymon in enumerate(lemma.descent, distance + 1):
                if etymon.is_guess:
                    break
                if etymon.form:
                    yield further, etymon
            for id in () if lemma.is_guess else lemma.parents:
                if id not in seen and (parent := self._lemma(id)):
                    seen.add(id)
                    waiting.append((distance + 1, parent))
