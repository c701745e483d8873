"""The site and the SPARQL endpoint over HTTP."""

import asyncio
import socket
from concurrent.futures import Future
from contextlib import aclosing, suppress
from http import HTTPStatus
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from wn_homonymy.emit.triples import FORMATS, convert
from wn_homonymy.sparql.limits import Limits
from wn_homonymy.sparql.pool import Pool
from wn_homonymy.view import View
from wn_homonymy.web.downloads import media_type_of
from wn_homonymy.web.hosting import Server
from wn_homonymy.web.negotiation import VARY, acceptable
from wn_homonymy.web.protocol import endpoint
from wn_homonymy.web.site import Site

_SUFFIXES = {"text/html": ".html"} | {format.media_type: suffix for suffix, format in FORMATS.items()}
_FILE_NAMES = {f"index{suffix}": media_type for media_type, suffix in _SUFFIXES.items()}


def application(view: View, limits: Limits) -> Starlette:
    routes = [
        Route("/sparql", endpoint, methods=["GET", "POST"]),
        Route("/{path:path}", _document),
    ]
    app = Starlette(routes=routes)
    app.state.site = Site(view, limits=limits)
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


def _document(request: Request) -> Response:
    site: Site = request.app.state.site
    path: str = request.path_params["path"]
    if (file := site.file(path)) is not None:
        if isinstance(file, bytes):
            return Response(file, media_type="application/json")
        return FileResponse(file, media_type=media_type_of(file.name))
    name = path.rpartition("/")[2]
    named = _FILE_NAMES.get(name)
    path = path.removesuffix(name) if named else path
    if target := site.redirect(path, request.query_params.get("q", "")):
        page, mark, notice = target.partition("?")
        location = "./" + "../" * path.count("/") + page + (name if named else "") + mark + notice
        return RedirectResponse(location, HTTPStatus.SEE_OTHER)

    offered = list(_SUFFIXES) if site.has_rdf(path) else ["text/html"]
    if path not in site or (named and named not in offered):
        return HTMLResponse(site.not_found("/"), HTTPStatus.NOT_FOUND)
    if not (wanted := [named] if named else acceptable(request, offered)):
        return PlainTextResponse(f"This is offered as {', '.join(offered)}.\n", HTTPStatus.NOT_ACCEPTABLE)
    suffix = _SUFFIXES[wanted[0]]
    content = site.html(path) if suffix == ".html" else convert(site.turtle(path), suffix)
    return Response(content, media_type=wanted[0], headers=VARY)
