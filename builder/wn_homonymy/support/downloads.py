"""Downloads, kept in the cache. Only a whole and verified one is ever found there."""

import logging
import os
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from wn_homonymy.support.cache import cached_folder
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.support.progress import progress

log = logging.getLogger(__name__)

TIMEOUTS = (4, 30)  # seconds to connect, and to wait for the next bytes

_BLOCK_BYTES = 1 << 16
_silent_hosts: set[str] = set()


class UnavailableError(HomonymyError):
    """A source that is not on this machine and cannot be fetched."""


def download(urls: Sequence[str], verify: Callable[[Path], object], patient: bool = True) -> Path:
    """The file at one address, or a folder of the files at several.

    `verify` raises `InputError` if it is bad. Unless `patient`, a host that timed out is not tried again.
    """
    name = _file_name(urls[0]) if len(urls) == 1 else ""

    def fill(folder: Path) -> None:
        for url in urls:
            _fetch(url, folder / _file_name(url), patient)
        verify(folder / name)

    def is_sound(folder: Path) -> bool:
        try:
            verify(folder / name)
        except (InputError, FileNotFoundError):
            log.warning("The cached copy of %s is damaged, and is downloaded again.", urls[0])
            return False
        return True

    try:
        return cached_folder("downloads", urls, fill, is_sound) / name
    except InputError as error:
        raise InputError(urls[0], error.cause) from error


def _fetch(url: str, path: Path, patient: bool) -> None:
    if os.environ.get("WN_HOMONYMY_OFFLINE"):
        raise UnavailableError("WN_HOMONYMY_OFFLINE forbids downloads")
    if (host := urlsplit(url).netloc) in _silent_hosts and not patient:
        raise UnavailableError(f"{host} does not answer")
    import httpx

    log.info("Downloading %s", url)
    timeout = httpx.Timeout(TIMEOUTS[1], connect=TIMEOUTS[0])
    try:
        with httpx.stream("GET", url, timeout=timeout, follow_redirects=True) as reply:
            if not reply.is_success:
                raise UnavailableError(f"{url} answers {reply.status_code} {reply.reason_phrase}")
            blocks = int(reply.headers.get("Content-Length", 0)) / _BLOCK_BYTES
            with path.open("wb") as file:
                file.writelines(progress(reply.iter_bytes(_BLOCK_BYTES), path.name, blocks or None))
    except httpx.TimeoutException as error:
        _silent_hosts.add(host)
        raise UnavailableError(f"{host} does not answer") from error
    except (httpx.ConnectError, httpx.ProxyError) as error:
        raise UnavailableError(f"{host} cannot be reached ({error})") from error
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise UnavailableError(f"the download of {url} failed or was cut off ({error})") from error


def _file_name(url: str) -> str:
    return PurePosixPath(urlsplit(url).path.replace("\\", "/")).name.strip(".") or "download"
