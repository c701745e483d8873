"""The cache's memory of the chunks that passed pySHACL, so that a rebuild validates only what changed."""

import hashlib
import logging
from importlib.metadata import version
from pathlib import Path

from wn_homonymy.support.cache import cache_folder, code_digest

logger = logging.getLogger(__name__)

_SIZE = 16  # bytes a digest
_MOST = 400_000  # digests kept: about four full dumps


class Passed:
    """A file of digests, oldest first. A damaged digest matches no chunk, so damage costs only time."""

    def __init__(self, shapes: bytes) -> None:
        judges = code_digest("gate/*.py"), *map(version, ("pyshacl", "rdflib", "pyoxigraph"))
        self._rules = hashlib.sha256(shapes + repr(judges).encode())
        try:
            stored = self._path().read_bytes()
        except OSError:
            stored = b""
        starts = range(0, len(stored) - _SIZE + 1, _SIZE)
        self._known = dict.fromkeys(stored[start : start + _SIZE] for start in starts)

    def digest(self, triples: bytes) -> bytes:
        digest = self._rules.copy()
        digest.update(triples)
        return digest.digest()[:_SIZE]

    def __contains__(self, digest: bytes) -> bool:
        return digest in self._known

    def add(self, digest: bytes) -> None:
        self._known.pop(digest, None)
        self._known[digest] = None

    def save(self) -> None:
        try:
            self._path().write_bytes(b"".join(list(self._known)[-_MOST:]))
        except OSError as error:
            logger.warning("The gate's results were not cached: %s", error)

    @staticmethod
    def _path() -> Path:
        return cache_folder("gate") / "passed"
