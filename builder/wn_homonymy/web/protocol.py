"""The query operation of the SPARQL 1.1 Protocol."""

import asyncio
from collections.abc import Coroutine
from http import HTTPStatus
from urllib.parse import parse_qsl, quote

from pyoxigraph import NamedNode, Triple, serialize
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response

from wn_homonymy.emit.triples import term
from wn_homonymy.sparql.answer import GRAPH_FORMATS, MEDIA_TYPES, TABLE_FORMATS, Answer
from wn_homonymy.sparql.guard import OWN_DATASET
from wn_homonymy.sparql.limits import Limits, QueryError
from wn_homonymy.sparql.pool import Pool
from wn_homonymy.web.negotiation import VARY, acceptable

_FORM = "application/x-www-form-urlencoded"
_QUERY, _UPDATE = "application/sparql-query", "application/sparql-update"
_SD = "http://www.w3.org/ns/sparql-service-description#"
_READ_ONLY = "The dataset is read-only."


async def endpoint(request: Request) -> Response:
    if request.method != "POST" and not request.url.query:
        return _description(request)
    try:
        text = await _query(request, request.app.state.limits)
        found = await _while_connected(request, _ask(request, text))
    except QueryError as error:
        return PlainTextResponse(f"{error}\n", error.status)
    return Response(found.content, media_type=found.media_type, headers=VARY)


async def _ask(request: Request, text: str) -> Answer:
    pool: Pool = await asyncio.shield(request.app.state.pool)  # the store may still be being built
    return await pool.ask(text, acceptable(request, MEDIA_TYPES))


async def _while_connected(request: Request, work: Coroutine[None, None, Answer]) -> Answer:
    async def disconnection() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    answering, leaving = asyncio.create_task(work), asyncio.create_task(disconnection())
    leaving.add_done_callback(lambda _: answering.cancel())
    try:
        return await answering
    except asyncio.CancelledError:
        raise QueryError("The query was stopped.", HTTPStatus.SERVICE_UNAVAILABLE) from None
    finally:
        leaving.cancel()


def _description(request: Request) -> Response:
    """The SPARQL 1.1 Service Description, or the query page for a client that would rather have HTML."""
    media_type, *_ = *acceptable(request, [*GRAPH_FORMATS, "text/html"]), "text/turtle"
    if media_type == "text/html":
        return RedirectResponse("query/", HTTPStatus.SEE_OTHER, VARY)
    address = NamedNode(quote(str(request.url), safe=":/[]"))
    statements = [("endpoint", address.value), ("supportedLanguage", f"{_SD}SPARQL11Query")]
    formats = dict.fromkeys(each.iri for each in (TABLE_FORMATS | GRAPH_FORMATS).values())
    statements += [("resultFormat", iri) for iri in formats]
    triples = [Triple(address, term("a"), NamedNode(f"{_SD}Service"))]
    triples += [Triple(address, NamedNode(_SD + name), NamedNode(iri)) for name, iri in statements]
    content = serialize(triples, format=GRAPH_FORMATS[media_type], prefixes={"sd": _SD})
    return Response(content, media_type=media_type, headers=VARY)


def encoded_size(limits: Limits) -> int:
    """The most that a request may take to send a query: percent-encoding makes three bytes of one."""
    return 3 * limits.query_bytes + 10_000


async def _query(request: Request, limits: Limits) -> str:
    try:
        parameters = await _parameters(request, limits)
    except (ValueError, ClientDisconnect) as error:
        raise QueryError(f"The request cannot be read as UTF-8 parameters: {error}") from error
    for name, value in parameters:
        if name == "update":
            raise QueryError(_READ_ONLY, HTTPStatus.FORBIDDEN)
        if name in ("default-graph-uri", "named-graph-uri") and value:
            raise QueryError(f"{name} {OWN_DATASET}")
    queries = [value for name, value in parameters if name == "query"]
    if len(queries) != 1:
        raise QueryError("Send exactly one query, as the parameter `query` or as the body of a POST.")
    return queries[0]


async def _parameters(request: Request, limits: Limits) -> list[tuple[str, str]]:
    parameters = _decode(request.scope["query_string"])
    if request.method != "POST":
        return parameters
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if kind == _UPDATE:
        raise QueryError(_READ_ONLY, HTTPStatus.FORBIDDEN)
    if kind not in (_FORM, _QUERY):
        raise QueryError(f"POST a query as {_FORM} or {_QUERY}.", HTTPStatus.UNSUPPORTED_MEDIA_TYPE)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > encoded_size(limits):
            limits.check_size(len(body))
    return parameters + (_decode(body) if kind == _FORM else [("query", body.decode("utf-8-sig"))])


def _decode(encoded: bytes | bytearray) -> list[tuple[str, str]]:
    return parse_qsl(encoded.decode(), keep_blank_values=True, errors="strict", max_num_fields=100)
