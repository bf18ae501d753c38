"""The computer player as a bot: it reads views and writes commands, one to a line."""

from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from typing import BinaryIO

from seabattle.computer.player import Computer
from seabattle.core.commands import Fire, Place
from seabattle.core.errors import Refusal
from seabattle.core.fleet import check_fleet
from seabattle.core.grid import on_grid, water
from seabattle.core.levels import Level
from seabattle.core.text import counted, quoted
from seabattle.core.view import Move, Radar, Shot, View
from seabattle.core.wire import Error, decode_message, encode, refusal_of

MAX_LINE = 32_000_000  # the longest game, with all the chat that it may hold, takes 24 MB
_ENDLESS = 256_000_000  # bytes, after which a line's end is no longer looked for


def serve_as_bot(
    level: Level, rng: Random, views: BinaryIO, commands: BinaryIO, warn: Callable[[str], None]
) -> None:
    """Answer until the input ends. A line that makes no sense gets a warning and no answer."""
    computer = Computer(level, rng)
    game = None
    for number, line in enumerate(_lines(views), 1):
        try:
            view = _view_in(line)
            if view is None:
                continue
            if view.game != game:
                # The arena starts many processes with one seed. They must not all play alike.
                game = view.game
                rng.seed(f"{rng.random()} {game}")
            command = _answer(computer, view)
        except Refusal as refusal:
            warn(f"Line {number}: {refusal}")
            continue
        if command:
            commands.write(encode(command) + b"\n")
            commands.flush()


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each line, but no more of it than shows that it is too long."""
    while line := stream.readline(MAX_LINE + 1):
        rest, length = line, len(line)
        while rest and not rest.endswith(b"\n"):
            if length > _ENDLESS:
                raise Refusal("bad_message.endless", most=MAX_LINE)
            rest = stream.readline(2**16)
            length += len(rest)
        yield line


def _view_in(line: bytes) -> View | None:
    if len(line) > MAX_LINE:
        raise Refusal("bad_message.too_long", most=MAX_LINE)
    line = line.removeprefix(BOM_UTF8)
    message = decode_message(line) if line.strip() else None
    if isinstance(message, Error):
        raise Refusal("context.refused", cause=refusal_of(message))
    return message if isinstance(message, View) else None


def _answer(computer: Computer, view: View) -> Place | Fire | None:
    if view.you is None or not (view.must_place or view.must_fire or view.phase == "over"):
        return None
    if flaw := next(_flaws(view), None):
        raise _impossible(flaw)
    try:
        if view.phase != "over":
            return computer.move(view)
        for fleet in view.outcome.fleets if view.outcome else ():
            if fleet is not None:
                check_fleet(view.rules, fleet)
        computer.learn(view)
    except (ArithmeticError, AssertionError, LookupError, TypeError, ValueError) as error:
        # The computer player trusts a table's views. These come from anywhere.
        raise _impossible(f"its parts contradict each other ({type(error).__name__})") from error
    return None


def _flaws(view: View) -> Iterator[str]:
    rules, turn = view.rules, view.turn
    if view.you not in (0, 1):
        yield f"there is no seat {view.you}"
    if view.start != 0:
        yield "a bot needs the whole log, from 0"
    if (turn is None) == (view.phase == "battle"):
        yield "there is a turn during the battle, and only then"
    if (view.outcome is None) == (view.phase == "over"):
        yield "there is an outcome when the game is over, and only then"
    shots = [entry for entry in view.log if isinstance(entry, Shot)]
    moves = [entry for entry in view.log if isinstance(entry, Move)]
    if stray := next((move for move in moves if not on_grid(rules, move.cell)), None):
        yield f"the shot at {list(stray.cell)} is off the grid"
    if land := set(rules.islands).intersection(move.cell for move in moves):
        yield f"the shot at {list(min(land))} is at an island"
    if any(isinstance(move, Radar) and not 0 <= move.count <= 9 for move in moves):
        yield "the radar counts from 0 to 9"
    if odd := next((shot for shot in shots if not 0 <= (shot.clue or 0) <= len(rules.ships)), None):
        yield f"a clue counts {odd.clue} ships in a fleet of {len(rules.ships)}"
    if turn is None:
        return
    mine = view.shots_by(turn.seat)
    untried = water(rules).bit_count() - len({shot.cell for shot in mine})
    if not 1 <= turn.shots <= untried:
        yield f"it asks for {counted(turn.shots, 'shot')} with {counted(untried, 'cell')} untried"
    sunk = Counter((shot.ship, shot.length) for shot in mine if shot.result == "sunk")
    for name, _ in sunk - Counter(ship.kind for ship in rules.ships):
        yield f"the fleet had no such {quoted(name or 'ship')} left to sink"
    hits = sum(shot.result in ("hit", "sunk") for shot in mine)
    if hits >= sum(ship.length for ship in rules.ships):
        yield f"the battle goes on after {counted(hits, 'hit')}, enough to sink the fleet"


def _impossible(why: str) -> Refusal:
    return Refusal("impossible_view", detail=why)
