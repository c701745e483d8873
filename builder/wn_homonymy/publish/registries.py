"""The publication as told to `wn`, search engines, the LOD Cloud, Zenodo, w3id and Hugging Face."""

import json
from dataclasses import dataclass
from html import escape
from urllib.parse import urlsplit

from jinja2 import Environment, PackageLoader, StrictUndefined

from wn_homonymy.core.manifest import Manifest
from wn_homonymy.emit.iris import WORDS, Iris
from wn_homonymy.emit.metadata import CITATION, DESCRIPTION, KEYWORDS, PAPER
from wn_homonymy.gate.assemble import Assembled
from wn_homonymy.publish.publisher import Publisher
from wn_homonymy.web.downloads import Download, media_type_of

TITLE = "WordNet homonymy layer"
_LICENSE_ID = "cc-by-sa-4.0"
# The LOD Cloud's ids for the datasets that we link to: by lexicon id, and for the ILI.
_CLOUD_IDS = {"oewn": "english-wordnet", "omw-en31": "wordnet-rdf"}
_CLOUD_ILI = "gwa-ili"


@dataclass(frozen=True)
class Record:
    """The facts that every registry is told."""

    iris: Iris
    publisher: Publisher
    home: str
    dumps: Assembled
    downloads: dict[str, Download]
    example: str  # a wordform

    @property
    def manifest(self) -> Manifest:
        return self.dumps.manifest

    @property
    def urls(self) -> dict[str, str]:
        return {name: self.home + download.path for name, download in self.downloads.items()}

    @property
    def citations(self) -> list[str]:
        return [CITATION.format(version=self.manifest.version), PAPER]

    @property
    def host(self) -> str:
        """Where w3id is to redirect, which cannot be to itself."""
        return "" if urlsplit(self.home).hostname == "w3id.org" else self.home


def registry_files(record: Record) -> dict[str, str]:
    """By path under the site."""
    templates = Environment(
        loader=PackageLoader(__package__), undefined=StrictUndefined, keep_trailing_newline=True
    )
    templates.filters["markdown"] = _markdown
    values = {"record": record, "title": TITLE, "description": DESCRIPTION, "license": _LICENSE_ID}
    texts = {"huggingface/README.md": "huggingface.md"}
    texts |= {"w3id/.htaccess": "htaccess.txt", "w3id/README.md": "w3id.md"} if record.host else {}
    return {
        "index.toml": _wn_index(record),
        "registries/lod-cloud.json": _json(_lod_cloud(record)),
        "registries/zenodo.json": _json(_zenodo(record)),
        **{f"registries/{name}": templates.get_template(x).render(values) for name, x in texts.items()},
    }


def schema_org(record: Record) -> dict[str, object]:
    publisher = record.publisher
    contact = {"email": publisher.email} if publisher.email else {"url": publisher.contact}
    return {
        "@context": "https://schema.org/",
        "@type": "Dataset",
        "@id": record.iris.dataset,
        "name": TITLE,
        "description": DESCRIPTION,
        "url": record.home,
        "version": record.manifest.version,
        "license": record.manifest.license,
        "inLanguage": "en",
        "isAccessibleForFree": True,
        "keywords": KEYWORDS,
        "citation": record.citations,
        "creditText": "; ".join(record.manifest.credits),
        "publisher": {"@type": "Organization", "name": publisher.name, **contact},
        **({"datePublished": publisher.issued.isoformat()} if publisher.issued else {}),
        "distribution": [
            {"@type": "DataDownload", "name": name, "contentUrl": url, "encodingFormat": media_type_of(name)}
            for name, url in record.urls.items()
        ],
    }


def _wn_index(record: Record) -> str:
    """A JSON string is a TOML string too."""
    lines = []
    for name, package in record.dumps.packages.items():
        quoted = {key: json.dumps(value, ensure_ascii=False) for key, value in package.items()}
        lines += [
            f"[{quoted['id']}]",
            *(f"{key} = {quoted[key]}" for key in ("label", "language", "license")),
        ]
        lines.append(f"versions.{quoted['version']}.url = {_json(record.urls[name])}")
    return "\n".join(lines)


def _lod_cloud(record: Record) -> dict[str, object]:
    publisher, urls, (counts,) = record.publisher, record.urls, record.dumps.dumps.values()
    links = {_CLOUD_IDS.get(record.iris.lexicon.id): counts.senses, _CLOUD_ILI: counts.ili_links}
    described = {name: {"title": name, "media_type": media_type_of(name)} for name in urls}
    turtle, rdf = {"media_type": "text/turtle"}, f"rdf/{record.iris.scope}.ttl.gz"
    example = f"{record.iris.document(record.example)}index.ttl"
    return {
        "identifier": "wn-homonymy",
        "title": TITLE,
        "description": {"en": DESCRIPTION},
        "domain": "linguistics",
        "keywords": [*KEYWORDS, "llod", "lexicon"],
        "website": record.home,
        "namespace": record.iris.base_iri + WORDS,
        "license": record.manifest.license,
        "contact_point": {"name": publisher.name} | ({"email": publisher.email} if publisher.email else {}),
        "triples": counts.triples,
        # Its drawing program reads a link's value only as a string.
        "links": [
            {"target": target, "value": str(count)} for target, count in links.items() if target and count
        ],
        "full_download": [described.pop(rdf) | {"download_url": urls[rdf]}],
        "other_download": [
            *(about | {"access_url": urls[name]} for name, about in described.items()),
        ],
        "example": [{"title": record.example, **turtle, "access_url": example}],
    }


def _zenodo(record: Record) -> dict[str, object]:
    issued, credits = record.publisher.issued, "; ".join(record.manifest.credits)
    return {
        "upload_type": "dataset",
        "title": TITLE,
        "description": f"<p>{escape(DESCRIPTION)}</p><p>Made from {escape(credits)}.</p>",
        "creators": [{"name": record.publisher.name}],
        "access_right": "open",
        "license": _LICENSE_ID,
        "version": record.manifest.version,
        "language": "eng",
        "keywords": KEYWORDS,
        "references": [PAPER],
        "related_identifiers": [{"identifier": record.home, "relation": "isDocumentedBy"}],
        **({"publication_date": issued.isoformat()} if issued else {}),
    }


def _json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


def _markdown(text: str) -> str:
    return "".join(f"\\{c}" if c in "\\`*_[]<>&#" else c for c in " ".join(text.split()))
