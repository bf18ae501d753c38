"""The store for several nodes. NOTIFY only wakes them: what counts is in the tables."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

import asyncpg

from seabattle.core.errors import Refusal
from seabattle.store import schema
from seabattle.store.database import Database, Row
from seabattle.store.failures import StoreFailed
from seabattle.store.postgres_appends import Appends
from seabattle.store.postgres_pool import TIMEOUT, Connection, Pool
from seabattle.store.postgres_text import escaped, unescaped
from seabattle.store.postgres_url import PostgresUrl

_CHANNEL = "seabattle"
_MIGRATION_LOCK = int.from_bytes(b"SeaB")
# The database gives up first, so a move that waited on a lock is not stored after its refusal.
# At a stricter isolation, one of two nodes that write the same row would fail.
# These are statements because PgBouncer refuses them as parameters of the connection.
_SETTINGS = "SET statement_timeout = 3000; SET default_transaction_isolation = 'read committed'"
# Planning an append takes longer than running it. The one plan must suit a table that has grown.
_ONE_PLAN = """; SET enable_seqscan = off; SELECT set_config(name, 'force_generic_plan', false)
    FROM pg_settings WHERE name = 'plan_cache_mode'"""  # which came with PostgreSQL 12
_FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)

_FIND = "SELECT 1 FROM seabattle_events WHERE game = $1 AND seq = $2 AND at = $3 AND event = $4"


class PostgresDatabase(Database):
    NOW = "extract(epoch FROM statement_timestamp())::float8"
    EACH = "json_array_elements_text($1::text::json)"
    commits_late = True

    def __init__(self, url: str) -> None:
        self._url = PostgresUrl(url)
        super().__init__(self._url.name)
        # No kind of work waits for another's connections. With the listener's, a node has 11.
        self._appender = Pool(partial(self._session, _SETTINGS + _ONE_PLAN), 1)
        self._writers, self._readers = Pool(self._session, 2), Pool(self._session, 7)
        self._appends = Appends(partial(self._query, self._appender), self.wake_peers)
        self._holds_any_text = True
        self._news: set[str] = set()
        self._has_news = asyncio.Event()

    async def open(self, *, create: bool = True) -> None:
        try:
            async with self._bare_connection() as db:
                await self._refuse_shared_sessions(db)
                self._holds_any_text = db.get_settings().server_encoding == "UTF8"
                await self._migrate(db, create)
        except _FAILURES as error:
            raise self._url.unusable(error) from None
        except (ValueError, IndexError, OverflowError):  # asyncpg's, for a bad host or port
            raise self._url.unreadable() from None

    async def close(self) -> None:
        await self._appends.finish()
        if self._news:
            with suppress(Refusal):
                await self.write(*self._notification())
        for pool in (self._appender, self._writers, self._readers):
            pool.close()

    async def listen(self) -> None:
        while True:
            with suppress(*_FAILURES):
                connection = await self._session()
                try:
                    await self._exchange_news(connection)
                finally:
                    connection.terminate()
            await asyncio.sleep(0.5)

    async def insert(self, game: str, at: int, rows: Sequence[Row]) -> None:
        try:
            await self._appends.add(game, at, rows)
        except Refusal:
            # The link may have broken after the commit. If it comes later still, polling finds it.
            if not await self.read(_FIND, game, at, *rows[0]):
                raise
            self.wake_peers(game)

    async def read(self, sql: str, *args: object) -> Sequence[Any]:
        return await self._query(self._readers, sql, *args)

    async def write(self, sql: str, *args: object) -> Sequence[Any]:
        return await self._query(self._writers, sql, *args)

    async def _query(self, pool: Pool, sql: str, *args: object) -> Sequence[Any]:
        if not self._holds_any_text:
            args = tuple(map(escaped, args))
        try:
            rows = await pool.fetch(sql, *args)
        except _FAILURES as error:
            # Players see this, and PostgreSQL's own words can name a user or a host.
            state = getattr(error, "sqlstate", None)
            cause = f"PostgreSQL error {state}" if state else "it can't be reached"
            raise StoreFailed(cause) from error
        return rows if self._holds_any_text else [tuple(map(unescaped, row)) for row in rows]

    async def _connect(self, cached: int = 100) -> Connection:
        timeout = self._url.connect_timeout or TIMEOUT
        return await asyncpg.connect(self._url.dsn, timeout=timeout, statement_cache_size=cached)

    async def _session(self, settings: str = _SETTINGS) -> Connection:
        connection = await self._connect()
        try:
            await connection.execute(settings, timeout=TIMEOUT)
        except BaseException:
            connection.terminate()
            raise
        return connection

    @asynccontextmanager
    async def _bare_connection(self) -> AsyncIterator[Connection]:
        """One that leaves no setting or named statement in a session that may be shared."""
        connection = await self._connect(cached=0)
        try:
            yield connection
        finally:
            connection.terminate()

    async def _refuse_shared_sessions(self, db: Connection) -> None:
        """A pooler in transaction mode gives two clients one backend, or one client two."""
        ask = "SELECT pg_backend_pid()"
        backend = await db.fetchval(ask, timeout=TIMEOUT)
        if backend == db.get_server_pid():  # a pooler makes this number up
            return
        async with self._bare_connection() as other:
            others, again = [await each.fetchval(ask, timeout=TIMEOUT) for each in (other, db)]
        if others == backend or again != backend:
            raise Refusal("bad_store.pooler", name=self.name)

    def wake_peers(self, game: str) -> None:
        self._news.add(game)
        self._has_news.set()

    def _notification(self) -> tuple[str, list[str]]:
        games = list(self._news)
        self._news.clear()
        self._has_news.clear()
        return f"SELECT pg_notify('{_CHANNEL}', game) FROM unnest($1::text[]) AS game", games

    async def _exchange_news(self, connection: Connection) -> None:
        """Notify after the commit: inside it, NOTIFY would take a database-wide lock."""
        own = connection.get_server_pid()

        def heard(_connection: object, sender: int, _channel: str, game: object) -> None:
            if sender != own:
                self.on_change(str(game))

        await asyncio.wait_for(connection.add_listener(_CHANNEL, heard), TIMEOUT)
        self.on_change(None)  # for whatever was missed while not listening
        while True:
            # With no news, the empty query still finds a dead link.
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await self._has_news.wait()
            await connection.execute(*self._notification(), timeout=TIMEOUT)

    async def _migrate(self, db: Connection, create: bool) -> None:
        # Held until the connection closes, so nodes that start together migrate one at a time.
        await db.execute("SELECT pg_advisory_lock($1)", _MIGRATION_LOCK)
        version = 0
        if await db.fetchval("SELECT to_regclass('seabattle_schema') IS NOT NULL"):
            version = await db.fetchval("SELECT version FROM seabattle_schema")
        schema.refuse_newer(self.name, version, len(schema.POSTGRES))
        if version == 0 and not create:
            raise Refusal("bad_store.empty", name=self.name)
        self.version = len(schema.POSTGRES) if create else version
        if version < self.version:
            async with db.transaction():
                for migration in schema.POSTGRES[version:]:
                    for statement in migration:
                        await db.execute(statement)
                await db.execute("UPDATE seabattle_schema SET version = $1", len(schema.POSTGRES))
