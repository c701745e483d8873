"""Writing a file whole or not at all, and taking its checksum."""

import hashlib
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft, which replaces the file if the block ends well. Links to it and its mode are kept."""
    path = path.resolve()
    draft = path.with_name(f".{uuid.uuid4().hex}.{path.name[-100:]}")
    try:
        yield draft
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


def copy_file(source: Path, target: Path) -> None:
    """Its contents, and not its mode, as the source may be in a read-only install."""
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def files_under(folder: Path) -> list[str]:
    """With strings, as a site has 150,000 files."""
    top = f"{folder}{os.sep}"
    paths = (f"{parent.rstrip(os.sep)}{os.sep}{name}" for parent, _, names in os.walk(top) for name in names)
    return sorted(path[len(top) :].replace(os.sep, "/") for path in paths)
