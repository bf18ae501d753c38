"""The store for several nodes. NOTIFY only wakes them: what counts is in the tables."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import asyncpg

from seabattle.core.errors import Refusal
from seabattle.core.text import printable
from seabattle.store import schema
from seabattle.store.base import Row, Store, store_failed
from seabattle.table.log import Conflict

_CHANNEL = "seabattle"
_MIGRATION_LOCK = int.from_bytes(b"SeaB")
_TIMEOUT = 5.0
# The database gives up first, so a move that waited on a lock is not stored after its refusal.
_SETTINGS = {"statement_timeout": "3000", "application_name": "seabattle"}
_FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)

_INSERT = """
    INSERT INTO seabattle_events
    SELECT $1, $2::int + n - 1, at, event
    FROM unnest($3::float8[], $4::text[]) WITH ORDINALITY AS new (at, event, n)
    WHERE $2 = 0 OR EXISTS (SELECT FROM seabattle_events WHERE game = $1 AND seq = $2 - 1)
    RETURNING seq
"""
_FIND = "SELECT 1 FROM seabattle_events WHERE game = $1 AND seq = $2 AND at = $3 AND event = $4"


class PostgresStore(Store):
    _NOW = "extract(epoch FROM statement_timestamp())::float8"
    _EACH = "json_array_elements_text($1::text::json)"
    commits_late = True

    def __init__(self, url: str) -> None:
        super().__init__(_without_secrets(url))
        self._url = url
        self._pool: asyncpg.Pool[asyncpg.Record] | None = None
        self._news: set[str] = set()
        self._has_news = asyncio.Event()

    async def open(self, *, create: bool = True) -> None:
        try:
            connection = await asyncpg.connect(self._url, timeout=_TIMEOUT)
            try:
                await self._migrate(connection, create)
            finally:
                connection.terminate()
            self._pool = await asyncpg.create_pool(
                self._url,
                min_size=0,  # asyncpg logs a traceback each time it fails to keep a minimum
                max_size=10,
                timeout=_TIMEOUT,
                server_settings=_SETTINGS,
                reset=_keep_session,
            )
        except ValueError:  # its message may quote a piece of the password
            raise Refusal("bad_store", f"The URL of {self.name} can't be read.") from None
        except _FAILURES as error:
            raise Refusal("store_failed", f"{self.name} can't be used: {_cause(error)}.") from error

    async def close(self) -> None:
        if self._pool is not None:
            with suppress(Refusal):
                await self._write(*self._notification())
            with suppress(*_FAILURES):
                await asyncio.wait_for(self._pool.close(), _TIMEOUT)
            self._pool.terminate()

    async def listen(self) -> None:
        while True:
            with suppress(*_FAILURES):
                connection = await asyncpg.connect(
                    self._url, timeout=_TIMEOUT, server_settings=_SETTINGS
                )
                try:
                    await self._exchange_news(connection)
                finally:
                    connection.terminate()
            await asyncio.sleep(0.5)

    async def insert(self, game: str, at: int, rows: Sequence[Row]) -> None:
        times, events = [row.at for row in rows], [row.event for row in rows]
        try:
            if not await self._write(_INSERT, game, at, times, events):
                raise Conflict
        except Refusal:
            # The link may have broken after the commit. If it comes later still, polling finds it.
            if not await self._read(_FIND, game, at, *rows[0]):
                raise
        self._wake_peers(game)

    async def _write(self, sql: str, *args: object) -> Sequence[Any]:
        assert self._pool is not None
        try:
            async with self._pool.acquire(timeout=_TIMEOUT) as connection:
                try:
                    return await connection.fetch(sql, *args, timeout=_TIMEOUT)
                except (TimeoutError, asyncio.CancelledError):
                    connection.terminate()  # or the pool would wait on the dead link again
                    raise
        except asyncpg.UniqueViolationError:
            raise Conflict from None
        except _FAILURES as error:
            if (task := asyncio.current_task()) and task.cancelling():
                raise asyncio.CancelledError from error  # the pool's clean-up failed in its place
            # Players see this, and PostgreSQL's own words can name a user or a host.
            state = getattr(error, "sqlstate", None)
            cause = f"PostgreSQL error {state}" if state else "it can't be reached"
            raise store_failed(cause) from error

    _read = _write

    def _wake_peers(self, game: str) -> None:
        self._news.add(game)
        self._has_news.set()

    def _notification(self) -> tuple[str, list[str]]:
        games = list(self._news)
        self._news.clear()
        self._has_news.clear()
        return f"SELECT pg_notify('{_CHANNEL}', game) FROM unnest($1::text[]) AS game", games

    async def _exchange_news(self, connection: "asyncpg.Connection[asyncpg.Record]") -> None:
        """Notify after the commit: inside it, NOTIFY would take a database-wide lock."""
        own = connection.get_server_pid()

        def heard(_connection: object, sender: int, _channel: str, game: object) -> None:
            if sender != own:
                self.on_change(str(game))

        await asyncio.wait_for(connection.add_listener(_CHANNEL, heard), _TIMEOUT)
        self.on_change(None)  # for whatever was missed while not listening
        while True:
            # With no news, the empty query still finds a dead link.
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await self._has_news.wait()
            await connection.execute(*self._notification(), timeout=_TIMEOUT)

    async def _migrate(self, db: "asyncpg.Connection[asyncpg.Record]", create: bool) -> None:
        # Held until the connection closes, so nodes that start together migrate one at a time.
        await db.execute("SELECT pg_advisory_lock($1)", _MIGRATION_LOCK)
        version = 0
        if await db.fetchval("SELECT to_regclass('seabattle_schema') IS NOT NULL"):
            version = await db.fetchval("SELECT version FROM seabattle_schema")
        self._refuse_newer(version, len(schema.POSTGRES))
        if version == 0 and not create:
            raise Refusal("bad_store", f"{self.name} holds no Seabattle games.")
        if version < len(schema.POSTGRES):
            async with db.transaction():
                for migration in schema.POSTGRES[version:]:
                    for statement in migration:
                        await db.execute(statement)
                await db.execute("UPDATE seabattle_schema SET version = $1", len(schema.POSTGRES))


async def _keep_session(_connection: object) -> None:
    """No query leaves state behind, so the pool's round trip to reset it can be saved."""


def _cause(error: Exception) -> str:
    return "no answer in time" if isinstance(error, TimeoutError) else printable(str(error))


def _without_secrets(url: str) -> str:
    try:
        parts = urlsplit("//" + url.partition("://")[2].rpartition("@")[2])
    except ValueError:
        return "the PostgreSQL database"
    return f"postgresql://{parts.netloc}{parts.path}"
