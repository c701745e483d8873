"""An open homonymy layer for WordNet. Start with `load()`."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

# Each name is imported on first use, so that a look-up never pays for the builder.
_SOURCES = {
    "load": "api:load",
    "Homonymy": "api:Homonymy",
    "Lemma": "api:Lemma",
    "Relation": "api:Relation",
    "HomonymyError": "errors:HomonymyError",
    "annotate": "annotation:annotate",
    "diff": "changes:diff",
    "build": "pipeline:build",
    "install_layer": "install:install",
    "uninstall_layer": "install:uninstall",
}

if TYPE_CHECKING:
    from wn_homonymy.annotation import annotate as annotate
    from wn_homonymy.api import Homonymy as Homonymy
    from wn_homonymy.api import Lemma as Lemma
    from wn_homonymy.api import Relation as Relation
    from wn_homonymy.api import load as load
    from wn_homonymy.changes import diff as diff
    from wn_homonymy.errors import HomonymyError as HomonymyError
    from wn_homonymy.install import install as _install
    from wn_homonymy.install import uninstall as _uninstall
    from wn_homonymy.pipeline import build as build

    install_layer, uninstall_layer = _install, _uninstall
else:
    __all__ = list(_SOURCES)

    def __dir__() -> list[str]:
        return [*_SOURCES]

    def __getattr__(name: str) -> object:
        if name not in _SOURCES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return resolve_name(f"{__name__}.{_SOURCES[name]}")
