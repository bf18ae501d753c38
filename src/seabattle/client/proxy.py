"""The proxy that `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY` choose for a server.

aiohttp's `trust_env` is not used. It would send loopback to the proxy too, and a password in
`.netrc` would clash with a seat's token.
"""

import asyncio
import socket
from base64 import b64encode
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from ipaddress import ip_address, ip_network
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes, urlsplit
from urllib.request import getproxies_environment

import aiohttp
from aiohttp.client_proto import ResponseHandler

from seabattle.core.errors import Refusal


class Proxy(NamedTuple):
    host: str
    port: int
    login: str  # USER:PASSWORD as a URL writes it, or empty

    def __str__(self) -> str:
        return f"{_bracketed(self.host)}:{self.port}"

    @property
    def url(self) -> str:
        return f"http://{self.login}@{self}" if self.login else f"http://{self}"

    @property
    def headers(self) -> dict[str, str]:
        secret = b64encode(unquote_to_bytes(self.login)).decode()
        return {"Proxy-Authorization": f"Basic {secret}"} if self.login else {}


def proxy_for(address: str) -> Proxy | None:
    server, settings = urlsplit(address), getproxies_environment()
    exempt = ["localhost", "127.0.0.0/8", "::1", "0.0.0.0", "::"]
    exempt += settings.get("no", "").lower().replace(",", " ").split()
    written = settings.get(server.scheme)
    if not written or any(_covers(entry, server.hostname or "", server.netloc) for entry in exempt):
        return None
    with suppress(ValueError):
        url = urlsplit(written if "://" in written else f"http://{written}")
        if url.scheme == "http" and url.hostname and url.hostname.encode("idna"):
            return Proxy(url.hostname, url.port or 80, url.netloc.rpartition("@")[0])
    # The value is not repeated, since it may hold a password.
    detail = f"{server.scheme.upper()}_PROXY must be like http://proxy.example.org:3128"
    raise Refusal("unreachable", server=address, detail=f"{detail}, or the server in NO_PROXY")


def _covers(entry: str, host: str, host_and_port: str) -> bool:
    """Whether an entry of `NO_PROXY`, which is a network, a domain or `*`, takes in a server."""
    with suppress(ValueError):
        return ip_address(host) in ip_network(entry.strip("[]"), strict=False)
    ending = "." + entry.lstrip("*.")
    return entry == "*" or any(f".{name}".endswith(ending) for name in (host, host_and_port))


class ConnectTunnel(aiohttp.BaseConnector):
    """Reaches an `http://` server by CONNECT, as a browser does for a WebSocket.

    aiohttp does that only for `https://`. Otherwise it asks the proxy to pass on the `Upgrade`
    header, which proxies commonly take out.
    """

    def __init__(self, proxy: Proxy) -> None:
        super().__init__()
        self._proxy = proxy

    async def _create_connection(
        self,
        req: aiohttp.ClientRequest,
        traces: Any,
        timeout: aiohttp.ClientTimeout,  # noqa: ASYNC109 (aiohttp's signature)
    ) -> ResponseHandler:
        loop = asyncio.get_running_loop()
        tunnel = await asyncio.to_thread(self._open, req, timeout.connect)
        return (await loop.create_connection(lambda: ResponseHandler(loop), sock=tunnel))[1]

    def _open(self, req: aiohttp.ClientRequest, seconds: float | None) -> socket.socket:
        with closing(HTTPConnection(self._proxy.host, self._proxy.port, seconds)) as proxy:
            proxy.set_tunnel(_bracketed(req.host), req.port, self._proxy.headers)
            try:
                proxy.connect()
            except (HTTPException, OSError) as error:
                if isinstance(error, OSError) and (error.errno or isinstance(error, TimeoutError)):
                    raise
                raise NoTunnel from None
            return proxy.sock.dup()


class NoTunnel(aiohttp.ClientError):
    """The proxy answered CONNECT with something other than a tunnel."""


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
