"""Small games for the tests of the core."""

from itertools import product

from hypothesis import strategies as st

from seabattle.core import events as ev
from seabattle.core.commands import Fire, Place
from seabattle.core.errors import Refusal
from seabattle.core.fleet import check_fleet
from seabattle.core.game import begin, fold
from seabattle.core.notation import parse_cell
from seabattle.core.places import Placement, placement_of, places_for
from seabattle.core.referee import admit, deal, decide
from seabattle.core.rules import Rules, Ship

RULE_KEYS = {
    "first_row": (0, 1),
    "touching": (True, False),
    "shots": ("one", "until-miss", "salvo"),
    "repeats": ("refused", "wasted"),
    "clues": (False, True),
    "placement": ("chosen", "random"),
    "announce": ("sunk", "hit"),
}
EVERY_COMBINATION = [
    dict(zip(RULE_KEYS, keys, strict=True)) for keys in product(*RULE_KEYS.values())
]
any_keys = st.sampled_from(EVERY_COMBINATION)


def rules_of(rows, columns, *lengths, **keys):
    ships = tuple(Ship(f"Ship{i}", length) for i, length in enumerate(lengths))
    return Rules(rows=rows, columns=columns, ships=ships, **keys)


def fleet_of(rules, text):
    """A fleet from "A1 C3v", where v means down."""
    return tuple(
        Placement(parse_cell(rules, word.removesuffix("v")), word.endswith("v"))
        for word in text.split()
    )


def every_fleet(rules):
    places = [places_for(rules, ship) for ship in rules.ships]
    for masks in product(*places):
        fleet = tuple(map(placement_of, masks))
        try:
            check_fleet(rules, fleet)
        except Refusal:
            continue
        yield fleet


def seated(rules, clock=None):
    game = begin(ev.Created(format=ev.FORMAT, game="K7M2Q9XD", rules=rules, first=0, clock=clock))
    for name in ("North", "South"):
        game = fold(game, [admit(game, name, (f"key of {name}",), None)])
    return game


def battle(rules, north, south, clock=None):
    fleets = [fleet_of(rules, f) if isinstance(f, str) else f for f in (north, south)]
    game = seated(rules, clock)
    if rules.placement == "random":
        return fold(game, deal(fleets, ["salt0", "salt1"], 0.0))
    for seat in (0, 1):
        game = fold(game, decide(game, seat, Place(fleets[seat]), 0.0, salt=f"salt{seat}"))
    return game


def after(game, seat, command, now=0.0, **circumstances):
    return fold(game, decide(game, seat, command, now, **circumstances))


def fire(game, *turns, now=0.0):
    """Play `turns`, each the names of its cells, for whoever is to shoot."""
    for turn in turns:
        cells = tuple(parse_cell(game.rules, name) for name in turn.split())
        game = after(game, game.shooter, Fire(game.turn, cells), now)
    return game
