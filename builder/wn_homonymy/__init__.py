"""An open homonymy layer for WordNet. Start with `load()`."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

# Each name is imported on first use, so that a look-up never pays for the builder.
_SOURCES = {
    "load": "reading.api:load",
    "Homonymy": "reading.api:Homonymy",
    "Lemma": "core.lemma:Lemma",
    "Etymon": "core.lemma:Etymon",
    "Relation": "reading.api:Relation",
    "HomonymyError": "support.errors:HomonymyError",
    "annotate": "reading.annotation:annotate",
    "export": "reading.export:export",
    "audit": "reading.audit:audit",
    "diff": "release.changes:diff",
    "build": "pipeline:build",
    "install_layer": "install:install",
    "uninstall_layer": "install:uninstall",
}

if TYPE_CHECKING:
    from wn_homonymy.core.lemma import Etymon as Etymon
    from wn_homonymy.core.lemma import Lemma as Lemma
    from wn_homonymy.install import install as _install
    from wn_homonymy.install import uninstall as _uninstall
    from wn_homonymy.pipeline import build as build
    from wn_homonymy.reading.annotation import annotate as annotate
    from wn_homonymy.reading.api import Homonymy as Homonymy
    from wn_homonymy.reading.api import Relation as Relation
    from wn_homonymy.reading.api import load as load
    from wn_homonymy.reading.audit import audit as audit
    from wn_homonymy.reading.export import export as export
    from wn_homonymy.release.changes import diff as diff
    from wn_homonymy.support.errors import HomonymyError as HomonymyError

    install_layer, uninstall_layer = _install, _uninstall
else:
    __all__ = list(_SOURCES)

    def __dir__() -> list[str]:
        return [*_SOURCES]

    def __getattr__(name: str) -> object:
        if name not in _SOURCES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return resolve_name(f"{__name__}.{_SOURCES[name]}")
