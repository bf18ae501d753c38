"""What one shooter could work out at the start of a turn, and what each shot there would lose."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from seabattle.computer.aiming.backfire import OwnSea
from seabattle.computer.aiming.belief import belief_of
from seabattle.computer.aiming.losses import Measure, curve_for
from seabattle.computer.chances import chart_of, uniform_posterior
from seabattle.computer.inference.arrays import Floats
from seabattle.computer.inference.posterior import Posterior
from seabattle.computer.levels import SKILLS
from seabattle.computer.opponent.experience import STRANGER
from seabattle.core.grid import Cell
from seabattle.core.knowledge import Knowledge
from seabattle.review.tactics import follow_ups


class Position:
    """A shooter may take the fleet for a random one, or expect it to be well hidden as `admiral`
    does. Both are good play, so a turn is measured by the belief that says more for it.
    """

    def __init__(self, known: Knowledge) -> None:
        self.rules = known.rules
        self.known = known
        self.chart = chart_of(self._uniform)
        self.chances = self.chart.chances.round(12)  # so that equal cells are equal
        self.best_cell = peak(self.chances)
        self.follow_ups = follow_ups(known, self.chart)

    def __getstate__(self) -> dict[str, object]:
        """The posteriors are large, and quick to work out again."""
        return {key: part for key, part in vars(self).items() if not isinstance(part, Posterior)}

    def thousandths(self) -> list[int]:
        """The chances in reading order. Only the impossible gets 0, and the certain 1000."""
        chances = self.chances.ravel()
        rounded = np.clip(np.rint(chances * 1000), chances > 0, 999 + (chances > 1 - 1e-9))
        return [int(value) for value in rounded]

    def measures(self, own: OwnSea, count: int) -> Iterator[Measure]:
        if not self.known.clues:  # the chart's posterior lacks the whole fleets that clues need
            yield Measure(self.known, own, self._uniform, count)
        yield Measure(self.known, own, self._admirals, count)

    def numbers(self, cells: Sequence[Cell]) -> list[int]:
        return [row * self.rules.columns + column for row, column in cells]

    @cached_property
    def _uniform(self) -> Posterior:
        return uniform_posterior(self.known)

    @cached_property
    def _admirals(self) -> Posterior:
        return belief_of(self.known, SKILLS["admiral"], STRANGER)


class Turn:
    """A turn of `count` shots in a position. Each measure is made when it is first needed."""

    def __init__(self, position: Position, own: OwnSea, count: int) -> None:
        self.position = position
        self.count = count
        self._curve = curve_for(position.rules)
        self._made: list[Measure] = []
        self._unmade = position.measures(own, count)

    def lost(self, cells: Sequence[Cell]) -> list[float]:
        """By each of the turn's untried `cells`."""
        numbers, losses = self.position.numbers(cells), []
        for measure in self._measures():
            losses.append(measure.of_turn(numbers).lost(self._curve))
            if not losses[-1].any():
                break
        return [float(lost) for lost in min(losses, key=sum)]

    def lost_by_cell(self, others: Sequence[Cell]) -> Floats:
        """By row and column, for one more shot beside the turn's `others`."""
        numbers = self.position.numbers(others)
        grids = [measure.of_grid(numbers).lost(self._curve) for measure in self._measures()]
        least: Floats = np.minimum.reduce(grids).reshape(self.position.chances.shape)
        return least

    def _measures(self) -> Iterator[Measure]:
        yield from self._made
        for measure in self._unmade:
            self._made.append(measure)
            yield measure


def peak(chances: Floats) -> Cell:
    """The first of the likeliest cells, whatever rounding errors say between equals."""
    first = int(np.argmax(chances >= chances.max() - 1e-12))
    return divmod(first, int(chances.shape[1]))
