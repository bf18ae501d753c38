"""The order in which payers get something scarce: the event loop, a worker or the disk.

Each address has a lane for each kind of work, and the lane that has used the least goes next
(start-time fair queueing). So no address can hold up another, and no flood of one kind of work,
however many games and connections it is spread over, can hold up another kind.

Within a lane, a payer that comes straight back goes behind those that have paused. That is what
tells a person from a script at the same address.
"""

import time
from asyncio import Future, get_running_loop
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from heapq import heappop, heappush, heapreplace
from itertools import count
from weakref import WeakKeyDictionary

from seabattle.server.costs.payer import Payer

# The pause after which a turn is forgiven, for each second that it waited and that it cost.
# Twice the wait puts a payer behind a whole round of others that never pause.
_PAUSE_FOR_WAITING = 2
_PAUSE_FOR_COST = 20


@dataclass(slots=True, eq=False)
class _Lane:
    key: Hashable
    used: float
    turns: list[tuple[float, int, "Turn"]] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Turn:
    payer: Payer
    granted: Future[None]  # it leaves the queue once this is done, in any way
    size: int
    asked_at: float
    kind: Hashable


class FairQueue:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lanes: dict[Hashable, _Lane] = {}
        self._order: list[tuple[float, int, _Lane]] = []
        self._floor = 0.0  # what the lane last served had used; a lane can't save up while idle
        self._forgiven_at: WeakKeyDictionary[Payer, float] = WeakKeyDictionary()
        self._numbers = count()

    def put(self, payer: Payer, kind: Hashable, size: int = 0) -> Turn:
        key, now = (payer.address, kind), self._clock()
        if (lane := self._lanes.get(key)) is None:
            lane = self._lanes[key] = _Lane(key, self._floor)
            heappush(self._order, (lane.used, next(self._numbers), lane))
        turn = Turn(payer, get_running_loop().create_future(), size, now, kind)
        rank = max(now, self._forgiven_at.get(payer, now))
        heappush(lane.turns, (rank, next(self._numbers), turn))
        return turn

    def first(self) -> Turn | None:
        """The turn that is due next."""
        while self._order:
            used, _, lane = self._order[0]
            while lane.turns and lane.turns[0][2].granted.done():
                heappop(lane.turns)
            if used < lane.used:  # charged since it was filed
                heapreplace(self._order, (lane.used, next(self._numbers), lane))
            elif lane.turns:
                self._floor = used
                return lane.turns[0][2]
            else:
                heappop(self._order)
                del self._lanes[lane.key]
        return None

    def charge(self, turn: Turn, seconds: float) -> None:
        now = self._clock()
        if lane := self._lanes.get((turn.payer.address, turn.kind)):
            lane.used += seconds
        pause = _PAUSE_FOR_WAITING * (now - turn.asked_at) + _PAUSE_FOR_COST * seconds
        self._forgiven_at[turn.payer] = now + pause
