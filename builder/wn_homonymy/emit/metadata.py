"""`metadata.ttl`: the release as a DCAT dataset, with VoID, lime and PROV. It never reads the clock."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, Triple

from wn_homonymy.core.manifest import Manifest
from wn_homonymy.emit.context import Bridge
from wn_homonymy.emit.iris import PREFIXES, WORDS, Iris, readable
from wn_homonymy.emit.rdf import RdfCounts, provenance_triples
from wn_homonymy.emit.triples import (
    FORMATS,
    Statement,
    describe,
    link,
    point_to,
    rdf_suffix,
    term,
    text,
)
from wn_homonymy.emit.void import bridge_description, dump_description
from wn_homonymy.support.files import file_digest

DESCRIPTION = (
    "Which of an English word's senses in WordNet are one lemma (polysemy) and which only share a spelling "
    "(homonymy), and where each lemma came from, by alignment with open etymological dictionaries."
)
CITATION = "The wn-homonymy contributors. wn-homonymy: an open homonymy layer for WordNet. Version {version}."
PAPER = "Rowan Hall Maudslay and Simone Teufel (2022). Homonymy Information for English WordNet."
KEYWORDS = ("WordNet", "homonymy", "polysemy", "etymology", "OntoLex")

_IANA = "http://www.iana.org/assignments/media-types/"
_AUTHORITY = "http://publications.europa.eu/resource/authority/"
_MEDIA_TYPES = {
    ".tsv": "text/tab-separated-values",
    ".xz": "application/xml",  # a package of one WN-LMF file
    **{suffix: format.media_type for suffix, format in FORMATS.items()},
}
_WRAPPINGS = {
    ".gz": {"dcat:compressFormat": f"{_IANA}application/gzip"},
    ".xz": {  # IANA has neither xz nor tar
        "dcat:compressFormat": f"{_AUTHORITY}file-type/XZ",
        "dcat:packageFormat": f"{_AUTHORITY}file-type/TAR",
    },
}
_VOCABULARIES = ("wnh", "ontolex", "lexicog", "lime", "lexinfo", "ety", "wn", "prov", "dct")


@dataclass(frozen=True)
class Publication:
    """What only a publisher can say."""

    publisher: str
    contact: str  # an email address or a web page
    issued: date | None = None
    download_base: str = ""  # the address of the folder that holds the files; by default the base IRI
    email: str = ""  # this and the site's address go into the WN-LMF
    home: str = ""


def metadata_triples(
    folder: Path,
    manifest: Manifest,
    dumps: Mapping[Path, RdfCounts],
    *,
    bridges: Sequence[Bridge] = (),
    publication: Publication | None = None,
) -> list[Triple]:
    """Describe the tables, `lmf/`, the `dumps` and the `bridges`, all under `folder`."""
    base_iri = manifest.base_iri
    iris = Iris(base_iri, manifest.wordnets[0].lexicon, manifest.variant)
    linksets = {folder / bridge.path: bridge for bridge in bridges}
    tables = [path for name in ("layer.tsv", "lemmas.tsv") if (path := folder / name).exists()]
    names = {
        path: path.relative_to(folder).as_posix()
        for path in (*tables, *sorted(folder.glob("lmf/*.tar.xz")), *dumps, *linksets)
    }
    # A build has no address, so its files have none.
    home = publication and (publication.download_base or base_iri).removesuffix("/")
    urls = {path: NamedNode(f"{home}/{quote(name)}") if home else None for path, name in names.items()}

    triples = [*_dataset(manifest, iris, publication), *provenance_triples(manifest, iris)]
    for path, name in names.items():
        triples += _distribution(path, name, urls[path], manifest, iris)
    for path, counts in dumps.items():
        triples += dump_description(counts, urls[path], Iris(base_iri, counts.lexicon, manifest.variant))
    for path, bridge in linksets.items():
        triples += bridge_description(bridge, urls[path], iris)
    subjects = {subject: place for place, subject in enumerate(dict.fromkeys(t.subject for t in triples))}
    return sorted(dict.fromkeys(triples), key=lambda triple: subjects[triple.subject])


def _dataset(manifest: Manifest, iris: Iris, publication: Publication | None) -> Iterator[Triple]:
    dataset = NamedNode(iris.dataset)
    yield from describe(
        dataset,
        ("a", term("dcat:Dataset")),
        ("a", term("void:Dataset")),
        ("dct:description", text(DESCRIPTION, "en")),
        ("dct:identifier", text(iris.dataset)),
        ("dct:bibliographicCitation", text(CITATION.format(version=manifest.version), "en")),
        ("dcat:version", text(manifest.version)),
        ("dct:license", link(manifest.license)),
        ("rdfs:comment", text(f"Made from {'; '.join(manifest.credits)}.", "en")),
        *(("dcat:keyword", text(keyword, "en")) for keyword in KEYWORDS),
        *(("void:vocabulary", NamedNode(PREFIXES[name].removesuffix("#"))) for name in _VOCABULARIES),
        ("void:uriSpace", text(iris.base_iri + WORDS)),
    )
    yield from point_to(dataset, "dct:language", f"{_AUTHORITY}language/ENG", "dct:LinguisticSystem")
    paper = ("dct:bibliographicCitation", text(PAPER, "en"))
    yield from point_to(
        dataset, "dct:references", iris.on_dataset("paper"), "dct:BibliographicResource", paper
    )
    theme = ("skos:prefLabel", text("Education, culture and sport", "en"))
    yield from point_to(dataset, "dcat:theme", f"{_AUTHORITY}data-theme/EDUC", "skos:Concept", theme)
    if publication:
        name, issued = text(publication.publisher), publication.issued
        day = Literal(issued.isoformat(), datatype=term("xsd:date")) if issued else None
        yield from describe(dataset, ("dct:issued", day))
        yield from point_to(dataset, "dcat:landingPage", iris.base_iri, "foaf:Document")
        yield from point_to(
            dataset, "dct:publisher", iris.on_dataset("publisher"), "foaf:Agent", ("foaf:name", name)
        )
        card = ("vcard:fn", name), _contact(publication.contact)
        yield from point_to(dataset, "dcat:contactPoint", iris.on_dataset("contact"), "vcard:Kind", *card)


def _contact(contact: str) -> Statement:
    if isinstance(page := link(contact), NamedNode):
        return "vcard:hasURL", page
    return "vcard:hasEmail", NamedNode("mailto:" + quote(contact.removeprefix("mailto:"), "@+"))


def _distribution(
    path: Path, name: str, url: NamedNode | None, manifest: Manifest, iris: Iris
) -> Iterator[Triple]:
    node = NamedNode(iris.on_dataset(f"file-{readable(manifest.version)}-{readable(name)}"))
    yield from point_to(
        NamedNode(iris.dataset),
        "dcat:distribution",
        node.value,
        "dcat:Distribution",
        ("dct:title", text(name)),
        ("dcat:accessURL", url),
        ("dcat:downloadURL", url),
        ("dcat:byteSize", Literal(str(path.stat().st_size), datatype=term("xsd:nonNegativeInteger"))),
    )
    if isinstance(link(manifest.license), NamedNode):
        yield from point_to(node, "dct:license", manifest.license, "dct:LicenseDocument")
    yield from point_to(node, "dcat:mediaType", _IANA + _MEDIA_TYPES[rdf_suffix(path)], "dct:MediaType")
    for wrapping, format in _WRAPPINGS.get(path.suffix, {}).items():
        yield from point_to(node, wrapping, format, "dct:MediaType")
    value = ("spdx:checksumValue", Literal(file_digest(path), datatype=term("xsd:hexBinary")))
    yield from point_to(node, "spdx:checksum", checksum := f"{node.value}.sha256", "spdx:Checksum", value)
    algorithm = term("spdx:checksumAlgorithm_sha256").value
    yield from point_to(NamedNode(checksum), "spdx:algorithm", algorithm, "spdx:ChecksumAlgorithm")
