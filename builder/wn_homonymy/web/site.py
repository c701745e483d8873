"""Every page, RDF document and file of one view, by its path under the base IRI.

A site is ready at once, and reads only what a page needs.
"""

from collections import Counter
from functools import cache, cached_property
from pathlib import Path

from wn_homonymy.core.kinship import Kinship
from wn_homonymy.core.variant import VARIANTS
from wn_homonymy.emit.iris import DATASET, ETYMONS, SYNSETS, WORDS, document_path
from wn_homonymy.release import Release
from wn_homonymy.release.wordnet import Wordnet
from wn_homonymy.view import View
from wn_homonymy.web import filters, search
from wn_homonymy.web.catalogue import INITIALS, Catalogue
from wn_homonymy.web.documents import VOCABULARY, Documents, resources
from wn_homonymy.web.downloads import downloads
from wn_homonymy.web.rendering import environment
from wn_homonymy.web.word import WordPages

STATIC = Path(__file__).with_name("static")
_PAGES = {
    "": "home.html",
    "about/": "about.html",
    "homonyms/": "homonyms.html",
    "query/": "query.html",
    "words/": "words.html",
    **{f"words/{initial}/": "words.html" for initial in INITIALS},
    DATASET: "dataset.html",
    ETYMONS: "etymons.html",
    VOCABULARY: "ontology.html",
}
# Where on the dataset's page an IRI leads, by the start of its fragment.
_SECTIONS = {
    "file": "files",
    "wordnet": "sources",
    "dictionary": "sources",
    "labeller": "deciders",
    "build": "deciders",
}
_SEARCH_TABLES = {f"search/{initial}.json": initial for initial in INITIALS}
_SCOPE = "A name or a phrase with only one sense has no page, since it has no senses to group."
_PAPERS_SCOPE = "This variant has pages only for lower-case single words with two or more senses."


class Site:
    def __init__(
        self,
        view: View,
        dumps: Release | None = None,
        glosses: Wordnet | None = None,
        catalogue: Catalogue | None = None,
        **extras: object,
    ) -> None:
        """`dumps` has the files to offer, if not the view's own release. Two sites may share a `catalogue`.

        `extras` is for the templates: a server's `limits`, or a `publisher` and its `schema_org`.
        """
        self.view, self.catalogue = view, catalogue or Catalogue(view)
        self.glosses = glosses or (view.wordnet if view.has_glosses else None)  # may be set later
        self._kinship = Kinship(view.release.layer, view.variant)
        self._words = WordPages(view, self.catalogue, self._kinship)
        self._documents = Documents(view, self.catalogue, dumps or view.release)
        self.pages = _PAGES | ({SYNSETS: "synsets.html"} if self._documents.own_synsets else {})
        self._scope = _PAPERS_SCOPE if VARIANTS[view.variant].is_papers else _SCOPE
        offered = downloads(dumps or view.release)
        self.static = {f"static/{path.name}": path for path in sorted(STATIC.iterdir())}
        self._files = self.static | {download.path: download.file for download in offered.values()}
        self._search_table = cache(lambda x: search.search_table(view, self.catalogue, x, self._scope))
        shared = {"limits": None, "publisher": None, "downloads": offered, "scope": self._scope}
        self._templates = environment(view, self.catalogue, shared | extras)

    def read_ahead(self) -> None:
        """Read what any word's page needs, so that the first is quick and damage is reported only once."""
        _ = self.view.release.evidence
        if (path := document_path("bank")) in self:
            self.html(path)

    def document_paths(self) -> list[str]:
        """Of the pages of etymons and words. `pages` has all the others."""
        return [
            *self.catalogue.etymons,
            *(document_path(x.wordform) for x in self.catalogue.words),
        ]

    def __contains__(self, path: str) -> bool:
        if path.startswith(WORDS):
            return self._wordform(path) is not None
        return path in self.pages or (path.startswith(ETYMONS) and path in self.catalogue.etymons)

    def has_rdf(self, path: str) -> bool:
        return path in self and (path not in _PAGES or path in ("", VOCABULARY, DATASET))

    def html(self, path: str) -> str:
        root = "../" * path.count("/") or "./"
        if (wordform := self._wordform(path)) is not None:
            return self._render("word.html", root, path, self._words.values(wordform, self.glosses))
        return self._render(self.pages.get(path, "etymons.html"), root, path, self._values(path))

    def turtle(self, path: str) -> bytes:
        wordform = self._wordform(path)
        return self._documents.other(path) if wordform is None else self._documents.word(wordform)

    def file(self, path: str) -> Path | bytes | None:
        """What is no page: a script or the like, a table for the search, or a download."""
        return self._search_table(_SEARCH_TABLES[path]) if path in _SEARCH_TABLES else self._files.get(path)

    def search_tables(self) -> dict[str, bytes]:
        return {path: self._search_table(initial) for path, initial in _SEARCH_TABLES.items()}

    def redirect(self, path: str, query: str = "") -> str | None:
        """Where a search, or an address as someone typed it, leads. Like a path, it has no leading slash."""
        if path in self:
            return search.page_for(query, self.view, self.catalogue) if path == "words/" and query else None
        if f"{path}/" in self:
            return f"{path}/"
        typed = path.removeprefix(WORDS).removesuffix("/")
        return search.page_for(typed, self.view, self.catalogue) if path.startswith(WORDS) else None

    def not_found(self, root: str) -> str:
        """`root` is the site's own path, since this page is shown at any depth."""
        return self._render("missing.html", root, None, {})

    def _wordform(self, path: str) -> str | None:
        if path.startswith(WORDS):
            wordform = search.named_by(path.removeprefix(WORDS).removesuffix("/"))
            if document_path(wordform) == path and self.catalogue.word(wordform):
                return wordform
        return None

    def _values(self, path: str) -> dict[str, object]:
        if path == "":
            return {"homonyms": [filters.tagged(word, self._kinship) for word in self.catalogue.featured]}
        if path == "homonyms/":
            return {"homonyms": self._homonyms, "filters": filters.choices(self._homonyms)}
        if path.startswith("words/"):
            letter = path.split("/")[1]
            return {"letter": letter, "words": self.catalogue.under(letter) if letter else ()}
        if path.startswith(ETYMONS):
            return self._etymons(path)
        if path == DATASET:
            return self._dataset()
        return {"resources": resources(self.turtle(path))} if self.has_rdf(path) else {}

    @cached_property
    def _homonyms(self) -> list[filters.Homonym]:
        return [filters.tagged(word, self._kinship) for word in self.catalogue.homonyms]

    def _etymons(self, path: str) -> dict[str, object]:
        if found := self.catalogue.etymons.get(path):
            return {"language": found[0].etymon.language, "etymons": found}
        languages: dict[str, dict[str, str]] = {}
        for page, etymons in self.catalogue.etymons.items():
            initial = search.named_by(page.rstrip("/").rpartition("-")[2])
            languages.setdefault(etymons[0].etymon.language, {})[page] = initial or "…"
        return {"language": "", "languages": dict(sorted(languages.items()))}

    def _dataset(self) -> dict[str, object]:
        words = [word for word in self.catalogue.words if word.lemmas]
        lemmas = [lemma for word in words for lemma in word.lemmas]
        figures = {
            "wordforms": len(words),
            "senses": sum(len(lemma.senses) for lemma in lemmas),
            "lemmas": len(lemmas),
            "homonymous wordforms": sum(word.homonymous for word in words),
        }
        fragments: dict[str, list[str]] = {}
        for iri in resources(self.turtle(DATASET)):
            if (name := iri.removeprefix(self.view.iris.on_dataset(""))) != iri:
                fragments.setdefault(_SECTIONS.get(name.partition("-")[0], ""), []).append(name)
        return {
            "figures": figures,
            "reviewed": Counter((x.labeller_kind, x.labeller) for x in lemmas if x.labeller_kind),
            "fragments": fragments,
            "has_synsets": SYNSETS in self.pages,
        }

    def _render(self, template: str, root: str, path: str | None, values: dict[str, object]) -> str:
        has_rdf = template == "word.html" or (path is not None and self.has_rdf(path))
        lender = self.glosses and self.glosses.lexicon
        return self._templates.get_template(template).render(
            values, root=root, path=path, has_rdf=has_rdf, lender=lender
        )
