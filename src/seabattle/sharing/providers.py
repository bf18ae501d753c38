"""Who can carry a tunnel, in the order in which they are tried. To replace one, edit its entry."""

import getpass
import re
import shutil
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from seabattle.core.errors import Refusal


@dataclass(frozen=True)
class SshServer:
    host: str
    port: int
    user: str
    # The port to ask it to forward: 0 for any, or None for this server's `Folder.number`.
    forward: int | None


@dataclass(frozen=True)
class Program:
    """In the arguments, {port} is the local port and {empty} is a YAML file with no settings."""

    name: str
    arguments: str


@dataclass(frozen=True)
class Provider:
    name: str
    via: SshServer | Program
    address: str  # a pattern that finds the address in what it prints
    keeps_address: bool = False  # from one connection to the next
    # Looking a new name up too early leaves "no such name" in resolvers' caches.
    dns_seconds: float = 0


PUBLIC = (
    Provider(
        "srv.us",
        # Under any other user name it looks for a GitHub account to name the address after.
        SshServer("srv.us", 22, "nomatch", forward=None),
        address=r"https://\w+\.srv\.us",
        keeps_address=True,
    ),
    Provider(
        "Cloudflare",
        # The rules in a user's own configuration would answer in place of the game.
        Program(
            "cloudflared", "tunnel --config {empty} --no-autoupdate --url http://127.0.0.1:{port}"
        ),
        address=r"https://(?!api\.)[\w-]+\.trycloudflare\.com",
        dns_seconds=8,
    ),
    Provider(
        "Pinggy",
        SshServer("free.pinggy.io", 443, "seabattle", forward=0),
        address=r"https://[\w.-]+\.pinggy[\w-]*\.(?:link|net|online)",
    ),
)


def installed() -> tuple[Provider, ...]:
    """The public providers that this computer can use."""
    return tuple(p for p in PUBLIC if not isinstance(p.via, Program) or shutil.which(p.via.name))


def own_server(text: str, forward: int = 0) -> Provider:
    """The provider at `ssh://[USER@]HOST[:PORT]`."""
    text = text.strip()
    try:
        url = urlsplit(text if "://" in text else f"ssh://{text}")
        host, port = url.hostname or "", url.port
        host.encode("idna")
    except ValueError:
        raise _unreadable() from None
    extra = url.password is not None or url.path.strip("/") or url.query or url.fragment
    if url.scheme != "ssh" or not re.fullmatch(r"[\w.:-]+", host) or port == 0 or extra:
        raise _unreadable()
    return Provider(
        host,
        SshServer(host, port or 22, unquote(url.username or "") or _login_name(), forward),
        address=r"(?i)https?://(?:[\w-]+(?:\.[\w-]+)*|\[[\da-f:.]+\])(?::\d+)?",
        keeps_address=True,
    )


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError, ImportError):  # a container's user may have none
        return "seabattle"


def _unreadable() -> Refusal:
    # The text is not repeated, as it may hold a password.
    return Refusal("bad_option.share_via")
