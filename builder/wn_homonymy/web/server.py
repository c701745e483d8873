"""The site and the SPARQL endpoint over HTTP."""

import asyncio
import socket
from concurrent.futures import Future
from contextlib import aclosing, suppress
from http import HTTPStatus
from pathlib import Path

from pyoxigraph import parse
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from wn_homonymy.emit.iris import document_path
from wn_homonymy.emit.triples import FORMATS, to_bytes
from wn_homonymy.sparql.limits import Limits
from wn_homonymy.sparql.pool import Pool
from wn_homonymy.support.errors import InputError
from wn_homonymy.view import View
from wn_homonymy.web.hosting import Server
from wn_homonymy.web.negotiation import VARY, acceptable
from wn_homonymy.web.protocol import endpoint
from wn_homonymy.web.site import SEARCH_INDEX, STATIC, Site

_SUFFIXES = {"text/html": ".html"} | {format.media_type: suffix for suffix, format in FORMATS.items()}
_FILE_NAMES = {f"index{suffix}": media_type for media_type, suffix in _SUFFIXES.items()}


def application(view: View, limits: Limits) -> Starlette:
    routes = [
        Route("/sparql", endpoint, methods=["GET", "POST"]),
        Route(f"/{SEARCH_INDEX}", lambda _: Response(site.search_index, media_type="application/json")),
        Mount("/static", StaticFiles(directory=STATIC)),
        Route("/{path:path}", _document),
    ]
    app = Starlette(routes=routes)
    app.state.site = site = _site(view, limits)
    app.state.limits = limits
    return app


async def run(app: Starlette, listener: socket.socket, store: Future[Path]) -> None:
    """Serve until interrupted, or until the store fails. Pages do not wait for the store; queries do."""
    server = Server(app, app.state.limits)
    app.state.pool = ready = asyncio.get_running_loop().create_future()

    async def keep_pool() -> None:
        async with aclosing(Pool(await asyncio.wrap_future(store), app.state.limits)) as pool:
            ready.set_result(pool)
            await pool.keep_in_memory()
            await asyncio.Future()

    keeper = asyncio.create_task(keep_pool())
    keeper.add_done_callback(lambda _: setattr(server, "should_exit", True))
    try:
        await server.serve([listener])
    finally:
        keeper.cancel()
        with suppress(asyncio.CancelledError):
            await keeper


def _site(view: View, limits: Limits) -> Site:
    release, manifest = view.release, view.release.manifest
    described = (view.iris.base_iri, view.iris.variant) == (manifest.base_iri, manifest.variant)
    path = release.folder / "metadata.ttl"
    try:
        metadata = [quad.triple for quad in parse(path=path)] if described and path.exists() else []
    except SyntaxError as error:
        raise InputError(path, f"is damaged: {error}") from error
    _ = release.evidence  # read now, so that damage is reported at the start and not by every page
    return Site(view, metadata=metadata, extras={"limits": limits})


def _document(request: Request) -> Response:
    site: Site = request.app.state.site
    path: str = request.path_params["path"]
    name = path.rpartition("/")[2]
    named = _FILE_NAMES.get(name)
    path = path.removesuffix(name) if named else path
    sought = document_path(request.query_params.get("q", "").strip().lower())
    if path == "words/" and sought in site:
        return RedirectResponse(f"../{sought}", HTTPStatus.SEE_OTHER)
    if path not in site and f"{path}/" in site:
        return RedirectResponse(f"{name}/", HTTPStatus.SEE_OTHER)

    offered = list(_SUFFIXES) if site.has_rdf(path) else ["text/html"]
    if path not in site or (named and named not in offered):
        return HTMLResponse(site.not_found("/"), HTTPStatus.NOT_FOUND)
    if not (wanted := [named] if named else acceptable(request, offered)):
        return PlainTextResponse(f"This is offered as {', '.join(offered)}.\n", HTTPStatus.NOT_ACCEPTABLE)
    suffix = _SUFFIXES[wanted[0]]
    content = site.html(path) if suffix == ".html" else to_bytes(site.triples(path), suffix)
    return Response(content, media_type=wanted[0], headers=VARY)
