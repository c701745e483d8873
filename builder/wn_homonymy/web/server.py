"""The site and the SPARQL endpoint over HTTP."""

import ipaddress
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import aclosing, asynccontextmanager
from http import HTTPStatus
from pathlib import Path

import uvicorn
from pyoxigraph import parse
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from wn_homonymy.emit.iris import document_path
from wn_homonymy.emit.triples import FORMATS, to_bytes
from wn_homonymy.sparql.limits import Limits
from wn_homonymy.sparql.pool import Pool
from wn_homonymy.sparql.store import cached_store
from wn_homonymy.support.errors import HomonymyError, InputError
from wn_homonymy.view import View
from wn_homonymy.web.negotiation import acceptable
from wn_homonymy.web.protocol import encoded_size, endpoint
from wn_homonymy.web.site import SEARCH_INDEX, STATIC, Site

_SUFFIXES = {"text/html": ".html"} | {format.media_type: suffix for suffix, format in FORMATS.items()}
_FILE_NAMES = {f"index{suffix}": media_type for media_type, suffix in _SUFFIXES.items()}
_HEADERS = [("X-Content-Type-Options", "nosniff"), ("X-Frame-Options", "DENY")]


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError, UnicodeError) as error:
        raise HomonymyError(f"cannot listen on {host}:{port}: {error}. Try another --port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def authority(listener: socket.socket) -> tuple[str, int]:
    host, port = listener.getsockname()[:2]
    return f"[{host}]" if ":" in host else host, port


def allowed_hosts(listener: socket.socket, named: Sequence[str] = ()) -> list[str]:
    """On loopback, any other name in a request is a web page trying to reach us by DNS rebinding."""
    if named or ipaddress.ip_address(listener.getsockname()[0]).is_loopback:
        return [*named, "localhost", authority(listener)[0]]
    return ["*"]


def application(view: View, limits: Limits, hosts: Sequence[str], files: Sequence[Path] = ()) -> Starlette:
    store = cached_store(view, files)
    site = _site(view, limits)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[dict[str, object]]:
        async with aclosing(Pool(store, limits)) as pool:
            yield {"site": site, "pool": pool}

    routes = [
        Route("/sparql", endpoint, methods=["GET", "POST"]),
        Route(f"/{SEARCH_INDEX}", lambda _: Response(site.search_index, media_type="application/json")),
        Mount("/static", StaticFiles(directory=STATIC)),
        Route("/{path:path}", _document),
    ]
    middleware = [Middleware(TrustedHostMiddleware, allowed_hosts=hosts, www_redirect=False)]
    return Starlette(routes=routes, middleware=middleware, lifespan=lifespan)


def run(app: Starlette, listener: socket.socket, limits: Limits) -> None:
    """Serve until interrupted."""
    config = uvicorn.Config(
        app,
        http="h11",
        h11_max_incomplete_event_size=encoded_size(limits),
        headers=_HEADERS,
        log_level="warning",
        timeout_graceful_shutdown=1,
    )
    uvicorn.Server(config).run([listener])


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
    site: Site = request.state.site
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
    return Response(content, media_type=wanted[0], headers={"Vary": "Accept"})
