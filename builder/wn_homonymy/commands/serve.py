"""`wn-homonymy serve`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from wn_homonymy.core.variant import Variant
from wn_homonymy.sparql.limits import MEGABYTE, Limits
from wn_homonymy.view import open_view
from wn_homonymy.web.server import allowed_hosts, application, authority, listen, run


@Parameter(negative=())
def serve(
    *,
    port: int = 8000,
    host: str = "127.0.0.1",
    variant: Variant | None = None,
    wordnet: str | None = None,
    folder: Annotated[Path | None, Parameter(name="--from")] = None,
    files: Annotated[tuple[Path, ...], Parameter(name="--with", show_default=False)] = (),
    base_iri: str | None = None,
    allow_host: Annotated[tuple[str, ...], Parameter(show_default=False)] = (),
    timeout: float = Limits().seconds,
    max_result: float = Limits().result_bytes / MEGABYTE,
    memory: int = Limits().memory_bytes // MEGABYTE,
) -> None:
    """Browse the layer, and offer it as a read-only SPARQL endpoint at /sparql.

    Parameters
    ----------
    port
        0 takes any free port.
    host
        The address to listen on. Any but a loopback address opens the server to other machines.
    variant
        The layer's variant; by default the release's own.
    wordnet
        The base: a specifier such as omw-en:2.0, or a WN-LMF file. By default one that you have installed.
    folder
        A release to read instead of the shipped one.
    files
        An RDF file to add as a named graph, such as another wordnet. May be repeated.
    base_iri
        The start of the IRIs in the RDF; by default the release's own.
    allow_host
        A host name to answer to, such as that of a proxy in front. May be repeated.
    timeout
        Seconds after which a query is stopped.
    max_result
        Megabytes in one result.
    memory
        Megabytes that one query may use.
    """
    limits = Limits(timeout, result_bytes=int(max_result * MEGABYTE), memory_bytes=memory * MEGABYTE)
    view = open_view(folder, variant=variant, wordnet=wordnet, base_iri=base_iri, prefer_glosses=True)
    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        app = application(view, limits, allowed_hosts(listener, allow_host), files)
        address = "http://{}:{}/".format(*authority(listener))
        shown = f"the {view.iris.variant} layer on {view.iris.lexicon.specifier}"
        print(f"Serving {shown} at {address} (SPARQL at {address}sparql). Ctrl-C stops it.", flush=True)
        run(app, listener, limits)
