"""From the evidence and a prior to the chance of a ship on each place.

The ways to explain the hits are listed. The untouched ships are then listed too where the effort
allows, which is exact, and otherwise each is counted alone and corrected for crowding.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from seabattle.computer.crowding import uncrowded
from seabattle.computer.drafts import Drafter, Drafts
from seabattle.computer.evidence import Evidence
from seabattle.computer.places import Floats, Ints
from seabattle.computer.prior import Prior, pairs
from seabattle.computer.rough import rough_chances
from seabattle.core.limits import MAX_SHIPS

_LOG_FACTORIALS = np.cumsum(np.log(np.arange(MAX_SHIPS + 1).clip(1)))
_TINY = 1e-30
_LEAST_CHANCE = 1e-6
# A sample of drafts that is worth fewer than this many says less than the rough estimate.
_LEAST_SAMPLE = 20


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
    """Arrays here run by gap, draft and leaning."""
    gaps = prior.gaps.astype(np.int8)[:, None, None]
    room = (drafts.clearance > gaps).astype(np.float32)
    leanings = prior.leanings[evidence.place]
    firsts = evidence.firsts.tolist()
    spans = [slice(*span) for span in pairwise(firsts)]
    left = drafts.left.T[:, None, :, None]
    counts = np.array([room[:, :, span] @ leanings[span] for span in spans])
    possible = ((counts > 0) | (left == 0)).all(axis=0) & (drafts.spacing[:, None] > gaps)
    if not possible.any():
        return None
    np.maximum(counts, _TINY, out=counts)

    by_length = drafts.left @ np.eye(len(evidence.places.lengths))[evidence.ranks]
    whole = bool(by_length.sum(axis=1).max() <= 1)
    logs = (left * np.log(counts, dtype=float)).sum(axis=0)
    logs += (prior.log_shares - prior.log_fleet_fits)[:, None]
    logs += prior.log_leanings[evidence.wrecks].sum(axis=0)
    of_placed = np.vstack([prior.log_leanings[evidence.place], np.zeros(leanings.shape[1])])
    logs += of_placed[drafts.placed.T].sum(axis=0) + np.log(drafts.stands_for)[:, None]
    if not whole:
        logs += pairs(by_length) @ prior.log_fits
        logs -= _LOG_FACTORIALS[drafts.left].sum(axis=1)[:, None]
    logs[~possible] = -np.inf
    chances = np.exp(logs - logs.max())
    chances /= chances.sum()
    by_draft = chances.sum(axis=(0, 2))
    if sampled and by_draft @ by_draft > 1 / _LEAST_SAMPLE:
        return None

    shares = (chances * left / counts).astype(np.float32).reshape(len(spans), -1, leanings.shape[1])
    room = room.reshape(-1, room.shape[2])
    reach = np.concatenate([room[:, span].T @ shares[i] for i, span in enumerate(spans)])
    by_option = (reach * leanings).sum(axis=1, dtype=float)
    if not whole:
        by_option = uncrowded(evidence, by_option, by_length, by_draft)
    for options in drafts.placed.T:
        by_option += np.bincount(options + 1, by_draft, len(by_option) + 1)[1:]
    fleets = None if drafts.left.any() else (drafts.placed, by_draft)
    return Odds(evidence, by_option, whole and not sampled, sampled, fleets)
