"""From `--db` to an open store."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from seabattle.core.errors import Refusal
from seabattle.core.text import quoted
from seabattle.store.base import Store
from seabattle.store.sqlite import SqliteStore


@asynccontextmanager
async def open_store(where: str, *, create: bool = True) -> AsyncIterator[Store]:
    """The store at an SQLite file's path or a `postgresql://` URL."""
    store = _store_for(where)
    try:
        await store.open(create=create)
        yield store
    finally:
        await store.close()


def is_same_store(one: str, other: str) -> bool:
    with suppress(OSError):  # a URL, or a file that is yet to be made
        return _path(one).samefile(_path(other))
    return one == other


def _path(where: str) -> Path:
    return Path(os.path.expanduser(where))  # noqa: PTH111 (Path's raises)


def _store_for(where: str) -> Store:
    scheme, is_url, _ = where.partition("://")
    if not is_url:
        return SqliteStore(_path(where))
    if scheme not in ("postgresql", "postgres"):
        raise Refusal(
            "bad_store",
            f"A database is an SQLite file's path or a postgresql:// URL, not {quoted(scheme)}.",
        )
    try:
        from seabattle.store.postgres import PostgresStore
    except ImportError:
        raise Refusal(
            "bad_store",
            "PostgreSQL needs Seabattle's postgres extra. In a clone, install it with: "
            '.venv/bin/pip install -e ".[postgres]". Elsewhere, add asyncpg to the installation.',
        ) from None
    return PostgresStore(where)
