"""What every SQL store does, in SQL that SQLite and PostgreSQL both speak.

Any number of nodes may share a store. The primary key `(game, seq)` is their only lock.
"""

import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

import msgspec

from seabattle.core.errors import Refusal
from seabattle.core.events import Event
from seabattle.core.text import printable
from seabattle.table.log import EVERY_EVENT
from seabattle.table.table import unreadable

# A longer silence from all nodes is downtime, which the players' clocks do not count.
LONGEST_BEAT = 2.5
NODE_LIFETIME = 5.0
_PEERS_LINGER = 30.0

_encode = msgspec.json.Encoder().encode
_decode: Callable[[str], Event] = msgspec.json.Decoder(Event).decode


class Row(NamedTuple):
    at: float  # the time of day, for finding old games
    event: str


class Headcount(NamedTuple):
    """Who is connected to one game."""

    seat0: int = 0
    seat1: int = 0
    spectators: int = 0
    listing: str | None = None  # what the list of open games shows for it, if it is there


class Store(ABC):
    # The dialect's words for the seconds since 1970, and for the items of the JSON list $1.
    _NOW: ClassVar[str]
    _EACH: ClassVar[str]
    commits_late: ClassVar[bool] = False  # may a write that timed out yet be stored?

    def __init__(self, name: str) -> None:
        self.name = name  # safe to show: it holds no password
        self.has_peers = False
        # Told a game that another node may have changed, or None if it could be any.
        self.on_change: Callable[[str | None], None] = lambda game: None
        self._node = secrets.token_hex(8)
        self._played = 0.0
        self._beaten_at: float | None = None

    @abstractmethod
    async def open(self, *, create: bool = True) -> None:
        """Connect and migrate, or refuse a database that is not ours without changing it."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def listen(self) -> None:
        """Call `on_change` for other nodes' writes, until cancelled. Some may be missed."""

    @abstractmethod
    async def insert(self, game: str, at: int, rows: Sequence[Row]) -> None:
        """`append`, for events that are already encoded."""

    @abstractmethod
    async def _read(self, sql: str, *args: object) -> Sequence[Sequence[Any]]: ...

    @abstractmethod
    async def _write(self, sql: str, *args: object) -> Sequence[Sequence[Any]]: ...

    def _wake_peers(self, game: str) -> None:  # noqa: B027 (SQLite's peers poll)
        """Tell the other nodes to look at `game`."""

    # The log

    async def append(self, game: str, at: int, events: Sequence[Event]) -> None:
        now = time.time()
        await self.insert(game, at, [Row(now, _encode(event).decode()) for event in events])

    async def read(self, game: str, start: int = 0, most: int = EVERY_EVENT) -> list[Event]:
        rows = await self.rows(game, start, most)
        try:
            return [_decode(row.event) for row in rows]
        except (msgspec.DecodeError, Refusal, TypeError, UnicodeError):
            raise unreadable(game, "it is damaged, or a newer version stored it") from None

    async def rows(self, game: str, start: int = 0, most: int = EVERY_EVENT) -> list[Row]:
        rows = await self._read(
            "SELECT seq, at, event FROM seabattle_events WHERE game = $1 AND seq >= $2 "
            "ORDER BY 1 LIMIT $3",
            game,
            start,
            most,
        )
        if rows and rows[-1][0] != start + len(rows) - 1:
            raise unreadable(game, "some of its moves are missing")
        return [Row(at, event) for _, at, event in rows]

    async def games(self, after: str = "", most: int = 1_000) -> list[str]:
        """A page of the games' codes, in order."""
        rows = await self._read(
            "SELECT DISTINCT game FROM seabattle_events WHERE game > $1 ORDER BY game LIMIT $2",
            after,
            most,
        )
        return [game for (game,) in rows]

    async def lengths(self, games: Collection[str]) -> dict[str, int]:
        rows = await self._read(
            "SELECT value, (SELECT max(seq) FROM seabattle_events WHERE game = value) "
            f"FROM {self._EACH}",
            _as_json(games),
        )
        return {game: 0 if last is None else last + 1 for game, last in rows}

    async def delete_idle(self, seconds: float) -> int:
        """Delete each game that has been still for `seconds` and has nobody connected."""
        deleted, after = 0, ""
        while games := await self.games(after, most=200):
            rows = await self._write(
                "DELETE FROM seabattle_events WHERE game IN (SELECT game FROM seabattle_events "
                f"WHERE game IN (SELECT value FROM {self._EACH}) GROUP BY game HAVING max(at) < $2)"
                f" AND game NOT IN (SELECT game FROM {self._attending()}) RETURNING game",
                _as_json(games),
                time.time() - seconds,
            )
            deleted += len({game for (game,) in rows})
            after = games[-1]
        return deleted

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
        ((self._played,),) = await self._write(
            f"UPDATE seabattle_clock SET seen = {self._NOW}, played = played + "
            f"CASE WHEN {gap} BETWEEN 0 AND $1 THEN {gap} "
            f"WHEN {gap} > $2 THEN $2 ELSE 0 END RETURNING played",
            0.0 if self._beaten_at is None else idle + LONGEST_BEAT,  # a quick restart is downtime
            idle,
        )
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

    async def adopt_clock(self, other: "Store") -> None:
        ((played,),) = await other._read("SELECT played FROM seabattle_clock")
        await self._write("UPDATE seabattle_clock SET played = $1, seen = 0", played)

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
                _as_json(empty),
                self._node,
            )
        for game in counts:
            self._wake_peers(game)

    async def elsewhere(self, games: Collection[str]) -> dict[str, Headcount]:
        """Who is connected to these games at the other living nodes."""
        rows = await self._read(
            f"SELECT game, sum(seat0), sum(seat1), sum(spectators) FROM {self._attending()} "
            f"AND game IN (SELECT value FROM {self._EACH}) AND node <> $2 GROUP BY game",
            _as_json(games),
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

    def _attending(self) -> str:
        return (
            "seabattle_attendance JOIN seabattle_nodes USING (node) "
            f"WHERE seen > {self._NOW} - {NODE_LIFETIME}"
        )

    def _refuse_newer(self, version: int, known: int) -> None:
        if version > known:
            raise Refusal(
                "bad_store",
                f"{self.name} was written by a newer Seabattle (schema {version}; this one knows "
                f"{known}). It was left as it is. Upgrade Seabattle to open it.",
            )


def store_failed(cause: str) -> Refusal:
    return Refusal("store_failed", f"The server's database failed: {printable(cause)}. Try again.")


def _as_json(games: Collection[str]) -> str:
    return _encode(list(games)).decode()
