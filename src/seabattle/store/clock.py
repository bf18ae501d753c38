"""The clock that deadlines are set on. It stands still while no node is serving."""

import time
from collections.abc import Sequence
from typing import Any

from seabattle.store.database import Database

# A longer silence from all nodes is downtime, which the players' clocks do not count.
LONGEST_BEAT = 2.5


class GameClock:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._played = 0.0
        self._beaten_at: float | None = None

    def now(self) -> float:
        silence = self.silence()
        return self._played + (silence if silence <= LONGEST_BEAT else 0.0)

    def silence(self) -> float:
        """Seconds since this node's last beat."""
        return float("inf") if self._beaten_at is None else time.monotonic() - self._beaten_at

    async def beat(self, idle: float = 0.0) -> None:
        """Add the time since any node's last beat, unless that was downtime.

        `idle` is the seconds for which this node has run without a beat, which are no downtime.
        """
        gap = f"{self._db.NOW} - seen"
        clock = await self._db.write(
            f"UPDATE seabattle_clock SET seen = {self._db.NOW}, played = played + "
            f"CASE WHEN {gap} BETWEEN 0 AND $1 THEN {gap} "
            f"WHEN {gap} > $2 THEN $2 ELSE 0 END RETURNING played",
            0.0 if self._beaten_at is None else idle + LONGEST_BEAT,  # a quick restart is downtime
            idle,
        )
        self._played = self._time_in(clock)
        self._beaten_at = time.monotonic()

    async def was_served(self) -> bool:
        """Has a server run on this store since it was made or took another's clock?"""
        return bool(await self._db.read("SELECT 1 FROM seabattle_clock WHERE seen > 0"))

    async def stored_time(self) -> float:
        return self._time_in(await self._db.scan("SELECT played FROM seabattle_clock"))

    async def adopt_time(self, played: float) -> None:
        await self._db.write("UPDATE seabattle_clock SET played = $1, seen = 0", played)

    def _time_in(self, clock: Sequence[Sequence[Any]]) -> float:
        if len(clock) != 1 or not isinstance(clock[0][0], int | float):
            raise self._db.damaged_table("clock")
        return float(clock[0][0])
