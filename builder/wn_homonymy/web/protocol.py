"""The query operation of the SPARQL 1.1 Protocol."""

from http import HTTPStatus
from urllib.parse import parse_qsl

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response

from wn_homonymy.sparql.answer import MEDIA_TYPES
from wn_homonymy.sparql.guard import OWN_DATASET
from wn_homonymy.sparql.limits import Limits, QueryError
from wn_homonymy.sparql.pool import Pool
from wn_homonymy.web.negotiation import acceptable

_FORM = "application/x-www-form-urlencoded"
_QUERY, _UPDATE = "application/sparql-query", "application/sparql-update"
_READ_ONLY = "The dataset is read-only."


async def endpoint(request: Request) -> Response:
    pool: Pool = request.state.pool
    if (
        request.method != "POST"
        and not request.url.query
        and "text/html" in request.headers.get("accept", "")
    ):
        return RedirectResponse("query/", HTTPStatus.SEE_OTHER)
    try:
        found = await pool.ask(await _query(request, pool.limits), acceptable(request, MEDIA_TYPES))
    except QueryError as error:
        return PlainTextResponse(f"{error}\n", error.status)
    return Response(found.content, media_type=found.media_type, headers={"Vary": "Accept"})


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
