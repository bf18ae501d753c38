"""What every SQL store does, in SQL that SQLite and PostgreSQL both speak.

Any number of nodes may share a store. The primary key `(game, seq)` is their only lock.
"""

import logging
import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple

import msgspec

from seabattle.core.errors import Refusal
from seabattle.core.events import FORMAT, Event
from seabattle.core.text import printable
from seabattle.store import listing, schema
from seabattle.store.failures import Damaged, StoreFailed
from seabattle.table.log import EVERY_EVENT
from seabattle.table.table import unreadable

log = logging.getLogger("seabattle")

# A longer silence from all nodes is downtime, which the players' clocks do not count.
LONGEST_BEAT = 2.5
NODE_LIFETIME = 5.0
_PEERS_LINGER = 30.0
_MOST_DAMAGE = 1_000
_LONGEST_CAUSE = 2_000
# Background work goes in steps this small, so that nothing waits long for one.
_GAMES_A_STEP = 50
_ROWS_A_STEP = 200

BAD_PAGE = "a page of the database that it needs is damaged"
_GAP = "some of its moves are missing"
_GARBLED = "one of its moves is garbled"

_ROWS = (
    "SELECT seq, at, event FROM seabattle_events WHERE game = $1 AND seq >= $2 ORDER BY 1 LIMIT $3"
)
_LATER_ROW = "SELECT 1 WHERE (SELECT max(seq) FROM seabattle_events WHERE game = $1) >= $2"

_UNDECODABLE = (msgspec.DecodeError, Refusal, TypeError, UnicodeError)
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
        # The cause for each damaged game, and under "" for what can't be tied to one.
        self.damage: dict[str, str] = {}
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

    async def _scan(self, sql: str, *args: object) -> Sequence[Sequence[Any]]:
        """`_read`, for background work that players must not wait for."""
        return await self._read(sql, *args)

    async def _delete(self, sql: str, *args: object) -> Sequence[Sequence[Any]]:
        """`_write`, for a statement that frees room, and so must work on a full disk."""
        return await self._write(sql, *args)

    async def _check_structure(self) -> None:  # noqa: B027 (PostgreSQL's is its own affair)
        """Note damage that reading the games would not find."""

    def _wake_peers(self, game: str) -> None:  # noqa: B027 (SQLite's peers poll)
        """Tell the other nodes to look at `game`."""

    # The log

    async def append(self, game: str, at: int, events: Sequence[Event]) -> None:
        now = time.time()
        await self.insert(game, at, [Row(now, _encode(event).decode()) for event in events])

    async def read(self, game: str, start: int = 0, most: int = EVERY_EVENT) -> list[Event]:
        if start == 0 and game in self.damage:  # some damage only makes a game look shorter
            raise unreadable(game, self.damage[game])
        rows = await self.rows(game, start, most)
        with suppress(*_UNDECODABLE):
            return [_decode(row.event) for row in rows]
        if any(_is_newer(first.event) for first in await self.rows(game, 0, 1)):
            raise unreadable(game, "a newer version of Seabattle stored it")
        raise self._damaged(game, _GARBLED)

    async def rows(self, game: str, start: int = 0, most: int = EVERY_EVENT) -> list[Row]:
        try:
            rows = await self._read(
                "SELECT seq, at, event, (SELECT max(seq) FROM seabattle_events WHERE game = $1) "
                "FROM seabattle_events WHERE game = $1 AND seq >= $2 ORDER BY 1 LIMIT $3",
                game,
                start,
                most,
            )
        except Damaged:
            raise self._damaged(game, BAD_PAGE) from None
        if rows:
            last, _, _, newest = rows[-1]
            # A row with a garbled code ends the query early.
            if last != start + len(rows) - 1 or (len(rows) < most and last != newest):
                raise self._damaged(game, _GAP)
        return [Row(at, event) for _, at, event, _ in rows]

    async def games(self, after: str = "", most: int = 1_000) -> list[str]:
        """A page of the games' codes, in order. Only an empty page is the last."""
        return await listing.page(self._scan, self.note_damage, after, most)

    async def lengths(self, games: Collection[str]) -> dict[str, int]:
        """How many events each game has: 0 if it is unknown, or if damage hides its end."""
        rows = await self._about_each(
            self._read,
            "SELECT value, (SELECT max(seq) FROM seabattle_events WHERE game = value) "
            f"FROM {self._EACH}",
            games,
        )
        lengths = {game: last + 1 for game, last in rows if isinstance(last, int)}
        return dict.fromkeys(games, 0) | lengths

    async def _about_each(
        self, query: listing.Query, sql: str, games: Collection[str], *args: object
    ) -> Sequence[Sequence[Any]]:
        """Run a query about the games in $1, leaving out any that lie on a damaged page."""
        with suppress(Damaged):
            return await query(sql, _as_json(games), *args)
        rows: list[Sequence[Any]] = []
        for game in games:
            try:
                rows += await query(sql, _as_json([game]), *args)
            except Damaged:
                self.note_damage(game, BAD_PAGE)
        return rows

    # Old games

    async def delete_idle(self, seconds: float) -> int:
        """Delete each game that has been still for `seconds` and has nobody connected."""
        deleted, after = 0, ""
        while games := await self.games(after, _GAMES_A_STEP):
            idle = await self._about_each(
                self._scan,
                "SELECT game, max(seq) FROM seabattle_events "
                f"WHERE game IN (SELECT value FROM {self._EACH}) GROUP BY game HAVING max(at) < $2",
                games,
                time.time() - seconds,
            )
            for game, last in idle:
                try:
                    deleted += isinstance(last, int) and await self._delete_game(game, last)
                except Damaged:
                    self.note_damage("", "some old games can't be deleted")
            after = games[-1]
        return deleted

    async def _delete_game(self, game: str, last: int) -> bool:
        """Delete from the end, so that an interruption leaves an old game and not a gap."""
        with suppress(Damaged):  # then nobody can be recorded as connected
            if await self._scan(f"SELECT 1 FROM {self._attending()} AND game = $1", game):
                return False
        step = (
            "DELETE FROM seabattle_events WHERE game = $1 AND seq IN (SELECT seq FROM "
            f"seabattle_events WHERE game = $1 ORDER BY seq DESC LIMIT {_ROWS_A_STEP})"
        )
        unmoved = "(SELECT max(seq) FROM seabattle_events WHERE game = $1) = $2"
        rows = await self._delete(f"{step} AND {unmoved} RETURNING seq", game, last)
        if not rows:
            return False
        while len(rows) == _ROWS_A_STEP:
            rows = await self._delete(f"{step} RETURNING seq", game)
        self.damage.pop(game, None)
        return True

    # Damage

    def note_damage(self, game: str, why: str) -> None:
        """Record and log damage, once for each game. With no game, once for each cause."""
        if game and game not in self.damage and len(self.damage) >= _MOST_DAMAGE:
            game, why = "", "more games are damaged than can be listed"
        known = self.damage.get(game)
        if known is None:
            self.damage[game] = why
        elif not game and why not in known and len(known) < _LONGEST_CAUSE:
            self.damage[game] = f"{known}; {why}"
        else:
            return
        what = f"Game {game} in {self.name}" if game else self.name
        log.warning("%s is damaged: %s. `seabattle copy` saves what can be read.", what, why)

    async def check(self) -> None:
        """Read the whole store in small steps, and note any damage."""
        await self._check_structure()
        after = ""
        while games := await self.games(after, _GAMES_A_STEP):
            for game in games:
                try:
                    async for _ in self.sound_rows(game):
                        pass
                except Refusal as refusal:
                    if refusal.code != "unreadable_game":
                        raise
            after = games[-1]

    async def sound_rows(self, game: str) -> AsyncIterator[tuple[Row, Event | None]]:
        """The game's rows up to its first damage, which is then raised.

        Each comes with its event, or with None if a newer version stored the game.
        """
        length, most, newer = 0, _ROWS_A_STEP, False
        while True:
            try:
                rows = await self._scan(_ROWS, game, length, most)
                if not rows:  # the end, unless a garbled code has stopped the query early
                    if not await self._scan(_LATER_ROW, game, length):
                        return
                    rows = await self._scan(_ROWS, game, length, most)  # or they are new moves
            except Damaged:
                if most == 1:
                    raise self._damaged(game, BAD_PAGE) from None
                most //= 2  # to come as close to the bad page as possible
                continue
            if not rows:
                raise self._damaged(game, _GAP)
            for seq, at, text in rows:
                if seq != length:
                    raise self._damaged(game, _GAP)
                if not (isinstance(at, float) and isinstance(text, str)):
                    raise self._damaged(game, _GARBLED)
                newer = newer if seq else _is_newer(text)
                try:
                    event = None if newer else _decode(text)
                except _UNDECODABLE:
                    raise self._damaged(game, _GARBLED) from None
                yield Row(at, text), event
                length += 1

    def _damaged(self, game: str, why: str) -> Refusal:
        self.note_damage(game, why)
        return unreadable(game, why)

    def _damaged_table(self, table: str) -> Damaged:
        failure = Damaged(table)
        self.note_damage("", failure.cause)
        return failure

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
        schema.refuse_newer(self.name, version, known)


def store_failed(cause: str) -> Refusal:
    return StoreFailed(printable(cause))


def _is_newer(first_event: str) -> bool:
    """Did a newer version store the game? Nothing else in its events need decode."""
    try:
        return bool(msgspec.json.decode(first_event)["format"] > FORMAT)
    except (*_UNDECODABLE, KeyError):
        return False


def _as_json(games: Collection[str]) -> str:
    return _encode(list(games)).decode()
