"""Which workers take a job. One that has begun can't be interrupted, so long ones run apart."""

import os

from seabattle.core.rules import Rules, for_the_wire
from seabattle.files.presets import PRESETS, preset
from seabattle.server.costs.workers import Workers

_MOST_PROCESSES = 4
_LONG_GAME = 2_000  # shots, which only wasted repeats can reach


class Pools:
    def __init__(self) -> None:
        processes = min(_MOST_PROCESSES, max(1, (os.cpu_count() or 2) - 1))
        self.quick = Workers(processes)  # no job takes much over a tenth of a second
        self.slow = Workers(max(1, processes // 2), niceness=10)  # whatever a client may invent
        self.presets = {preset(name) for name in PRESETS}
        self.presets |= set(map(for_the_wire, self.presets))  # as a game holds them

    @property
    def waiting(self) -> int:
        return self.quick.waiting + self.slow.waiting

    def for_game(self, rules: Rules, shots: int = 0) -> Workers:
        return self.quick if rules in self.presets and shots < _LONG_GAME else self.slow

    async def close(self) -> None:
        await self.quick.close()
        await self.slow.close()
