"""Every page and RDF document of one view, by its path under the base IRI. Links are relative."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from pyoxigraph import NamedNode, Triple

from wn_homonymy.core.ids import IdEvent
from wn_homonymy.core.layer import recognise_all
from wn_homonymy.core.lemma import describe_origin
from wn_homonymy.core.sense import POS_NAMES
from wn_homonymy.core.variant import VARIANTS
from wn_homonymy.emit.iris import DATASET, ILI, ONTOLOGY_IRI, PREFIXES, SYNSETS, document_path, escape
from wn_homonymy.emit.metadata import DESCRIPTION
from wn_homonymy.emit.rdf import word_triples
from wn_homonymy.emit.triples import describe, text
from wn_homonymy.reading.explain import explain
from wn_homonymy.sparql.examples import examples
from wn_homonymy.view import View, ontology_triples
from wn_homonymy.web import documents
from wn_homonymy.web.catalogue import by_initial, by_number, catalogue

STATIC = Path(__file__).with_name("static")
SEARCH_INDEX = "words.json"
VOCABULARY = "ontology/"
_PAGES = {
    "": "home.html",
    "homonyms/": "homonyms.html",
    "words/": "words.html",
    "query/": "query.html",
    VOCABULARY: "ontology.html",
    DATASET: "dataset.html",
}


class Site:
    def __init__(
        self, view: View, *, metadata: Sequence[Triple] = (), extras: Mapping[str, object] = {}
    ) -> None:
        """`extras` is for the templates: a server's `limits`, or a `publisher` and its downloads."""
        self.view, self._metadata = view, metadata
        self._retired: dict[str, list[IdEvent]] = {}
        for event in view.release.retired(view.iris.variant):
            self._retired.setdefault(event.wordform, []).append(event)
        self.catalogue = catalogue(view.projection.words, self._retired)
        self._wordforms = {document_path(form): form for form in self.catalogue.words}
        letters = by_initial(self.catalogue.words)
        self._letters = {f"words/{letter}/": (letter, words) for letter, words in letters.items()}
        self._pages = _PAGES | ({SYNSETS: "synsets.html"} if documents.without_public_synsets(view) else {})
        self._members: dict[str, list[str]] = {}
        for form, senses in view.base.words.items():
            for sense in senses:
                self._members.setdefault(sense.synset_id, []).append(form)
        self._templates = self._environment({"limits": None, "publisher": None, "letters": letters, **extras})

    def paths(self) -> list[str]:
        return [*self._pages, *self._letters, *self._wordforms]

    def __contains__(self, path: str) -> bool:
        return path in self._wordforms or path in self._pages or path in self._letters

    def has_rdf(self, path: str) -> bool:
        return path in self._wordforms or (path in self._pages and path in ("", VOCABULARY, DATASET, SYNSETS))

    def html(self, path: str) -> str:
        if path in self._wordforms:
            return self._render("word.html", path, **self._word(self._wordforms[path]))
        if path in self._letters:
            letter, words = self._letters[path]
            return self._render("words.html", path, letter=letter, words=words)
        resources = documents.resources(self.triples(path)) if path and self.has_rdf(path) else ()
        return self._render(self._pages[path], path, resources=resources, letter="", words=())

    def not_found(self, root: str) -> str:
        """`root` is the site's address, since this page is shown at any depth."""
        return self._templates.get_template("missing.html").render(root=root, path=None, has_rdf=False)

    def triples(self, path: str) -> list[Triple]:
        if path in self._wordforms:
            return self._word_triples(self._wordforms[path])
        if path == VOCABULARY:
            return ontology_triples()
        if path == SYNSETS:
            return documents.synsets_document(self.view)
        return self._dataset

    @cached_property
    def search_index(self) -> bytes:
        return msgspec.json.encode(self.catalogue.search_index())

    @cached_property
    def _dataset(self) -> list[Triple]:
        return documents.dataset_document(self.view, self._metadata)

    def _word(self, form: str) -> dict[str, object]:
        release, word = self.view.release, self.catalogue.words[form]
        senses = self.view.base.words[form] if word.lemmas else ()
        rows = [row for row in recognise_all(senses, release.layer.placements.get(form, ())) if row]
        return {
            "wordform": form,
            "word": explain(release, senses, self.view.iris.variant, why=True) if senses else None,
            "senses": {sense.id: sense for sense in senses},
            "spoken_forms": len({sense.pronunciations for sense in senses if sense.pronunciations}),
            "variants": {variant: len({row.lemma_ids[variant] for row in rows}) for variant in VARIANTS},
            "retired": self._retired.get(form, ()),
            "elsewhere": self._elsewhere(form),
        }

    def _elsewhere(self, form: str) -> list[str]:
        """Lemmas whose senses are all in other wordnets. A retired lemma may name one as its successor."""
        here = {lemma.id for lemma in self.catalogue.words[form].lemmas}
        lemmas = self.view.release.layer.lemmas.get(form, ())
        return [x.id for x in lemmas if x.variant == self.view.iris.variant and x.id not in here]

    def _word_triples(self, form: str) -> list[Triple]:
        iris = self.view.iris
        triples = word_triples(self.catalogue.words[form], iris, self._retired.get(form, ()))
        note = text(f"None of its senses is in {iris.lexicon.specifier}.", "en")
        for id in self._elsewhere(form):
            triples += describe(
                NamedNode(iris.lemma(form, id)), ("dct:identifier", text(id)), ("rdfs:comment", note)
            )
        return triples

    def _render(self, template: str, path: str, **values: object) -> str:
        root = "../" * path.count("/") or "./"
        return self._templates.get_template(template).render(
            values, root=root, path=path, has_rdf=self.has_rdf(path)
        )

    def _href(self, iri: str, root: str) -> str:
        """Where a link to an IRI leads: within the site for ours, and nowhere for `javascript:`."""
        if iri.partition("#")[0] == ONTOLOGY_IRI:
            return root + VOCABULARY + iri.removeprefix(ONTOLOGY_IRI)
        if iri.startswith(self.view.iris.base_iri):
            return root + iri.removeprefix(self.view.iris.base_iri)
        return iri if iri.startswith(("http://", "https://", "mailto:")) else ""

    def _environment(self, extras: Mapping[str, object]) -> Environment:
        environment = Environment(
            loader=PackageLoader(__package__),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        environment.filters |= {
            "page": document_path,
            "href": self._href,
            "short": documents.short_name,
            "fragment": lambda iri: iri.partition("#")[2],
            "ili": lambda ili: ILI + escape(ili),
            "number": "{:,}".format,
            "by_initial": by_initial,
            "by_number": by_number,
        }
        environment.tests["iri"] = lambda value: isinstance(value, NamedNode)
        environment.globals |= {
            "iris": self.view.iris,
            "manifest": self.view.release.manifest,
            "has_glosses": self.view.has_glosses,
            "has_synsets": SYNSETS in self._pages,
            "catalogue": self.catalogue,
            "members": self._members,
            "examples": examples(),
            "describe_origin": describe_origin,
            "description": DESCRIPTION,
            "pos_names": POS_NAMES,
            "prefixes": PREFIXES,
            **extras,
        }
        return environment
