from contextlib import suppress

from wn_homonymy.commands.options import From, Repeated, VariantOption, Wordnet
from wn_homonymy.commands.query import With
from wn_homonymy.sparql.limits import MEGABYTE, Limits
from wn_homonymy.view import open_view
from wn_homonymy.web.server import allowed_hosts, application, authority, listen, run


def serve(
    *,
    port: int = 8000,
    host: str = "127.0.0.1",
    variant: VariantOption = None,
    wordnet: Wordnet = None,
    folder: From = None,
    files: With = (),
    base_iri: str | None = None,
    allow_host: Repeated[str] = (),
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
