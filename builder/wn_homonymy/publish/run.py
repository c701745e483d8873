"""Publishing, from a view of a release to a folder that is ready to upload."""

import json
import logging
from pathlib import Path

import msgspec

from wn_homonymy.emit.metadata import Publication
from wn_homonymy.emit.triples import to_bytes
from wn_homonymy.publish.dumps import dumps_folder, write_dumps
from wn_homonymy.publish.publisher import Publisher, require_publishable
from wn_homonymy.publish.registries import NO_HOST, Record, registry_files, schema_org
from wn_homonymy.support.files import files_under
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.support.progress import progress
from wn_homonymy.support.staging import staged
from wn_homonymy.view import View
from wn_homonymy.web.site import SEARCH_INDEX, STATIC, Site

logger = logging.getLogger(__name__)

LISTING = ".published.json"  # the files that we wrote, and so may replace


def publish(view: View, publisher: Publisher, out: Path) -> tuple[str, int, int]:
    """Write the site into `out`, all or nothing, and return its address, pages and triples."""
    require_publishable(view)
    ours, home = dumps_folder(view.release.manifest), publisher.site or view.iris.base_iri
    publication = Publication(
        publisher.name, publisher.contact, publisher.issued, home + ours, publisher.email, home
    )

    def is_replaced(name: str) -> bool:
        return name.startswith(ours) or not name.startswith("dumps/")

    with staged(out, lambda: [*filter(is_replaced, _listing(out))]) as stage, collector_paused():
        dumps = write_dumps(view, publication, stage / ours)
        example = "bank" if "bank" in view.base.words else view.projection.words[0].wordform
        record = Record(view.iris, publisher, home, dumps, example)
        extras = {
            "publisher": publisher,
            "downloads": {name: (stage / ours / name).stat().st_size for name in record.downloads},
            "dumps": ours,
            "schema_org": schema_org(record),
        }
        site = Site(view, metadata=dumps.metadata, extras=extras)
        write_pages(site, stage)
        files = {
            **{name: text.encode() for name, text in registry_files(record).items()},
            **{f"static/{name}": (STATIC / name).read_bytes() for name in files_under(STATIC)},
            SEARCH_INDEX: site.search_index,
            "metadata.ttl": to_bytes(dumps.metadata),
            "404.html": site.not_found(record.home).encode(),
            ".nojekyll": b"",  # GitHub Pages then serves the files as they are
        }
        for name, content in files.items():
            (stage / name).parent.mkdir(parents=True, exist_ok=True)
            (stage / name).write_bytes(content)
        kept = [name for name in _listing(out) if not is_replaced(name)]
        (stage / LISTING).write_text(json.dumps([LISTING, *kept, *files_under(stage)], indent=0))
    if record.host == NO_HOST:
        logger.warning("The w3id redirect points to a placeholder. Name the real host with --site.")
    return home, len(site.paths()), sum(counts.triples for counts in dumps.dumps.values())


def write_pages(site: Site, folder: Path) -> None:
    for path in progress(site.paths(), "Writing the pages"):
        (folder / path).mkdir(parents=True, exist_ok=True)
        (folder / path / "index.html").write_bytes(site.html(path).encode())
        if site.has_rdf(path):
            (folder / path / "index.ttl").write_bytes(to_bytes(site.triples(path)))


def _listing(out: Path) -> list[str]:
    """With no listing that can be read, nothing in `out` is known to be ours."""
    try:
        return msgspec.json.decode((out / LISTING).read_bytes(), type=list[str])
    except (OSError, ValueError, msgspec.DecodeError):
        return []
