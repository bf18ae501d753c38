"""Counts the memory that each address holds, and takes it back from one that holds too much.

What nobody is using goes first, then what is large, and players of ordinary games last. So a class
outlasts whatever one of its members piles up. Every game is stored, so nothing is lost but a
connection.
"""

import logging
from dataclasses import dataclass, field
from enum import IntEnum

from seabattle.core.errors import Refusal
from seabattle.server.costs.payer import Payer
from seabattle.server.costs.rates import Rate

log = logging.getLogger("seabattle")

_LARGE = 250_000  # more than a whole `armada` game
_LOW_WATER = 0.95  # of the limit; freeing more than is needed makes it rare
_ADMITS_UP_TO = 0.9  # the rest is for the games under way to grow in


class Need(IntEnum):
    """The order in which holders give way."""

    UNUSED = 0
    LARGE = 1
    IDLE = 2
    IN_USE = 3  # by a request, a spectator, or a player who has no opponent yet
    PLAYING = 4


class Holder(Payer):
    """A payer that takes up memory."""

    __slots__ = ("_held", "_memory")

    def __init__(self, address: str, memory: "Memory") -> None:
        super().__init__(address)
        self._memory = memory
        self._held = 0

    def size(self) -> int:
        """The bytes that it takes, apart from those given to `hold`."""
        raise NotImplementedError

    def need(self) -> Need:
        raise NotImplementedError

    def evict(self, refusal: Refusal) -> None:
        """Give up its memory, or begin to."""
        raise NotImplementedError

    def recount(self) -> None:
        if not self.refusal:
            self._memory.count(self, self.size() + self._held)

    def hold(self, size: int) -> None:
        self._held += size
        self.recount()

    def let_go(self) -> None:
        if self._held:
            self._held = 0
            self.recount()

    def move_to(self, address: str) -> None:
        self._memory.forget(self)
        self.address = address
        self.recount()


@dataclass(slots=True)
class _Holdings:
    total: int = 0
    sizes: dict[Holder, int] = field(default_factory=dict)


class Memory:
    def __init__(self, limit: int) -> None:
        self.total = 0
        self.evictions = 0
        self._limit = limit
        self._refusal = Refusal("too_fast.memory", megabytes=round(limit / 1e6))
        self._addresses: dict[str, _Holdings] = {}
        self._warnings = Rate(1)

    def count(self, holder: Holder, size: int) -> None:
        if (holdings := self._addresses.get(holder.address)) is None:
            holdings = self._addresses[holder.address] = _Holdings()
        growth = size - holdings.sizes.get(holder, 0)
        holdings.sizes[holder] = size
        holdings.total += growth
        self.total += growth
        if holdings.total > self._limit:
            self._free(holdings, _LOW_WATER * self._limit, Need.PLAYING)

    def forget(self, holder: Holder) -> None:
        if (holdings := self._addresses.get(holder.address)) and holder in holdings.sizes:
            size = holdings.sizes.pop(holder)
            holdings.total -= size
            self.total -= size
            if not holdings.sizes:
                del self._addresses[holder.address]

    def admit(self, socket: Holder) -> None:
        """Make room for a new socket, which may be a player's after a reload, or refuse it."""
        holdings, most = self._addresses.get(socket.address), _ADMITS_UP_TO * self._limit
        if holdings and holdings.total > most:
            self._free(holdings, _LOW_WATER * most, Need.IN_USE, spare=socket)
            if holdings.total > most:
                raise self._refusal.again()

    def _free(
        self, holdings: _Holdings, target: float, up_to: Need, spare: Holder | None = None
    ) -> None:
        ranked = [
            (need, size, holder)
            for holder, size in holdings.sizes.items()
            if (need := min(holder.need(), Need.LARGE) if size > _LARGE else holder.need()) <= up_to
        ]
        # The sort is stable, so of equals the oldest goes first.
        for need, _, holder in sorted(ranked, key=lambda entry: (entry[0], -entry[1])):
            if holdings.total <= target:
                break
            if holder is spare or holder not in holdings.sizes:  # gone with an earlier one
                continue
            if need > Need.UNUSED:
                self.evictions += 1
                if self._warnings.allows(None):
                    log.warning("An address is at the limit memory-mb-per-address.")
            self.forget(holder)
            holder.evict(self._refusal)
