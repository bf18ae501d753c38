"""One shooter against one fleet that never fires back."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from seabattle.core import events as ev
from seabattle.core.commands import Fire
from seabattle.core.fleet import Fleet, Mines
from seabattle.core.game import begin, evolve, fold
from seabattle.core.grid import STRIDE, water
from seabattle.core.knowledge import Knowledge
from seabattle.core.packing import known_fleet
from seabattle.core.referee import decide
from seabattle.core.rules import Rules
from seabattle.core.sea import Sea
from seabattle.core.view import Move, View
from seabattle.core.viewing import view
from seabattle.core.weapons import aimed, shots_spent


class Solo:
    """A real game in which every turn is seat 0's, so its salvos stay whole. It can be pickled."""

    def __init__(
        self, rules: Rules, fleet: Fleet, target: str = "Target", mines: Mines = ()
    ) -> None:
        setup = ev.Created(format=rules.format, game="SOLO", rules=rules, first=0)
        seating = [ev.Joined(0, "Shooter"), ev.Joined(1, target)]
        own = ev.Placed(0, known_fleet(rules), "", 0.0)
        game = fold(begin(setup), [*seating, own, ev.Placed(1, fleet, "", 0.0, mines=mines)])
        self._game = replace(game, seas=(_out_of_reach(game.sea(0)), game.sea(1)))
        self.shots = 0

    @property
    def over(self) -> bool:
        return self._game.phase == "over"

    def view(self) -> View:
        """What the shooter sees. The last view has the outcome, and so the fleet."""
        return view(self._game, 0)

    def repeat(self, moves: Iterable[Move]) -> None:
        """Make one side's `moves` from another game again, unchecked and uncounted."""
        used_in = 0  # the turn of the last weapon
        for move in moves:
            weapon, aim = aimed(move) or (None, move.cell)
            if not (weapon and move.turn == used_in):
                used_in = move.turn if weapon else used_in
                game = evolve(self._game, ev.Fired(0, (aim,), 0.0, weapon=weapon))
                self._game = replace(game, shooter=0)

    def send(self, fire: Fire) -> None:
        """Play one turn, or raise the referee's `Refusal`."""
        game = fold(self._game, decide(self._game, 0, fire, now=0.0))
        self.shots += shots_spent(game.shots.since(len(self._game.shots)))
        self._game = replace(game, shooter=0)


def shots_to_sink(
    rules: Rules, fleet: Fleet, shooter: Callable[[View], Fire], mines: Mines = ()
) -> int:
    solo = Solo(rules, fleet, mines=mines)
    while not solo.over:
        solo.send(shooter(solo.view()))
    return solo.shots


def _out_of_reach(sea: Sea) -> Sea:
    """The shooter's own sea, in which no mine backfires: all is tried, and the ships lie beyond."""
    masks = tuple(mask << STRIDE * STRIDE for mask in sea.masks)
    known = Knowledge(sea.known.rules, tried=water(sea.known.rules))
    return replace(sea, masks=masks, occupied=sum(masks), known=known)
