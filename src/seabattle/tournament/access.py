"""Whose a token is, and the passes that get another device one. `now` is the time of day."""

from hmac import compare_digest
from math import ceil

from seabattle.core.errors import Refusal
from seabattle.core.limits import PASS_LIFETIME
from seabattle.core.passes import PassState
from seabattle.tournament import events as ev
from seabattle.tournament.commands import ORGANISER, require_room, room_for, subject
from seabattle.tournament.state import Tournament


def holder_of(state: Tournament, key: str) -> int | None:
    """The player whose token has this hash, or `ORGANISER`."""
    if any(compare_digest(key, known) for known in state.keys):
        return ORGANISER
    for number, player in enumerate(state.players):
        if any(compare_digest(key, known) for known in player.keys):
            if player.removed:
                raise Refusal("removed")
            return number
    raise Refusal("bad_token.tournament")


def issue_pass(
    state: Tournament, caller: int | None, named: int | None, digest: str, now: float
) -> ev.PassIssued:
    """For the caller's own place, or by the organiser for the `named` player's."""
    require_room(state, room_for(caller))
    player = caller if named is None else subject(state, caller, named)
    return ev.PassIssued(player, digest, now + PASS_LIFETIME, by_organiser=player != caller)


def use_pass(state: Tournament, used: ev.PassUsed, now: float) -> list[ev.Event]:
    if used.key in state.keys or any(used.key in player.keys for player in state.players):
        return []
    if state_of(state, used.digest, now).state != "unused":
        raise Refusal("bad_pass")
    return [used]


def state_of(state: Tournament, digest: str, now: float) -> PassState:
    if digest in state.used_passes:
        return PassState("used")
    for issued in state.passes:
        if compare_digest(issued.digest, digest):
            left = ceil(issued.expires - now)
            return PassState("unused", left) if left > 0 else PassState("expired")
    return PassState("replaced")
