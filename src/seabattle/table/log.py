"""What a table needs of storage, and the form that keeps it all in memory."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol

from seabattle.core.events import Event

EVERY_EVENT = 2**31 - 1


class Conflict(Exception):
    """The game's log is not of the length that the writer expected."""


class Postponed(Exception):
    """The log will take so many events only after `wait`, during which others may write."""

    def __init__(self, wait: Callable[[], Awaitable[None]]) -> None:
        self.wait = wait


class Log(Protocol):
    async def read(self, game: str, start: int = 0, most: int = EVERY_EVENT) -> list[Event]:
        """Up to `most` of the game's events, from index `start` on; none for an unknown game."""

    async def append(self, game: str, at: int, events: Sequence[Event]) -> None:
        """Store all of `events` durably from index `at`, or none if that index is taken."""


class MemoryLog:
    def __init__(self) -> None:
        self._games: dict[str, list[Event]] = {}

    async def read(self, game: str, start: int = 0, most: int = EVERY_EVENT) -> list[Event]:
        return self._games.get(game, [])[start : start + most]

    async def append(self, game: str, at: int, events: Sequence[Event]) -> None:
        stored = self._games.setdefault(game, [])
        if at != len(stored):
            raise Conflict
        stored.extend(events)
