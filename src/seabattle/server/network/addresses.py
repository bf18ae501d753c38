"""Where this server can be reached."""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Literal, NamedTuple

import ifaddr

Reach = Literal["computer", "network", "internet"]

# Containers and virtual machines: a friend is seldom at the other end.
_VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "lxc", "lxd", "podman", "cni"),
    *("virbr", "vmnet", "vmware", "vbox", "virtualbox", "hyper-v"),
)
# A friend in the room is not on these, but one elsewhere may be.
_VPN = ("tun", "tap", "utun", "wg", "tailscale")
_TAILSCALE = ip_network("100.64.0.0/10")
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
        return self.host is None or bool((ip := parse_ip(self.host)) and ip.is_unspecified)

    @property
    def url(self) -> str:
        """The address to use on this computer."""
        return _url("localhost" if self.everywhere else str(self.host), self.port)

    def invite(self) -> Invite:
        """The addresses to give to others, looked up afresh because laptops change networks."""
        if self.public_url:
            return Invite(self.public_url, [], reach_of(host_in(self.public_url)))
        hosts = (_own_addresses() or ["localhost"]) if self.everywhere else [str(self.host)]
        urls = [_url(host, self.port) for host in hosts]
        return Invite(urls[0], urls[1:], reach_of(hosts[0]))

    def tailscale(self) -> str | None:
        """The address for friends on this computer's Tailscale network, if there is one."""
        for adapter, ip in _adapters():
            if adapter.startswith(_VPN) and ip in _TAILSCALE and self.everywhere:
                return _url(str(ip), self.port)
        return None


def _own_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the local network's first."""
    ranked = {
        str(ip): (
            ip.is_link_local,
            adapter.startswith(_VIRTUAL),
            adapter.startswith(_VPN),
            not str(ip).startswith("192.168."),
        )
        for adapter, ip in _adapters()
    }
    return sorted(ranked, key=lambda address: ranked[address])


def _adapters() -> list[tuple[str, IPv4Address]]:
    return [
        (adapter.nice_name.lower(), ip)
        for adapter in ifaddr.get_adapters()
        for found in adapter.ips
        if isinstance(found.ip, str) and not (ip := IPv4Address(found.ip)).is_loopback
    ]


def reach_of(host: str) -> Reach:
    if ip := parse_ip(host):
        if ip.is_loopback or ip.is_unspecified:
            return "computer"
        return "internet" if ip.is_global else "network"
    name = host.lower().rstrip(".")
    if name == "localhost" or name.endswith(".localhost"):
        return "computer"
    return "network" if "." not in name or name.endswith(_LOCAL_DOMAINS) else "internet"


def parse_ip(text: str) -> IPv4Address | IPv6Address | None:
    try:
        ip = ip_address(text)
    except ValueError:
        return None
    return (ip.ipv4_mapped or ip) if isinstance(ip, IPv6Address) else ip


def host_in(text: str) -> str:
    """The name or address in `[SCHEME://]HOST[:PORT]`."""
    host = text.rpartition("://")[2]
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
