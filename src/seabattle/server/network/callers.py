"""Who is calling: the host, a visitor through the tunnel, or anyone else.

The tunnel's visitors arrive from loopback, as the host does. So they have a listener and an app
of their own, and nothing that they send can make them anyone else.
"""

import re
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv6Address, ip_network
from typing import Literal

from aiohttp import HttpVersion11, web

from seabattle.core.errors import Refusal
from seabattle.server.costs.payer import TUNNEL_ADDRESS
from seabattle.server.network.addresses import Address, Invite, host_in, parse_ip, reach_of
from seabattle.server.settings import Settings

Caller = Literal["host", "direct", "tunnel"]

TUNNEL = web.AppKey("tunnel", bool)

_HOST = r"[\w.:\[\]-]{1,260}"
_REFERER = re.compile(rf"(https?://{_HOST})(?:/|$)", re.ASCII)
_MOST_PROXIES = 20
_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")


def caller_of(request: web.Request, settings: Settings) -> Caller:
    if request.app[TUNNEL]:
        return "tunnel"
    return "host" if _is_host(request, settings) else "direct"


def require_host(request: web.Request, settings: Settings) -> None:
    if caller_of(request, settings) != "host":
        raise Refusal("not_host")


def client_of(request: web.BaseRequest, settings: Settings, *, tunnel: bool) -> str:
    """The caller's address, for limits. All of the tunnel's visitors are one client."""
    forwarded = request.headers.getall("X-Forwarded-For", ())
    return client_at(request.remote or "", settings, forwarded, tunnel=tunnel)


def client_at(peer: str, settings: Settings, forwarded: Sequence[str] = (), *, tunnel: bool) -> str:
    if tunnel:
        return TUNNEL_ADDRESS
    client = parse_ip(peer)
    # Each proxy adds to the end, so the list is true only as far back as trusted proxies wrote it.
    hops = ",".join(forwarded).rsplit(",", _MOST_PROXIES)
    while hops and _trusted(client, settings):
        hop = hops.pop().strip()
        if (named := parse_ip(hop) or parse_ip(host_in(hop))) is None:  # Azure adds the port
            break
        client = named
    if isinstance(client, IPv6Address):  # one household is given a whole /64
        return str(ip_network((int(client), 64), strict=False)) if int(client) >> 64 else "::1"
    return str(client)


def direct_invite(request: web.Request, address: Address, settings: Settings) -> Invite:
    """The address that the caller used, unless that would be no good to a friend."""
    if not re.fullmatch(_HOST, request.host, re.ASCII):
        raise Refusal("bad_message.host")
    peer = parse_ip(request.remote or "")
    secure = _trusted(peer, settings) and request.headers.get("X-Forwarded-Proto") == "https"
    # A proxy can hide both the scheme and the name, so Seabattle's own clients say what they
    # used. That needs no trust, since the answer goes back to the caller alone.
    said = _REFERER.match(request.headers.get("Referer", ""))
    used = said[1] if said else f"{'https' if secure else 'http'}://{request.host}"
    reach = reach_of(host_in(used))
    if address.public_url or (reach == "computer" and peer and peer.is_loopback):
        return address.invite()
    return Invite(used, [], reach)


def _is_host(request: web.Request, settings: Settings) -> bool:
    """Is this request from the server's own computer, and not from another site's page there?"""
    headers = request.headers
    # A proxy on this computer makes everyone look local. nginx, left to itself, adds no header,
    # but speaks HTTP/1.0.
    if (settings.public_url and not settings.share) or request.version < HttpVersion11:
        return False
    if any(name in headers for name in _PROXY_HEADERS):
        return False
    own = parse_ip(request.get_extra_info("sockname", ("",))[0])

    def is_local(host: str) -> bool:
        ip = parse_ip(host)
        return ip is not None and (ip.is_loopback or ip == own)

    # Any other name could be a stranger's, pointed at this computer (DNS rebinding).
    name = host_in(request.host).lower()
    origin = f"http://{request.host}"
    return (
        is_local(request.remote or "")
        and (name in ("localhost", settings.host) or is_local(name))
        and headers.get("Origin", origin) == origin
        and (headers.get("Referer", origin) + "/").startswith(f"{origin}/")
        and headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    )


def _trusted(peer: IPv4Address | IPv6Address | None, settings: Settings) -> bool:
    return peer is not None and any(peer in network for network in settings.trusted_proxies)
