"""Checks a record's story by playing it again before the referee. No rule is repeated here."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, islice
from math import inf
from typing import Any

from msgspec.structs import replace

from seabattle.core import events as ev
from seabattle.core import referee
from seabattle.core.codes import parse_code
from seabattle.core.commands import Claim, Fire, Resign
from seabattle.core.errors import Refusal
from seabattle.core.fleet import as_stored, check_fleet, check_mines, seal_of, sealed_text
from seabattle.core.game import Game, begin, evolve, fold
from seabattle.core.grid import cell_name, cells_in
from seabattle.core.levels import true_level
from seabattle.core.limits import MAX_CLOCK, MIN_CLOCK
from seabattle.core.rules import Rules
from seabattle.core.text import quoted
from seabattle.core.view import Dud, Move, Outcome, PlayerView, Radar, Shot, View
from seabattle.core.viewing import view


def replay(
    code: str,
    rules: Rules,
    clock: int | None,
    players: tuple[PlayerView, PlayerView],
    shots: Sequence[Move],
    outcome: Outcome,
) -> View:
    """The last view of the game that these tell of, or a refusal where they stop being true."""
    if parse_code(code) != code:
        raise Refusal(
            "bad_record.at_part", part="game", cause=Refusal("bad_record.code", typed=code)
        )
    if clock is not None and not MIN_CLOCK <= clock <= MAX_CLOCK:
        cause = Refusal("bad_record.clock", seconds=clock)
        raise Refusal("bad_record.at_part", part="clock", cause=cause)
    # With no shot fired, the first seat matters only to the clock, which ran against the loser.
    first = int(shots[0].seat == 1 if shots else outcome.winner == 0)
    game = begin(ev.Created(format=rules.format, game=code, rules=rules, first=first, clock=clock))
    for seat, player in enumerate(players):
        with _blaming("bad_record.at_name", seat=seat):
            level = true_level(player.level, player.level_name)
            game = evolve(game, replace(referee.admit(game, player.name, (), level), at=0.0))
        with _blaming("bad_record.at_fleet", seat=seat):
            game = _placed(game, seat, player.seal, outcome)
    for _, turn in groupby(shots, _turn_of):
        game = _fired(game, list(turn))
    if game.phase != "over" and outcome.reason == "sunk":
        cause = Refusal("bad_record.afloat")
        raise Refusal("bad_record.cut_short", listed=len(shots), cause=cause)
    with _blaming("bad_record.at_part", part="outcome"):
        game = _ended(game, outcome)
    return view(game, None)


@contextmanager
def _blaming(reason: str, **place: Any) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(reason, cause=refusal, **place) from None


def _turn_of(move: Move) -> tuple[int, int]:
    """Its turn's number, and whose turn that was."""
    return move.turn, 1 - move.seat if isinstance(move, Shot) and move.backfire else move.seat


def _placed(game: Game, seat: int, seal: str | None, outcome: Outcome) -> Game:
    fleet, sealed = outcome.fleets[seat], outcome.sealed[seat]
    mines = (outcome.mines or (None, None))[seat] or ()
    if seal is None and fleet is None and sealed is None:
        return game
    if seal is None or fleet is None or sealed is None:
        raise Refusal("bad_record.unsealed")
    if seal_of(sealed) != seal:
        raise Refusal("bad_record.seal")
    check_fleet(game.rules, fleet)
    check_mines(game.rules, fleet, mines)
    fleet = as_stored(game.rules, fleet)
    salt, *listed = sealed.split("; ")
    if (true := sealed_text(game.rules, fleet, salt, mines)) != sealed:
        for was, now in zip(listed, true.split("; ")[1:], strict=False):
            if was != now:
                raise Refusal("bad_record.moved", was=was, now=now)
        raise Refusal("bad_record.ship_count")
    return evolve(game, ev.Placed(seat, fleet, salt, 0.0, mines=mines))


def _fired(game: Game, turn: list[Move]) -> Game:
    before, first = len(game.shots), turn[0]
    place = "bad_record.at_shot" if len(turn) == 1 else "bad_record.at_shots"
    with _blaming(place, first=before + 1, last=before + len(turn)):
        if game.phase == "battle" and (first.turn, first.seat) != (game.turn, game.shooter):
            due, seat, number = game.shooter, first.seat, first.turn
            raise Refusal("bad_record.turn", due=due, turn=game.turn, seat=seat, number=number)
        game = fold(game, referee.decide(game, game.shooter, _command(game, turn), 0.0))
        answers = [move for move in game.shots.since(before) if isinstance(move, Move)]
        lacking = answers[len(turn) :]
        if lacking and _is_called(lacking[0]):
            raise Refusal("bad_record.salvo", count=len(turn))
        if lacking:
            raise Refusal("bad_record.lacking", at=cell_name(game.rules, lacking[0].cell))
    for number, told in enumerate(turn, before + 1):
        if number > len(game.shots):
            cause = Refusal("bad_record.over" if game.phase == "over" else "bad_record.extra")
            raise Refusal("bad_record.at_shot", first=number, cause=cause)
        true = answers[number - before - 1]
        if (replace(true, wrecks=()) if isinstance(true, Shot) else true) != told:
            at = cell_name(game.rules, true.cell)
            cause = Refusal("bad_record.answer", at=at, told=_in_words(told), true=_in_words(true))
            if _in_words(told) == _in_words(true):
                cause = Refusal("bad_record.extra")
            raise Refusal("bad_record.at_shot", first=number, cause=cause)
    return game


def _command(game: Game, turn: list[Move]) -> Fire:
    match turn[:1]:
        case [Radar(cell=aim)]:
            return Fire(game.turn, (aim,), "radar")
        case [Dud(cell=aim, weapon=weapon)]:
            return Fire(game.turn, (aim,), weapon)
        case [Shot(cell=cell) as shot] if shot.weapon:
            return Fire(game.turn, (shot.aim or cell,), shot.weapon)
    called = [move.cell for move in turn if _is_called(move)]
    # A salvo that ends the game loses its last shots, so a short one is filled up.
    if game.phase == "battle" and (lacking := game.shots_due - len(called)) > 0:
        taken = set(called)
        spare = (c for c in cells_in(game.sea(1 - game.shooter).known.untried) if c not in taken)
        called += islice(spare, lacking)
    return Fire(game.turn, tuple(called))


def _is_called(move: Move) -> bool:
    return isinstance(move, Shot) and not move.backfire and move.weapon is None


def _in_words(move: Move) -> str:
    if not isinstance(move, Shot):
        return f"a count of {move.count}" if isinstance(move, Radar) else "a dud"
    words = f'"{move.result}"'
    if move.ship is not None or move.length is not None:
        words += f" ({quoted(move.ship or '')}, length {move.length})"
    return words if move.clue is None else f"{words} (clue {move.clue})"


def _ended(game: Game, outcome: Outcome) -> Game:
    if game.phase != "over":
        winner = int(outcome.winner == 1)
        match outcome.reason:
            case "resigned":
                events = referee.decide(game, 1 - winner, Resign(), 0.0)
            case "abandoned" if outcome.called_off:  # which can be at any point
                events = [ev.Ended(None, "abandoned")]
            case "abandoned":
                events = referee.decide(game, winner, Claim(), 0.0, claim_at=0.0)
            case "time":
                events = [*referee.call_time(game, inf)]
            case _:
                events = referee.decide(game, game.shooter, _command(game, []), 0.0)
        game = fold(game, events)
    told = _ending(outcome.winner, outcome.reason)
    if game.ending is None:
        raise Refusal("bad_record.no_ending", told=told)
    if game.ending != ev.Ended(outcome.winner, outcome.reason):
        true = _ending(game.ending.winner, game.ending.reason)
        raise Refusal("bad_record.ending", told=told, true=true)
    return game


def _ending(winner: int | None, reason: str) -> str:
    return f'{"no winner" if winner is None else f"a win for seat {winner}"} ("{reason}")'
