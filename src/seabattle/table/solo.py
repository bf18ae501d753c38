"""One shooter against one fleet that never fires back."""

from collections.abc import Callable

from msgspec.structs import replace

from seabattle.core import events as ev
from seabattle.core.commands import Fire
from seabattle.core.fleet import Fleet
from seabattle.core.game import begin, fold
from seabattle.core.packing import known_fleet
from seabattle.core.referee import decide
from seabattle.core.rules import Rules
from seabattle.core.view import View
from seabattle.core.viewing import view


class Solo:
    """A real game in which every turn is seat 0's, so its salvos stay whole. It can be pickled."""

    def __init__(self, rules: Rules, fleet: Fleet, target: str = "Target") -> None:
        setup = ev.Created(format=ev.FORMAT, game="SOLO", rules=rules, first=0)
        seating = [ev.Joined(0, "Shooter"), ev.Joined(1, target)]
        placing = [ev.Placed(0, known_fleet(rules), "", 0.0), ev.Placed(1, fleet, "", 0.0)]
        self._game = fold(begin(setup), [*seating, *placing])

    @property
    def shots(self) -> int:
        return len(self._game.shots)

    @property
    def over(self) -> bool:
        return self._game.phase == "over"

    def view(self) -> View:
        """What the shooter sees. The last view has the outcome, and so the fleet."""
        return view(self._game, 0)

    def send(self, fire: Fire) -> None:
        """Play one turn, or raise the referee's `Refusal`."""
        game = fold(self._game, decide(self._game, 0, fire, now=0.0))
        self._game = replace(game, shooter=0)


def shots_to_sink(rules: Rules, fleet: Fleet, shooter: Callable[[View], Fire]) -> int:
    solo = Solo(rules, fleet)
    while not solo.over:
        solo.send(shooter(solo.view()))
    return solo.shots
