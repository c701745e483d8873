"""The layer as a release's tables, from which every other format is written."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from wn_homonymy.core.layer import Layer
from wn_homonymy.core.manifest import Manifest
from wn_homonymy.core.sense import Base
from wn_homonymy.release.bases import write_bases
from wn_homonymy.release.tables import write_layer
from wn_homonymy.support.files import file_digest


def write_tables(layer: Layer, bases: Sequence[Base], manifest: Manifest, folder: Path) -> Manifest:
    """Return the manifest with the version that the tables give it."""
    write_layer(layer, folder)
    write_bases(bases, folder)
    tables = "".join(file_digest(folder / name) for name in ("layer.tsv", "lemmas.tsv")).encode()
    return replace(manifest, version=f"{version('wn-homonymy')}-{hashlib.sha256(tables).hexdigest()[:8]}")
