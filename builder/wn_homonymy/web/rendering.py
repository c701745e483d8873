"""The templates, with the words and filters that they share."""

from collections.abc import Iterable, Mapping
from functools import cache
from html import escape as as_html
from itertools import groupby
from operator import attrgetter

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from pyoxigraph import NamedNode

from wn_homonymy.core.lemma import Basis, Lemma, describe_origin
from wn_homonymy.core.sense import POS_NAMES, fold
from wn_homonymy.core.variant import Variant
from wn_homonymy.emit.iris import ILI, ONTOLOGY_IRI, PREFIXES, document_path, escape
from wn_homonymy.emit.metadata import CITATION, DESCRIPTION, PAPER
from wn_homonymy.emit.rdf_word import lemma_parts
from wn_homonymy.reading.explain import BEFORE_HYPERNYM
from wn_homonymy.reading.sources import Sources
from wn_homonymy.sparql.examples import examples
from wn_homonymy.support.text import counted
from wn_homonymy.view import View
from wn_homonymy.web.catalogue import INITIALS, Catalogue, by_number
from wn_homonymy.web.documents import VOCABULARY, short_name

_VARIANTS: dict[Variant, str] = {
    "raw": "one for each entry of the first dictionary that has the word",
    "within_pos": "those entries merged by origin, in each part of speech apart",
    "between_pos": "those entries merged by origin",
    "consensus": "an automatic estimate from all the dictionaries",
    "curated": "that estimate, corrected by reviews",
}
_BASES = {
    Basis.INHERITED: " · placed by the word that it is built on",
    Basis.NO_ENTRY: " · in no dictionary",
    Basis.RULE: " · placed by a rule for names and phrases",
}
_SIMILARITY = "A score runs from 0, for nothing in common, to 1, for the same meaning."
_DISTANCE = "A score runs from −1.4, for nothing in common, to 0, for the same meaning."


def environment(view: View, catalogue: Catalogue, extras: Mapping[str, object]) -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    manifest, links = view.release.manifest, _Links(view, catalogue)
    is_distance = manifest.proximity == "euclidean"
    templates.filters |= {
        "anchor": links.anchor,
        "by_number": by_number,
        "by_pos": lambda senses: [(pos, [*found]) for pos, found in groupby(senses, attrgetter("pos"))],
        "cited": links.cited,
        "counted": counted,
        "entry": _entry,
        "fragment": lambda iri: iri.partition("#")[2],
        "headword": _headword,
        "href": links.href,
        "ili": lambda ili: ILI + escape(ili),
        "links": links.to_lemmas,
        "meter": lambda score: f"{1 + score / 1.4 if is_distance else score:.2f}",
        "number": "{:,}".format,
        "page": document_path,
        "percent": lambda chance: f"{min(chance, 0.99):.0%}",
        "short": short_name,
        "synonyms": links.to_words,
    }
    templates.tests["iri"] = lambda value: isinstance(value, NamedNode)
    templates.tests["lemma"] = lambda value: isinstance(value, Lemma)
    templates.globals = {
        "BASES": _BASES,
        "KINDS": BEFORE_HYPERNYM,
        "NO_ETYMOLOGY": describe_origin("", ""),
        "citations": (CITATION.format(version=manifest.version), PAPER),
        "description": DESCRIPTION,
        "examples": examples(),
        "initials": INITIALS,
        "iris": view.iris,
        "lemma_parts": lemma_parts,
        "manifest": manifest,
        "pos_names": POS_NAMES,
        "prefixes": PREFIXES,
        "scale": _DISTANCE if is_distance else _SIMILARITY,
        "sources": links.sources,
        "variants": _VARIANTS,
        **extras,
    }
    return templates


def _headword(lemma: Lemma, is_numbered: bool = True) -> Markup:
    """As a dictionary prints it: `bank-2` as bank²."""
    spelling = as_html(lemma.spellings[0] if lemma.spellings else lemma.wordform)
    return Markup(f"{spelling}<sup>{as_html(lemma.id.rpartition('-')[2])}</sup>" if is_numbered else spelling)


def _link(address: str, html: str) -> str:
    """Plain strings, since formatting with `Markup` took a tenth of a page's time."""
    return f'<a href="{as_html(address)}">{html}</a>' if address else str(html)


def _entry(id: str) -> str:
    """`2` for `bank:2`."""
    return id.rpartition(":")[2]


class _Links:
    """Links within the site are relative to `root`, and lead only to pages that it has."""

    def __init__(self, view: View, catalogue: Catalogue) -> None:
        self._iris, self._catalogue = view.iris, catalogue
        self.sources = Sources(view.release.manifest)
        self._to_word = cache(self._word_link)
        self._to_lemma: dict[tuple[str, str], str] = {}

    def href(self, iri: str, root: str) -> str:
        """Where a link to an IRI leads: within the site for ours, and nowhere for `javascript:`."""
        if iri.partition("#")[0] == ONTOLOGY_IRI:
            return root + VOCABULARY + iri.removeprefix(ONTOLOGY_IRI)
        if iri.startswith(self._iris.base_iri):
            return root + iri.removeprefix(self._iris.base_iri)
        return iri if iri.startswith(("http://", "https://", "mailto:")) else ""

    def anchor(self, lemma: Lemma) -> str:
        return self._iris.lemma(lemma.wordform, lemma.id).partition("#")[2]

    def cited(self, source: str, wordform: str) -> Markup:
        """A source by its name, with a link to the word there. An entry is named by its number too."""
        link = _link(self.sources.address(source, wordform), as_html(self.sources.name(source)))
        return Markup(f"{link}, entry {as_html(_entry(source))}" if ":" in source else link)

    def to_words(self, spellings: Iterable[str], root: str) -> Markup:
        return Markup(", ".join([self._to_word(spelling, root) for spelling in spellings]))

    def to_lemmas(self, lemmas: Iterable[Lemma], root: str) -> Markup:
        return Markup(
            ", ".join([self._to_lemma.get((x.id, root)) or self._lemma_link(x, root) for x in lemmas])
        )

    def _word_link(self, spelling: str, root: str) -> str:
        return _link(self._page(fold(spelling), root), as_html(spelling))

    def _lemma_link(self, lemma: Lemma, root: str) -> str:
        """A homonym has its number and guideword."""
        word, page = self._catalogue.word(lemma.wordform), self._page(lemma.wordform, root)
        if word and word.homonymous:
            link = _link(f"{page}#{self.anchor(lemma)}", _headword(lemma))
            link += f" ‘{as_html(lemma.guideword)}’" if lemma.guideword else ""
        else:
            link = _link(page, _headword(lemma, is_numbered=False))
        return self._to_lemma.setdefault((lemma.id, root), link)

    def _page(self, wordform: str, root: str) -> str:
        return root + document_path(wordform) if self._catalogue.word(wordform) else ""
