"""The server's dealer: it keeps the store's time, and leaves slow dealing to the workers."""

from random import Random

from seabattle.core.dealing import quick_fleet, random_fleet
from seabattle.core.fleet import Fleet
from seabattle.core.packing import check_fit, refute_by_counting
from seabattle.core.rules import Rules
from seabattle.server.costs.loop_time import LoopTime
from seabattle.server.costs.pools import Pools
from seabattle.store.clock import GameClock
from seabattle.table.dealer import Dealer


class ServerDealer(Dealer):
    def __init__(self, clock: GameClock, pools: Pools, loop: LoopTime) -> None:
        super().__init__()
        self._clock = clock
        self._pools = pools
        self._loop = loop

    def now(self) -> float:
        return self._clock.now()

    async def pause(self) -> None:
        await self._loop.turn("bulk")

    async def fleet(self, rules: Rules) -> Fleet:
        """A random fleet, or a refusal if none fits."""
        refute_by_counting(rules)
        rng = Random(self.salt())
        workers = self._pools.for_game(rules)
        return quick_fleet(rules, rng) or await workers.run(random_fleet, rules, rng)

    async def check_fit(self, rules: Rules) -> None:
        if rules not in self._pools.presets and not quick_fleet(rules, Random(0)):
            refute_by_counting(rules)
            await self._pools.slow.run(check_fit, rules)
