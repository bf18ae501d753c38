"""The computer as a player: a view goes in, a move comes out.

NumPy is slow to load and `random` has no need of it, so the modules that use it are imported late.
"""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from seabattle.computer.levels import HINT_SKILL, SKILLS
from seabattle.computer.opponent.experience import STRANGER, Experience
from seabattle.core.commands import Fire, Place
from seabattle.core.dealing import random_fleet, with_mines
from seabattle.core.errors import Refusal
from seabattle.core.grid import Cell, cells_in, mask_of_cells, water
from seabattle.core.knowledge import knowledge_of
from seabattle.core.levels import Level
from seabattle.core.rules import Rules, Weapon
from seabattle.core.view import Turn, View
from seabattle.core.weapons import reach

__all__ = ["Computer", "Experience", "Hint", "hint", "learn", "move", "shooter"]

_OPPONENTS_REMEMBERED = 1_000
_BLIND_WEAPON = 0.15  # the chance in each turn that `random` reaches for a weapon


class Hint(Struct, frozen=True, omit_defaults=True):
    cells: tuple[Cell, ...]  # one for each shot of the turn
    chances: tuple[float, ...]  # that each of them hits, or that the weapon finds a ship
    weapon: Weapon | None = None  # with one, `cells` is where to aim it


def move(view: View, level: Level, rng: Random, experience: Experience = STRANGER) -> Place | Fire:
    """The fleet, or the shots of the turn. The same arguments always give the same move."""
    if experience.rules != view.rules:
        experience = STRANGER
    if view.turn is not None:
        return _fire(view, level, rng, experience)
    if level == "random" or not SKILLS[level].plans_ahead:
        return with_mines(view.rules, random_fleet(view.rules, rng), rng)
    from seabattle.computer.placing import place_fleet, place_mines

    fleet = place_fleet(view.rules, rng, experience)
    return Place(fleet, place_mines(view.rules, fleet, rng))


def learn(experience: Experience, view: View) -> Experience:
    """`experience`, and what the finished game in `view` shows of the opponent."""
    from seabattle.computer.opponent.learning import learnt

    return learnt(experience, view)


def hint(view: View, rng: Random) -> Hint:
    """The move that `admiral` would make against a stranger, without its rare gambles."""
    from seabattle.computer.aiming.choice import choose_move
    from seabattle.computer.chances import chance_within, hit_chances

    turn = _turn_of(view)
    fire = choose_move(view, turn, HINT_SKILL, rng, STRANGER)
    known = knowledge_of(view.rules, view.moves_by(turn.seat))
    if fire.weapon:
        chance = chance_within(known, reach(view.rules, fire.weapon, fire.cells[0]))
        return Hint(fire.cells, (chance,), fire.weapon)
    chances = hit_chances(known).chances
    return Hint(fire.cells, tuple(float(chances[cell]) for cell in fire.cells))


def shooter(level: Level, rng: Random) -> Callable[[View], Fire]:
    """`level` as a function that fires at a stranger."""
    return lambda view: _fire(view, level, rng, STRANGER)


class Computer:
    """A player that remembers its opponents by name, for as long as it lives."""

    def __init__(self, level: Level, rng: Random) -> None:
        self.level = level
        self._rng = rng
        self._known: dict[tuple[str, Rules], Experience] = {}

    def move(self, view: View) -> Place | Fire:
        return move(view, self.level, self._rng, self._known.get(_opponent(view), STRANGER))

    def learn(self, view: View) -> None:
        if self.level != "random" and SKILLS[self.level].plans_ahead:
            opponent = _opponent(view)
            self._known[opponent] = learn(self._known.pop(opponent, STRANGER), view)
            if len(self._known) > _OPPONENTS_REMEMBERED:
                del self._known[next(iter(self._known))]

    async def see(self, view: View) -> None:
        if view.phase == "over":
            self.learn(view)

    async def act(self, view: View) -> Place | Fire:
        return self.move(view)


def _turn_of(view: View) -> Turn:
    if view.turn is None:
        raise Refusal("not_your_turn.no_turn")
    return view.turn


def _fire(view: View, level: Level, rng: Random, experience: Experience) -> Fire:
    turn = _turn_of(view)
    if level == "random":
        return _fire_blindly(view, turn, rng)
    focus = SKILLS[level].focus
    if focus < 1 and rng.random() >= focus ** _turns_since_a_hit(view, turn):
        # Even at cells that are ruled out, or it would come back to its last ship all the same.
        untried = list(cells_in(_untried(view, turn)))
        return Fire(turn.number, tuple(rng.sample(untried, turn.shots)))
    from seabattle.computer.aiming.choice import choose_move

    return choose_move(view, turn, SKILLS[level], rng, experience)


def _fire_blindly(view: View, turn: Turn, rng: Random) -> Fire:
    rules, untried = view.rules, _untried(view, turn)
    legal = list(cells_in(untried if rules.repeats == "refused" else water(rules)))
    weapons = [weapon for weapon, uses in turn.weapons.items() if uses]
    if weapons and rng.random() < _BLIND_WEAPON:
        weapon, aim = rng.choice(weapons), rng.choice(legal)
        if reach(rules, weapon, aim) & untried:
            return Fire(turn.number, (aim,), weapon)
    return Fire(turn.number, tuple(rng.sample(legal, turn.shots)))


def _untried(view: View, turn: Turn) -> int:
    return water(view.rules) & ~mask_of_cells(shot.cell for shot in view.shots_by(turn.seat))


def _turns_since_a_hit(view: View, turn: Turn) -> int:
    """The shooter's own, this one included."""
    hits = (shot.turn for shot in view.shots_by(turn.seat) if shot.result in ("hit", "sunk"))
    last_hit = max(hits, default=0)
    return 1 + len({move.turn for move in view.moves_by(turn.seat) if move.turn > last_hit})


def _opponent(view: View) -> tuple[str, Rules]:
    player = None if view.you is None else view.players[1 - view.you]
    return "" if player is None else player.name, view.rules
