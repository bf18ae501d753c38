"""From the evidence and a prior to the chance of a ship on each place.

The ways to explain the hits are listed. The untouched ships are then listed too where the effort
allows, which is exact, and otherwise each is counted alone and corrected for crowding.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from seabattle.computer.crowding import uncrowded
from seabattle.computer.drafts import NO_OPTION, Drafter, Drafts
from seabattle.computer.evidence import Evidence
from seabattle.computer.places import Floats, Ints
from seabattle.computer.prior import Prior, pairs
from seabattle.computer.rough import rough_chances
from seabattle.core.limits import MAX_SHIPS

# A game on a grid of this many cells has few positions, so each can have more effort.
SMALL_GRID = 64

_LOG_FACTORIALS = np.cumsum(np.log(np.arange(MAX_SHIPS + 1).clip(1)))
_TINY = 1e-30
_LEAST_LOG = -40.0  # keeps a possible draft above zero, and clear of slow subnormal numbers
_LEAST_CHANCE = 1e-6
# A sample of drafts that is worth fewer than this many says less than the rough estimate.
_LEAST_SAMPLE = 10


@dataclass(frozen=True)
class Odds:
    evidence: Evidence
    by_option: Floats  # the chance that a ship lies there
    exact: bool = False
    sampled: bool = False
    fleets: tuple[Ints, Floats] | None = None  # if listed whole: their options and their chances

    @cached_property
    def by_place(self) -> Floats:
        return np.bincount(self.evidence.place, self.by_option, self.evidence.places.count)

    @cached_property
    def by_cell(self) -> Floats:
        """The chance that a shot hits. It is 0 only where no ship can be."""
        evidence, by_place = self.evidence, self.by_place
        chances = evidence.places.cells.spread(by_place)
        if self.sampled:
            by_place = np.bincount(evidence.place, minlength=len(by_place)) > 0
        if not self.exact:
            possible = evidence.places.cells.spread(by_place) > 0 if self.sampled else chances > 0
            chances = np.maximum(chances, _LEAST_CHANCE * possible)
        return np.minimum(chances, 1.0) * evidence.untried


def reckon(
    evidence: Evidence, prior: Prior, effort: int, listing_effort: int, whole_fleets: bool = False
) -> Odds:
    """The efforts bound the listing of the ships that were hit, and of the untouched ones."""
    if not len(evidence.ships):
        return Odds(evidence, np.zeros(0), exact=True)
    drafter = Drafter(evidence, effort)
    drafts = drafter.explain()
    if drafts is not None:
        # Clues bind the ships together, so none can be counted alone.
        bound = len(evidence.clues) > 0
        whole = drafter.complete(
            drafts, 0 if whole_fleets else 1, None if bound else listing_effort
        )
        if whole is not None or not bound:
            odds = _weigh(evidence, prior, whole or drafts, drafter.sampled)
            if odds is not None:
                return odds
    return Odds(evidence, rough_chances(evidence), sampled=True)


def _weigh(evidence: Evidence, prior: Prior, drafts: Drafts, sampled: bool) -> Odds | None:
    """Arrays here run by gap, draft and leaning. None if the drafts are too poor a sample."""
    gaps = prior.gaps.astype(np.int8)[:, None, None]
    by_length = drafts.left @ np.eye(len(evidence.places.lengths))[evidence.ranks]
    listed = bool(by_length.sum(axis=1).max() <= 1)
    logs = _log_chances_of_placed(evidence, prior, drafts)
    if not listed:
        logs += pairs(by_length) @ prior.log_fits
        logs -= _LOG_FACTORIALS[drafts.left].sum(axis=1)[:, None]
    impossible = np.broadcast_to(drafts.spacing[:, None] <= gaps, logs.shape)

    untouched = []
    for kind in np.flatnonzero(drafts.left.any(axis=0)).tolist():
        options = slice(evidence.firsts[kind], evidence.firsts[kind + 1])
        free = (drafts.clearance[:, options] > gaps).astype(prior.leanings.dtype)
        leanings, ships = prior.leanings[evidence.place[options]], drafts.left[:, kind, None]
        room = free @ leanings
        impossible = impossible | (room == 0) & (ships > 0)
        np.maximum(room, _TINY, out=room)
        logs += ships * np.log(room)
        untouched.append((options, free, leanings, ships / room))
    if impossible.all():
        return None

    logs[impossible] = -np.inf
    chances = np.exp(np.maximum(logs - logs.max(), _LEAST_LOG)) * ~impossible
    chances /= chances.sum()
    by_draft = chances.sum(axis=(0, 2))
    if sampled and by_draft**2 @ (1 - 1 / drafts.stands_for) > 1 / _LEAST_SAMPLE:
        return None

    by_option = np.zeros(len(evidence.place))
    for options, free, leanings, density in untouched:
        shares = (chances * density).astype(free.dtype).reshape(-1, leanings.shape[1])
        by_option[options] = np.vecdot(free.reshape(len(shares), -1).T @ shares, leanings)
    if not listed:
        by_option = uncrowded(evidence, by_option, by_length, by_draft)
    for placed in drafts.placed.T:
        by_option += np.bincount(placed - NO_OPTION, by_draft, len(by_option) + 1)[1:]
    fleets = None if untouched else (drafts.placed, by_draft)
    return Odds(evidence, by_option, listed and not sampled, sampled, fleets)


def _log_chances_of_placed(evidence: Evidence, prior: Prior, drafts: Drafts) -> Floats:
    """Each habit's share, times its weight for the wrecks and for each draft's placed ships."""
    by_habit = prior.log_shares - prior.log_fleet_fits
    by_habit += prior.log_leanings[evidence.wrecks].sum(axis=0)
    placed = drafts.placed.T
    leanings = prior.log_leanings[evidence.place[placed]] * (placed != NO_OPTION)[:, :, None]
    logs: Floats = by_habit[:, None] + (leanings.sum(axis=0) + np.log(drafts.stands_for)[:, None])
    return logs
