"""The computer as a player: a view goes in, a move comes out.

NumPy is slow to load and `random` has no need of it, so the modules that use it are imported late.
"""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from seabattle.computer.levels import SKILLS
from seabattle.computer.opponent.experience import STRANGER, Experience
from seabattle.core.commands import Fire, Place
from seabattle.core.dealing import random_fleet, with_mines
from seabattle.core.errors import Refusal
from seabattle.core.grid import Cell, cells_in, mask_of_cells, water
from seabattle.core.knowledge import knowledge_of
from seabattle.core.rules import Level, Rules, Weapon
from seabattle.core.view import View

__all__ = ["Computer", "Experience", "Hint", "hint", "learn", "move", "shooter"]

_OPPONENTS_REMEMBERED = 1_000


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
    from seabattle.computer.placing import place_fleet

    return with_mines(view.rules, place_fleet(view.rules, rng, experience), rng)


def learn(experience: Experience, view: View) -> Experience:
    """`experience`, and what the finished game in `view` shows of the opponent."""
    from seabattle.computer.opponent.learning import learnt

    return learnt(experience, view)


def hint(view: View, rng: Random) -> Hint:
    """The shots that `admiral` would fire at a stranger."""
    from seabattle.computer.chances import hit_chances

    targets = _fire(view, "admiral", rng, STRANGER).cells
    assert view.turn is not None
    chances = hit_chances(knowledge_of(view.rules, view.moves_by(view.turn.seat))).chances
    return Hint(targets, tuple(float(chances[cell]) for cell in targets))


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


def _fire(view: View, level: Level, rng: Random, experience: Experience) -> Fire:
    rules, turn = view.rules, view.turn
    if turn is None:
        raise Refusal("not_your_turn.no_turn")
    if level == "random":
        barred = view.shots_by(turn.seat) if rules.repeats == "refused" else []
        legal = list(cells_in(water(rules) & ~mask_of_cells(shot.cell for shot in barred)))
        return Fire(turn.number, tuple(rng.sample(legal, turn.shots)))
    from seabattle.computer.aiming.choice import choose_shots

    known = knowledge_of(rules, view.moves_by(turn.seat))
    targets = choose_shots(known, turn.shots, SKILLS[level], rng, experience)
    return Fire(turn.number, tuple(targets))


def _opponent(view: View) -> tuple[str, Rules]:
    player = None if view.you is None else view.players[1 - view.you]
    return "" if player is None else player.name, view.rules
