"""Drafts: fleets with some ships placed, in a way that agrees with every answer.

Drafts grow a ship at a time, all at once. Where they would outnumber their limit, a sample is
kept, each draft standing for those that were dropped.
"""

from dataclasses import dataclass, fields, replace
from math import comb, prod

import numpy as np

from seabattle.computer.evidence import Evidence
from seabattle.computer.places import FAR, Bools, Floats, Ints

NO_OPTION = -1
_LEAST_DRAFTS = 100
_MOST_DRAFTS = 100_000
_MOST_HITS = 80
_MOST_SHIPS_LISTED = 32
_MOST_OPTIONS = 20_000
# All the drafts of all the steps may hold this many times the entries allowed to one step.
_STEPS = 6
# A sample favours drafts that explain more hits, since those need fewer coincidences.
_PER_HIT = 8.0


@dataclass(frozen=True)
class Drafts:
    """Each array has a row for each draft."""

    placed: Ints  # options, padded with NO_OPTION
    left: Ints  # by kind: the ships still to place
    clearance: Ints  # by option: its distance from the nearest placed ship, or 0 if ruled out
    spacing: Ints  # the least distance between two placed ships
    unexplained: Bools  # by loose hit
    owed: Floats  # by clue: the ships that it counts and that are still to place
    stands_for: Floats  # 1, unless others were dropped

    def __len__(self) -> int:
        return len(self.left)

    def only(self, rows: Bools) -> "Drafts":
        return Drafts(*(getattr(self, field.name)[rows] for field in fields(self)))


class Drafter:
    """`effort` is the most drafts times options that one step may hold."""

    def __init__(self, evidence: Evidence, effort: int) -> None:
        self.evidence = evidence
        self.sampled = False
        options = len(evidence.place)
        width = options + 2 * (len(evidence.loose) + len(evidence.clues) + len(evidence.ships))
        self._limit = min(max(_LEAST_DRAFTS, effort // width), _MOST_DRAFTS)
        self._allowance = _STEPS * self._limit if options <= _MOST_OPTIONS else 0

    def explain(self) -> Drafts | None:
        """Every way to account for the hits, or None if that is beyond the effort."""
        evidence, places = self.evidence, self.evidence.places
        if not self._allowance or len(evidence.loose) > _MOST_HITS:
            return None
        self._covers = places.covers(evidence.place, evidence.loose)
        self._crosses = places.lines[evidence.place] @ evidence.crosses
        drafts = self._root()
        done: list[Drafts] = []
        while len(drafts) and self._allowance > 0:
            unfinished = drafts.unexplained.sum(axis=1) > 0
            if not unfinished.any():
                return _joined([*done, drafts])
            if not unfinished.all():
                done.append(drafts.only(~unfinished))
                drafts = drafts.only(unfinished)
            choices = self._covers.T[drafts.unexplained.argmax(axis=1)]
            choices &= drafts.clearance > places.gap
            choices &= (drafts.left > 0).take(evidence.kind, axis=1)
            drafts = self._grown(drafts, choices, in_order=False)
        return _joined(done) if done and not len(drafts) else None

    def complete(self, drafts: Drafts, spare: int, effort: int | None) -> Drafts | None:
        """Place all ships but `spare` in every way. None if that needs more than `effort`.

        With no such limit, drafts are sampled instead.
        """
        evidence = self.evidence
        if drafts.left[0].sum() > _MOST_SHIPS_LISTED:
            return None
        if effort is not None and self._fewest_fleets(drafts) > effort:
            return None
        done: list[Drafts] = []
        # Ships are placed from the last option to the first, so that each fleet is found once.
        below = np.arange(len(evidence.place)) - evidence.firsts[evidence.kind]
        while len(drafts) and self._allowance > 0:
            unfinished = drafts.left.sum(axis=1) > spare
            if not unfinished.any():
                return _joined([*done, drafts])
            if not unfinished.all():
                done.append(drafts.only(~unfinished))
                drafts = drafts.only(unfinished)
            kind = len(evidence.ships) - 1 - (drafts.left[:, ::-1] > 0).argmax(axis=1)
            twins = drafts.left[np.arange(len(drafts)), kind] - 1
            choices = (evidence.kind == kind[:, None]) & (below >= twins[:, None])
            choices &= drafts.clearance > evidence.places.gap
            count = int(np.count_nonzero(choices))
            if effort is not None and (count * choices.shape[1] > effort or count > self._limit):
                return None
            if count > 4 * self._limit:  # thinning blindly first takes less time and memory
                one_in = min(255, count // (2 * self._limit))
                lots = np.random.default_rng(count).integers(one_in, size=choices.shape, dtype="u1")
                choices &= lots == 0
                drafts = replace(drafts, stands_for=drafts.stands_for * one_in)
                self.sampled = True
            drafts = self._grown(drafts, choices, in_order=True)
        return _joined(done) if done and not len(drafts) else None

    def _fewest_fleets(self, drafts: Drafts) -> int:
        """A low guess, to save starting on a listing that cannot be finished."""
        options = np.diff(self.evidence.firsts).tolist()
        kinds = zip(options, drafts.left[0].tolist(), strict=True)
        return prod(comb(max(ships, count // 2), ships) for count, ships in kinds)

    def _root(self) -> Drafts:
        evidence, places, wrecks = self.evidence, self.evidence.places, self.evidence.wrecks
        root = Drafts(
            placed=np.zeros((1, 0), np.intp),
            left=evidence.ships[None].astype(np.int16),
            clearance=places.distances(wrecks, evidence.place).min(axis=0, initial=FAR)[None],
            spacing=np.array([places.spacing(wrecks)]),
            unexplained=np.ones((1, len(evidence.loose)), bool),
            owed=evidence.clues[None],
            stands_for=np.ones(1),
        )
        return self._heeding_clues(root)

    def _grown(self, drafts: Drafts, choices: Bools, in_order: bool) -> Drafts:
        """A draft for each of the `choices` of a next ship."""
        evidence = self.evidence
        parent, option = np.divmod(np.flatnonzero(choices), choices.shape[1])
        stands_for = drafts.stands_for[parent]
        if len(parent) > self._limit:
            explained = len(evidence.loose) - drafts.unexplained.sum(axis=1)
            hits = explained[parent] + evidence.hits[evidence.place[option]]
            kept, chances = sample(stands_for * _PER_HIT ** (hits - hits.max()), self._limit)
            parent, option, stands_for = parent[kept], option[kept], stands_for[kept] / chances
            self.sampled = True
        self._allowance -= len(parent)

        left = drafts.left[parent]
        left[np.arange(len(parent)), evidence.kind[option]] -= 1
        clearance = self._distances(option, in_order)
        np.minimum(clearance, drafts.clearance[parent], out=clearance)
        grown = Drafts(
            placed=np.concatenate([drafts.placed[parent], option[:, None]], axis=1),
            left=left,
            clearance=clearance,
            spacing=np.minimum(drafts.spacing[parent], drafts.clearance[parent, option]),
            unexplained=drafts.unexplained[parent] & ~self._covers[option],
            owed=drafts.owed[parent] - self._crosses[option],
            stands_for=stands_for,
        )
        return self._heeding_clues(grown)

    def _distances(self, options: Ints, in_order: bool) -> Ints:
        place = self.evidence.place
        every = np.arange(len(place))
        if len(options) > len(place):
            return self._distances(every, in_order)[options]
        distances = self.evidence.places.distances(place[options], place)
        if in_order:
            distances *= every < options[:, None]
        return distances

    def _heeding_clues(self, drafts: Drafts) -> Drafts:
        """No ship may cross a clue that is paid, or avoid one that needs every ship left."""
        if len(self.evidence.clues):
            paid = (drafts.owed == 0).astype(np.float32)
            needy = (drafts.owed == drafts.left.sum(axis=1)[:, None]).astype(np.float32)
            faults = np.hstack([paid, needy]) @ np.vstack([self._crosses.T, 1 - self._crosses.T])
            np.multiply(drafts.clearance, faults == 0, out=drafts.clearance)
        return drafts


def sample(weights: Floats, size: int) -> tuple[Ints, Floats]:
    """About `size` indexes, always the same for the same weights, and the chance that each had."""
    chances = np.minimum(1.0, weights * (size / weights.sum()))
    kept = np.flatnonzero(np.random.default_rng(len(weights)).random(len(weights)) < chances)
    return kept, chances[kept]


def _joined(parts: list[Drafts]) -> Drafts:
    if len(parts) == 1:
        return parts[0]
    padded = []
    for part in parts:
        placed = np.full((len(part), parts[-1].placed.shape[1]), NO_OPTION)
        placed[:, : part.placed.shape[1]] = part.placed
        padded.append(replace(part, placed=placed))
    return Drafts(
        *(
            np.concatenate([getattr(part, field.name) for part in padded])
            for field in fields(Drafts)
        )
    )
