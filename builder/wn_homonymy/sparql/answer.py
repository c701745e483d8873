"""One query on an open store, in this process, to bytes in one of the standard formats."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus
from typing import IO, cast

from pyoxigraph import QueryResultsFormat, QuerySolutions, QueryTriples, RdfFormat, Store, serialize

from wn_homonymy.core.manifest import DEFAULT_BASE_IRI
from wn_homonymy.emit.iris import PREFIXES
from wn_homonymy.sparql.guard import check_query, syntax_fault
from wn_homonymy.sparql.limits import MEGABYTE, Limits, QueryError

# By media type, the default first: for SELECT and ASK, and for CONSTRUCT and DESCRIBE.
TABLE_FORMATS = {
    "application/sparql-results+json": QueryResultsFormat.JSON,
    "application/sparql-results+xml": QueryResultsFormat.XML,
    "text/csv": QueryResultsFormat.CSV,
    "text/tab-separated-values": QueryResultsFormat.TSV,
    "application/json": QueryResultsFormat.JSON,
}
GRAPH_FORMATS = {
    "text/turtle": RdfFormat.TURTLE,
    "application/ld+json": RdfFormat.JSON_LD,
    "application/n-triples": RdfFormat.N_TRIPLES,
    "application/rdf+xml": RdfFormat.RDF_XML,
}
MEDIA_TYPES = (*TABLE_FORMATS, *GRAPH_FORMATS)


@dataclass(frozen=True, slots=True)
class Answer:
    media_type: str
    content: bytes


def answer(
    store: Store, text: str, media_types: Sequence[str], result_bytes: int = Limits().result_bytes
) -> Answer:
    """Answer in the first of `media_types` that suits the query. Only `Pool` limits time and memory."""
    check_query(text)
    output = _Bounded(result_bytes)
    try:
        result = store.query(text, base_iri=DEFAULT_BASE_IRI, prefixes=PREFIXES)
        if isinstance(result, QueryTriples):
            media_type = _first(media_types, list(GRAPH_FORMATS))
            serialize(result, cast(IO[bytes], output), GRAPH_FORMATS[media_type], prefixes=PREFIXES)
        else:
            media_type = _first(media_types, list(TABLE_FORMATS))
            result.serialize(cast(IO[bytes], output), TABLE_FORMATS[media_type])
    except SyntaxError as error:
        raise syntax_fault(text) from error
    except (RuntimeError, ValueError, OSError) as error:
        raise QueryError(f"The query failed: {error}", HTTPStatus.UNPROCESSABLE_ENTITY) from error
    return Answer(media_type, output.getvalue())


def copied_to_memory(stored: Store) -> Store:
    """A property at a time, since a query finds its quads sooner where they lie together."""
    store = Store()
    rows = stored.query("SELECT DISTINCT ?p { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } }")
    for row in cast(QuerySolutions, rows):
        store.bulk_extend(stored.quads_for_pattern(None, row["p"], None))
    return store


def _first(wanted: Sequence[str], possible: Sequence[str]) -> str:
    if suitable := [media_type for media_type in wanted if media_type in possible]:
        return suitable[0]
    raise QueryError(f"This kind of query is answered as {', '.join(possible)}.", HTTPStatus.NOT_ACCEPTABLE)


class _Bounded(io.BytesIO):
    def __init__(self, limit: int) -> None:
        super().__init__()
        self._limit = limit

    def write(self, data: bytes, /) -> int:  # type: ignore[override]
        if self.tell() + len(data) > self._limit:
            cause = f"The result is larger than the limit of {self._limit / MEGABYTE:,g} MB. Add a LIMIT."
            raise QueryError(cause, HTTPStatus.UNPROCESSABLE_ENTITY)
        return super().write(data)
