"""`manifest.json`: what a release was made from, what it holds, and which checks it passed."""

from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from wn_homonymy.core.finding import Check
from wn_homonymy.core.sense import Lexicon
from wn_homonymy.core.variant import Variant
from wn_homonymy.support.errors import InputError

FORMAT_VERSION = 2
LICENSE = "https://creativecommons.org/licenses/by-sa/4.0/"
NOT_REDISTRIBUTABLE = "Not redistributable: made from a dictionary whose licence forbids it"
DEFAULT_BASE_IRI = "https://w3id.org/wn-homonymy/"


@dataclass(frozen=True)
class WordnetRecord:
    lexicon: Lexicon
    digest: str
    obtained: str
    wordforms: int
    senses: int
    credit: str = ""  # the recipe's, in place of the lexicon's label


@dataclass(frozen=True)
class DictionaryRecord:
    name: str
    kind: str
    version: str
    license: str
    credit: str
    url: str
    digest: str
    parser_version: int
    obtained: str  # says whether it was aligned in this build, or taken as stored evidence
    wordforms: int


@dataclass(frozen=True)
class Manifest:
    version: str  # the builder's version and the start of the layer's digest: `1.0.0-1a2b3c4d`
    variant: Variant  # of the LMF and RDF files
    model: str
    proximity: str
    wordnets: tuple[WordnetRecord, ...]
    dictionaries: tuple[DictionaryRecord, ...]
    rdf_base: str  # specifier of the wordnet onto which queries and pages project by default
    redistributable: bool = True
    base_iri: str = DEFAULT_BASE_IRI
    license: str = LICENSE
    format_version: int = FORMAT_VERSION
    shares_recipe_folder: bool = False  # `evidence/` and `ids.tsv` are one folder up
    inputs: dict[str, str] = field(default_factory=dict)  # sha256 of evidence and ids, by path
    reviews: tuple[str, ...] = ()  # sha256 of each review file, in the order applied
    files: dict[str, str] = field(default_factory=dict)  # sha256 of each output, by path
    checks: tuple[Check, ...] = ()

    @property
    def credits(self) -> tuple[str, ...]:
        wordnets = (f"{w.credit or w.lexicon.label} ({w.lexicon.license})" for w in self.wordnets)
        dictionaries = (f"{record.credit or record.name} ({record.license})" for record in self.dictionaries)
        return tuple(dict.fromkeys((*wordnets, *dictionaries)))


@dataclass(frozen=True)
class _Versioned:
    format_version: int


def require_known_format(path: Path, header: bytes) -> None:
    found = msgspec.json.decode(header, type=_Versioned).format_version
    if found > FORMAT_VERSION:
        cause = f"has format version {found}, and this wn-homonymy reads up to {FORMAT_VERSION}; upgrade it"
        raise InputError(path, cause)


def read_manifest(folder: Path) -> Manifest:
    path = folder / "manifest.json"
    if not path.is_file():
        raise InputError(folder, "is not a release: it has no manifest.json. `wn-homonymy build` makes one")
    try:
        require_known_format(path, content := path.read_bytes())
        return msgspec.json.decode(content, type=Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(path, f"is not a release's manifest: {error}") from error


def write_manifest(manifest: Manifest, folder: Path) -> None:
    (folder / "manifest.json").write_bytes(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")
