"""What every SQL store does, in SQL that SQLite and PostgreSQL both speak.

Any number of nodes may share a store. The primary key `(game, seq)` is their only lock.
"""

import secrets
import time
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from seabattle.store.database import Row, as_json
from seabattle.store.games import StoredGames

__all__ = ["LONGEST_BEAT", "Headcount", "Row", "Store"]

# A longer silence from all nodes is downtime, which the players' clocks do not count.
LONGEST_BEAT = 2.5
NODE_LIFETIME = 5.0
_PEERS_LINGER = 30.0


class Headcount(NamedTuple):
    """Who is connected to one game."""

    seat0: int = 0
    seat1: int = 0
    spectators: int = 0
    listing: str | None = None  # what the list of open games shows for it, if it is there


class Store(StoredGames):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._node = secrets.token_hex(8)
        self._played = 0.0
        self._beaten_at: float | None = None

    # The games' clock, which stands still while no node is serving

    def now(self) -> float:
        silence = self.silence()
        return self._played + (silence if silence <= LONGEST_BEAT else 0.0)

    def silence(self) -> float:
        """Seconds since this node's last beat."""
        return float("inf") if self._beaten_at is None else time.monotonic() - self._beaten_at

    async def beat(self, idle: float = 0.0) -> None:
        """Move the clock on, and tell the other nodes that this one lives.

        `idle` is the seconds for which it has been running without a beat, which are no downtime.
        """
        gap = f"{self._NOW} - seen"
        clock = await self._write(
            f"UPDATE seabattle_clock SET seen = {self._NOW}, played = played + "
            f"CASE WHEN {gap} BETWEEN 0 AND $1 THEN {gap} "
            f"WHEN {gap} > $2 THEN $2 ELSE 0 END RETURNING played",
            0.0 if self._beaten_at is None else idle + LONGEST_BEAT,  # a quick restart is downtime
            idle,
        )
        self._played = self._time_in(clock)
        self._beaten_at = time.monotonic()
        ((peers,),) = await self._write(
            f"INSERT INTO seabattle_nodes VALUES ($1, {self._NOW}) "
            "ON CONFLICT (node) DO UPDATE SET seen = excluded.seen RETURNING (SELECT count(*) "
            f"FROM seabattle_nodes n WHERE n.node <> $1 AND n.seen > {self._NOW} - $2)",
            self._node,
            _PEERS_LINGER,
        )
        self.has_peers = bool(peers)

    async def was_served(self) -> bool:
        """Has a server run on this store since it was made or took another's clock?"""
        return bool(await self._read("SELECT 1 FROM seabattle_clock WHERE seen > 0"))

    async def stored_time(self) -> float:
        return self._time_in(await self._scan("SELECT played FROM seabattle_clock"))

    async def adopt_time(self, played: float) -> None:
        await self._write("UPDATE seabattle_clock SET played = $1, seen = 0", played)

    def _time_in(self, clock: Sequence[Sequence[Any]]) -> float:
        if len(clock) != 1 or not isinstance(clock[0][0], int | float):
            raise self._damaged_table("clock")
        return float(clock[0][0])

    # Who is connected, and to which node

    async def report(self, counts: Mapping[str, Headcount]) -> None:
        """Record who is connected to these games at this node."""
        items = [(game, *count) for game, count in counts.items() if any(count)]
        for start in range(0, len(items), 100):
            batch = items[start : start + 100]
            values = ", ".join(
                "($1, " + ", ".join(f"${2 + 5 * row + column}" for column in range(5)) + ")"
                for row in range(len(batch))
            )
            await self._write(
                f"INSERT INTO seabattle_attendance VALUES {values} ON CONFLICT (game, node) DO "
                "UPDATE SET seat0 = excluded.seat0, seat1 = excluded.seat1, "
                "spectators = excluded.spectators, listing = excluded.listing",
                self._node,
                *(value for item in batch for value in item),
            )
        if empty := [game for game, count in counts.items() if not any(count)]:
            await self._write(
                "DELETE FROM seabattle_attendance "
                f"WHERE game IN (SELECT value FROM {self._EACH}) AND node = $2",
                as_json(empty),
                self._node,
            )
        for game in counts:
            self._wake_peers(game)

    async def elsewhere(self, games: Collection[str]) -> dict[str, Headcount]:
        """Who is connected to these games at the other living nodes."""
        rows = await self._read(
            f"SELECT game, sum(seat0), sum(seat1), sum(spectators) FROM {self._attending()} "
            f"AND game IN (SELECT value FROM {self._EACH}) AND node <> $2 GROUP BY game",
            as_json(games),
            self._node,
        )
        return {game: Headcount(*counts) for game, *counts in rows}

    async def listings_elsewhere(self, most: int) -> dict[str, str]:
        rows = await self._read(
            f"SELECT game, listing FROM {self._attending()} "
            "AND listing IS NOT NULL AND node <> $1 LIMIT $2",
            self._node,
            most,
        )
        return {game: listing for game, listing in rows}  # noqa: C416 (rows are not tuples)

    async def forget_dead_nodes(self) -> None:
        await self._write(f"DELETE FROM seabattle_nodes WHERE seen < {self._NOW} - 3600")
        await self._write(
            "DELETE FROM seabattle_attendance WHERE node NOT IN (SELECT node FROM seabattle_nodes)"
        )

    async def _is_attended(self, game: str) -> bool:
        return bool(await self._scan(f"SELECT 1 FROM {self._attending()} AND game = $1", game))

    def _attending(self) -> str:
        return (
            "seabattle_attendance JOIN seabattle_nodes USING (node) "
            f"WHERE seen > {self._NOW} - {NODE_LIFETIME}"
        )
