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
from seabattle.core.fleet import Fleet, check_fleet, seal_of, sealed_text
from seabattle.core.game import Game, begin, evolve, fold
from seabattle.core.grid import Cell, bit, cell_name, cells
from seabattle.core.limits import MAX_CLOCK, MIN_CLOCK
from seabattle.core.rules import Rules
from seabattle.core.text import quoted
from seabattle.core.view import Outcome, PlayerView, Shot, View
from seabattle.core.viewing import view


def replay(
    code: str,
    rules: Rules,
    clock: int | None,
    players: tuple[PlayerView, PlayerView],
    shots: Sequence[Shot],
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
    game = begin(ev.Created(format=ev.FORMAT, game=code, rules=rules, first=first, clock=clock))
    for seat, player in enumerate(players):
        with _blaming("bad_record.at_name", seat=seat):
            game = evolve(game, replace(referee.admit(game, player.name, (), player.level), at=0.0))
        with _blaming("bad_record.at_fleet", seat=seat):
            game = _placed(game, seat, player.seal, outcome.fleets[seat], outcome.sealed[seat])
    for _, turn in groupby(shots, lambda shot: (shot.turn, shot.seat)):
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


def _placed(
    game: Game, seat: int, seal: str | None, fleet: Fleet | None, sealed: str | None
) -> Game:
    if seal is None and fleet is None and sealed is None:
        return game
    if seal is None or fleet is None or sealed is None:
        raise Refusal("bad_record.unsealed")
    if seal_of(sealed) != seal:
        raise Refusal("bad_record.seal")
    check_fleet(game.rules, fleet)
    salt, *listed = sealed.split("; ")
    if (true := sealed_text(game.rules, fleet, salt)) != sealed:
        for was, now in zip(listed, true.split("; ")[1:], strict=False):
            if was != now:
                raise Refusal("bad_record.moved", was=was, now=now)
        raise Refusal("bad_record.ship_count")
    return evolve(game, ev.Placed(seat, fleet, salt, 0.0))


def _fired(game: Game, turn: list[Shot]) -> Game:
    before = len(game.shots)
    place = "bad_record.at_shot" if len(turn) == 1 else "bad_record.at_shots"
    with _blaming(place, first=before + 1, last=before + len(turn)):
        if game.phase == "battle" and (turn[0].turn, turn[0].seat) != (game.turn, game.shooter):
            due, seat, number = game.shooter, turn[0].seat, turn[0].turn
            raise Refusal("bad_record.turn", due=due, turn=game.turn, seat=seat, number=number)
        game = fold(game, _fire(game, [shot.cell for shot in turn]))
        answers = game.shots.since(before)
        if len(answers) > len(turn):
            raise Refusal("bad_record.salvo", count=len(turn))
    for number, told in enumerate(turn, before + 1):
        if number > len(game.shots):
            raise Refusal("bad_record.at_shot", first=number, cause=Refusal("bad_record.over"))
        true = answers[number - before - 1]
        assert isinstance(true, Shot)
        if replace(true, wrecks=()) != told:
            at = cell_name(game.rules, told.cell)
            cause = Refusal("bad_record.answer", at=at, told=_in_words(told), true=_in_words(true))
            raise Refusal("bad_record.at_shot", first=number, cause=cause)
    return game


def _fire(game: Game, called: list[Cell]) -> list[ev.Event]:
    """A winning salvo loses its last shots, so a short one is filled up with untried cells."""
    if game.phase == "battle" and (lacking := game.shots_due - len(called)) > 0:
        tried, taken = game.sea(1 - game.shooter).known.tried, set(called)
        spare = (cell for cell in cells(game.rules) if not bit(cell) & tried and cell not in taken)
        called = [*called, *islice(spare, lacking)]
    return referee.decide(game, game.shooter, Fire(game.turn, tuple(called)), 0.0)


def _in_words(shot: Shot) -> str:
    words = f'"{shot.result}"'
    if shot.ship is not None or shot.length is not None:
        words += f" ({quoted(shot.ship or '')}, length {shot.length})"
    return words if shot.clue is None else f"{words} (clue {shot.clue})"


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
                events = _fire(game, [])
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
