"""An invite link, a pass link or a server's address, as people paste them."""

import re
from urllib.parse import parse_qs, unquote, urlsplit

from msgspec import Struct

from seabattle.core.codes import parse_code
from seabattle.core.errors import Refusal
from seabattle.core.text import printable, quoted

_EXAMPLE = "http://192.168.1.20:8517/g/K7M2Q9XD"


class GameUrl(Struct, frozen=True):
    server: str  # with no slash at its end
    game: str | None = None
    seat_pass: str | None = None

    def __str__(self) -> str:
        return self.server if self.game is None else f"{self.server}/g/{self.game}"


def parse_url(text: str) -> GameUrl:
    typed = printable(text).lstrip("<(\"'“‘").rstrip(">)\"'”’.,;!")
    if parse_code(typed):
        raise _bad(f"{quoted(typed)} is a game's code, with no server. Give the whole link")
    try:
        url = urlsplit(typed if "://" in typed else f"http://{typed}")
        host, port = url.hostname or "", url.port
        host.encode("idna")
    except ValueError:
        raise _bad(f"{quoted(typed)} is not a link. Give one") from None
    if url.scheme not in ("http", "https") or not re.fullmatch(r"[\w.:%-]+", host):
        raise _bad(f"{quoted(typed)} is not a link. Give one")
    server = f"{url.scheme}://{f'[{host}]' if ':' in host else host}{f':{port}' if port else ''}"
    invite = re.fullmatch(r"(?i)(.*)/g(?:/([^/]*))?/*", url.path)
    if invite is None:
        return GameUrl(server + url.path.rstrip("/"))
    written = unquote(invite[2] or "")
    if (code := parse_code(written)) is None:
        raise _bad(f"{quoted(written)} is not a game's code. Give the whole link")
    return GameUrl(server + invite[1], code, parse_qs(url.fragment).get("pass", [None])[0])


def _bad(cause: str) -> Refusal:
    return Refusal("bad_link", f"{cause}, like {_EXAMPLE}")
