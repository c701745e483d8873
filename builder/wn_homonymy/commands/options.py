"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from wn_homonymy.core.variant import Variant

From = Annotated[Path | None, Parameter(name="--from", help="A release to read instead of the shipped one.")]
VariantOption = Annotated[
    Variant | None, Parameter(help="The layer's variant; by default the release's own.")
]
Wordnet = Annotated[
    str | None,
    Parameter(help="Whose senses: a specifier such as omw-en:2.0, a WN-LMF file or a WNDB folder."),
]
Json = Annotated[bool, Parameter(negative=(), help="Print JSON, for scripts.")]
