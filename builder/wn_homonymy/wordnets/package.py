"""WN-LMF on disk: a plain or compressed file, or a package as an archive or a folder."""

import io
import lzma
import re
import tarfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO
from xml.sax.saxutils import quoteattr

from xopen import xopen

from wn_homonymy.support.errors import InputError
from wn_homonymy.support.files import write_whole

MAX_BYTES = 2 * 2**30  # of XML; WordNet has 110 MiB
MAX_EXPANSION = 200  # times a file's size, once past FREE_BYTES; WordNet expands 9 times
FREE_BYTES = 32 * 2**20
DC = "https://globalwordnet.github.io/schemas/dc/"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_PLAIN = re.compile("[^\\w .:+-]")
# `wn` accepts these lines in this spelling only.
HEADER = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "https://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">
<LexicalResource xmlns:dc="{DC}">
"""


def read_chunks(path: Path) -> Iterator[bytes]:
    """The XML of an LMF file or package, piece by piece. An archive is never unpacked onto the disk."""
    path = lmf_file(path)
    size = path.stat().st_size
    limit = min(MAX_BYTES, max(FREE_BYTES, MAX_EXPANSION * size))
    total = 0
    try:
        for stream in _streams(path, limit):
            while chunk := stream.read(2**20):
                total += len(chunk)
                _check_size(path, max(total, size), limit)
                yield chunk
    except InputError:
        raise
    except Exception as error:  # each decompressor behind xopen has error types of its own
        raise InputError(path, f"cannot be read, and may be cut short or damaged ({error})") from error
    if not total:
        raise InputError(path, "is empty")


def lmf_file(path: Path) -> Path:
    """The file itself, or the one LMF file in a package folder."""
    if not path.is_dir():
        return path
    found = [file for file in path.iterdir() if ".xml" in file.suffixes and not file.name.startswith(".")]
    if len(found) != 1:
        raise InputError(path, f"a package has one WN-LMF (.xml) file, and this folder has {len(found)}")
    return found[0]


def _streams(path: Path, limit: int) -> Iterator[IO[bytes]]:
    if not tarfile.is_tarfile(path):
        file = xopen(path, "rb", threads=1)  # unpacks on another core
        try:
            yield file
            file.close()
        finally:
            with suppress(OSError):  # if we stop early, the fault that stopped us is the one to report
                file.close()
        return
    found = 0
    with tarfile.open(path) as archive:
        for member in archive:
            _check_size(path, member.offset_data + member.size, limit)
            name = Path(member.name)
            if member.isfile() and name.suffix == ".xml" and not name.name.startswith("."):
                found += 1
                if found == 1 and (stream := archive.extractfile(member)):
                    yield stream
        while archive.fileobj.read(2**20):  # the checksum is at the very end
            _check_size(path, archive.fileobj.tell(), limit)
    if found != 1:
        raise InputError(path, f"a package has one WN-LMF (.xml) file, and this archive has {found}")


def _check_size(path: Path, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(
            path, f"is over the limit of {MAX_BYTES // 2**30} GiB, or expands more than {MAX_EXPANSION} times"
        )


def quoted(text: str) -> str:
    """Text as an XML attribute's value, less the control characters that XML cannot carry."""
    return quoteattr(_NOT_XML.sub("", text)) if _NOT_PLAIN.search(text) else f'"{text}"'


def attributes(values: Mapping[str, str]) -> str:
    return " ".join(f"{name}={quoted(value)}" for name, value in values.items())


def write_archive(out: Path, files: Mapping[str, Iterable[str]]) -> None:
    """Write a package as a tar.xz with one top folder. The same files give the same bytes."""
    top = out.name.removesuffix(".xz").removesuffix(".tar")
    packed = io.BytesIO()
    with (
        lzma.open(packed, "wb", preset=1) as compressed,
        tarfile.open(fileobj=compressed, mode="w") as archive,
    ):
        for name, pieces in files.items():
            content = io.BytesIO()
            content.writelines(piece.encode() for piece in pieces)
            member = tarfile.TarInfo(f"{top}/{name}")
            member.size = content.tell()
            content.seek(0)
            archive.addfile(member, content)
    out.parent.mkdir(parents=True, exist_ok=True)
    write_whole(out, packed.getvalue())
