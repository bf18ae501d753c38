"""The threads that use an SQLite file. The writer also checkpoints, and copes with a full disk."""

import asyncio
import errno
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from seabattle.store.reserve import Reserve
from seabattle.store.sqlite_file import SqliteFile, bytes_used, is_damage, is_full

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]

# Every move waits while a checkpoint runs, so keep each short. A row changes about one page.
_ROWS_A_CHECKPOINT = 120
_CHARACTERS_A_PAGE = 2_000
_PAGES_A_WRITE = 4


class SqliteThread:
    """A connection and the thread that uses it."""

    def __init__(self, file: SqliteFile) -> None:
        self._file = file
        self._db: sqlite3.Connection | None = None  # until the disk has room for the `-shm` file
        self._thread = ThreadPoolExecutor(1, "sqlite")

    async def open(self) -> None:
        await self.run(lambda db: None)

    async def close(self) -> None:
        await self.in_thread(self._close)
        self._thread.shutdown()

    async def in_thread(self, job: Callable[..., T], *args: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, job, *args)

    async def run(self, job: Job[T]) -> T:
        return await self.in_thread(self._run, job)

    def interrupt(self) -> None:
        if self._db:
            self._db.interrupt()

    def _run(self, job: Job[T]) -> T:
        try:
            db = self._connection()
        except sqlite3.Error as error:
            if not is_full(error):
                raise
            with self._file.alone() as db:
                return job(db)
        return _use(db, job)

    def _connection(self) -> sqlite3.Connection:
        self._db = self._db or self._file.connect()
        return self._db

    def _close(self) -> None:
        if self._db:
            self._db.close()
            self._db = None


class Writer(SqliteThread):
    def __init__(self, file: SqliteFile) -> None:
        super().__init__(file)
        self._guard: sqlite3.Connection | None = None
        self._checkpoint_at = 0  # in the connection's count of changed rows
        self._reserve = Reserve(file.path.resolve().parent)
        self._keeps_reserve = False
        self._short_of_room = False

    async def keep_reserve(self) -> None:
        self._keeps_reserve = True
        self._short_of_room = not await self.in_thread(self._reserve.fill)

    async def write(self, job: Job[T], size: int = 0) -> T:
        """Run `job`, which is one transaction, and may be run again if the disk is full.

        `size` is the characters that it stores, since a long row changes more than one page.
        """
        return await self.in_thread(self._write, job, False, size)

    async def delete(self, job: Job[T]) -> T:
        """`write`, for a job that frees pages, and so may use up the reserve."""
        return await self.in_thread(self._write, job, True, 0)

    def _write(self, job: Job[T], frees: bool, size: int) -> T:
        self._checkpoint_at -= size // _CHARACTERS_A_PAGE
        try:
            return self._attempt(job, frees)
        except sqlite3.Error as error:
            if not is_full(error):
                raise
        self._short_of_room = True
        self._checkpoint_at = 0  # after which the WAL's room is used again
        if frees:
            self._reserve.release()
        return self._attempt(job, frees)

    def _attempt(self, job: Job[T], frees: bool) -> T:
        if self._short_of_room and not frees:
            self._short_of_room = not self._reserve.fill()
        db = self._connection()
        # A WAL with pages that the file has no room for can't be emptied, so don't add any.
        if self._short_of_room and not frees and _free_pages(db) < _PAGES_A_WRITE:
            raise OSError(errno.ENOSPC, "database or disk is full")
        if db.total_changes >= self._checkpoint_at:
            self._checkpoint(db)
        return _use(db, job)

    def _checkpoint(self, db: sqlite3.Connection) -> None:
        """Copy the WAL into the file, while a second connection keeps all writers out.

        Before 3.51.3, SQLite can lose data if one connection commits just as another starts a
        checkpoint (the WAL-reset bug). Its automatic checkpoints don't keep writers out.
        """
        self._guard = self._guard or self._file.connect()
        self._guard.execute("BEGIN IMMEDIATE")
        try:
            busy, pages, copied = db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        finally:
            self._guard.rollback()
        if not busy and copied == pages:  # or a reader was in the way, so try again soon
            self._checkpoint_at = db.total_changes + _ROWS_A_CHECKPOINT

    def _close(self) -> None:
        self._reserve.release()  # for the last checkpoint, which SQLite runs only when alone
        used = None
        if self._db and self._keeps_reserve:
            with suppress(sqlite3.Error):
                used = bytes_used(self._db)
        if self._guard:
            self._guard.close()
        super()._close()
        if used:
            self._file.pad(used)


def _use(db: sqlite3.Connection, job: Job[T]) -> T:
    try:
        return job(db)
    except sqlite3.Error as error:
        if is_damage(error):  # SQLite checks a page only as it enters the cache
            db.execute("PRAGMA shrink_memory")
        raise


def _free_pages(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA freelist_count").fetchone()[0])
