"""Where this server can be reached, and who is calling it."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Literal, NamedTuple

import ifaddr
from aiohttp import web

from seabattle.core.errors import Refusal
from seabattle.server.settings import Settings

Reach = Literal["computer", "network", "internet"]

# Containers, virtual machines and tunnels: a friend in the room is seldom at the other end.
_VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "lxc", "lxd", "podman", "cni"),
    *("virbr", "vmnet", "vmware", "vbox", "virtualbox", "hyper-v"),
    *("tun", "tap", "utun", "wg", "tailscale"),
)
_HOST_HEADER = re.compile(r"[\w.:\[\]-]{1,260}", re.ASCII)
_LOCAL_DOMAINS = (".local", ".lan", ".home", ".internal", ".home.arpa", ".localdomain", ".box")


class Invite(NamedTuple):
    base: str
    others: list[str]
    reach: Reach


@dataclass(frozen=True)
class Address:
    """Where a server listens."""

    host: str | None  # None for all interfaces
    port: int
    public_url: str | None = None

    @property
    def everywhere(self) -> bool:
        return self.host is None or bool((ip := _ip(self.host)) and ip.is_unspecified)

    @property
    def url(self) -> str:
        """The address to use on this computer."""
        return _url("localhost" if self.everywhere else str(self.host), self.port)

    def invite(self) -> Invite:
        """The addresses to give to others, looked up afresh because laptops change networks."""
        if self.public_url:
            host = self.public_url.partition("://")[2]
            return Invite(self.public_url, [], _reach(_without_port(host)))
        hosts = (_own_addresses() or ["localhost"]) if self.everywhere else [str(self.host)]
        urls = [_url(host, self.port) for host in hosts]
        return Invite(urls[0], urls[1:], _reach(hosts[0]))


def invite_for(request: web.Request, address: Address, settings: Settings) -> Invite:
    """The address that the caller used, unless that would be no good to a friend."""
    if not _HOST_HEADER.fullmatch(request.host):
        raise Refusal("bad_message", "The Host header is not a host's name or address.")
    reach = _reach(_without_port(request.host))
    peer = _ip(request.remote or "")
    if address.public_url or (reach == "computer" and peer and peer.is_loopback):
        return address.invite()
    secure = _trusted(peer, settings) and request.headers.get("X-Forwarded-Proto") == "https"
    return Invite(f"{'https' if secure else 'http'}://{request.host}", [], reach)


def client_of(request: web.Request, settings: Settings) -> str:
    """The caller's address, for rate limits."""
    client = _ip(request.remote or "")
    # Each proxy adds to the end, so the list is true only as far back as trusted proxies wrote it.
    hops = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
    while hops and _trusted(client, settings):
        client = _ip(hops.pop().strip()) or client
    if isinstance(client, IPv6Address):  # one household is given a whole /64
        return str(ip_network((int(client), 64), strict=False)) if int(client) >> 64 else "::1"
    return str(client)


def _trusted(peer: IPv4Address | IPv6Address | None, settings: Settings) -> bool:
    return peer is not None and any(peer in network for network in settings.trusted_proxies)


def _own_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the local network's first."""
    ranked = {}
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for found in adapter.ips:
            if isinstance(found.ip, str) and not (ip := IPv4Address(found.ip)).is_loopback:
                ranked[found.ip] = (ip.is_link_local, virtual, not found.ip.startswith("192.168."))
    return sorted(ranked, key=lambda address: ranked[address])


def _reach(host: str) -> Reach:
    if ip := _ip(host):
        if ip.is_loopback or ip.is_unspecified:
            return "computer"
        return "internet" if ip.is_global else "network"
    name = host.lower().rstrip(".")
    if name == "localhost" or name.endswith(".localhost"):
        return "computer"
    return "network" if "." not in name or name.endswith(_LOCAL_DOMAINS) else "internet"


def _ip(text: str) -> IPv4Address | IPv6Address | None:
    try:
        ip = ip_address(text)
    except ValueError:
        return None
    return (ip.ipv4_mapped or ip) if isinstance(ip, IPv6Address) else ip


def _without_port(host: str) -> str:
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
