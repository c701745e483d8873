"""Downloads, kept in the cache. Only a whole and verified one is ever found there."""

import logging
import os
import shutil
import sys
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from filelock import FileLock

from wn_homonymy.support.cache import cache_folder
from wn_homonymy.support.errors import HomonymyError, InputError

log = logging.getLogger(__name__)

TIMEOUTS = (4, 30)  # seconds to connect, and to wait for the next bytes

_silent_hosts: set[str] = set()


class UnavailableError(HomonymyError):
    """A source that is not on this machine and cannot be fetched."""


def download(urls: Sequence[str], verify: Callable[[Path], object], patient: bool = True) -> Path:
    """The file at one address, or a folder of the files at several.

    `verify` raises `InputError` if it is bad. Unless `patient`, a host that timed out is not tried again.
    """
    folder = cache_folder("downloads") / sha256(" ".join(urls).encode()).hexdigest()[:16]
    location = folder / _file_name(urls[0]) if len(urls) == 1 else folder
    with FileLock(folder.with_suffix(".lock")):
        if location.exists():
            try:
                verify(location)
                return location
            except InputError:
                log.warning("The cached copy of %s is damaged, and is downloaded again.", _file_name(urls[0]))
        partial = folder.with_suffix(".part")
        for leftover in folder, partial:
            shutil.rmtree(leftover, ignore_errors=True)
        try:
            for url in urls:
                _fetch(url, partial, patient)
            verify(partial / location.relative_to(folder))
            partial.rename(folder)
        except InputError as error:
            raise InputError(urls[0], error.cause) from error
        finally:
            shutil.rmtree(partial, ignore_errors=True)
    return location


def _fetch(url: str, folder: Path, patient: bool) -> None:
    if os.environ.get("WN_HOMONYMY_OFFLINE"):
        raise UnavailableError("WN_HOMONYMY_OFFLINE forbids downloads")
    import pooch
    import requests

    host = urlsplit(url).netloc
    if host in _silent_hosts and not patient:
        raise UnavailableError(f"{host} does not answer")
    log.info("Downloading %s", url)
    downloader = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), chunk_size=1 << 16, timeout=TIMEOUTS)
    folder.mkdir(exist_ok=True)
    try:
        downloader(url, folder / _file_name(url), None)
    except requests.HTTPError as error:
        raise UnavailableError(f"the server answers {error}") from error
    except requests.Timeout as error:
        _silent_hosts.add(host)
        raise UnavailableError(f"{host} does not answer") from error
    except requests.ConnectionError as error:
        raise UnavailableError(f"{host} cannot be reached") from error
    except requests.exceptions.ChunkedEncodingError as error:
        raise UnavailableError(f"the download of {url} was cut off") from error
    except requests.RequestException as error:
        raise UnavailableError(f"{url} cannot be downloaded ({error})") from error


def _file_name(url: str) -> str:
    return PurePosixPath(urlsplit(url).path.replace("\\", "/")).name.strip(".") or "download"
