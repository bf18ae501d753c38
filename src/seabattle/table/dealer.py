"""The chance and the time that the pure core is not allowed to find for itself."""

import asyncio
import time
from random import Random, SystemRandom

from seabattle.core.codes import new_code
from seabattle.core.commands import Place
from seabattle.core.dealing import random_fleet, with_mines
from seabattle.core.fleet import Fleet
from seabattle.core.rules import Rules


class Dealer:
    """Unpredictable by default. To repeat a game, give it a seeded `Random` of its own."""

    def __init__(self, rng: Random | None = None) -> None:
        self._rng = rng or SystemRandom()

    def now(self) -> float:
        return time.time()

    def code(self) -> str:
        return new_code(self._rng)

    def salt(self) -> str:
        return self._rng.randbytes(16).hex()

    def lot(self) -> int:
        return self._rng.randrange(2)

    async def pause(self) -> None:
        """Let others run, between two steps of a long job."""
        await asyncio.sleep(0)

    async def fleet(self, rules: Rules) -> Fleet:
        return random_fleet(rules, Random(self._rng.getrandbits(128)))

    async def place(self, rules: Rules) -> Place:
        """A random fleet with its mines."""
        return with_mines(rules, await self.fleet(rules), self._rng)
