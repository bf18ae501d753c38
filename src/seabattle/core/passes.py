"""The referee's rules for passes, which carry a seat to another device. `now` is the time of day.

A return link holds a pass that the host made for a player who came through the tunnel. Its use
goes into the log, so the host can't look at that player's fleet unnoticed.
"""

from hmac import compare_digest

from seabattle.core import events as ev
from seabattle.core.errors import Refusal
from seabattle.core.game import Game
from seabattle.core.limits import MAX_DEVICES, PASS_LIFETIME, RETURN_LINK_LIFETIME
from seabattle.core.referee import require_room_in_log, require_running


def issue_pass(game: Game, seat: int, digest: str, now: float) -> ev.PassIssued:
    _require_newest(game)
    require_room_in_log(game)
    player = game.players[seat]
    if player and len(player.keys) >= MAX_DEVICES:
        raise Refusal("log_full.devices", most=MAX_DEVICES)
    return ev.PassIssued(seat, digest, now + PASS_LIFETIME)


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


def use_pass(game: Game, digest: str, key: str, tunnel: str | None, now: float) -> ev.PassUsed:
    """Add the token whose hash is `key` to the seat that the pass was made for."""
    for issued in (*game.passes, *game.return_links):
        if issued and compare_digest(issued.digest, digest) and now < issued.expires:
            _require_newest(game)
            return ev.PassUsed(issued.seat, key, tunnel, now if issued.by_host else None)
    if any(compare_digest(link.digest, digest) for link in game.spent_links):
        raise Refusal("bad_pass.spent")
    raise Refusal("bad_pass")


def _require_newest(game: Game) -> None:
    if game.next is not None:  # the rematch has already copied the seat's tokens
        raise Refusal("rematch_begun.new_pass")
