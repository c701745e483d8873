"""A disk cache of vectors, keyed by an encoder's stamp and a text.

Each stamp has a folder of shards. A shard holds the digests of its texts, then their vectors, and is named
after its row count and its own checksum. It appears whole and never changes, so processes need no lock.
"""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import TypeAlias

import numpy as np

from wn_homonymy.encoders.model import Encoder, Vectors
from wn_homonymy.support.cache import cache_folder
from wn_homonymy.support.progress import progress

log = logging.getLogger(__name__)

SHARD_TEXTS = 2048
_KEY_BYTES = 16
_FLOAT = np.dtype("<f4")

# Rows of the result, and their vectors.
_Part: TypeAlias = tuple[list[int], Vectors]


def embed(encoder: Encoder, texts: Sequence[str]) -> Vectors:
    """One vector a text, in the order given. Each distinct text is encoded once, and then read from disk."""
    folder = cache_folder(f"vectors/{_key(encoder.stamp).hex()}")
    first_row: dict[bytes, int] = {}
    source = np.array([first_row.setdefault(_key(text), row) for row, text in enumerate(texts)], np.intp)

    missing = first_row  # Both readers remove what they supply.
    result = np.empty((0, 0), np.float32)
    for rows, vectors in chain(_read(folder, missing), _encode(folder, missing, encoder, texts)):
        if not len(result):
            result = np.empty((len(texts), vectors.shape[1]), np.float32)
        result[rows] = vectors
    for repeat in np.flatnonzero(source != np.arange(len(texts))):
        result[repeat] = result[source[repeat]]
    return result


def _read(folder: Path, missing: dict[bytes, int]) -> Iterator[_Part]:
    for shard in sorted(folder.glob("*.vectors")):
        if not missing:
            return
        try:
            count = int(shard.name.partition("-")[0])
            with shard.open("rb") as file:
                head = file.read(count * _KEY_BYTES)
                keys = [head[at : at + _KEY_BYTES] for at in range(0, len(head), _KEY_BYTES)]
                wanted = [row for row, key in enumerate(keys) if key in missing]
                if not wanted:
                    continue
                body = file.read()
            if shard.name != _shard_name(head, body):
                raise ValueError("wrong checksum")
        except (OSError, ValueError) as error:
            log.warning("Dropping the damaged cache file %s (%s)", shard, error)
            with suppress(OSError):
                shard.unlink()
        else:
            vectors = np.frombuffer(body, _FLOAT).reshape(count, -1)
            yield [missing.pop(keys[row]) for row in wanted], vectors[wanted]


def _encode(
    folder: Path, missing: dict[bytes, int], encoder: Encoder, texts: Sequence[str]
) -> Iterator[_Part]:
    if not missing:
        return
    keys = list(missing)
    log.info("Embedding %s texts with %s", f"{len(keys):,}", encoder.stamp)
    for start in progress(range(0, len(keys), SHARD_TEXTS), "Embedding"):
        shard_keys = keys[start : start + SHARD_TEXTS]
        rows = [missing.pop(key) for key in shard_keys]
        vectors = np.asarray(encoder.encode([texts[row] for row in rows]), _FLOAT)
        if vectors.ndim != 2 or len(vectors) != len(rows):
            raise ValueError(f"{encoder.stamp} gave an array of shape {vectors.shape} for {len(rows)} texts")
        _save(folder, b"".join(shard_keys), vectors.tobytes())
        yield rows, vectors


def _save(folder: Path, head: bytes, body: bytes) -> None:
    shard = folder / _shard_name(head, body)
    partial = shard.with_suffix(f".{os.getpid()}.partial")
    try:
        partial.write_bytes(head + body)
        partial.replace(shard)
    except OSError as error:
        log.warning("Cannot add to the cache in %s (%s); going on without it", folder, error.strerror)
        partial.unlink(missing_ok=True)


def _shard_name(head: bytes, body: bytes) -> str:
    checksum = sha256(head)
    checksum.update(body)
    return f"{len(head) // _KEY_BYTES}-{checksum.hexdigest()[:32]}.vectors"


def _key(text: str) -> bytes:
    return sha256(text.encode(errors="surrogatepass")).digest()[:_KEY_BYTES]
