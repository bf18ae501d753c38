"""The stored games: appending and reading events, deleting old games, and finding damaged ones."""

import time
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from seabattle.core.errors import Refusal
from seabattle.core.events import FORMAT, Event
from seabattle.store import listing
from seabattle.store.database import BAD_PAGE, Database, Row, as_json
from seabattle.store.failures import Damaged
from seabattle.store.presence import Presence
from seabattle.table.log import EVERY_EVENT
from seabattle.table.table import unreadable

# Background work goes in steps this small, so that nothing waits long for one.
_GAMES_A_STEP = 50
_ROWS_A_STEP = 200

_GAP = "some of its moves are missing"
_GARBLED = "one of its moves is garbled"

_ROWS = (
    "SELECT seq, at, event FROM seabattle_events WHERE game = $1 AND seq >= $2 ORDER BY 1 LIMIT $3"
)
_LATER_ROW = "SELECT 1 WHERE (SELECT max(seq) FROM seabattle_events WHERE game = $1) >= $2"

_UNDECODABLE = (msgspec.DecodeError, Refusal, TypeError, UnicodeError)
_encode = msgspec.json.Encoder().encode
_decode: Callable[[str], Event] = msgspec.json.Decoder(Event).decode


class StoredGames:
    """Any number of nodes may append. The primary key `(game, seq)` is their only lock."""

    def __init__(self, db: Database, presence: Presence) -> None:
        self._db = db
        self._presence = presence

    async def append(self, game: str, at: int, events: Sequence[Event]) -> None:
        now = time.time()
        await self._db.insert(game, at, [Row(now, _encode(event).decode()) for event in events])

    async def read(self, game: str, start: int = 0, most: int = EVERY_EVENT) -> list[Event]:
        if start == 0 and game in self._db.damage:  # some damage only makes a game look shorter
            raise unreadable(game, self._db.damage[game])
        rows = await self.rows(game, start, most)
        with suppress(*_UNDECODABLE):
            return [_decode(row.event) for row in rows]
        if any(_is_newer(first.event) for first in await self.rows(game, 0, 1)):
            raise unreadable(game, "a newer version of Seabattle stored it")
        raise self._db.damaged(game, _GARBLED)

    async def rows(self, game: str, start: int = 0, most: int = EVERY_EVENT) -> list[Row]:
        try:
            rows = await self._db.read(
                "SELECT seq, at, event, (SELECT max(seq) FROM seabattle_events WHERE game = $1) "
                "FROM seabattle_events WHERE game = $1 AND seq >= $2 ORDER BY 1 LIMIT $3",
                game,
                start,
                most,
            )
        except Damaged:
            raise self._db.damaged(game, BAD_PAGE) from None
        if rows:
            last, _, _, newest = rows[-1]
            # A row with a garbled code ends the query early.
            if last != start + len(rows) - 1 or (len(rows) < most and last != newest):
                raise self._db.damaged(game, _GAP)
        return [Row(at, event) for _, at, event, _ in rows]

    async def games(self, after: str = "", most: int = 1_000) -> list[str]:
        """A page of the games' codes, in order. Only an empty page is the last."""
        return await listing.page(self._db.scan, self._db.note_damage, after, most)

    async def lengths(self, games: Collection[str]) -> dict[str, int]:
        """How many events each game has: 0 if it is unknown, or if damage hides its end."""
        rows = await self._about_each(
            self._db.read,
            "SELECT value, (SELECT max(seq) FROM seabattle_events WHERE game = value) "
            f"FROM {self._db.EACH}",
            games,
        )
        lengths = {game: last + 1 for game, last in rows if isinstance(last, int)}
        return dict.fromkeys(games, 0) | lengths

    async def mentions(self, game: str, digest: str) -> bool:
        """Is this hash in any of the game's events? Loading it would show that it exists."""
        sql = "SELECT 1 FROM seabattle_events WHERE game = $1 AND event LIKE $2 LIMIT 1"
        with suppress(Damaged):
            return bool(await self._db.scan(sql, game, f"%{digest}%"))
        return False

    async def _about_each(
        self, query: listing.Query, sql: str, games: Collection[str], *args: object
    ) -> Sequence[Sequence[Any]]:
        """Run a query about the games in $1, leaving out any that lie on a damaged page."""
        with suppress(Damaged):
            return await query(sql, as_json(games), *args)
        rows: list[Sequence[Any]] = []
        for game in games:
            try:
                rows += await query(sql, as_json([game]), *args)
            except Damaged:
                self._db.note_damage(game, BAD_PAGE)
        return rows

    # Old games

    async def delete_idle(self, seconds: float) -> int:
        """Delete each game that has been still for `seconds` and has nobody connected."""
        deleted, after = 0, ""
        while games := await self.games(after, _GAMES_A_STEP):
            idle = await self._about_each(
                self._db.scan,
                "SELECT game, max(seq) FROM seabattle_events "
                f"WHERE game IN (SELECT value FROM {self._db.EACH}) "
                "GROUP BY game HAVING max(at) < $2",
                games,
                time.time() - seconds,
            )
            for game, last in idle:
                try:
                    deleted += isinstance(last, int) and await self._delete_game(game, last)
                except Damaged:
                    self._db.note_damage("", "some old games can't be deleted")
            after = games[-1]
        return deleted

    async def _delete_game(self, game: str, last: int) -> bool:
        """Delete from the end, so that an interruption leaves an old game and not a gap."""
        with suppress(Damaged):  # then nobody can be recorded as connected
            if await self._presence.is_attended(game):
                return False
        step = (
            "DELETE FROM seabattle_events WHERE game = $1 AND seq IN (SELECT seq FROM "
            f"seabattle_events WHERE game = $1 ORDER BY seq DESC LIMIT {_ROWS_A_STEP})"
        )
        unmoved = "(SELECT max(seq) FROM seabattle_events WHERE game = $1) = $2"
        rows = await self._db.delete(f"{step} AND {unmoved} RETURNING seq", game, last)
        if not rows:
            return False
        while len(rows) == _ROWS_A_STEP:
            rows = await self._db.delete(f"{step} RETURNING seq", game)
        self._db.damage.pop(game, None)
        return True

    # Damage

    async def check(self) -> None:
        """Read the whole store in small steps, and note any damage."""
        await self._db.check_structure()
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
                rows = await self._db.scan(_ROWS, game, length, most)
                if not rows:  # the end, unless a garbled code has stopped the query early
                    if not await self._db.scan(_LATER_ROW, game, length):
                        return
                    rows = await self._db.scan(_ROWS, game, length, most)  # or they are new moves
            except Damaged:
                if most == 1:
                    raise self._db.damaged(game, BAD_PAGE) from None
                most //= 2  # to come as close to the bad page as possible
                continue
            if not rows:
                raise self._db.damaged(game, _GAP)
            for seq, at, text in rows:
                if seq != length:
                    raise self._db.damaged(game, _GAP)
                if not (isinstance(at, float) and isinstance(text, str)):
                    raise self._db.damaged(game, _GARBLED)
                newer = newer if seq else _is_newer(text)
                try:
                    event = None if newer else _decode(text)
                except _UNDECODABLE:
                    raise self._db.damaged(game, _GARBLED) from None
                yield Row(at, text), event
                length += 1


def _is_newer(first_event: str) -> bool:
    """Did a newer version store the game? Nothing else in its events need decode."""
    try:
        return bool(msgspec.json.decode(first_event)["format"] > FORMAT)
    except (*_UNDECODABLE, KeyError):
        return False
