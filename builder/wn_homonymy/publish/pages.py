"""Writing a site's pages, on the other cores while the caller goes on."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

from joblib import cpu_count

from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.support.progress import progress
from wn_homonymy.web.site import Site

_BATCH = 500  # pages
_MOST_WORKERS = 4  # each comes to hold its own copy of much of the layer

_site: Site  # in a worker


def write_pages(site: Site, paths: Sequence[str], folder: Path) -> None:
    for path in paths:
        page = folder / path
        page.mkdir(parents=True, exist_ok=True)
        (page / "index.html").write_bytes(site.html(path).encode())
        if site.has_rdf(path):
            (page / "index.ttl").write_bytes(site.turtle(path))


@contextmanager
def writing_pages(site: Site, paths: Sequence[str], folder: Path) -> Iterator[None]:
    """They are written by the end of the block.

    A forked worker starts with all that the site has read, which would take longer to send than to use.
    Only Linux forks safely.
    """
    batches = [paths[start : start + _BATCH] for start in range(0, len(paths), _BATCH)]
    if sys.platform != "linux" or len(batches) < 2:
        yield
        for batch in progress(batches, "Writing the pages"):
            write_pages(site, batch, folder)
        return
    fork = multiprocessing.get_context("fork")
    workers = ProcessPoolExecutor(min(cpu_count(), _MOST_WORKERS), fork, _start, (site,))
    try:
        jobs = [workers.submit(_write, batch, folder) for batch in batches]
        yield
        for job in progress(jobs, "Writing the pages"):
            job.result()
    except BrokenExecutor as error:
        raise HomonymyError(
            "a worker was killed, perhaps for lack of memory; nothing was published"
        ) from error
    finally:
        workers.shutdown(cancel_futures=True)


def _start(site: Site) -> None:
    global _site
    _site = site
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops us
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A worker that outlived a killed parent would hold the folder's lock for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(1)


def _write(paths: Sequence[str], folder: Path) -> None:
    write_pages(_site, paths, folder)
