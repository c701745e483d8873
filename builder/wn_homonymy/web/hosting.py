"""Running a server: where it listens, whom it answers, and how it stops."""

import ipaddress
import socket
from collections.abc import Sequence
from urllib.parse import urlsplit

import uvicorn
from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware

from wn_homonymy.sparql.limits import Limits
from wn_homonymy.support.errors import HomonymyError
from wn_homonymy.web.protocol import encoded_size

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


def admit(app: Starlette, listener: socket.socket, hosts: Sequence[str], origins: Sequence[str]) -> None:
    """Answer to these host names, and let pages on these origins read the answers."""
    if origins:
        allowed = list(map(_origin, origins))
        app.add_middleware(
            CORSMiddleware, allow_origins=allowed, allow_methods=["GET", "POST"], allow_headers=["*"]
        )
    # On loopback, any other name in a request is a web page trying to reach us by DNS rebinding.
    if hosts or ipaddress.ip_address(listener.getsockname()[0]).is_loopback:
        names = [*hosts, "localhost", authority(listener)[0]]
        app.add_middleware(TrustedHostMiddleware, allowed_hosts=names, www_redirect=False)


def _origin(address: str) -> str:
    """As a browser names it, from any address of the page."""
    if address == "*":
        return address
    scheme, host, *_ = urlsplit(address.lower().strip()) if "://" in address else ("", "")
    if not (default_port := {"http": ":80", "https": ":443"}.get(scheme)) or not host:
        raise HomonymyError(f"--allow-origin takes an address such as https://example.org, not {address!r}")
    return f"{scheme}://{host.removesuffix(default_port)}"


class Server(uvicorn.Server):
    def __init__(self, app: Starlette, limits: Limits) -> None:
        size = encoded_size(limits)
        super().__init__(
            uvicorn.Config(
                app, http="h11", h11_max_incomplete_event_size=size, headers=_HEADERS, log_level="warning"
            )
        )

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Hang up first. That ends every query, which uvicorn would wait for."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)
