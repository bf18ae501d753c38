"""What each kind of SQL database provides, and the record of its damage."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from typing import Any, ClassVar, NamedTuple

import msgspec

from seabattle.core.errors import Refusal
from seabattle.store.failures import Damaged
from seabattle.table.table import unreadable

log = logging.getLogger("seabattle")

_MOST_DAMAGE = 1_000
_LONGEST_CAUSE = 2_000

BAD_PAGE = "a page of the database that it needs is damaged"


class Row(NamedTuple):
    at: float  # the time of day, for finding old games
    event: str


class Database(ABC):
    # The dialect's words for the seconds since 1970, and for the items of the JSON list $1.
    NOW: ClassVar[str]
    EACH: ClassVar[str]
    commits_late: ClassVar[bool] = False  # may a write that timed out yet be stored?

    def __init__(self, name: str) -> None:
        self.name = name  # safe to show: it holds no password
        self.version = 0  # of its tables, once it is open
        self.has_peers = False
        # Told a game that another node may have changed, or None if it could be any.
        self.on_change: Callable[[str | None], None] = lambda game: None
        # The cause for each damaged game, and under "" for what can't be tied to one.
        self.damage: dict[str, str] = {}

    @abstractmethod
    async def open(self, *, create: bool = True) -> None:
        """Connect and migrate, or refuse a database that is not ours without changing it.

        Without `create` it is only to be read, and keeps its version.
        """

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def listen(self) -> None:
        """Call `on_change` for other nodes' writes, until cancelled. Some may be missed."""

    @abstractmethod
    async def insert(self, game: str, at: int, rows: Sequence[Row]) -> None:
        """`append`, for events that are already encoded."""

    @abstractmethod
    async def read(self, sql: str, *args: object) -> Sequence[Sequence[Any]]: ...

    @abstractmethod
    async def write(self, sql: str, *args: object) -> Sequence[Sequence[Any]]: ...

    async def scan(self, sql: str, *args: object) -> Sequence[Sequence[Any]]:
        """`read`, for background work that players must not wait for."""
        return await self.read(sql, *args)

    async def delete(self, sql: str, *args: object) -> Sequence[Sequence[Any]]:
        """`write`, for a statement that frees room, and so must work on a full disk."""
        return await self.write(sql, *args)

    async def check_structure(self) -> None:  # noqa: B027 (PostgreSQL's is its own affair)
        """Note damage that reading the games would not find."""

    def wake_peers(self, game: str) -> None:  # noqa: B027 (SQLite's peers poll)
        """Tell the other nodes to look at `game`."""

    def note_damage(self, game: str, why: str) -> None:
        """Record and log damage, once for each game. With no game, once for each cause."""
        if game and game not in self.damage and len(self.damage) >= _MOST_DAMAGE:
            game, why = "", "more games are damaged than can be listed"
        known = self.damage.get(game)
        if known is None:
            self.damage[game] = why
        elif not game and why not in known and len(known) < _LONGEST_CAUSE:
            self.damage[game] = f"{known}; {why}"
        else:
            return
        what = f"Game {game} in {self.name}" if game else self.name
        log.warning("%s is damaged: %s. `seabattle copy` saves what can be read.", what, why)

    def damaged(self, game: str, why: str) -> Refusal:
        self.note_damage(game, why)
        return unreadable(game, why)

    def damaged_table(self, table: str) -> Damaged:
        failure = Damaged(table)
        self.note_damage("", failure.cause)
        return failure


def as_json(games: Collection[str]) -> str:
    return msgspec.json.encode(list(games)).decode()
