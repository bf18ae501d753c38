"""Small games for the tests of the core."""

from itertools import product

from hypothesis import strategies as st

from seabattle.core import events as ev
from seabattle.core.commands import Fire, Place
from seabattle.core.errors import Refusal
from seabattle.core.fleet import as_stored, check_fleet
from seabattle.core.game import begin, fold
from seabattle.core.notation import parse_cell
from seabattle.core.places import Placement, covering, placement_of, places_for
from seabattle.core.referee import admit, deal, decide
from seabattle.core.rules import WEAPONS, Rules, Ship, Weapons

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
# With format 2 the combinations are too many to list. These suit any grid of 4x4 or more.
FORMAT_2_KEYS = {
    "touching": (True, "corners", False),
    "shots": ("one", 2, "until-miss", "salvo", 3),
    "announce": ("sunk", "never", "hit"),
    "islands": ((), ((1, 1),), ((0, 0), (2, 3))),
    "mines": (0, 1, 3),
    "weapons": (Weapons(), Weapons(1, 1, 2), Weapons(bomb=3, torpedo=3)),
    "letters": (None, "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭ"),
    "lettered": ("columns", "rows"),
}
any_format_2_keys = st.fixed_dictionaries(
    {key: st.sampled_from(values) for key, values in (RULE_KEYS | FORMAT_2_KEYS).items()}
).filter(lambda keys: (keys["announce"], keys["shots"]) != ("never", "salvo"))
any_small_fleet = st.sampled_from(
    [(3, 2), ("XX/X.", 1), (".X./X.X", 2), ("XX./.XX", "X./.X"), (1,)]
)


def rules_of(rows, columns, *ships, **keys):
    """Each of `ships` is a length, or a shape such as ".X./X.X"."""
    ships = tuple(
        Ship(f"Ship{i}", ship.count("X"), shape=tuple(ship.split("/")))
        if isinstance(ship, str)
        else Ship(f"Ship{i}", ship)
        for i, ship in enumerate(ships)
    )
    return Rules(rows=rows, columns=columns, ships=ships, **keys)


def cells_named(rules, names):
    return tuple(parse_cell(rules, name) for name in names.split())


def fleet_of(rules, text):
    """A fleet from "A1 C3v B4+A5+C5", where v means down and + joins a ship's cells."""
    return tuple(
        covering(cells_named(rules, word.replace("+", " ")))
        if "+" in word
        else Placement(parse_cell(rules, word.removesuffix("v")), word.endswith("v"))
        for word in text.split()
    )


def every_fleet(rules):
    places = [places_for(rules, ship) for ship in rules.ships]
    for masks in product(*places):
        fleet = tuple(placement_of(rules, mask) for mask in masks)
        try:
            check_fleet(rules, fleet)
        except Refusal:
            continue
        yield fleet


def seated(rules, clock=None):
    game = begin(
        ev.Created(format=rules.format, game="K7M2Q9XD", rules=rules, first=0, clock=clock)
    )
    for name in ("North", "South"):
        game = fold(game, [admit(game, name, (f"key of {name}",), None)])
    return game


def battle(rules, north, south, clock=None, mines=((), ())):
    fleets = [fleet_of(rules, f) if isinstance(f, str) else f for f in (north, south)]
    mines = [cells_named(rules, m) if isinstance(m, str) else m for m in mines]
    places = [Place(as_stored(rules, fleets[seat]), mines[seat]) for seat in (0, 1)]
    game = seated(rules, clock)
    if rules.placement == "random":
        return fold(game, deal(places, ["salt0", "salt1"], 0.0))
    for seat in (0, 1):
        game = fold(game, decide(game, seat, places[seat], 0.0, salt=f"salt{seat}"))
    return game


def after(game, seat, command, now=0.0, **circumstances):
    return fold(game, decide(game, seat, command, now, **circumstances))


def fire(game, *turns, now=0.0):
    """Play `turns`, each as "A1 B2" or "bomb C3", for whoever is to shoot."""
    for turn in turns:
        weapon = next((weapon for weapon in WEAPONS if turn.startswith(weapon)), None)
        cells = cells_named(game.rules, turn.removeprefix(weapon or ""))
        game = after(game, game.shooter, Fire(game.turn, cells, weapon), now)
    return game
