"""Replace a folder's earlier output with new output, all or nothing, and leave other files alone.

Output is made in a hidden folder of our own, inside the user's. Renaming its `draft` to `incoming` is the
point of no return: if the move is cut off after that, the next writer finishes it.
"""

import json
import os
import shutil
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from wn_homonymy.paths import INCOMING, WORK
from wn_homonymy.support.errors import InputError
from wn_homonymy.support.files import copy_file, file_digest, files_under

_FILES, _OBSOLETE = "files", "obsolete.json"


@contextmanager
def staged(
    out: Path, written_before: Callable[[], Collection[str]], *, stays_readable: bool = False
) -> Iterator[Path]:
    """Yield an empty folder, and move its files into `out` if the block ends without an error.

    `written_before` lists the earlier output by relative path, and only those files are replaced or removed.
    If it maps them to checksums, a file that has been edited since is refused. With `stays_readable`,
    `paths.whole` finds a copy of the new output for as long as the move lasts.
    """
    if out.exists() and not out.is_dir():
        raise InputError(out, "is a file; name a folder to write into")
    draft = out / WORK / "draft"
    with _locked(out):
        try:
            _finish(out, draft)
            _own_files(out, written_before())  # before the work, as well as after it
            (stage := draft / _FILES).mkdir(parents=True)
            yield stage
            earlier = _own_files(out, written_before())
            _require_room(str(stage), str(out), "", earlier)
            obsolete = [name for name in earlier if not os.path.lexists(f"{stage}/{name}")]
            (draft / _OBSOLETE).write_text(json.dumps(obsolete))
            for name in files_under(stage) if stays_readable else ():
                copy_file(stage / name, draft / "whole" / name)
            draft.rename(out / INCOMING)
            _finish(out, draft)
        except OSError as error:
            if error.strerror and not error.filename:  # as when the disk is full
                error.filename = str(out)
            raise
        finally:
            shutil.rmtree(draft, ignore_errors=True)


@contextmanager
def _locked(out: Path) -> Iterator[None]:
    """Leaves nothing behind, not even the folders that it made, unless they now hold something."""
    made = [folder for folder in (out, *out.parents) if not folder.exists()]
    out.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(lock := out / f"{WORK}.lock"):
            try:
                yield
            finally:
                with suppress(OSError):
                    (out / WORK).rmdir()
                with suppress(OSError):  # on Windows, where the library removes it
                    lock.unlink()
    finally:
        with suppress(OSError):
            for folder in made:
                folder.rmdir()


def _own_files(out: Path, listed: Collection[str]) -> set[str]:
    for name, digest in listed.items() if isinstance(listed, Mapping) else ():
        if digest and _is_inside(out, name) and (out / name).is_file() and file_digest(out / name) != digest:
            cause = "has been changed since we wrote it; undo the change, or choose another folder"
            raise InputError(out / name, cause)
    return set(listed)


# The two walks use strings, as a site has 150,000 files. A folder that is new is moved unseen.


def _require_room(stage: str, out: str, prefix: str, earlier: set[str]) -> None:
    if not os.access(out, os.W_OK):
        raise InputError(out, "cannot be written to; make it writable or choose another folder")
    there = {entry.name: entry.is_dir() for entry in os.scandir(out)}
    for entry in [entry for entry in os.scandir(stage) if entry.name in there]:
        target, name = f"{out}/{entry.name}", prefix + entry.name
        if entry.is_dir() and there[entry.name]:
            _require_room(entry.path, target, f"{name}/", earlier)
        elif entry.is_dir() or there[entry.name] or name not in earlier:
            cause = "is in the way, and we did not write it; move it or choose another folder"
            raise InputError(target, cause)


def _move_in(source: str, out: str) -> None:
    for entry in list(os.scandir(source)):
        target = f"{out}/{entry.name}"
        if entry.is_dir() and os.path.lexists(target):
            _move_in(entry.path, target)
        else:
            os.replace(entry.path, target)  # noqa: PTH105


def _is_inside(out: Path, name: str) -> bool:
    """Names come from disk, so they are not trusted to stay inside the folder."""
    return "\0" not in name and (out / name).resolve().is_relative_to(out.resolve())


def _finish(out: Path, draft: Path) -> None:
    shutil.rmtree(draft, ignore_errors=True)
    if (incoming := out / INCOMING).is_dir():
        _move_in(str(incoming / _FILES), str(out))
        for name in json.loads((incoming / _OBSOLETE).read_text()):
            if _is_inside(out, name) and not (out / name).is_dir():
                (out / name).unlink(missing_ok=True)
                with suppress(OSError):
                    os.removedirs((out / name).parent)
        incoming.rename(draft)  # so that no reader finds it half deleted
        shutil.rmtree(draft)
