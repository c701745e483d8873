"""Requests to the API: credentials, rate limit and retries.

Errors name the address and the status only. A reply or a library's message could repeat the credentials.
"""

import os
from http import HTTPStatus
from ipaddress import ip_address
from threading import Event, Lock
from time import monotonic

import httpx

from wn_homonymy.support.errors import HomonymyError

REQUESTS_PER_MINUTE = 1200
ATTEMPTS = 7  # the waits between them double from a second
LONGEST_WAIT_SECONDS = 120.0
TIMEOUT_SECONDS = 30.0
MAX_REPLY_BYTES = 32 * 2**20

_CREDENTIALS = {"app_id": "OED_APP_ID", "app_key": "OED_APP_KEY"}
_PASSING = HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.REQUEST_TIMEOUT
_RESUME = "What was fetched is cached: run the command again to resume."


class Connection:
    """Safe to share between threads, which then share the rate limit."""

    def __init__(self, address: str) -> None:
        url = _checked(address)
        self.address = str(url).rstrip("/")
        self._client = httpx.Client(
            headers=_credentials(),
            follow_redirects=False,
            timeout=TIMEOUT_SECONDS,
            trust_env=not _is_loopback(url.host),  # a proxy would see plain http's headers
        )
        self._lock = Lock()
        self._next_turn = 0.0
        self._stopped = Event()  # also cuts every wait short
        self._reason = ""

    def close(self) -> None:
        self._stop("The connection to the OED is closed.")
        self._client.close()

    def get(self, path: str) -> bytes | None:
        """The body of the reply, or None where the API has no such thing."""
        for attempt in range(ATTEMPTS):
            if attempt:
                self._pause(2 ** (attempt - 1))
            self._pause(self._take_turn(0, 60 / REQUESTS_PER_MINUTE))
            try:
                with self._client.stream("GET", self.address + path) as response:
                    if not (response.status_code in _PASSING or response.is_server_error):
                        return self._body(response)
                    failure = f"HTTP {response.status_code}"
                    if (seconds := response.headers.get("Retry-After", "")).isdecimal():
                        self._take_turn(min(float(seconds), LONGEST_WAIT_SECONDS), 0)
            except httpx.RequestError as error:
                failure = f"no usable reply ({type(error).__name__})"
        raise self._stop(f"{self.address}{path}: {failure}, after {ATTEMPTS} attempts. {_RESUME}")

    def _body(self, response: httpx.Response) -> bytes | None:
        if (status := response.status_code) == HTTPStatus.NOT_FOUND:
            return None
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            raise self._stop(
                f"{self.address} refused the credentials (HTTP {status}). Check OED_APP_ID and OED_APP_KEY, "
                f"and that the account's quota is not spent. {_RESUME}"
            )
        if response.is_redirect:
            raise self._stop(
                f"{response.url} redirects (HTTP {status}), and credentials are never sent on. "
                "Give the API's own address: --dictionary oed=URL."
            )
        if status != HTTPStatus.OK:
            raise self._stop(f"{response.url}: HTTP {status}. Is {self.address} the OED Researcher API v0.2?")
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > MAX_REPLY_BYTES:
                raise self._stop(f"{response.url}: the reply is over {MAX_REPLY_BYTES:,} bytes.")
        return bytes(body)

    def _take_turn(self, delay: float, length: float) -> float:
        """Book a turn that starts after the delay and after every other. Return the seconds until then."""
        with self._lock:
            turn = max((now := monotonic()) + delay, self._next_turn)
            self._next_turn = turn + length
        return turn - now

    def _pause(self, seconds: float) -> None:
        if self._stopped.wait(seconds):
            raise HomonymyError(self._reason)

    def _stop(self, message: str) -> HomonymyError:
        """The other threads send nothing more, and give the same reason."""
        self._reason = self._reason or message
        self._stopped.set()
        return HomonymyError(self._reason)


def _checked(address: str) -> httpx.URL:
    """The address is not repeated in these errors, since a key may have been typed into it."""
    try:
        url = httpx.URL(address)
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise HomonymyError("The OED's address must be a URL that starts with https://.")
    if url.userinfo or "?" in address or "#" in address:
        raise HomonymyError(
            "The OED's address takes no user name, query or fragment. Set OED_APP_ID and OED_APP_KEY instead."
        )
    if url.scheme == "http" and not _is_loopback(url.host):
        raise HomonymyError("Plain http would expose the OED credentials. Use an https:// address.")
    return url


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _credentials() -> dict[str, str]:
    headers = {header: os.environ.get(variable, "").strip() for header, variable in _CREDENTIALS.items()}
    for header, value in headers.items():
        if not value:
            raise HomonymyError(f"The OED needs credentials: set {_CREDENTIALS[header]} in the environment.")
        if not (value.isascii() and value.isprintable()):
            raise HomonymyError(f"{_CREDENTIALS[header]} holds a line break or a character outside ASCII.")
    return headers
