"""Builds a viewer's view up from the facts that they may know. It is the only way out of a game."""

from collections.abc import Callable
from math import inf
from typing import TypeVar

from msgspec import UNSET, Struct

from seabattle.core.events import Joined
from seabattle.core.fleet import sealed_text
from seabattle.core.game import Game
from seabattle.core.limits import MAX_NAME
from seabattle.core.sea import Sea
from seabattle.core.view import Outcome, PlayerView, Turn, View

T = TypeVar("T")


class Attendance(Struct, frozen=True, gc=False):
    """Who is connected to a network game. It is no part of the game's log."""

    # For a player who is away, when the other may claim the win, which may be never (`inf`).
    # None for one who is present. An empty seat counts as away.
    claim_at: tuple[float | None, float | None]
    spectators: int
    cut_off: tuple[bool, bool] = (False, False)


def view(
    game: Game,
    seat: int | None,
    start: int = 0,
    now: float = 0.0,
    attendance: Attendance | None = None,
) -> View:
    """The game as `seat` sees it, or a spectator if None, with its log from `start` on."""
    own = None if seat is None else game.seas[seat]
    return View(
        protocol=game.rules.format,
        game=game.setup.game,
        you=seat,
        rules=game.rules,
        phase=game.phase,
        players=(_player(game, 0, now, attendance), _player(game, 1, now, attendance)),
        fleet=None if own is None else own.fleet,
        mines=(own.mines if own else None) if game.rules.mines else UNSET,
        turn=_turn(game, now) if game.phase == "battle" else None,
        start=start,
        log=(game.shots if seat is None else game.log).since(start),
        outcome=_outcome(game),
        next=game.next,
        previous=game.setup.previous,
        series=game.series,
        clock=game.setup.clock,
        spectators=0 if attendance is None else attendance.spectators,
        hurry=game.setup.hurry,
        chat=UNSET if game.setup.chat else False,
        tournament=game.setup.tournament or UNSET,
    )


def _player(game: Game, seat: int, now: float, attendance: Attendance | None) -> PlayerView | None:
    player, sea = game.players[seat], game.seas[seat]
    if player is None:
        return None
    seal = None if sea is None else sea.seal
    name = _distinct_name(player.name, game.players[0] if seat else None)
    if attendance is None:
        return PlayerView(name, sea is not None, seal, player.level, player.level_name)
    claim_at = attendance.claim_at[seat]
    over = game.phase == "over"
    claim_in = (
        None if claim_at is None or claim_at == inf or over else _seconds_until(claim_at, now)
    )
    awaited = player.awaited and seat in game.awaited
    late = awaited or (game.phase == "placing" and game.on_the_clock == seat)
    return PlayerView(
        name,
        sea is not None,
        seal,
        player.level,
        player.level_name,
        present=claim_at is None,
        claim_in=claim_in,
        rematch=game.offers[seat] if over else None,
        tunnel=player.tunnel is not None,
        cut_off=attendance.cut_off[seat] and not over,
        awaited=awaited,
        left=_time_left(game, now) if late else None,
        bot=player.bot,
    )


def _distinct_name(name: str, other: Joined | None) -> str:
    if other is None or other.name.casefold() != name.casefold():
        return name
    return f"{name[: MAX_NAME - 4]} (2)"


def _turn(game: Game, now: float) -> Turn:
    left = None if game.setup.clock is None or game.awaited else _time_left(game, now)
    return Turn(game.turn, game.shooter, game.shots_due, left, game.uses_left)


def _time_left(game: Game, now: float) -> float | None:
    if (deadline := game.deadline) is None or game.since is None:
        return None
    # After a restart the time may be a moment behind the last move.
    return _seconds_until(deadline, max(now, game.since))


def _seconds_until(then: float, now: float) -> float:
    return max(0.0, round(then - now, 2))


def _outcome(game: Game) -> Outcome | None:
    if game.ending is None:
        return None

    def of_each(part: Callable[[Sea], T]) -> tuple[T | None, T | None]:
        first, second = (None if sea is None else part(sea) for sea in game.seas)
        return first, second

    return Outcome(
        game.ending.winner,
        game.ending.reason,
        of_each(lambda sea: sea.fleet),
        of_each(lambda sea: sealed_text(game.rules, sea.fleet, sea.salt, sea.mines)),
        of_each(lambda sea: sea.mines) if game.rules.mines else UNSET,
    )
