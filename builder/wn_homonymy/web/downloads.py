"""The files of a release that the pages offer."""

from dataclasses import dataclass
from pathlib import Path

from wn_homonymy.release import Release

# By the start of the name, in the order shown.
_ABOUT = {
    "layer.tsv": "One row a sense, with its lemma in each variant",
    "lemmas.tsv": "One row a lemma, with its guideword, descent and sounds",
    "lmf/": "A WN-LMF extension, for the Python library wn",
    "rdf/": "OntoLex RDF",
    "context.ttl.gz": "Each synset’s lexicographer file, which some example queries use",
    "linksets/": "Links to other names for the same concepts",
    "metadata.ttl": "DCAT, VoID, lime and PROV",
    "manifest.json": "What it was made from, with a checksum of each file",
    "SHA256SUMS": "Checksums, for sha256sum",
}
_MEDIA_TYPES = {  # the system's own table differs between machines
    "css": "text/css",
    "gz": "application/gzip",
    "js": "text/javascript",
    "json": "application/json",
    "svg": "image/svg+xml",
    "tsv": "text/tab-separated-values",
    "ttl": "text/turtle",
    "xz": "application/x-xz",
}


@dataclass(frozen=True, slots=True)
class Download:
    file: Path
    path: str  # under the site
    about: str

    @property
    def size(self) -> int:
        return self.file.stat().st_size


def media_type_of(name: str) -> str:
    return _MEDIA_TYPES.get(name.rpartition(".")[2], "text/plain")


def dumps_folder(release: Release) -> str:
    return f"dumps/{release.manifest.version}/"


def downloads(release: Release) -> dict[str, Download]:
    """By name. An installed release lacks the dumps, and a manifest may name files that are not its own."""
    top = release.folder.resolve()
    return {
        name: Download(top / name, dumps_folder(release) + name, about)
        for start, about in _ABOUT.items()
        for name in (*release.manifest.files, "manifest.json", "SHA256SUMS")
        if name.startswith(start) and (top / name).is_file() and (top / name).resolve().is_relative_to(top)
    }
