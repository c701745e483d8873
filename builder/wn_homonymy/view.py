"""The layer as linked data: what queries, pages and a published site all show."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from pyoxigraph import Triple, parse

from wn_homonymy.core.sense import Base
from wn_homonymy.core.variant import parse_variant
from wn_homonymy.emit.iris import Iris
from wn_homonymy.emit.rdf_word import synset_turtle
from wn_homonymy.emit.turtle import parsed
from wn_homonymy.paths import ONTOLOGY
from wn_homonymy.reading.api import Homonymy
from wn_homonymy.release import Release
from wn_homonymy.release.projection import Projection
from wn_homonymy.release.wordnet import at_hand
from wn_homonymy.support.memory import collector_paused


@dataclass(eq=False, repr=False)
class View(Homonymy):
    """A `Homonymy` that keeps to one wordnet, and has IRIs."""

    base_iri: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.iris = Iris(self.base_iri or self.release.manifest.base_iri, self.wordnet.lexicon, self.variant)
        self.has_glosses = self.wordnet.has_glosses

    @property
    def base(self) -> Base:
        return self.wordnet.base

    @cached_property
    def projection(self) -> Projection:
        with collector_paused():
            return self.release.project(self.base, self.variant)

    @property
    def other_wordnets(self) -> list[Iris]:
        """The release's other wordnets. Versions that share their synsets' IRIs count as one, the newest."""
        each = (replace(self.iris, lexicon=lexicon) for lexicon in self.release.lexicons)
        newest = {iris.synset_space: iris for iris in each}
        return [iris for space, iris in newest.items() if space != self.iris.synset_space]

    def synsets(self, iris: Iris) -> Iterator[Triple]:
        """The synsets of the base, or of one of the other wordnets, with their ILIs."""
        base = self.base if iris == self.iris else self.release.base(iris.lexicon.specifier)
        senses = {sense.synset_id: sense for senses in base.words.values() for sense in senses}
        return parsed(synset_turtle((senses[id] for id in sorted(senses)), iris))


def ontology_triples() -> list[Triple]:
    return [quad.triple for quad in parse(path=ONTOLOGY / "wn-homonymy.ttl")]


def open_view(
    folder: Path | str | None = None,
    *,
    variant: str | None = None,
    wordnet: str | None = None,
    base_iri: str | None = None,
    prefer_glosses: bool = False,
) -> View:
    """With `prefer_glosses` and no `wordnet`, one of the release's that is installed beats its default."""
    release = Release(folder)
    if prefer_glosses and not wordnet:
        ours = [lexicon.specifier for lexicon in release.lexicons]
        wordnet = next(name for x in at_hand(release) if (name := x.lexicon.specifier) in ours)
    chosen = parse_variant(variant or release.manifest.variant)
    return View(release, chosen, wordnet or release.manifest.rdf_base, base_iri)
