"""`wn-homonymy publish`."""

from datetime import date
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from wn_homonymy.core.variant import Variant
from wn_homonymy.publish import run
from wn_homonymy.publish.publisher import Publisher
from wn_homonymy.view import open_view


def publish(
    *,
    out: Path,
    publisher: str,
    contact: str,
    base_iri: str | None = None,
    site: str = "",
    issued: date | None = None,
    variant: Variant | None = None,
    wordnet: str | None = None,
    folder: Annotated[Path | None, Parameter(name="--from")] = None,
) -> None:
    """Check the layer and write it as a static site, with dumps and metadata. Nothing is uploaded.

    Parameters
    ----------
    out
        The folder to write into. Earlier versions' dumps, and files that are not ours, stay.
    publisher
        Your name, or your institution's.
    contact
        An email address or a web page. It is made public.
    base_iri
        The start of every IRI, ending in a slash; by default the release's own.
    site
        The address of the uploaded folder, if the base IRI only redirects there.
    issued
        The date of publication, as 2027-01-31.
    variant
        The layer's variant; by default the release's own.
    wordnet
        The base, one of the release's wordnets: a specifier such as omw-en:2.0, or its WN-LMF file.
    folder
        A release to publish instead of the shipped one.
    """
    who = Publisher(publisher, contact, site, issued)
    done = run.publish(open_view(folder, variant=variant, wordnet=wordnet, base_iri=base_iri), who, out)
    print(
        f"Wrote {done.pages:,} pages and {done.triples:,} triples. Upload all that is in {out} to {done.home}"
    )
