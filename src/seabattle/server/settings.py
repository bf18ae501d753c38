"""How a server is set up, and the limits that a host may change."""

from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network

from seabattle.sharing.providers import Provider

DEFAULT_PORT = 8517
MAX_REQUEST = 128 * 1024  # bytes in a request's body or a frame; the largest fleet takes 25 KB


@dataclass(frozen=True)
class Limits:
    connections: int = 20_000
    connections_per_address: int = 5_000
    connections_per_seat: int = 20
    spectators: int = 200
    request_seconds: int = 75
    hello_seconds: int = 10
    heartbeat_seconds: int = 20
    idle_seconds: int = 30
    claim_seconds: int = 60
    ready_seconds: int = 180
    break_seconds: int = 20
    messages_per_minute: int = 60
    refusals_per_minute: int = 600
    games_per_minute: int = 2_000
    guesses_per_minute: int = 300
    jobs_per_minute: int = 2_000
    profiles_per_minute: int = 2_000
    memory_mb_per_address: int = 70
    disk_mb_per_minute: int = 16

    # A host who allows an address more connections than the default says that it stands for more
    # people. Each further one brings what a player needs at a shot every five seconds.

    @property
    def memory_per_address(self) -> int:
        return self.memory_mb_per_address * 10**6 + 60_000 * self._further_connections

    @property
    def disk_per_minute(self) -> int:
        return self.disk_mb_per_minute * 10**6 + 4_000 * self._further_connections

    @property
    def _further_connections(self) -> int:
        return max(0, self.connections_per_address - Limits.connections_per_address)


@dataclass(frozen=True)
class Settings:
    db: str
    host: str | None = None  # None for all interfaces
    port: int | None = None  # None for the default, or the next free one
    public_url: str | None = None
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    delete_after_days: float | None = None
    metrics: bool = False
    share: bool = False  # from the start
    share_via: Provider | None = None  # in place of the public providers
    limits: Limits = field(default_factory=Limits)
