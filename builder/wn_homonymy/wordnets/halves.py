"""A large WN-LMF file on two cores: its entries in this process, and its synsets in a second one.

The cuts are found by searching for bytes, so they may fall in a comment or at the wrong depth. Closing the
document at a cut proves it sound, since nowhere else is the result well-formed. After any fault the file is
read again in one piece, which also gives an error its true line.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

import msgspec

from wn_homonymy.support.errors import InputError
from wn_homonymy.wordnets import lmf
from wn_homonymy.wordnets.package import read_chunks
from wn_homonymy.wordnets.records import Records, SynsetRecord

LARGE_BYTES = 4 * 2**20  # below this, starting a process costs about what it saves
_ENTRY, _SYNSET, _CLOSING = b"<LexicalEntry", b"<Synset ", b"</Lexicon></LexicalResource>"


def read_records(path: Path) -> Records:
    if path.stat().st_size >= LARGE_BYTES:
        with suppress(InputError, OSError, msgspec.DecodeError):
            return _read_halves(path)
    return lmf.read_records(path, read_chunks(path))


def _read_halves(path: Path) -> Records:
    command = sys.executable, "-P", "-m", __name__, path
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as second:
        try:
            records = lmf.read_part(path, _closed_at(_SYNSET, read_chunks(path)))
            records.synsets |= msgspec.msgpack.decode(second.communicate()[0], type=dict[str, SynsetRecord])
        finally:
            second.kill()
    return lmf.complete(path, records)


def _write_second_half(path: Path) -> None:
    """Writes nothing unless the file is a heading, then entries, then synsets alone."""
    chunks = read_chunks(path)
    first = next(chunks)
    heading = first[: first.index(_ENTRY)]
    lmf.read_part(path, [heading, _CLOSING])
    chunks = chain([first], chunks)
    start = next(chunk[chunk.index(_SYNSET) :] for chunk in chunks if _SYNSET in chunk)
    records = lmf.read_part(path, chain([heading, start], chunks))
    if not records.senses:
        sys.stdout.buffer.write(msgspec.msgpack.encode(records.synsets))
        sys.stdout.buffer.flush()
    os._exit(0)  # the first process is waiting, and freeing the records takes time


def _closed_at(mark: bytes, chunks: Iterable[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        before, found, _ = chunk.partition(mark)
        yield before
        if found:
            yield _CLOSING
            return


if __name__ == "__main__":
    gc.disable()
    _write_second_half(Path(sys.argv[1]))
