"""What a query may cost, and the error for one that gets no answer."""

from dataclasses import dataclass
from http import HTTPStatus

from wn_homonymy.support.errors import HomonymyError

MEGABYTE = 1_000_000


@dataclass(frozen=True, slots=True)
class Limits:
    """The defaults are the endpoint's."""

    seconds: float = 30
    query_bytes: int = 100_000
    result_bytes: int = 20 * MEGABYTE
    memory_bytes: int = 1_000 * MEGABYTE  # of one query

    def __post_init__(self) -> None:
        if not 0 < self.seconds <= 86_400:
            raise HomonymyError("the time limit must be above 0 and at most 86,400 seconds")
        if self.result_bytes <= 0 or self.memory_bytes < 200 * MEGABYTE:
            raise HomonymyError("the result limit must be above 0 MB, and the memory limit at least 200 MB")

    def check_size(self, size: int) -> None:
        if size > self.query_bytes:
            cause = f"The query is longer than the limit of {self.query_bytes:,} bytes."
            raise QueryError(cause, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


class QueryError(HomonymyError):
    """A query that was malformed, refused or stopped, with the HTTP status that says which."""

    def __init__(self, message: str, status: int = HTTPStatus.BAD_REQUEST) -> None:
        super().__init__(message)
        self.status = status
