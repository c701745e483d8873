"""One variant of a release on one base wordnet: what queries, pages and a published site all show."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from pyoxigraph import Triple, parse

from wn_homonymy.core.sense import Base, Lexicon
from wn_homonymy.core.variant import Variant, parse_variant
from wn_homonymy.emit.iris import Iris
from wn_homonymy.emit.rdf_word import synset_triples
from wn_homonymy.paths import ONTOLOGY
from wn_homonymy.release import Release
from wn_homonymy.release.projection import Projection
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.wordnets import installed_english, read_base
from wn_homonymy.wordnets.database import find_lexicon


@dataclass(frozen=True)
class View:
    release: Release
    iris: Iris
    source: Base | None  # the base, where it came from a file
    has_glosses: bool

    @cached_property
    def base(self) -> Base:
        """Read only when it is needed: a query on a cached store does without it."""
        specifier = self.iris.lexicon.specifier
        with collector_paused():
            return self.source or (read_base if self.has_glosses else self.release.base)(specifier)

    @cached_property
    def projection(self) -> Projection:
        with collector_paused():
            return self.release.project(self.base, self.iris.variant)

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
        return synset_triples((senses[id] for id in sorted(senses)), iris)


def ontology_triples() -> list[Triple]:
    return [quad.triple for quad in parse(path=ONTOLOGY / "wn-homonymy.ttl")]


def open_view(
    folder: Path | str | None = None,
    *,
    variant: Variant | None = None,
    wordnet: str | None = None,
    base_iri: str | None = None,
    prefer_glosses: bool = False,
) -> View:
    """`wordnet` is a file, one of the release's wordnets, or one in `wn`. A file or `wn` has glosses.

    With `prefer_glosses` and no `wordnet`, one that is installed goes before the release's default base.
    """
    release = Release(folder)
    source = read_base(wordnet) if wordnet and (Path(wordnet).exists() or _looks_like_path(wordnet)) else None
    installed = {lexicon.specifier for lexicon in installed_english()}
    if prefer_glosses and not wordnet and release.manifest.rdf_base not in installed:
        wordnet = next((x.specifier for x in reversed(release.lexicons) if x.specifier in installed), None)
    lexicon = source.lexicon if source else _named(release, wordnet, installed)
    manifest = release.manifest
    iris = Iris(base_iri or manifest.base_iri, lexicon, parse_variant(variant or manifest.variant))
    return View(release, iris, source, source is not None or lexicon.specifier in installed)


def _looks_like_path(name: str) -> bool:
    return Path(name).name != name or ".xml" in name


def _named(release: Release, name: str | None, installed: set[str]) -> Lexicon:
    is_ours = any(name in (lexicon.specifier, lexicon.id) for lexicon in release.lexicons)
    return find_lexicon(name) if name in installed and name and not is_ours else release.lexicon(name)
