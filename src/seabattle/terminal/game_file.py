"""A game between two people at the console, kept on disk after every move until it is over."""

import os
import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import msgspec
from msgspec import Struct

from seabattle.core.errors import Refusal
from seabattle.core.events import Created, Event
from seabattle.files.data_folder import data_folder
from seabattle.files.saving import unwritable
from seabattle.files.text import check_format, located
from seabattle.table.log import MemoryLog

FORMAT = 1


class _Format(Struct):
    format: int


class _Contents(Struct):
    format: int
    quick: bool
    events: list[Event]


class GameFile(MemoryLog):
    """A log that also writes down its newest game. If it can't, the game goes on in memory."""

    def __init__(self, quick: bool, path: Path | None = None) -> None:
        super().__init__()
        self.quick = quick
        self.path = path or _folder() / f"{secrets.token_hex(8)}.json"
        self.code = ""
        self.failure: Refusal | None = None  # of the last write

    @classmethod
    async def latest(cls) -> Self:
        """The unfinished game that was played last."""
        path = _folder()
        try:
            if not (paths := list(path.glob("*.json"))):
                raise Refusal("bad_option.nothing_to_resume")
            path = max(paths, key=os.path.getmtime)
            data = path.read_bytes()
            try:
                check_format(msgspec.json.decode(data, type=_Format).format, FORMAT, "bad_rules")
            except Refusal as refusal:
                raise located(refusal, str(path)) from None
            contents = msgspec.json.decode(data, type=_Contents)
        except OSError as error:
            raise Refusal("bad_file.unreadable", path=path, detail=error.strerror) from None
        except (ValueError, RecursionError):
            raise Refusal("bad_file.damaged", path=path) from None
        if not contents.events or not isinstance(setup := contents.events[0], Created):
            raise Refusal("bad_file.damaged", path=path)
        file = cls(contents.quick, path)
        await file.append(setup.game, 0, contents.events)
        return file

    async def append(self, game: str, at: int, events: Sequence[Event]) -> None:
        await super().append(game, at, events)
        self.code, self.failure = game, None
        try:
            self._write(msgspec.json.encode(_Contents(FORMAT, self.quick, await self.read(game))))
        except OSError as error:
            self.failure = unwritable(self.path, error)

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()

    def _write(self, data: bytes) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # the fleets are in it
        with (draft := self.path.with_suffix(".new")).open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.path)


def _folder() -> Path:
    return data_folder() / "console"
