"""One shooter against one fleet that never fires back."""

from collections.abc import Callable

from seabattle.core.commands import Fire
from seabattle.core.fleet import Fleet
from seabattle.core.limits import MAX_SHOTS
from seabattle.core.rules import Rules
from seabattle.core.sea import new_sea, shoot
from seabattle.core.view import Entry, PlayerView, Turn, View

_PLAYERS = (PlayerView("Shooter", True, None), PlayerView("Target", True, None))


def shots_to_sink(rules: Rules, fleet: Fleet, shooter: Callable[[View], Fire]) -> int:
    """How many shots `shooter` takes, from seat 0. It loses no ship, so its salvos stay whole.

    The shooter is trusted to move legally. The count stops at the limit on a game's length.
    """
    sea = new_sea(rules, fleet, salt="")
    log: list[Entry] = []
    number = 0
    while sea.afloat and len(log) < MAX_SHOTS:
        number += 1
        untried = rules.rows * rules.columns - sea.soundings.tried.bit_count()
        due = min(len(rules.ships), untried) if rules.shots == "salvo" else 1
        view = View(
            game="SOLO",
            you=0,
            rules=rules,
            phase="battle",
            players=_PLAYERS,
            fleet=None,
            turn=Turn(number, 0, due),
            log=list(log),
            outcome=None,
        )
        for cell in shooter(view).cells:
            if sea.afloat:
                sea, shot = shoot(rules, sea, number, 0, cell)
                log.append(shot)
    return len(log)
