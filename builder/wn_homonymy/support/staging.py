"""Replace a folder's earlier output with new output, all or nothing, and leave other files alone.

Output is made in the cache. Once it is complete, it is copied into the folder under a hidden name, and
renaming that to `.incoming` is the point of no return: whoever finds `.incoming` finishes the move.
"""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from wn_homonymy.paths import INCOMING
from wn_homonymy.support.cache import cache_folder
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.files import files_under

_COPYING = ".copying"
_OBSOLETE = ".obsolete"


@contextmanager
def staged(out: Path, written_before: Callable[[], Collection[str]]) -> Iterator[Path]:
    """Yield an empty folder, and move its files into `out` if the block ends without an error.

    `written_before` lists the earlier output by relative path. Only those files are replaced or removed.
    """
    if out.exists() and not out.is_dir():
        raise InputError(out, "is a file; name a folder to write into")
    with _lock(out):
        _finish(out)
        stage = cache_folder("staging") / _name(out)
        shutil.rmtree(stage, ignore_errors=True)
        stage.mkdir()
        try:
            yield stage
            _hand_over(stage, out, set(written_before()))
        finally:
            shutil.rmtree(stage, ignore_errors=True)
            shutil.rmtree(out / _COPYING, ignore_errors=True)


def finish_move(out: Path) -> None:
    """Complete a move that was cut off."""
    with _lock(out):
        _finish(out)


def _name(out: Path) -> str:
    return hashlib.sha256(os.fsencode(out.resolve())).hexdigest()[:16]


def _lock(out: Path) -> FileLock:
    return FileLock(Path(tempfile.gettempdir()) / f"wn-homonymy-{_name(out)}.lock", is_singleton=True)


def _hand_over(stage: Path, out: Path, earlier: set[str]) -> None:
    names = set(files_under(stage))
    folders = {parent for name in names for parent in Path(name).parents}
    in_the_way = [out / name for name in sorted(names - earlier) if os.path.lexists(out / name)]
    in_the_way += [out / folder for folder in sorted(folders) if (out / folder).is_file()]
    if in_the_way:
        raise InputError(
            in_the_way[0], "is in the way, and we did not write it; move it or choose another folder"
        )
    (stage / _OBSOLETE).write_text(json.dumps(sorted(earlier - names)))
    out.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(out / _COPYING, ignore_errors=True)
    shutil.move(stage, out / _COPYING)
    (out / _COPYING).rename(out / INCOMING)
    _finish(out)


def _finish(out: Path) -> None:
    incoming = out / INCOMING
    if not incoming.is_dir():
        return
    for name in files_under(incoming):
        if name != _OBSOLETE:
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            (incoming / name).replace(out / name)
    if (incoming / _OBSOLETE).exists():
        for name in json.loads((incoming / _OBSOLETE).read_text()):
            # The names came from disk, so they are not trusted to stay inside the folder.
            if (out / name).resolve().is_relative_to(out.resolve()):
                (out / name).unlink(missing_ok=True)
                with suppress(OSError):
                    os.removedirs((out / name).parent)
    shutil.rmtree(incoming)
