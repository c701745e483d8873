"""Opening a dictionary's file, plain or compressed."""

import lzma
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from isal import isal_zlib
from xopen import xopen

from wn_homonymy.support.errors import InputError

_DAMAGE: tuple[Any, ...] = (EOFError, OSError, isal_zlib.error, lzma.LZMAError, tarfile.TarError, zlib.error)


@contextmanager
def open_compressed(path: Path, threads: int = 0) -> Iterator[BinaryIO]:
    """The file's bytes. Damage that shows while they are read becomes an `InputError`."""
    try:
        with xopen(path, "rb", threads=threads) as stream:
            yield stream
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(path, f"cannot be read: {error.strerror}") from error
    except _DAMAGE as error:
        raise InputError(path, f"is cut short, damaged or the wrong kind of file ({error})") from error
