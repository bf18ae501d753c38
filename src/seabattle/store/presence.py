"""Who is connected to each game, and at which node. A silent node's rows stop counting."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from seabattle.store.database import Database, as_json

NODE_LIFETIME = 5.0


class Headcount(NamedTuple):
    """Who is connected to one game."""

    seat0: int = 0
    seat1: int = 0
    spectators: int = 0
    listing: str | None = None  # what the list of open games shows for it, if it is there


class Presence:
    def __init__(self, db: Database, node: str) -> None:
        self._db = db
        self._node = node
        self._live_rows = (
            "seabattle_attendance JOIN seabattle_nodes USING (node) "
            f"WHERE seen > {db.NOW} - {NODE_LIFETIME}"
        )

    async def report(self, counts: Mapping[str, Headcount]) -> None:
        """Record who is connected to these games at this node."""
        items = [(game, *count) for game, count in counts.items() if any(count)]
        for start in range(0, len(items), 100):
            batch = items[start : start + 100]
            values = ", ".join(
                "($1, " + ", ".join(f"${2 + 5 * row + column}" for column in range(5)) + ")"
                for row in range(len(batch))
            )
            await self._db.write(
                f"INSERT INTO seabattle_attendance VALUES {values} ON CONFLICT (game, node) DO "
                "UPDATE SET seat0 = excluded.seat0, seat1 = excluded.seat1, "
                "spectators = excluded.spectators, listing = excluded.listing",
                self._node,
                *(value for item in batch for value in item),
            )
        if empty := [game for game, count in counts.items() if not any(count)]:
            await self._db.write(
                "DELETE FROM seabattle_attendance "
                f"WHERE game IN (SELECT value FROM {self._db.EACH}) AND node = $2",
                as_json(empty),
                self._node,
            )
        for game in counts:
            self._db.wake_peers(game)

    async def elsewhere(self, games: Collection[str]) -> dict[str, Headcount]:
        """Who is connected to these games at the other living nodes."""
        rows = await self._db.read(
            f"SELECT game, sum(seat0), sum(seat1), sum(spectators) FROM {self._live_rows} "
            f"AND game IN (SELECT value FROM {self._db.EACH}) AND node <> $2 GROUP BY game",
            as_json(games),
            self._node,
        )
        return {game: Headcount(*counts) for game, *counts in rows}

    async def listings_elsewhere(self, most: int) -> dict[str, str]:
        rows = await self._db.read(
            f"SELECT game, listing FROM {self._live_rows} "
            "AND listing IS NOT NULL AND node <> $1 LIMIT $2",
            self._node,
            most,
        )
        return {game: listing for game, listing in rows}  # noqa: C416 (rows are not tuples)

    async def is_attended(self, game: str) -> bool:
        return bool(await self._db.scan(f"SELECT 1 FROM {self._live_rows} AND game = $1", game))
