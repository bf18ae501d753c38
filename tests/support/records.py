"""Finished games for tests, played straight before the referee."""

from random import Random

from seabattle.computer.player import move
from seabattle.core import events as ev
from seabattle.core import referee
from seabattle.core.commands import Fire, Resign
from seabattle.core.dealing import random_fleet, random_mines
from seabattle.core.game import begin, fold
from seabattle.core.grid import cells
from seabattle.core.notation import parse_cell
from seabattle.core.places import Placement
from seabattle.core.viewing import view
from seabattle.files.record import record_of


def seated(rules, fleets, *, names=("North", "South"), first=0, clock=None):
    """A game with both seats taken, and each of `fleets` placed unless it is None."""
    setup = ev.Created(format=rules.format, game="K7M2Q9XD", rules=rules, first=first, clock=clock)
    events = [ev.Joined(seat, name) for seat, name in enumerate(names)]
    for seat, fleet in enumerate(fleets):
        if fleet:
            mines = random_mines(rules, fleet, Random(seat))
            events.append(ev.Placed(seat, fleet, f"{seat}f" * 16, 0.0, mines=mines))
    return fold(begin(setup), events)


def after(game, seat, command, **options):
    return fold(game, referee.decide(game, seat, command, 0.0, **options))


def blindly(seen, rng):
    tried = {shot.cell for shot in seen.shots_by(seen.you)}
    if seen.rules.repeats == "wasted":
        tried = set()
    water = [cell for cell in cells(seen.rules) if cell not in seen.rules.islands]
    if (
        armed := [weapon for weapon, uses in seen.turn.weapons.items() if uses]
    ) and rng.random() < 0.2:
        return Fire(seen.turn.number, (rng.choice(water),), rng.choice(armed))
    free = [cell for cell in water if cell not in tried]
    return Fire(seen.turn.number, tuple(rng.sample(free, seen.turn.shots)))


def at_level(level):
    return lambda seen, rng: move(seen, level, rng)


def played(rules, seed=0, *, players=(blindly, blindly), turns=None, **setup):
    """A game between two functions of a view and a `Random`, to its end or for `turns` turns."""
    rng = Random(seed)
    game = seated(rules, [random_fleet(rules, rng), random_fleet(rules, rng)], **setup)
    while game.phase != "over" and (turns is None or game.turn <= turns):
        game = after(game, game.shooter, players[game.shooter](view(game, game.shooter), rng))
    return game


def scripted(rules, fleets, turns):
    """A game of `turns`, each like "A1" or "A1 B2", whichever seat's they are."""
    game = seated(rules, fleets)
    for turn in turns:
        called = tuple(parse_cell(rules, name) for name in turn.split())
        game = after(game, game.shooter, Fire(game.turn, called))
    return game


def recorded(game):
    """The game's record. Seat 1 resigns if it is still running."""
    return record_of(view(game if game.phase == "over" else after(game, 1, Resign()), None))


def across(*rows):
    """A fleet with a ship at the left end of each of `rows`."""
    return tuple(Placement((row, 0), False) for row in rows)
