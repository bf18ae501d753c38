"""Copies the profiles and the daily fleets between stores. Of two rows, the later one is kept."""

from collections.abc import AsyncIterator, Sequence
from typing import Any, NamedTuple

from seabattle.store.database import Database

_ROWS_A_STEP = 50


class Table(NamedTuple):
    name: str
    key: tuple[str, ...]
    others: tuple[str, ...]
    replaces: str = "excluded.at >= mine.at"  # when a row takes the place of the target's

    @property
    def columns(self) -> str:
        return ", ".join((*self.key, *self.others))


# Passes are left out: each would work a second time in the copy.
TABLES = (
    Table("daily_fleets", ("day",), ("puzzle",), replaces="FALSE"),
    Table(
        "daily_tries",
        ("profile", "day"),
        ("at", "local_day", "utc_offset", "puzzle", "cells", "score", "grade"),
        replaces="excluded.at >= mine.at AND (mine.score IS NULL OR excluded.cells = mine.cells)",
    ),
    Table(
        "profile_games",
        ("profile", "game"),
        ("seat", "at", "length", "rules_hash", "grade", "sighting", "result", "rules"),
        replaces="excluded.result IS NOT NULL AND (mine.result IS NULL OR excluded.at >= mine.at)",
    ),
    Table("profile_devices", ("device",), ("profile", "at")),
)


async def pages_of(db: Database, table: Table) -> AsyncIterator[Sequence[Sequence[Any]]]:
    key, width = ", ".join(table.key), len(table.key)
    sql = (
        f"SELECT {table.columns} FROM seabattle_{table.name} "
        f"WHERE ({key}) > {_parameters(0, width)} ORDER BY {key} LIMIT {_ROWS_A_STEP}"
    )
    after: Sequence[Any] = [""] * width
    while rows := await db.scan(sql, *after):
        yield rows
        after = rows[-1][:width]


async def store_rows(db: Database, table: Table, rows: Sequence[Sequence[Any]]) -> None:
    width = len(rows[0])
    values = ", ".join(_parameters(row * width, width) for row in range(len(rows)))
    changes = ", ".join(f"{column} = excluded.{column}" for column in table.others)
    await db.write(
        f"INSERT INTO seabattle_{table.name} AS mine ({table.columns}) VALUES {values} "
        f"ON CONFLICT ({', '.join(table.key)}) DO UPDATE SET {changes} WHERE {table.replaces}",
        *(value for row in rows for value in row),
    )


def _parameters(before: int, count: int) -> str:
    return "(" + ", ".join(f"${before + number}" for number in range(1, count + 1)) + ")"
