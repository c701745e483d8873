import asyncio
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from threading import Thread

from rich.console import Console

from wn_homonymy.commands.glosses import find_glosses
from wn_homonymy.commands.options import From, Repeated, VariantOption, Wordnet
from wn_homonymy.commands.query import With
from wn_homonymy.sparql.aside import store_built_aside
from wn_homonymy.sparql.limits import MEGABYTE, Limits
from wn_homonymy.sparql.store import require_files
from wn_homonymy.view import open_view
from wn_homonymy.web.hosting import admit, authority, listen
from wn_homonymy.web.server import application, run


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
    allow_origin: Repeated[str] = (),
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
    allow_origin
        A site whose pages may read the answers, such as one with YASGUI, or * for any. May be repeated.
    timeout
        Seconds after which a query is stopped.
    max_result
        Megabytes in one result.
    memory
        Megabytes that one query may use.
    """
    limits = Limits(timeout, result_bytes=int(max_result * MEGABYTE), memory_bytes=memory * MEGABYTE)
    view = open_view(folder, variant=variant, wordnet=wordnet, base_iri=base_iri, prefer_glosses=True)
    require_files(files)
    app = application(view, limits)
    store: Future[Path] = Future()

    def prepare() -> None:
        try:
            app.state.site.read_ahead()
            app.state.site.glosses = lender = find_glosses(view)
            store.set_result(store_built_aside(view, files, lender))
        except Exception as error:
            store.set_exception(error)

    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        admit(app, listener, allow_host, allow_origin)
        address = "http://{}:{}/".format(*authority(listener))
        shown = f"the {view.iris.variant} layer on {view.iris.lexicon.specifier}"
        print(f"Serving {shown} at {address} (SPARQL at {address}sparql). Ctrl-C stops it.", flush=True)
        store.set_running_or_notify_cancel()
        Thread(target=prepare, daemon=True).start()
        asyncio.run(run(app, listener, store))
    Console(stderr=True).show_cursor()  # a progress bar may have been cut off
