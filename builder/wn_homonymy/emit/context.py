"""The graphs beside the layer: what the base says of its synsets, and bridges to other names for them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wn_homonymy.core.sense import Base, is_stated
from wn_homonymy.emit.iris import ILI, OTHER_ILI, PUBLIC_SYNSETS, Iris, escape
from wn_homonymy.emit.turtle import about, literal


@dataclass(frozen=True)
class Bridge:
    """A linkset between two IRI spaces that name the same things."""

    name: str
    ours: str
    theirs: str
    ids: list[str]

    @property
    def path(self) -> str:
        return f"linksets/{self.name}.ttl.gz"

    def turtle(self) -> Iterator[str]:
        return (about(self.ours + id, f"owl:sameAs <{self.theirs}{id}>") for id in map(escape, self.ids))


def bridges(bases: Iterable[Base], earlier: Iterable[Bridge] = ()) -> list[Bridge]:
    """For the bases' ILIs, and the synsets that en-word.net has moved, with the links of `earlier` ones."""
    ids = defaultdict(set, {bridge.name: set(bridge.ids) for bridge in earlier})
    start, legacy = PUBLIC_SYNSETS["oewn"]
    for base in bases:
        senses = [sense for senses in filter(is_stated, base.words.values()) for sense in senses]
        ids["ili"] |= {sense.ili for sense in senses if sense.ili}
        if base.lexicon.id == "oewn":
            ids["en-word"] |= {sense.synset_id.removeprefix(start) for sense in senses}
    spaces = {"ili": (ILI, OTHER_ILI), "en-word": (legacy, "https://en-word.net/synset/")}
    return [Bridge(name, *pair, sorted(ids[name])) for name, pair in spaces.items() if ids[name]]


def context_turtle(base: Base, iris: Iris) -> Iterator[str]:
    """Each synset's lexicographer file, and its gloss and examples where the base has them."""
    synsets = {
        sense.synset_id: sense for senses in filter(is_stated, base.words.values()) for sense in senses
    }
    for synset_id, sense in synsets.items():
        if sense.lexfile or sense.gloss or sense.examples:
            yield about(
                iris.synset(synset_id),
                sense.lexfile and f"wn:lexfile {literal(sense.lexfile)}",
                sense.gloss and f"skos:definition {literal(sense.gloss)}@en",
                *[f"skos:example {literal(example)}@en" for example in dict.fromkeys(sense.examples)],
            )
