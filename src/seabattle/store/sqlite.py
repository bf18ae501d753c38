"""The default store: one file, written by one thread that commits waiting moves together."""

import asyncio
import re
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from seabattle.core.errors import Refusal
from seabattle.store.database import BAD_PAGE, Database, Row
from seabattle.store.failures import Damaged, StoreFailed
from seabattle.store.sqlite_file import SqliteFile, cause, is_damage
from seabattle.store.sqlite_threads import Job, SqliteThread, Writer
from seabattle.table.log import Conflict

_ROWS_A_STATEMENT = 200
_PEER_POLL = 0.05
# A commit costs as much as several moves, so a busy server lets a few more gather for each.
_BUSY_GROUP = 3
_GATHER_SECONDS = 0.004


class _Append(NamedTuple):
    values: list[object]  # four for each row
    stored: asyncio.Future[None]


class SqliteDatabase(Database):
    NOW = "((julianday('now') - 2440587.5) * 86400)"
    EACH = "json_each($1)"

    def __init__(self, path: Path) -> None:
        super().__init__(str(path))
        self._file = SqliteFile(path)
        self._writer = Writer(self._file)
        # Reads have threads of their own, so games still open while writes wait for the disk.
        self._reader, self._scanner = SqliteThread(self._file), SqliteThread(self._file)
        self._waiting: list[_Append] = []
        self._committer: asyncio.Task[None] | None = None

    async def open(self, *, create: bool = True) -> None:
        try:
            self.version = await self._writer.in_thread(self._file.prepare, create)
            for thread in (self._writer, self._reader, self._scanner):
                await thread.open()
            if create:
                await self._writer.keep_reserve()
        except (sqlite3.Error, OSError) as error:
            reason = "bad_store.damaged" if create and is_damage(error) else "bad_store.unopenable"
            raise Refusal(reason, name=self.name, detail=cause(error)) from error

    async def close(self) -> None:
        if self._committer:
            await asyncio.wait([self._committer])
        self._scanner.interrupt()
        for thread in (self._scanner, self._reader, self._writer):
            await thread.close()

    async def listen(self) -> None:
        seen = None
        while True:
            await asyncio.sleep(_PEER_POLL if self.has_peers else 0.25)
            if self.has_peers:
                with suppress(Refusal):
                    # This changes when any connection but the asking one commits.
                    version = await self._query(self._writer.run, "PRAGMA data_version", ())
                    if version != seen:
                        seen = version
                        self.on_change(None)

    async def insert(self, game: str, at: int, rows: Sequence[Row]) -> None:
        values: list[object] = []
        for seq, row in enumerate(rows, at):
            values += (game, seq, *row)
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append(_Append(values, stored))
        # An eager task may have finished before it is assigned, so it can't clear this itself.
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        await stored

    async def read(self, sql: str, *args: object) -> list[Any]:
        return await self._query(self._reader.run, sql, args)

    async def scan(self, sql: str, *args: object) -> list[Any]:
        return await self._query(self._scanner.run, sql, args)

    async def write(self, sql: str, *args: object) -> list[Any]:
        return await self._query(self._writer.write, sql, args)

    async def delete(self, sql: str, *args: object) -> list[Any]:
        return await self._query(self._writer.delete, sql, args)

    async def _query(
        self,
        run: Callable[[Job[list[Any]]], Awaitable[list[Any]]],
        sql: str,
        args: Sequence[object],
    ) -> list[Any]:
        try:
            return await run(lambda db: db.execute(sql.replace("$", "?"), args).fetchall())
        except (sqlite3.Error, OSError) as error:
            if not is_damage(error):
                raise StoreFailed(cause(error)) from error
            tables = " or ".join(sorted(set(re.findall(r"seabattle_(\w+)", sql)))) or "schema"
            if tables == "events":
                raise Damaged(tables) from error  # the caller knows which game to note
            raise self.damaged_table(tables) from error

    async def check_structure(self) -> None:
        await self.scan("PRAGMA shrink_memory")  # read the disk, not the cache
        # Not the events: to check them in one statement would hold up checkpoints for long.
        for table in ("clock", "nodes", "attendance"):
            with suppress(Damaged):
                if await self.scan(f"PRAGMA quick_check(seabattle_{table})") != [("ok",)]:
                    self.damaged_table(table)
        with suppress(Damaged):
            if await self.scan("PRAGMA quick_check(sqlite_master)") != [("ok",)]:
                self.note_damage("", "its schema or its list of free pages is unsound")

    async def _commit_waiting(self) -> None:
        group: list[_Append] = []
        try:
            while self._waiting:
                group, self._waiting = self._waiting, []
                errors = await self._commit_group([item.values for item in group])
                for i, (_, stored) in enumerate(group):
                    if stored.cancelled():
                        continue
                    if i in errors:
                        stored.set_exception(errors[i])
                    else:
                        stored.set_result(None)
                if len(group) >= _BUSY_GROUP:
                    await asyncio.sleep(_GATHER_SECONDS)
        except BaseException:
            group, self._waiting = group + self._waiting, []
            for _, stored in group:
                if not stored.done():
                    stored.set_exception(StoreFailed("the write was interrupted"))
            raise

    async def _commit_group(self, group: list[list[object]]) -> dict[int, Exception]:
        """Commit the group, and return the errors of the appends that were not stored."""
        try:
            size = sum(len(str(event)) for values in group for event in values[3::4])
            return await self._writer.write(partial(_commit, group), size)
        except Exception as error:
            if not is_damage(error):
                return {i: StoreFailed(cause(error)) for i in range(len(group))}
        if len(group) > 1:  # one game's bad page must not fail the others
            alone = [await self._commit_group([append]) for append in group]
            return {i: errors[0] for i, errors in enumerate(alone) if errors}
        game, seq = group[0][:2]
        return {0: self.damaged(str(game), BAD_PAGE) if seq else self.damaged_table("events")}


def _commit(group: list[list[object]], db: sqlite3.Connection) -> dict[int, Exception]:
    """Store the group in one transaction, and return its conflicts."""
    values = [value for append in group for value in append]
    if len(values) <= 4 * _ROWS_A_STATEMENT:
        # One statement means one hand-over of the interpreter's lock, not one for each row.
        with suppress(sqlite3.IntegrityError):
            _insert_values(db, values)
            return {}
    conflicts: dict[int, Exception] = {}
    with db:
        db.execute("BEGIN IMMEDIATE")
        try:
            _insert_values(db, values)
        except sqlite3.IntegrityError:
            db.rollback()
            db.execute("BEGIN IMMEDIATE")
            for i, append in enumerate(group):
                try:
                    _insert_values(db, append)
                except sqlite3.IntegrityError:  # only an append's first row can clash
                    conflicts[i] = Conflict()
    return conflicts


def _insert_values(db: sqlite3.Connection, values: list[object]) -> None:
    for start in range(0, len(values), 4 * _ROWS_A_STATEMENT):
        part = values[start : start + 4 * _ROWS_A_STATEMENT]
        rows = ",".join(["(?,?,?,?)"] * (len(part) // 4))
        db.execute(f"INSERT INTO seabattle_events VALUES {rows}", part)
