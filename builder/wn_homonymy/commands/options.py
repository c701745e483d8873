"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, TypeVar

from cyclopts import Parameter

from wn_homonymy.core.variant import Variant

T = TypeVar("T")
Repeated = Annotated[tuple[T, ...], Parameter(show_default=False)]
From = Annotated[Path | None, Parameter(name="--from", help="A release to read instead of the shipped one.")]
VariantOption = Annotated[
    Variant | None, Parameter(help="The layer's variant; by default the release's own.")
]
Wordnet = Annotated[
    str | None,
    Parameter(help="Whose senses: a specifier such as omw-en:2.0, a WN-LMF file or a WNDB folder."),
]
Json = Annotated[bool, Parameter(help="Print JSON, for scripts.")]
