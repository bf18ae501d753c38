"""Opens the listening socket, or says why not."""

import errno
import socket
import sys
from contextlib import suppress

from seabattle.core.errors import Refusal
from seabattle.server.settings import DEFAULT_PORT

BACKLOG = 1_024
_PORTS_TRIED = 50


def listen(host: str | None, port: int | None) -> socket.socket:
    """Listen on `port`, or if it is None on the first free one from the default up."""
    ports = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]
    for candidate in ports:
        try:
            return _bind(host, candidate)
        except (socket.gaierror, UnicodeError):
            raise Refusal("bad_host.unknown", typed=host or "") from None
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise Refusal("bad_host.foreign", host=host) from None
            if error.errno == errno.EADDRINUSE:
                reason = "cannot_listen.in_use"
            elif error.errno == errno.EACCES:
                reason = "cannot_listen.forbidden"
            else:
                raise Refusal("cannot_listen", detail=error.strerror) from None
    raise Refusal(reason, port=candidate)


def allow_many_sockets() -> int:
    """Raise the limit on open files, often only 256 or 1,024, and return what it now is."""
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (65_536, hard, 10_240):
        if wanted > soft >= 0:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return wanted
    return soft if soft >= 0 else sys.maxsize


def _bind(host: str | None, port: int) -> socket.socket:
    if host is None:
        if socket.has_dualstack_ipv6():
            return socket.create_server(
                ("", port), family=socket.AF_INET6, backlog=BACKLOG, dualstack_ipv6=True
            )
        return socket.create_server(("", port), backlog=BACKLOG)
    # Of a name's addresses, IPv4 is the one that every client tries.
    family, _, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    return socket.create_server(address, family=family, backlog=BACKLOG)
