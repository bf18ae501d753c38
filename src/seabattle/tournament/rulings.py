"""Between a board and its game: the result that the game gives, and what the game must be told."""

from math import inf

from msgspec.structs import replace

from seabattle.core import events as game_events
from seabattle.core.game import Game
from seabattle.core.view import Shot
from seabattle.tournament import events as ev
from seabattle.tournament.state import Tournament


def time_limit(state: Tournament, board: ev.Board) -> float | None:
    return None if board.opened is None else board.opened + 60 * state.setup.minutes


def absence_limit(board: ev.Board, game: Game, ready: float) -> float:
    """A player who is awaited again, having waited for the other, has the whole time again."""
    since = [player.at or 0 for player in game.players if player and player.awaited]
    return max([board.opened or 0, *since]) + ready


def ruling(
    state: Tournament, board: ev.Board, game: Game, now: float, ready: float
) -> ev.Result | None:
    """None while the game may go on. Players have `ready` seconds to come to it."""
    if game.ending and game.ending.winner is not None:
        return ev.win_for(game.ending.winner, "played")
    if state.dropped:
        return ev.win_for(None, "organiser")
    time_is_up = state.ended or game.ending or now >= (time_limit(state, board) or inf)
    absent, placed = absentees(game), [seat for seat in (0, 1) if game.seas[seat]]
    if time_is_up and len(placed) == 1 and 1 - placed[0] not in absent:
        return ev.win_for(placed[0], "unplaced")
    if absent and (time_is_up or now >= absence_limit(board, game, ready)):
        return ev.win_for(None if len(absent) == 2 else 1 - absent[0], "absent")
    if time_is_up:
        tie = ev.win_for(1 - board.first, "hits") if state.is_knockout else ev.draw("hits")
        return _by_hits(game, tie)
    return None


def is_idle(game: Game) -> bool:
    """Both are there and neither has placed, so that none of the game's own clocks is running."""
    return game.phase == "placing" and game.deadline is None


def absentees(game: Game) -> list[int]:
    return [player.seat for player in game.players if player and player.awaited]


def hits_in(game: Game) -> tuple[int, int]:
    """Each seat's."""
    shots = (move for move in game.shots.since(0) if isinstance(move, Shot))
    seats = [shot.seat for shot in shots if shot.result in ("hit", "sunk")]
    return seats.count(0), seats.count(1)


def _by_hits(game: Game, tie: ev.Result) -> ev.Result:
    hits = hits_in(game)
    return tie if hits[0] == hits[1] else ev.win_for(hits.index(max(hits)), "hits")


def name_in_games(state: Tournament, player: int) -> str:
    return state.players[player].name or f"Player {player + 1}"


def news_for(
    game: Game, state: Tournament, board: ev.Board, today: float
) -> list[game_events.Event]:
    """What brings the game into line with the tournament. `today` is the time of day."""
    news: list[game_events.Event] = []
    for seated, number in zip(game.players, board.players, strict=True):
        assert seated is not None and number is not None
        player, name = state.players[number], name_in_games(state, number)
        if seated.name != name:
            news.append(replace(seated, name=name, at=game.since))
        if board.result is None:
            # Both players are told of the organiser's pass.
            news += (
                game_events.PassUsed(
                    seated.seat, key, player.tunnel, today if key == player.granted else None
                )
                for key in player.keys
                if key not in seated.keys
            )
    if board.result and game.phase != "over":
        news.append(game_events.Ended(board.result.winner, "abandoned"))
    return news


def record(
    state: Tournament, number: int, index: int, result: ev.Result, now: float
) -> list[ev.Event]:
    """A board's result, unless it has one. Whoever did not come sits out until they are back."""
    board = state.rounds[number][index]
    if board.result:
        return []
    events: list[ev.Event] = [ev.Decided(number, index, result, now)]
    if result.why == "absent":
        for player, points in zip(board.players, result.points, strict=True):
            if player is not None and not points:
                events.append(ev.SatOut(player, True))
    return events
