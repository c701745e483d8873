"""`wn-homonymy publish`."""

from datetime import date
from pathlib import Path

from wn_homonymy.commands.glosses import find_glosses
from wn_homonymy.commands.options import From, VariantOption, Wordnet
from wn_homonymy.pipeline.recipe import read_recipe
from wn_homonymy.pipeline.sources import locate_dtd
from wn_homonymy.publish import run
from wn_homonymy.publish.publisher import Publisher
from wn_homonymy.view import open_view


def publish(
    *,
    out: Path,
    publisher: str,
    contact: str,
    base_iri: str | None = None,
    site: str | None = None,
    issued: date | None = None,
    variant: VariantOption = None,
    wordnet: Wordnet = None,
    folder: From = None,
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
    """
    who = Publisher(publisher, contact, site or "", issued)
    view = open_view(folder, variant=variant, wordnet=wordnet, base_iri=base_iri)
    dtd = locate_dtd(read_recipe().dtd, required=False)
    home, pages, triples = run.publish(view, who, out, find_glosses(view), dtd)
    print(f"Wrote {pages:,} pages and {triples:,} triples. Upload all that is in {out} to {home}")
