"""Where the shipped files, the cache and already downloaded sources are."""

import os
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parent
# A wheel carries the three folders inside the package; a checkout has them at its top.
IS_CHECKOUT = not (_PACKAGE / "data").is_dir()
_SHIPPED = _PACKAGE.parents[1] if IS_CHECKOUT else _PACKAGE / "data"

ONTOLOGY = _SHIPPED / "ontology"
SHAPES = _SHIPPED / "shapes"
RECIPE = _SHIPPED / "release" / "recipe.toml"
CURRENT_RELEASE = _SHIPPED / "release" / "current"
INCOMING = ".incoming"  # in an output folder, while `staging` moves files into place


def cache_folder(purpose: str) -> Path:
    """The cache's folder for one purpose, created if need be. All of the cache is safe to delete."""
    folder = Path(os.environ.get("WN_HOMONYMY_CACHE") or user_cache_path("wn-homonymy")) / purpose
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def data_folder() -> Path | None:
    """The folder of already downloaded sources, if the user named one."""
    named = os.environ.get("WN_HOMONYMY_DATA")
    return Path(named) if named else None
