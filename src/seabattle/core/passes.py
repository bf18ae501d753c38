"""The referee's rules for passes, which carry a seat to another device. `now` is the time of day.

A return link holds a pass that the host made for a player who came through the tunnel. Its use
goes into the log, so the host can't look at that player's fleet unnoticed.
"""

from hmac import compare_digest
from math import ceil
from typing import Literal

from msgspec import Struct

from seabattle.core import events as ev
from seabattle.core.errors import Refusal
from seabattle.core.game import Game
from seabattle.core.limits import MAX_DEVICES, PASS_LIFETIME, RETURN_LINK_LIFETIME
from seabattle.core.referee import require_room_in_log, require_running


class PassState(Struct, frozen=True):
    state: Literal["unused", "used", "replaced", "expired"]
    seconds: int = 0  # for which it still works


def issue_pass(game: Game, seat: int, digest: str, now: float, muted: bool) -> ev.PassIssued:
    _require_newest(game)
    require_room_in_log(game)
    player = game.players[seat]
    if player and len(player.keys) >= MAX_DEVICES:
        raise Refusal("log_full.devices", most=MAX_DEVICES)
    return ev.PassIssued(seat, digest, now + PASS_LIFETIME, muted=muted)


def issue_return_link(
    game: Game, seat: int, digest: str, now: float, present: bool
) -> ev.PassIssued:
    # After the end, the note of its use could be left behind in a game that nobody opens.
    require_running(game)
    require_room_in_log(game)
    player = game.players[seat]
    if player is None or player.tunnel is None:
        raise Refusal("no_link.direct")
    if present:
        raise Refusal("no_link.present", name=player.name)
    return ev.PassIssued(seat, digest, now + RETURN_LINK_LIFETIME, by_host=True)


def use_pass(game: Game, digest: str, key: str, tunnel: str | None, now: float) -> list[ev.Event]:
    """Add the token whose hash is `key` to the seat that the pass was made for, unless it has."""
    if any(key in player.keys for player in game.players if player):
        return []
    for issued in (*game.passes, *game.return_links):
        if issued and compare_digest(issued.digest, digest) and now < issued.expires:
            _require_newest(game)
            return [ev.PassUsed(issued.seat, key, tunnel, now if issued.by_host else None)]
    if any(compare_digest(link.digest, digest) for link in game.spent_links):
        raise Refusal("bad_pass.spent")
    raise Refusal("bad_pass")


def state_of(game: Game, seat: int, digest: str, now: float) -> PassState:
    """What has become of a pass that `seat` made."""
    if any(compare_digest(used.digest, digest) for used in game.used_passes if used.seat == seat):
        return PassState("used")
    issued = game.passes[seat]
    if issued is None or not compare_digest(issued.digest, digest):
        return PassState("replaced")
    if now >= issued.expires or game.next is not None:
        return PassState("expired")
    return PassState("unused", ceil(issued.expires - now))


def carried_mute(game: Game, digest: str) -> bool:
    return any(used.muted and compare_digest(used.digest, digest) for used in game.used_passes)


def _require_newest(game: Game) -> None:
    if game.next is not None:  # the rematch has already copied the seat's tokens
        raise Refusal("rematch_begun.new_pass")
