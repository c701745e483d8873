"""Publishing, from a view of a release to a folder that is ready to upload."""

import json
import logging
from pathlib import Path
from urllib.parse import urlsplit

import msgspec

from wn_homonymy.emit.metadata import Publication
from wn_homonymy.publish.dumps import write_archive, write_dumps
from wn_homonymy.publish.pages import write_pages, writing_pages
from wn_homonymy.publish.publisher import Publisher, require_publishable, require_same_meanings
from wn_homonymy.publish.registries import Record, registry_files, schema_org
from wn_homonymy.release import Release
from wn_homonymy.release.wordnet import Wordnet
from wn_homonymy.support.files import files_under
from wn_homonymy.support.memory import collector_paused
from wn_homonymy.support.staging import staged
from wn_homonymy.view import View
from wn_homonymy.web.downloads import downloads, dumps_folder
from wn_homonymy.web.site import Site

logger = logging.getLogger(__name__)

LISTING = ".published.json"  # the files that we wrote, and so may replace


def publish(
    view: View, publisher: Publisher, out: Path, glosses: Wordnet | None = None, dtd: Path | None = None
) -> tuple[str, int, int]:
    """Write the site into `out`, all or nothing, and return its address, pages and triples."""
    require_publishable(view)
    ours, home = dumps_folder(view.release), publisher.site or view.iris.base_iri
    publication = Publication(
        publisher.name, publisher.contact, publisher.issued, home + ours, publisher.email, home
    )

    def is_replaced(name: str) -> bool:
        return name.startswith(ours) or not name.startswith("dumps/")

    with staged(out, lambda: [*filter(is_replaced, _listing(out))]) as stage, collector_paused():
        earlier = _listing(out)
        require_same_meanings(view, [(out / x).parent for x in earlier if x.endswith("/manifest.json")])
        # The documents of words and etymons say nothing of the dumps, so they need not wait for them.
        early = Site(view, glosses=glosses)
        with writing_pages(early, documents := early.document_paths(), stage):
            assembled = write_dumps(view, publication, stage / ours, dtd)
            dumps = Release(stage / ours)
            example = "bank" if early.catalogue.word("bank") else early.catalogue.words[0].wordform
            record = Record(view.iris, publisher, home, assembled, downloads(dumps), example)
            site = Site(
                view, dumps, glosses, early.catalogue, publisher=publisher, schema_org=schema_org(record)
            )
            write_pages(site, list(site.pages), stage)
        files = {
            **{name: text.encode() for name, text in registry_files(record).items()},
            **{name: path.read_bytes() for name, path in site.static.items()},
            **site.search_tables(),
            "metadata.ttl": dumps.read("metadata.ttl"),
            "404.html": site.not_found(urlsplit(home).path).encode(),
            ".nojekyll": b"",  # GitHub Pages then serves the files as they are
        }
        for name, content in files.items():
            (stage / name).parent.mkdir(parents=True, exist_ok=True)
            (stage / name).write_bytes(content)
        write_archive(stage / ours, stage / f"registries/wn-homonymy-{dumps.manifest.version}.zip")
        kept = [name for name in earlier if not is_replaced(name)]
        (stage / LISTING).write_text(json.dumps([LISTING, *kept, *files_under(stage)], indent=0))
    if not record.host:
        logger.warning("No rules for w3id.org were written: name the host to redirect to with --site.")
    return home, len(documents) + len(site.pages), sum(counts.triples for counts in assembled.dumps.values())


def _listing(out: Path) -> list[str]:
    """With no listing that can be read, nothing in `out` is known to be ours."""
    try:
        return msgspec.json.decode((out / LISTING).read_bytes(), type=list[str])
    except (OSError, ValueError, msgspec.DecodeError):
        return []
