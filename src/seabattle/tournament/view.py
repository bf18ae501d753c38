"""What anyone with the code may know. It is built up from the state, and holds no key."""

from collections.abc import Sequence

from msgspec import Struct

from seabattle.core.errors import Refusal
from seabattle.core.rules import Rules
from seabattle.core.view import Shot, View
from seabattle.files.presets import is_edited
from seabattle.tournament import events as ev
from seabattle.tournament.commands import require_open
from seabattle.tournament.pairing import rounds_in_all
from seabattle.tournament.schedule import lacks_players
from seabattle.tournament.standings import standings
from seabattle.tournament.state import Phase, Tournament

_MARKS = {"miss": "o", "mine": "o", "hit": "x", "sunk": "x"}


class Standing(Struct, frozen=True):
    place: int
    player: int
    name: str
    bot: bool
    out: bool
    points: float
    wins: int
    draws: int
    losses: int
    byes: int
    opponents: float
    beaten: float


class BoardView(Struct, frozen=True):
    players: ev.Pair
    game: str | None
    result: ev.Result | None


class TournamentView(Struct, frozen=True, kw_only=True):
    tournament: str
    version: int
    name: str
    system: ev.System
    rules: Rules
    edited: bool
    clock: int
    minutes: int
    chat: bool
    phase: Phase
    planned: int
    paused: bool
    locked: bool
    too_few: bool
    closed: str | None  # the reason for which an entry would be refused
    standings: list[Standing]
    rounds: list[list[BoardView]]


class LiveGame(Struct, frozen=True):
    game: str
    turn: int | None  # the seat that is to shoot
    waiting_for: list[int]  # the seats that have yet to come
    seas: tuple[str, str]  # each seat's own, row by row


def view(state: Tournament) -> TournamentView:
    setup = state.setup
    return TournamentView(
        tournament=setup.code,
        version=state.changes,
        name=setup.name,
        system=setup.system,
        rules=setup.rules,
        edited=is_edited(setup.rules),
        clock=setup.clock,
        minutes=setup.minutes,
        chat=setup.chat,
        phase=state.phase,
        planned=len(state.counted_rounds) if state.ended else rounds_in_all(state),
        paused=state.paused,
        locked=state.locked,
        too_few=lacks_players(state),
        closed=_why_closed(state),
        standings=_standings(state),
        rounds=[_boards(boards) for boards in state.counted_rounds],
    )


def _why_closed(state: Tournament) -> str | None:
    try:
        require_open(state)
    except Refusal as refusal:
        return refusal.reason
    return None


def _standings(state: Tournament) -> list[Standing]:
    rows = []
    for place, number, score in standings(state):
        player = state.players[number]
        tally = (score.points, score.wins, score.draws, score.losses, score.byes)
        ties = (score.opponents, score.beaten)
        rows.append(Standing(place, number, player.name, player.bot, player.out, *tally, *ties))
    return rows


def _boards(boards: Sequence[ev.Board]) -> list[BoardView]:
    """A game is named only once it can be opened."""
    return [BoardView(b.players, None if b.opened is None else b.game, b.result) for b in boards]


def live_game(seen: View) -> LiveGame:
    """A small picture of the shots in a spectator's view. No fleet is drawn, even at the end."""
    rules = seen.rules
    seas = [["."] * (rules.rows * rules.columns) for _ in range(2)]
    for row, column in rules.islands:
        seas[0][row * rules.columns + column] = seas[1][row * rules.columns + column] = "#"
    for shot in seen.log:
        if isinstance(shot, Shot) and shot.result in _MARKS:
            seas[1 - shot.seat][shot.cell[0] * rules.columns + shot.cell[1]] = _MARKS[shot.result]
    return LiveGame(
        seen.game,
        seen.turn.seat if seen.turn else None,
        [seat for seat, player in enumerate(seen.players) if player and player.awaited],
        ("".join(seas[0]), "".join(seas[1])),
    )
