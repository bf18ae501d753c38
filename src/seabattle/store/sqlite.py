"""The default store: one file, written by one thread that commits waiting moves together."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from seabattle.core.errors import Refusal
from seabattle.store import schema
from seabattle.store.base import Row, Store, store_failed
from seabattle.table.log import Conflict

T = TypeVar("T")

_APPLICATION_ID = int.from_bytes(b"SeaB")
_LOCK_WAIT = 2.0
_ROWS_A_STATEMENT = 200
_PEER_POLL = 0.05


class _Append(NamedTuple):
    values: list[object]  # four for each row
    stored: asyncio.Future[None]


class _Lane:
    """A connection and the thread that uses it."""

    def __init__(self) -> None:
        self.db: sqlite3.Connection
        self._thread = ThreadPoolExecutor(1, "sqlite")

    async def run(self, job: Callable[..., T], *args: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, job, *args)

    async def query(self, sql: str, args: Sequence[object]) -> list[Any]:
        try:
            return await self.run(lambda: self.db.execute(sql.replace("$", "?"), args).fetchall())
        except sqlite3.Error as error:
            raise store_failed(str(error)) from error

    async def close(self) -> None:
        if hasattr(self, "db"):
            await self.run(self.db.close)
        self._thread.shutdown()


class SqliteStore(Store):
    _NOW = "((julianday('now') - 2440587.5) * 86400)"
    _EACH = "json_each($1)"

    def __init__(self, path: Path) -> None:
        super().__init__(str(path))
        self._path = path.absolute()
        # Reads have a lane of their own, so games still open while writes wait for the disk.
        self._writer, self._reader = _Lane(), _Lane()
        self._waiting: list[_Append] = []
        self._committer: asyncio.Task[None] | None = None

    async def open(self, *, create: bool = True) -> None:
        try:
            await self._writer.run(self._prepare, create)
            self._writer.db = await self._writer.run(self._connect)
            self._reader.db = await self._reader.run(self._connect)
        except (sqlite3.Error, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise Refusal("bad_store", f"{self.name} can't be opened: {cause}.") from error

    async def close(self) -> None:
        if self._committer:
            await self._committer
        await self._reader.close()
        await self._writer.close()

    async def listen(self) -> None:
        seen = None
        while True:
            await asyncio.sleep(_PEER_POLL if self.has_peers else 0.25)
            if self.has_peers:
                with suppress(Refusal):
                    # This changes when any connection but the asking one commits.
                    version = await self._write("PRAGMA data_version")
                    if version != seen:
                        seen = version
                        self.on_change(None)

    async def insert(self, game: str, at: int, rows: Sequence[Row]) -> None:
        values: list[object] = []
        for seq, row in enumerate(rows, at):
            values += (game, seq, *row)
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append(_Append(values, stored))
        if self._committer is None:
            self._committer = asyncio.create_task(self._commit_waiting())
        await stored

    async def _read(self, sql: str, *args: object) -> list[Any]:
        return await self._reader.query(sql, args)

    async def _write(self, sql: str, *args: object) -> list[Any]:
        return await self._writer.query(sql, args)

    async def _commit_waiting(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, []
            errors: dict[int, Exception]
            try:
                errors = await self._writer.run(self._commit, [item.values for item in group])
            except (sqlite3.Error, MemoryError) as error:
                errors = {i: store_failed(str(error)) for i in range(len(group))}
            for i, (_, stored) in enumerate(group):
                if stored.cancelled():
                    continue
                if i in errors:
                    stored.set_exception(errors[i])
                else:
                    stored.set_result(None)
        self._committer = None

    def _commit(self, group: list[list[object]]) -> dict[int, Exception]:
        """Store the group in one transaction, and return its conflicts."""
        db = self._writer.db
        values = [value for append in group for value in append]
        if len(values) <= 4 * _ROWS_A_STATEMENT:
            # One statement means one hand-over of the interpreter's lock, not one for each row.
            with suppress(sqlite3.IntegrityError):
                self._insert_values(values)
                return {}
        conflicts: dict[int, Exception] = {}
        with db:
            db.execute("BEGIN IMMEDIATE")
            try:
                self._insert_values(values)
            except sqlite3.IntegrityError:
                db.rollback()
                db.execute("BEGIN IMMEDIATE")
                for i, append in enumerate(group):
                    try:
                        self._insert_values(append)
                    except sqlite3.IntegrityError:  # only an append's first row can clash
                        conflicts[i] = Conflict()
        return conflicts

    def _insert_values(self, values: list[object]) -> None:
        for start in range(0, len(values), 4 * _ROWS_A_STATEMENT):
            part = values[start : start + 4 * _ROWS_A_STATEMENT]
            rows = ",".join(["(?,?,?,?)"] * (len(part) // 4))
            self._writer.db.execute(f"INSERT INTO seabattle_events VALUES {rows}", part)

    def _connect(self, mode: str = "rw") -> sqlite3.Connection:
        uri = f"{self._path.as_uri()}?mode={mode}"
        if not uri.startswith("file:///"):  # SQLite wants a Windows share in the path
            uri = uri.replace("file:", "file://", 1)
        db = sqlite3.connect(uri, uri=True, timeout=_LOCK_WAIT, isolation_level=None)
        db.text_factory = lambda data: data.decode(errors="replace")
        try:
            db.execute("PRAGMA synchronous = FULL")
            # Every move waits while a checkpoint runs, so keep each short. The default is 1,000.
            db.execute("PRAGMA wal_autocheckpoint = 150")
            db.execute("PRAGMA fullfsync = ON")  # on macOS a plain fsync stops short of the disk
        except sqlite3.Error as error:
            db.close()
            raise self._not_ours() if error.sqlite_errorname == "SQLITE_NOTADB" else error from None
        return db

    def _prepare(self, create: bool) -> None:
        if sqlite3.sqlite_version_info < (3, 35):
            raise Refusal("bad_store", f"SQLite 3.35 is needed, not {sqlite3.sqlite_version}.")
        if self._path.is_dir():
            raise Refusal("bad_store", f"{self.name} is a folder. Name a file in it.")
        if not self._path.exists():
            if not create:
                raise Refusal("bad_store", f"There is no database at {self.name}.")
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path.touch(mode=0o600)
        # A connection that may write would fold a leftover journal into a stranger's file.
        leftover = any(Path(f"{self._path}-{end}").exists() for end in ("wal", "journal"))
        with closing(self._connect("ro" if leftover and self._path.stat().st_size else "rw")) as db:
            version = self._version(db)
        if version == 0 and not create:
            raise self._not_ours()
        if version < len(schema.SQLITE):
            self._migrate(fresh=version == 0)

    def _version(self, db: sqlite3.Connection) -> int:
        owner, version, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        # SQLite takes a file of a single byte for an empty database.
        if (owner != _APPLICATION_ID and (owner or version or tables)) or (
            self._path.stat().st_size == 1
        ):
            raise self._not_ours()
        self._refuse_newer(version, len(schema.SQLITE))
        return int(version)

    def _migrate(self, fresh: bool) -> None:
        if fresh:
            with suppress(OSError):  # some file systems have no permissions
                self._path.chmod(0o600)  # the journal files copy this
        with closing(self._connect()) as db, db:
            self._use_wal(db)
            db.execute("BEGIN IMMEDIATE")
            for migration in schema.SQLITE[self._version(db) :]:
                for statement in migration:
                    db.execute(statement)
            db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {len(schema.SQLITE)}")

    @staticmethod
    def _use_wal(db: sqlite3.Connection) -> None:
        # If two servers switch at once, SQLite fails one of them without waiting.
        for _ in range(20):
            with suppress(sqlite3.OperationalError):
                db.execute("PRAGMA journal_mode = WAL")
                return
            time.sleep(0.05)
        db.execute("PRAGMA journal_mode = WAL")

    def _not_ours(self) -> Refusal:
        return Refusal(
            "bad_store", f"{self.name} is not a Seabattle database. It was left as it is."
        )
