"""The trials behind `strength.py`. Each plays one batch, and returns lists of plain numbers."""

import time
from collections import defaultdict
from random import Random

from msgspec.structs import replace
from strength_luck import surprises
from strength_rivals import density, rival_for

from seabattle.arena.styles import STYLES
from seabattle.computer.player import Computer
from seabattle.core import events as ev
from seabattle.core.commands import Fire
from seabattle.core.dealing import random_fleet, random_mines, with_mines
from seabattle.core.game import begin, fold
from seabattle.core.grid import cells
from seabattle.core.referee import decide
from seabattle.core.rules import Rules, Ship, Weapons
from seabattle.core.viewing import view
from seabattle.files.presets import preset
from seabattle.table.solo import Solo, shots_to_sink

GAMES_TO_LEARN = 20
SERIES = 20


def huge(*lengths, **keys):
    ships = tuple(Ship(f"Ship {i // 2}", length) for i, length in enumerate(lengths))
    return Rules(rows=26, columns=26, ships=ships, **keys)


def bent(count, **keys):
    """So many different shapes: a bar of six cells with some of the cells below it."""
    shapes = [
        ("X" * 6, f"{i:06b}".replace("0", ".").replace("1", "X")) for i in range(1, count + 1)
    ]
    ships = (Ship(f"Ship {i}", "".join(s).count("X"), shape=s) for i, s in enumerate(shapes))
    return Rules(rows=26, columns=26, ships=tuple(ships), **keys)


EVERY_WEAPON = Weapons(bomb=99, torpedo=99, radar=99)
LARGEST_NEW = [
    bent(50, weapons=EVERY_WEAPON, mines=50),
    bent(50, announce="never", shots=5),
    bent(20, touching="corners", clues=True, announce="hit", weapons=Weapons(radar=99)),
    bent(8, touching=False, announce="never", weapons=Weapons(radar=99)),
    huge(*[1] * 676, announce="never", weapons=EVERY_WEAPON),
    huge(*[2] * 100, announce="never", touching="corners", weapons=Weapons(radar=99)),
    huge(*range(1, 27), announce="never", shots=100, mines=300),
]
LARGEST = [
    huge(*[1] * 676, shots="salvo"),
    huge(*[2] * 338),
    huge(*[1] * 300, clues=True),
    huge(*[3] * 100, announce="hit"),
    huge(*range(1, 27), clues=True),
    huge(*range(1, 27), *[1] * 200, shots="salvo"),
    huge(*range(1, 19), touching=False),
    huge(*range(1, 9), clues=True),
]


def timed(player, seconds):
    def move(seen):
        began = time.process_time()
        command = player(seen)
        seconds.append(round(time.process_time() - began, 6))
        return command

    return move


def played(rules, fleet, move, mines=()):
    game = Solo(rules, fleet, mines=mines)
    while not game.over:
        game.send(move(game.view()))
    return game


def solo(seed, games, rules, style="uniform", level="admiral", learns=False, luck=False):
    """`level` and its rival shoot at the same fleets."""
    rules, found = preset(rules), defaultdict(list)
    dealer, rng = Random(f"{seed} fleets"), Random(f"{seed} shots")
    computer = Computer(level, rng)
    for _ in range(GAMES_TO_LEARN if learns else 0):
        computer.learn(sunk_at_once(rules, STYLES[style](rules, dealer)))
    rival = rival_for(rules)
    for _ in range(games):
        fleet = STYLES[style](rules, dealer)
        mines = random_mines(rules, fleet, dealer)
        game = played(rules, fleet, timed(computer.move, found["seconds"]), mines)
        if learns:
            computer.learn(game.view())
        found["shots"].append(game.shots)
        if luck:
            found["surprises"].append(surprises(rules, fleet, game.view().shots_by(0)))
        rival_move = timed(lambda seen: rival(seen, rng), found["rival seconds"])
        found["rival shots"].append(shots_to_sink(rules, fleet, rival_move, mines))
    return found


def sunk_at_once(rules, fleet):
    """The last view of a game that shows `fleet`, and costs no thought."""
    game = Solo(rules, fleet)
    for ship, at in zip(rules.ships, fleet, strict=True):
        for cell in at.cells(ship.length):
            game.send(Fire(game.view().turn.number, (cell,)))
    return game.view()


def hiding(seed, games):
    """`admiral` as a stranger, and its rival, shoot at the fleets that `admiral` hides."""
    rules, rng, found = preset("classic"), Random(seed), defaultdict(list)
    unplaced = replace(Solo(rules, random_fleet(rules, rng)).view(), turn=None)
    computer = Computer("admiral", rng)
    for _ in range(games):
        fleet = computer.move(unplaced).ships
        found["shots"].append(shots_to_sink(rules, fleet, computer.move))
        found["rival shots"].append(shots_to_sink(rules, fleet, lambda seen: density(seen, rng)))
    return found


def whole_game(rules, players, first):
    setup = ev.Created(format=rules.format, game="MATCH", rules=rules, first=first)
    game = fold(begin(setup), [ev.Joined(0, "North"), ev.Joined(1, "South")])
    while game.phase != "over":
        seat = game.seas.index(None) if game.phase == "placing" else game.shooter
        game = fold(game, decide(game, seat, players[seat](view(game, seat)), now=0.0))
    return game


def matches(seed, games, learns, rules="classic"):
    """Whole games against the rival. Returns the share won of each series, or of each game."""
    rules, rng, wins = preset(rules), Random(seed), []

    def rival(seen):
        if seen.turn:
            return rival_for(rules)(seen, rng)
        return with_mines(rules, random_fleet(rules, rng), rng)

    for number in range(games):
        if not learns or number % SERIES == 0:
            computer = Computer("admiral", rng)
        game = whole_game(rules, (computer.move, rival), first=number % 2)
        if learns:
            computer.learn(view(game, 0))
        wins.append(game.ending.winner == 0)
    size = SERIES if learns else 1
    return {"wins": [sum(wins[i : i + size]) / size for i in range(0, games, size)]}


def largest(seed, games, among):
    """Placing, and moves after blind shots, which leave far more to explain than its own would."""
    number = int(seed.split()[-1])
    rules, rng, seconds = among[number % len(among)], Random(seed), []
    move = timed(Computer("admiral", rng).move, seconds)
    for _ in range(games):
        fleet = random_fleet(rules, rng)
        game = Solo(rules, fleet, mines=random_mines(rules, fleet, rng))
        move(replace(game.view(), turn=None))
        targets = rng.sample(cells(rules), rules.rows * rules.columns)
        while not game.over:
            turn = game.view().turn
            if turn.number < 12 or turn.number % 40 == 0:
                move(game.view())
            if turn.weapons.get("radar") and turn.number % 2:
                game.send(Fire(turn.number, (rng.choice(targets),), "radar"))
                continue
            game.send(Fire(turn.number, tuple(targets.pop() for _ in range(turn.shots))))
    return {"seconds": seconds}
