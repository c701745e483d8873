"""Where the shipped files and already downloaded sources are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the three folders inside the package; a checkout has them at its top.
IS_CHECKOUT = not (_PACKAGE / "data").is_dir()
_SHIPPED = _PACKAGE.parents[1] if IS_CHECKOUT else _PACKAGE / "data"

ONTOLOGY = _SHIPPED / "ontology"
SHAPES = _SHIPPED / "shapes"
RECIPE = _SHIPPED / "release" / "recipe.toml"
CURRENT_RELEASE = _SHIPPED / "release" / "current"
DEFAULT_OUT = Path("build/release")
WORK = ".wn-homonymy-work"  # in an output folder, while `staging` writes to it
INCOMING = f"{WORK}/incoming"


def whole(release: Path) -> Path:
    """The folder, or the copy of a new release whose move into it was cut off."""
    # A cut is moved in from one folder up, with its evidence and ids.
    copies = release / INCOMING / "whole", release.parent / INCOMING / "whole" / release.name
    return next((copy for copy in copies if (copy / "manifest.json").is_file()), release)


def data_folder() -> Path | None:
    """The folder of already downloaded sources, if the user named one."""
    named = os.environ.get("WN_HOMONYMY_DATA")
    return Path(named) if named else None
