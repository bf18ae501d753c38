"""A game's or a tournament's link, a pass link or a server's address, as people paste them."""

import re
from urllib.parse import parse_qs, unquote, urlsplit

from msgspec import Struct

from seabattle.core.codes import TOURNAMENT, parse_code
from seabattle.core.errors import Refusal
from seabattle.core.text import printable

# A link without the brackets, quotes and stops round it. An IPv6 address keeps its own brackets.
_IPV6 = r"\[[0-9a-fA-F]*:[0-9a-fA-F]*:[^\[\]/]*\]"
_WRAPPED = re.compile(rf"[^\w/]*?((?:{_IPV6}|\w)(?:{_IPV6}|.)*?)\W*")


class GameUrl(Struct, frozen=True):
    server: str  # with no slash at its end
    game: str | None = None
    seat_pass: str | None = None
    tournament: str | None = None

    def __str__(self) -> str:
        if self.tournament:
            return f"{self.server}/t/{self.tournament}"
        return self.server if self.game is None else f"{self.server}/g/{self.game}"


def parse_url(text: str) -> GameUrl:
    typed = printable(text)
    if wrapped := _WRAPPED.fullmatch(typed):
        typed = wrapped[1]
    if parse_code(typed) and not re.search("[.:/]", typed):  # games.net has a code's letters
        raise Refusal("bad_link.only_code", typed=typed)
    try:
        url = urlsplit(typed if "://" in typed else f"http://{typed}")
        host, port = url.hostname or "", url.port
        host.encode("idna")
    except ValueError:
        raise Refusal("bad_link", typed=typed) from None
    if url.scheme not in ("http", "https") or not re.fullmatch(r"[\w.:%-]+", host):
        raise Refusal("bad_link", typed=typed)
    server = f"{url.scheme}://{f'[{host}]' if ':' in host else host}{f':{port}' if port else ''}"
    seat_pass = parse_qs(url.fragment).get("pass", [None])[0]
    entry = re.fullmatch(r"(?i)(.*)/t/([^/]+)(?:/projector)?/*", url.path)
    if entry:
        if (code := parse_code(written := unquote(entry[2]), TOURNAMENT)) is None:
            raise Refusal("no_such_tournament", typed=written)
        return GameUrl(server + entry[1], None, seat_pass, code)
    invite = re.fullmatch(r"(?i)(.*)/g(?:/([^/]*))?/*", url.path)
    if invite is None:
        return GameUrl(server + url.path.rstrip("/"))
    written = unquote(invite[2] or "")
    if (code := parse_code(written)) is None:
        raise Refusal("bad_link.code", typed=written)
    return GameUrl(server + invite[1], code, seat_pass)


def parse_game_url(text: str) -> tuple[str, str]:
    """The server and the code in a link that must lead to a game."""
    link = parse_url(text)
    if link.tournament:
        raise Refusal("bad_link.tournament", link=link)
    if link.game is None:
        raise Refusal("bad_link", typed=text)
    return link.server, link.game
