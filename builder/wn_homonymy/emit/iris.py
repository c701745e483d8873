"""Every IRI that the layer mints or links to.

Ours are hash IRIs on documents whose addresses end in a slash, so that a folder with an `index.html` serves
them on any file host: one document a wordform, one for a language's etymons with one initial, one for the
dataset, and one for synsets with no public IRI.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from unicodedata import normalize

from pyoxigraph import NamedNode

from wn_homonymy.core.lemma import Etymon
from wn_homonymy.core.sense import Lexicon, Pos, Sense
from wn_homonymy.core.variant import Variant
from wn_homonymy.support.errors import HomonymyError

ONTOLOGY_IRI = "https://w3id.org/wn-homonymy/ontology"

PREFIXES = {
    "wnh": f"{ONTOLOGY_IRI}#",
    "ontolex": "http://www.w3.org/ns/lemon/ontolex#",
    "lexicog": "http://www.w3.org/ns/lemon/lexicog#",
    "lime": "http://www.w3.org/ns/lemon/lime#",
    "lexinfo": "http://www.lexinfo.net/ontology/3.0/lexinfo#",
    "ety": "http://lari-datasets.ilc.cnr.it/lemonEty#",
    "wn": "https://globalwordnet.github.io/schemas/wn#",
    "ili": "http://globalwordnet.org/ili/",
    "dc": "http://purl.org/dc/elements/1.1/",
    "dcat": "http://www.w3.org/ns/dcat#",
    "dct": "http://purl.org/dc/terms/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "spdx": "http://spdx.org/rdf/terms#",
    "vcard": "http://www.w3.org/2006/vcard/ns#",
    "void": "http://rdfs.org/ns/void#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}

ILI = PREFIXES["ili"]
OTHER_ILI = "http://ili.globalwordnet.org/ili/"  # the same concepts, as some tools name them
# By lexicon id: the start of its synset ids, and what takes its place in a public IRI.
PUBLIC_SYNSETS = {
    "oewn": ("oewn-", "https://en-word.net/id/oewn-"),
    "omw-en31": ("omw-en31-", "http://wordnet-rdf.princeton.edu/id/"),
}

WORDS, ETYMONS, DATASET, SYNSETS = "word/", "etymon/", "dataset/", "synsets/"  # paths under the base IRI

_BASE_IRI = re.compile(r"https?://[^/?#]+/([^?#]*/)?")
_UNSAFE = re.compile(r"[^a-z0-9-]")
_UNSAFE_IN_FRAGMENT = re.compile(r"[^A-Za-z0-9*-]")
_MARKS = re.compile(r"(?:[^\w.]|_)+")
# Windows keeps the device names, and hosts treat `index` and a leading mark specially.
_AWKWARD = re.compile(r"(con|prn|aux|nul|com\d|lpt\d|index|)$|[_-]")
_GUARD = "w__"  # `escape` never gives two underscores in a row


@lru_cache(1024)
def escape(text: str) -> str:
    """Percent-encoding with `_` for `%`, which no host decodes. Capitals are encoded too."""
    return _UNSAFE.sub(_in_hex, text)


def _fragment(text: str) -> str:
    """As `escape`, but what follows a `#` is no file's name, so it keeps its capitals and asterisks."""
    return _UNSAFE_IN_FRAGMENT.sub(_in_hex, text)


def _in_hex(found: re.Match[str]) -> str:
    return "_" + found[0].encode().hex("_")


@lru_cache(1024)
def document_path(wordform: str) -> str:
    """The folder of a wordform's document: `word/bank/`, `word/o_27clock/`, `word/w__con/`."""
    name = escape(wordform)
    return f"{WORDS}{_GUARD if _AWKWARD.match(name) else ''}{name}/"


def etymon_path(etymon: Etymon) -> str:
    """The folder of an etymon's document, by its language and its first letter: `etymon/non-b/`."""
    code, _, form = etymon.id.partition(":")
    initial = next(filter(str.isalpha, normalize("NFD", form.lower())), "")
    return f"{ETYMONS}{escape(code or 'und')}-{escape(initial)}/"


def readable(name: str) -> str:
    """A name as a fragment, where case and punctuation do not matter: `claude`, `lmf-a.tar.xz`."""
    return ".".join(map(escape, _MARKS.sub("-", name.lower()).strip("-").split(".")))


def check_base_iri(base_iri: str) -> str:
    with suppress(ValueError):
        if _BASE_IRI.fullmatch(base_iri):
            return NamedNode(base_iri).value
    raise HomonymyError(
        f"{base_iri!r} cannot be a base IRI: give an http or https address that ends in a slash "
        "and has no space, ? or #, such as https://example.org/homonymy/"
    )


@dataclass(frozen=True)
class Iris:
    """The IRIs of one variant on one base.

    A lemma is the same in every base. Entries and senses carry functional properties, so theirs name the
    base too, and any two dumps can be loaded together.
    """

    base_iri: str
    lexicon: Lexicon
    variant: Variant

    def __post_init__(self) -> None:
        check_base_iri(self.base_iri)

    @cached_property
    def scope(self) -> str:
        return f"{self.lexicon.slug}-{self.variant}"

    def document(self, wordform: str) -> str:
        return self.base_iri + document_path(wordform)

    def form(self, wordform: str) -> str:
        return f"{self.document(wordform)}#form"

    def lemma(self, wordform: str, lemma_id: str) -> str:
        return f"{self.document(wordform)}#{self.variant}-lemma-{escape(lemma_id)}"

    def lemma_part(self, wordform: str, lemma_id: str, part: str) -> str:
        """One of the nodes that belong to a lemma, which `rdf_word.lemma_parts` names."""
        return f"{self.lemma(wordform, lemma_id)}.{part}"

    def etymon(self, etymon: Etymon) -> str:
        return f"{self.base_iri}{etymon_path(etymon)}#{_fragment(etymon.id.partition(':')[2])}"

    def entry(self, wordform: str, lemma_id: str, pos: Pos) -> str:
        return f"{self.document(wordform)}#{self.scope}-entry-{escape(lemma_id)}-{pos}"

    def sense(self, sense: Sense) -> str:
        """*Earth* and *earth* in one synset have one number, so a spelling with capitals is added."""
        spelling = sense.capitalised and f"-{_fragment(sense.capitalised)}"
        return f"{self.document(sense.wordform)}#{self.scope}-sense-{sense.pos}{sense.number}{spelling}"

    @cached_property
    def synset_space(self) -> str:
        """The start of every synset's IRI."""
        ours = f"{self.base_iri}{SYNSETS}#{self.lexicon.slug}-"
        return PUBLIC_SYNSETS.get(self.lexicon.id, ("", ours))[1]

    def synset(self, synset_id: str) -> str:
        start = PUBLIC_SYNSETS.get(self.lexicon.id, (f"{self.lexicon.id}-",))[0]
        return self.synset_space + escape(synset_id.removeprefix(start))

    def on_dataset(self, fragment: str) -> str:
        return f"{self.base_iri}{DATASET}#{fragment}"

    @property
    def dataset(self) -> str:
        """The layer as a whole, in all its variants and formats."""
        return self.on_dataset("layer")

    @cached_property
    def lemma_list(self) -> str:
        return self.on_dataset(f"lemmas-{self.variant}")

    @cached_property
    def lime_lexicon(self) -> str:
        return self.on_dataset(f"lexicon-{self.scope}")

    @property
    def context_graph(self) -> str:
        return self.on_dataset(f"context-{self.lexicon.slug}")

    def wordnet(self, lexicon: Lexicon) -> str:
        return self.on_dataset(f"wordnet-{lexicon.slug}")

    def dictionary(self, name: str) -> str:
        return self.on_dataset(f"dictionary-{escape(name)}")

    def labeller(self, kind: str, name: str) -> str:
        return self.on_dataset(f"labeller-{readable(f'{kind} {name}')}")

    def activity(self, version: str) -> str:
        return self.on_dataset(f"build-{readable(version)}")
