"""What the organiser and the players may ask for, and the events that it makes.

Asking for what is already so makes no event, so a repeated request is harmless.
"""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Literal

from msgspec import Struct

from seabattle.core.errors import Refusal
from seabattle.core.limits import MAX_CHANGES, MAX_NAME, MAX_PLAYERS
from seabattle.core.referee import player_name
from seabattle.core.text import plain
from seabattle.tournament import events as ev
from seabattle.tournament.pairing import fill_bye
from seabattle.tournament.schedule import lacks_players
from seabattle.tournament.state import Tournament

ORGANISER = None  # in place of a player's number
_BLANKS = " \u115f\u1160\u2800"  # Hangul's fillers and Braille's space, as `plain` leaves them


class Start(Struct, tag="start"):
    """Begin the next round now, or after a pause let it follow by itself."""


class Pause(Struct, tag="pause"):
    pass


class End(Struct, tag="end"):
    drop: bool = False  # leave an unfinished round out, and not decide it by hits


class Lock(Struct, tag="lock"):
    on: bool = True


class Rename(Struct, tag="rename"):
    player: int
    name: str


class Remove(Struct, tag="remove"):
    player: int


class Decide(Struct, tag="decide"):
    game: str
    winner: int | Literal["draw", "nobody"]  # a player's number


class Leave(Struct, tag="leave"):
    player: int | None = None  # for the organiser to give


class Return(Struct, tag="return"):
    player: int | None = None


Command = Start | Pause | End | Lock | Rename | Remove | Decide | Leave | Return


def enter(state: Tournament, entry: ev.Entered, rng: Random) -> list[ev.Event]:
    if any(entry.key in player.keys for player in state.players):
        return []
    require_open(state)
    require_room(state, MAX_CHANGES)
    number = len(state.players)
    name = _free_name(state, number, entry.name)
    events: list[ev.Event] = [ev.Entered(name, entry.key, entry.tunnel, entry.bot)]
    if state.is_knockout and state.rounds:
        events.append(fill_bye(state, _free_byes(state), number, rng))
    return events


def require_open(state: Tournament) -> None:
    """Refuse if nobody can enter now."""
    if state.ended:
        raise Refusal("tournament.over")
    if state.locked:
        raise Refusal("no_entry.locked")
    entrants = len(state.entrants)
    if entrants >= MAX_PLAYERS:
        raise Refusal("no_entry.full", most=MAX_PLAYERS)
    if state.rounds and not (
        _free_byes(state) if state.is_knockout else len(state.rounds) < state.planned
    ):
        raise Refusal("no_entry.late")


def require_room(state: Tournament, most: int) -> None:
    if state.changes >= most:
        raise Refusal("tournament.changes", most=most)


def room_for(caller: int | None) -> int:
    """Players can't use up the organiser's share of the log."""
    return MAX_CHANGES * (2 if caller is ORGANISER else 1)


def decide(
    state: Tournament, caller: int | None, command: Command, now: float, rng: Random
) -> list[ev.Event]:
    if caller is not ORGANISER and not isinstance(command, Leave | Return):
        raise Refusal("not_organiser")
    events = _decide(state, caller, command, now, rng)
    if events and not isinstance(command, End):
        require_room(state, room_for(caller))
    return events


def _decide(
    state: Tournament, caller: int | None, command: Command, now: float, rng: Random
) -> list[ev.Event]:
    match command:
        case Rename(player, name):
            name = _free_name(state, subject(state, caller, player), name)
            return [] if name == state.players[player].name else [ev.Renamed(player, name)]
        case Remove(player):
            if player in range(len(state.players)) and state.players[player].removed:
                return []
            return [ev.Removed(subject(state, caller, player)), *_forfeit(state, player, now)]
        case Decide():
            return _set_result(state, command, now)
        case End(drop):
            return [] if state.ended else [ev.Ended(drop and state.phase == "round")]
        case _ if state.ended:
            raise Refusal("tournament.over")
        case Start():
            return _start(state)
        case Pause():
            return [] if state.paused else [ev.Paused(True)]
        case Lock(on):
            return [] if on == state.locked else [ev.Locked(on)]
        case Leave(named):
            player = subject(state, caller, named)
            if state.players[player].out:
                return []
            return [ev.SatOut(player, True), *_forfeit(state, player, now)]
        case Return(named):
            return _return(state, subject(state, caller, named), rng)
    raise AssertionError(command)


def subject(state: Tournament, caller: int | None, named: int | None) -> int:
    """The player that a request is about. Only the organiser may name another."""
    if caller is not ORGANISER and named not in (None, caller):
        raise Refusal("not_organiser")
    player = caller if named is None else named
    if player is None or player not in state.entrants:
        raise Refusal("tournament.no_player")
    return player


def _start(state: Tournament) -> list[ev.Event]:
    if state.phase == "round":
        return [ev.Paused(False)] if state.paused else []
    if lacks_players(state):
        raise Refusal("tournament.too_few")
    return [] if state.called else [ev.Called()]


def _return(state: Tournament, player: int, rng: Random) -> list[ev.Event]:
    if not state.players[player].out:
        return []
    events: list[ev.Event] = [ev.SatOut(player, False)]
    if _missed_the_draw(state, player):
        if not (byes := _free_byes(state)):
            raise Refusal("no_entry.late")
        events.append(fill_bye(state, byes, player, rng))
    return events


def _missed_the_draw(state: Tournament, player: int) -> bool:
    drawn = state.is_knockout and state.rounds
    return bool(drawn) and not any(player in board.players for board in state.rounds[0])


def is_knocked_out(state: Tournament, player: int) -> bool:
    if _missed_the_draw(state, player):
        return not _free_byes(state)
    board = next((board for board in state.boards if player in board.players), None)
    lost = board is None or (board.result and not board.result.points[board.players.index(player)])
    return state.is_knockout and bool(state.rounds and lost)


def _forfeit(state: Tournament, player: int, now: float) -> list[ev.Event]:
    if (board := state.running_board(player)) is None:
        return []
    other = 1 - state.boards[board].players.index(player)
    return [ev.Decided(len(state.rounds) - 1, board, ev.win_for(other, "left"), now)]


def _set_result(state: Tournament, command: Decide, now: float) -> list[ev.Event]:
    for number, boards in enumerate(state.rounds):
        for index, board in enumerate(boards):
            if board.game != command.game:
                continue
            if state.is_knockout and number < len(state.rounds) - 1:
                raise Refusal("tournament.moved_on")
            result = _result_named(state, board, command.winner)
            if result == board.result:
                return []
            return [ev.Decided(number, index, result, now), *_excused(state, board, result)]
    raise Refusal("tournament.no_game")


def _excused(state: Tournament, board: ev.Board, result: ev.Result) -> Iterator[ev.SatOut]:
    """Whoever is given a point after being marked absent is meant to play on."""
    if board.result and board.result.why == "absent":
        for player, points in zip(board.players, result.points, strict=True):
            if player is not None and points and state.players[player].out:
                yield ev.SatOut(player, False)


def _result_named(state: Tournament, board: ev.Board, winner: int | str) -> ev.Result:
    if winner == "nobody":
        return ev.win_for(None, "organiser")
    if winner == "draw":
        if state.is_knockout:
            raise Refusal("tournament.no_draw")
        return ev.draw("organiser")
    if winner not in board.players:
        raise Refusal("tournament.no_player")
    return ev.win_for(board.players.index(winner), "organiser")


def _free_byes(state: Tournament) -> list[int]:
    """The boards at which a latecomer could still play a knockout's first round."""
    if len(state.rounds) > 1:
        return []
    available = set(state.available)
    return [n for n, b in enumerate(state.boards) if not b.game and available & set(b.players)]


def _free_name(state: Tournament, number: int, typed: str) -> str:
    """The name, with a number after it if another player has it."""
    name = player_name(typed)
    name = name if plain(name).strip(_BLANKS) else f"Player {number + 1}"
    taken = {plain(player.name) for other, player in enumerate(state.players) if other != number}
    numbered = (f"{name[: MAX_NAME - 3 - len(str(n))]} ({n})" for n in count(2))
    return name if plain(name) not in taken else next(n for n in numbered if plain(n) not in taken)
