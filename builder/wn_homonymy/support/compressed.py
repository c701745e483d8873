"""Compressed files, and what their damage raises."""

import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from gzip import BadGzipFile
from pathlib import Path
from typing import Any, BinaryIO

from isal import isal_zlib

from wn_homonymy.support.errors import InputError

DAMAGE: tuple[Any, ...] = EOFError, BadGzipFile, zlib.error, isal_zlib.error, lzma.LZMAError


@contextmanager
def open_compressed(path: Path, threads: int = 0) -> Iterator[BinaryIO]:
    """The file's bytes, unpacked. Damage that shows while they are read becomes an `InputError`."""
    from tarfile import TarError

    from xopen import xopen

    try:
        with xopen(path, "rb", threads=threads) as stream:
            yield stream
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(path, f"cannot be read: {error.strerror}") from error
    except (*DAMAGE, OSError, TarError) as error:
        raise InputError(path, f"is cut short, damaged or the wrong kind of file ({error})") from error
