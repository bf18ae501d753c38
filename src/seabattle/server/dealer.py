"""The server's dealer: it keeps the store's time, and leaves slow dealing to the workers."""

from random import Random

from seabattle.core.dealing import quick_fleet, random_fleet
from seabattle.core.fleet import Fleet
from seabattle.core.packing import check_fit, refute_by_counting
from seabattle.core.rules import Rules
from seabattle.files.presets import PRESETS, preset
from seabattle.server.workers import Workers
from seabattle.store.base import Store
from seabattle.table.dealer import Dealer


class ServerDealer(Dealer):
    def __init__(self, store: Store, workers: Workers, packers: Workers) -> None:
        super().__init__()
        self._store = store
        self._workers = workers
        self._packers = packers
        self._presets = {preset(name) for name in PRESETS}

    def now(self) -> float:
        return self._store.now()

    async def fleet(self, rules: Rules) -> Fleet:
        """A random fleet, or a refusal if none fits."""
        refute_by_counting(rules)
        rng = Random(self.salt())
        if fleet := quick_fleet(rules, rng):
            return fleet
        if rules in self._presets:
            return await self._workers.run(random_fleet, rules, rng, urgent=True)
        # Anyone can write rules that take a second to pack, so those queue by themselves.
        return await self._packers.run(random_fleet, rules, rng)

    async def check_fit(self, rules: Rules) -> None:
        if rules not in self._presets and not quick_fleet(rules, Random(0)):
            refute_by_counting(rules)
            await self._packers.run(check_fit, rules)
