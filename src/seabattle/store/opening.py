"""From `--db` to an open store."""

import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from seabattle.core.errors import Refusal
from seabattle.store.base import Store
from seabattle.store.database import Database
from seabattle.store.sqlite import SqliteDatabase

# A mistyped URL, or libpq's `host=... password=...`, must not become the name of a new file.
_LIKE_A_SERVER = re.compile(
    r"(?i)^postgres(ql)?(:|//)|:[^/\\].*@|\b(host|dbname|user|password)\s*="
)


@asynccontextmanager
async def open_store(where: str, *, create: bool = True) -> AsyncIterator[Store]:
    """The store at an SQLite file's path or a `postgresql://` URL."""
    db = _database_at(where)
    try:
        await db.open(create=create)
        yield Store(db)
    finally:
        await db.close()


def is_same_store(one: str, other: str) -> bool:
    with suppress(OSError):  # a URL, or a file that is yet to be made
        return _path(one).samefile(_path(other))
    return one == other


def _path(where: str) -> Path:
    return Path(os.path.expanduser(where))  # noqa: PTH111 (Path's raises)


def _database_at(where: str) -> Database:
    if not where.startswith(("postgresql://", "postgres://")):
        path = _path(where)
        if "://" in where or (_LIKE_A_SERVER.search(where) and not os.path.isfile(path)):  # noqa: PTH113
            # It is not repeated, since it may hold a password.
            raise Refusal("bad_store.address")
        return SqliteDatabase(path)
    try:
        from seabattle.store.postgres import PostgresDatabase
    except ImportError:
        raise Refusal("bad_store.no_driver") from None
    return PostgresDatabase(where)
