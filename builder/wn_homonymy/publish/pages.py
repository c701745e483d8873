"""Writing a site's pages, on all cores where a process can be forked."""

import multiprocessing
import os
import sys
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

from joblib import cpu_count

from wn_homonymy.support.progress import progress
from wn_homonymy.web.site import Site

_PAGES_A_WORKER = 2000  # at least
_MOST_WORKERS = 4  # each comes to hold its own copy of much of the layer


def write_pages(site: Site, paths: list[str], folder: Path) -> None:
    """A forked worker starts with all that the site has read, which would take longer to send than to use."""
    count = (
        min(cpu_count(), _MOST_WORKERS, len(paths) // _PAGES_A_WORKER + 1) if sys.platform == "linux" else 1
    )
    own, *shares = (paths[start::count] for start in range(count))
    with ExitStack() as stack:
        workers = []
        for share in shares:
            worker = multiprocessing.get_context("fork").Process(target=_try, args=(site, share, folder))
            worker.start()
            stack.callback(worker.join)
            stack.callback(worker.kill)
            workers.append(worker)
        _write(site, progress(own, "Writing the pages"), folder)
        for worker, share in zip(workers, shares, strict=True):
            worker.join()
            if worker.exitcode:  # its fault then shows here, or else it was only killed
                _write(site, share, folder)


def _try(site: Site, paths: list[str], folder: Path) -> None:
    with suppress(BaseException):
        _write(site, paths, folder)
        os._exit(0)
    os._exit(1)


def _write(site: Site, paths: Iterable[str], folder: Path) -> None:
    for path in paths:
        page = folder / path
        page.mkdir(parents=True, exist_ok=True)
        (page / "index.html").write_bytes(site.html(path).encode())
        if site.has_rdf(path):
            (page / "index.ttl").write_bytes(site.turtle(path))
