"""How sharing stands, as data for the page and as lines for a terminal."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

# Every answer through the tunnel has this header, by which a probe knows its own server.
MARK_HEADER = "Seabattle-Tunnel"

Values = dict[str, str | int | None]


class Failure(Struct, frozen=True):
    provider: str
    cause: str
    reason: str  # with `values`, for a client that words its own cause
    values: Values


class Status(Struct, frozen=True):
    state: Literal["off", "connecting", "checking", "on", "failed"] = "off"
    provider: str | None = None  # the one that is being tried, or that carries the tunnel
    address: str | None = None  # only once it has answered
    failures: tuple[Failure, ...] = ()  # of the providers tried before it
    dropped: bool = False  # the tunnel was up, and is not back yet
    moved: bool = False  # the address is not the one that was last given out


def changes(before: Status, now: Status, providers: Sequence[str]) -> Iterator[str]:
    """What to tell the host when the status goes from one to the other."""
    if before.state == "off":
        first, *others = providers
        fallback = f" (or, if that fails, {' or '.join(others)})" if others else ""
        yield f"The game will be carried by {first}{fallback}, which can read its traffic."
    if now.dropped and not before.dropped:
        yield "The tunnel has dropped. Bringing it back..."
    if now.state == before.state == "failed":
        return
    if now.state == "failed":
        yield "Sharing failed. Games on this network go on."
        yield from (f"  {failure.provider}: {failure.cause}" for failure in now.failures)
        yield (
            "Seabattle keeps trying. Check the internet connection, or try another network, such "
            "as a phone's hotspot. Or install cloudflared, or name an SSH server of your own "
            "with --share-via."
        )
    elif now.state == "off":
        yield "Sharing is off."
    elif now.state == "on":
        yield f"Friends anywhere can open {now.address} (through {now.provider})"
        if now.moved:
            yield "The address has changed, so links that you sent before no longer work."
    elif now.state == "checking":
        yield f"{now.provider} gave an address. Checking that it answers..."
    elif now.provider != before.provider:
        failed = f"{now.failures[-1].provider} failed. " if now.failures else ""
        yield f"{failed}Connecting to {now.provider}..."
