"""Vectors in the cache, by an encoder's stamp and a text.

They are kept in shards. A shard's key is the digests of its texts, which a small file beside it lists.
"""

import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import chain

import numpy as np

from wn_homonymy.encoders.model import Encoder, Vectors
from wn_homonymy.support.cache import cache_folder, cache_path, recall, remember
from wn_homonymy.support.files import write_whole
from wn_homonymy.support.progress import progress

log = logging.getLogger(__name__)

SHARD_TEXTS = 2048
_KEY_BYTES = 16
_FLOAT = np.dtype("<f4")


def embed(encoder: Encoder, texts: Sequence[str]) -> Vectors:
    """One vector a text, in the order given. Each distinct text is encoded once, and then read from disk."""
    purpose = f"vectors/{_key(encoder.stamp).hex()}"
    missing: dict[bytes, int] = {}  # a text's first row, until its vector is found
    source = np.array([missing.setdefault(_key(text), row) for row, text in enumerate(texts)], np.intp)

    def stored() -> Iterator[tuple[list[bytes], Vectors]]:
        for index in sorted(cache_folder(purpose).glob("[!.]*.texts")):
            head = index.read_bytes()
            keys = [head[at : at + _KEY_BYTES] for at in range(0, len(head), _KEY_BYTES)]
            wanted = [row for row, key in enumerate(keys) if key in missing]
            if wanted and (body := recall(purpose, head, bytes)):
                vectors = np.frombuffer(body, _FLOAT).reshape(len(keys), -1)
                yield [keys[row] for row in wanted], vectors[wanted]

    def encoded() -> Iterator[tuple[list[bytes], Vectors]]:
        if rest := list(missing):
            log.info("Embedding %s texts with %s", f"{len(rest):,}", encoder.stamp)
        for start in progress(range(0, len(rest), SHARD_TEXTS), "Embedding"):
            keys = rest[start : start + SHARD_TEXTS]
            vectors = np.asarray(encoder.encode([texts[missing[key]] for key in keys]), _FLOAT)
            if vectors.ndim != 2 or len(vectors) != len(keys):
                raise ValueError(f"{encoder.stamp} gave the shape {vectors.shape} for {len(keys)} texts")
            remember(purpose, head := b"".join(keys), vectors.tobytes())
            with suppress(OSError):  # `remember` has warned of it
                write_whole(cache_path(purpose, head).with_suffix(".texts"), head)
            yield keys, vectors

    result = np.empty((0, 0), np.float32)
    for keys, vectors in chain(stored(), encoded()):
        if not len(result):
            result = np.empty((len(texts), vectors.shape[1]), np.float32)
        result[[missing.pop(key) for key in keys]] = vectors
    repeats = np.flatnonzero(source != np.arange(len(texts)))
    result[repeats] = result[source[repeats]]
    return result


def _key(text: str) -> bytes:
    return sha256(text.encode(errors="surrogatepass")).digest()[:_KEY_BYTES]
