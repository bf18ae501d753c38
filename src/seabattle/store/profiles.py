"""Profiles: the devices that open each, the passes that add a device, and deleting one.

A device is the hash of a secret. It opens the profile of its own name, unless a pass has led it to
another. There are no transactions here, so each job of several statements is safe to run again.
"""

from math import ceil

from seabattle.core.limits import PASS_LIFETIME
from seabattle.core.passes import PassState
from seabattle.store.database import Database

_ROWS_A_STEP = 200

# Each table that names a profile, with the column that tells its rows apart. The devices come last,
# so that any of them can finish a deletion that was cut short.
_PLAYED = {"seabattle_profile_games": "game", "seabattle_daily_tries": "day"}
_TABLES = _PLAYED | {"seabattle_profile_passes": "pass", "seabattle_profile_devices": "device"}


class Profiles:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def of_device(self, device: str) -> str:
        sql = "SELECT profile FROM seabattle_profile_devices WHERE device = $1"
        rows = await self._db.read(sql, device)
        return rows[0][0] if rows else device

    async def count_devices(self, profile: str) -> int:
        sql = "SELECT count(*) FROM seabattle_profile_devices WHERE profile = $1 AND device <> $1"
        return 1 + int((await self._db.read(sql, profile))[0][0])

    async def issue_pass(self, profile: str, digest: str) -> None:
        """It replaces the profile's last one."""
        await self._db.write(
            f"INSERT INTO seabattle_profile_passes VALUES ($1, {self._db.NOW}, $2, NULL) "
            "ON CONFLICT (profile) DO UPDATE SET at = excluded.at, pass = $2, used_by = NULL",
            profile,
            digest,
        )

    async def pass_state(self, profile: str, digest: str) -> PassState:
        rows = await self._db.read(
            f"SELECT used_by, {self._db.NOW} - at FROM seabattle_profile_passes "
            "WHERE profile = $1 AND pass = $2",
            profile,
            digest,
        )
        if not rows:
            return PassState("replaced")
        used_by, age = rows[0]
        if used_by:
            return PassState("used")
        left = ceil(PASS_LIFETIME - age)
        return PassState("unused", left) if left > 0 else PassState("expired")

    async def use_pass(self, digest: str, device: str) -> str | None:
        """The pass's profile, if it is fresh or this same device used it."""
        rows = await self._db.write(
            "UPDATE seabattle_profile_passes SET used_by = $2 WHERE pass = $1 AND "
            f"(used_by = $2 OR used_by IS NULL AND at > {self._db.NOW} - $3) RETURNING profile",
            digest,
            device,
            PASS_LIFETIME,
        )
        return rows[0][0] if rows else None

    async def merge(self, source: str, target: str) -> None:
        """Give `target` all that `source` has, and then its devices."""
        # Whoever has finished a day has seen its fleet, and must not go on with another try.
        await self._db.write(
            "DELETE FROM seabattle_daily_tries WHERE profile = $2 AND score IS NULL AND day IN "
            "(SELECT day FROM seabattle_daily_tries WHERE profile = $1 AND score IS NOT NULL)",
            source,
            target,
        )
        for table, key in _PLAYED.items():
            await self._db.write(
                f"UPDATE {table} SET profile = $2 WHERE profile = $1 "
                f"AND {key} NOT IN (SELECT {key} FROM {table} WHERE profile = $2)",
                source,
                target,
            )
        for table in (*_PLAYED, "seabattle_profile_passes"):
            await self._delete_rows(table, source)
        await self._db.write(
            f"INSERT INTO seabattle_profile_devices SELECT device, $2, {self._db.NOW} FROM "
            "(SELECT device FROM seabattle_profile_devices WHERE profile = $1 UNION SELECT $1) own "
            "WHERE TRUE ON CONFLICT (device) DO UPDATE SET profile = $2, at = excluded.at",
            source,
            target,
        )

    async def delete(self, profile: str) -> None:
        for table in _TABLES:
            await self._delete_rows(table, profile)

    async def delete_passes(self, seconds: float) -> None:
        """Delete those that are so old."""
        await self._db.write(
            f"DELETE FROM seabattle_profile_passes WHERE at < {self._db.NOW} - $1", seconds
        )

    async def delete_idle(self, seconds: float) -> int:
        """Delete each profile to which nothing has happened for `seconds`."""
        since = f"{self._db.NOW} - $2"
        lately = " UNION ALL ".join(
            f"SELECT 1 FROM {table} WHERE profile = $1 AND at >= {since}" for table in _TABLES
        )
        deleted = 0
        for table in _TABLES:
            page = (
                f"SELECT profile, max(at) < {since} FROM {table} WHERE profile > $1 "
                "GROUP BY profile ORDER BY profile LIMIT 50"
            )
            after = ""
            while rows := await self._db.scan(page, after, seconds):
                for profile, idle in rows:
                    if idle and not await self._db.scan(f"{lately} LIMIT 1", profile, seconds):
                        await self.delete(profile)
                        deleted += 1
                after = rows[-1][0]
        return deleted

    async def _delete_rows(self, table: str, profile: str) -> None:
        key = _TABLES[table]
        step = (
            f"DELETE FROM {table} WHERE profile = $1 AND {key} IN "
            f"(SELECT {key} FROM {table} WHERE profile = $1 LIMIT {_ROWS_A_STEP}) RETURNING 1"
        )
        while len(await self._db.delete(step, profile)) == _ROWS_A_STEP:
            pass
