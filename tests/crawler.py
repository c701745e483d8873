"""Crawl a published site: `python tests/crawler.py FOLDER BASE_IRI`."""

import gzip
import sys
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urldefrag, urljoin

import lxml.html
from pyoxigraph import NamedNode, RdfFormat, parse

ONTOLOGY = "https://w3id.org/wn-homonymy/ontology"


def crawl(folder: Path, base: str) -> tuple[list[str], dict[str, int]]:
    """Counts, after the faults: broken links, external resources, lost pages and IRIs with no document."""
    faults, anchors, links, queue = [], {}, set(), [base]

    def file_of(url):
        path = folder / unquote(url.removeprefix(base))
        return path / "index.html" if url.endswith("/") else path

    while queue:
        if (url := queue.pop()) in anchors:
            continue
        anchors[url] = set()
        if not (file := file_of(url)).is_file():
            faults.append(f"broken link: {url}")
        elif file.suffix == ".html":
            page = lxml.html.document_fromstring(file.read_text(encoding="utf-8"))
            anchors[url] = set(ids := page.xpath("//@id", smart_strings=False))
            if len(ids) != len(anchors[url]):
                faults.append(f"repeated id: {url}")
            for element, _, address, _ in page.iterlinks():
                target, fragment = urldefrag(urljoin(url, address))
                if target.startswith(base):
                    queue.append(target)
                    links.add((target, fragment))
                elif element.tag != "a":
                    faults.append(f"external resource: {address} in {url}")
    faults += [f"no anchor: {url}#{name}" for url, name in links if name and name not in anchors[url]]
    reached = set(map(file_of, anchors))
    faults += [f"out of reach: {file}" for file in folder.rglob("index.html") if file not in reached]

    minted, described = set(), {}
    for file in (*folder.rglob("*.ttl"), *folder.rglob("*.ttl.gz")):
        content = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
        described[file] = set()
        for quad in parse(content, RdfFormat.TURTLE):
            described[file].add(quad.subject.value)
            terms = (term.value for term in quad.triple if isinstance(term, NamedNode))
            minted.update(iri for iri in terms if iri.startswith((base, ONTOLOGY)))

    @cache
    def document(url):
        url = f"{base}ontology/" if url == ONTOLOGY else url
        return file_of(url), anchors.get(url, ()), described.get(file_of(f"{url}index.ttl"), ())

    for iri in minted:
        url, fragment = urldefrag(iri)
        file, ids, subjects = document(url)
        if not file.is_file() or (fragment and not (fragment in ids and iri in subjects)):
            faults.append(f"no document: {iri}")
    return sorted(faults), {"addresses": len(anchors), "IRIs": len(minted)}


if __name__ == "__main__":
    found, counts = crawl(Path(sys.argv[1]), sys.argv[2])
    print(*found[:50], f"{len(found)} faults in {counts}", sep="\n")
    sys.exit(bool(found))
