"""Shooters of every strength, to hold the review's shots lost against the shots that they take."""

from random import Random

from strength_rivals import rival_for

from seabattle.computer.aiming.belief import belief_of
from seabattle.computer.aiming.score import Scorer
from seabattle.computer.levels import SKILLS
from seabattle.computer.opponent.experience import STRANGER
from seabattle.computer.player import shooter
from seabattle.core.commands import Fire
from seabattle.core.dealing import random_fleet, random_mines
from seabattle.core.grid import cells_in
from seabattle.core.knowledge import knowledge_of
from seabattle.core.levels import LEVELS
from seabattle.table.solo import Solo


def searcher(follows, spacing=1):
    """Searches at random, on every `spacing`th diagonal, and follows up hits as a level does."""

    def fire(view, rng):
        known = knowledge_of(view.rules, view.moves_by(view.you))
        if known.wounds:
            return shooter(follows, rng)(view)
        cells = list(cells_in(known.untried))
        rng.shuffle(cells)
        cells.sort(key=lambda cell: sum(cell) % spacing > 0)
        return Fire(view.turn.number, tuple(cells[: view.turn.shots]))

    return fire


def mixed(share, level):
    """`admiral`, but for `share` of its turns."""
    return lambda view, rng: shooter(level if rng.random() < share else "admiral", rng)(view)


def late_finisher(view, rng):
    """Searches as `admiral` does, but follows up a hit only every third turn."""
    known = knowledge_of(view.rules, view.moves_by(view.you))
    posterior = belief_of(known, SKILLS["admiral"], STRANGER)
    scorer = Scorer(posterior)
    if scorer.hunting or scorer.unfound < 0.99 or view.turn.shots > 1 or rng.random() < 1 / 3:
        return shooter("admiral", rng)(view)
    best = int((scorer.as_search(posterior.by_place) * (posterior.by_cell > 0)).argmax())
    return Fire(view.turn.number, (divmod(best, view.rules.columns),))


def at_level(level):
    return lambda view, rng: shooter(level, rng)(view)


PLAYERS = {
    **{level: at_level(level) for level in reversed(LEVELS)},
    "searcher": searcher("captain"),
    # These are for the fit alone, which must tell one kind of error from another.
    "good finisher": searcher("admiral"),
    "chessboard": searcher("captain", spacing=2),
    "density": lambda view, rng: rival_for(view.rules)(view, rng),
    "distracted": mixed(0.4, "random"),
    "late finisher": late_finisher,
}
JUDGED = ["admiral", "captain", "sailor", "cadet", "random", "searcher"]


def solo_game(rules, player, seed):
    """Every player gets the same fleet for the same `seed`."""
    dealer, rng = Random(f"fleet {seed}"), Random(f"{player} {seed}")
    fleet = random_fleet(rules, dealer)
    game = Solo(rules, fleet, mines=random_mines(rules, fleet, dealer))
    while not game.over:
        game.send(PLAYERS[player](game.view(), rng))
    return game
