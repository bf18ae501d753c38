"""The computer as a player: a view goes in, a move comes out."""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from seabattle.core.commands import Fire, Place
from seabattle.core.dealing import random_fleet
from seabattle.core.grid import Cell, cells
from seabattle.core.rules import Level
from seabattle.core.view import View


class Experience(Struct, frozen=True):
    """What finished games have shown of one opponent."""

    games: int = 0


class Hint(Struct, frozen=True):
    cells: tuple[Cell, ...]  # one for each shot of the turn
    chances: tuple[float, ...]  # that each of them hits


def learn(experience: Experience, view: View) -> Experience:
    return Experience(experience.games + 1)


def move(
    view: View,
    level: Level,
    rng: Random,
    experience: Experience = Experience(),  # noqa: B008
) -> Place | Fire:
    if view.turn is None:
        return Place(random_fleet(view.rules, rng))
    if level != "random":
        return Fire(view.turn.number, hint(view, rng).cells)
    tried = {shot.cell for shot in view.shots_by(view.turn.seat)}
    legal = [c for c in cells(view.rules) if view.rules.repeats == "wasted" or c not in tried]
    return Fire(view.turn.number, tuple(rng.sample(legal, view.turn.shots)))


def hint(view: View, rng: Random) -> Hint:
    from seabattle.computer.chart import chart

    assert view.turn is not None
    shots = view.shots_by(view.turn.seat)
    chances = chart(view.rules, shots).chances
    tried = {shot.cell for shot in shots}
    untried = [cell for cell in cells(view.rules) if cell not in tried]
    best = sorted(untried, key=lambda cell: (-chances[cell], rng.random()))[: view.turn.shots]
    return Hint(tuple(best), tuple(float(chances[cell]) for cell in best))


def shooter(level: Level, rng: Random) -> Callable[[View], Fire]:
    """`level` as a function that only fires, for `review.solo.shots_to_sink`."""

    def fire(view: View) -> Fire:
        command = move(view, level, rng)
        assert isinstance(command, Fire)
        return command

    return fire


class Computer:
    """A player that remembers each opponent by name, for as long as it lives."""

    def __init__(self, level: Level, rng: Random) -> None:
        self.level = level
        self._rng = rng
        self._known: dict[str, Experience] = {}

    def move(self, view: View) -> Place | Fire:
        return move(view, self.level, self._rng, self._known.get(_opponent(view), Experience()))

    def learn(self, view: View) -> None:
        name = _opponent(view)
        self._known[name] = learn(self._known.get(name, Experience()), view)

    async def see(self, view: View) -> None:
        if view.phase == "over":
            self.learn(view)

    async def act(self, view: View) -> Place | Fire:
        return self.move(view)


def _opponent(view: View) -> str:
    player = None if view.you is None else view.players[1 - view.you]
    return "" if player is None else player.name
