"""Seat tokens on this user's disk, so that the same command resumes a seat.

A seat is a file. A live client holds a lock on it, which the system frees however the client
ends; so a second terminal can tell a seat that is in use from one that was left.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import Struct

from seabattle.core.errors import Refusal
from seabattle.files.data_folder import data_folder

FORMAT = 2  # 1 had no `key`, and always a token
KEPT_DAYS = 90  # since a seat was last used


class SavedSeat(Struct, kw_only=True):
    format: int = FORMAT
    token: str = ""  # empty until the server's answer to a join or a pass has arrived
    key: str | None = None  # that request's key, with which it can be repeated
    games: list[str]  # the first game, then each rematch; or a tournament, then its games
    servers: list[str]  # every address known to be this server: no other is shown the token
    name: str | None = None  # as given to --name
    made: bool = False  # whether this seat made the game
    hosted: bool = False

    def is_for(self, name: str | None) -> bool:
        """May a command with this --name, or with none, resume it?"""
        return name is None or (self.name or "").casefold() == name.casefold()


class HeldSeat:
    """A saved seat's file, open and locked."""

    def __init__(self, path: Path, file: BinaryIO, saved: SavedSeat) -> None:
        self._path = path
        self._file = file
        self.saved = saved
        self.muted = False  # whether the pass that has just brought it here says so

    def write(self) -> None:
        self._file.seek(0)
        self._file.write(msgspec.json.encode(self.saved))
        self._file.truncate()
        os.fsync(self._file.fileno())

    def confirm(self, token: str) -> None:
        self.saved.token, self.saved.key = token, None
        with suppress(OSError):  # the key still leads to the token
            self.write()

    def follow(self, game: str) -> None:
        if game not in self.saved.games:
            self.saved.games.append(game)
            with suppress(OSError):  # the first game's code still leads to this one
                self.write()

    def release(self) -> None:
        self._file.close()

    def discard(self) -> None:
        self.release()
        with suppress(OSError):
            self._path.unlink()


class SavedSeats:
    def __init__(self) -> None:
        self._folder = data_folder() / "seats"
        try:  # before any seat is taken, since its token could not be kept
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self._folder).close()
        except OSError as error:
            raise self._unwritable(error) from None

    def find(self, wanted: Callable[[SavedSeat], bool]) -> list[tuple[Path, SavedSeat]]:
        """The `wanted` seats, the last used first. Old ones are thrown away."""
        found = []
        for path in self._folder.glob("*.json"):
            with suppress(OSError, ValueError, RecursionError):
                used = path.stat().st_mtime
                if used < time.time() - KEPT_DAYS * 86_400:
                    path.unlink()
                elif wanted(saved := msgspec.json.decode(path.read_bytes(), type=SavedSeat)):
                    found.append((-used, path, saved))
        return [(path, saved) for _, path, saved in sorted(found)]

    def hold(self, path: Path, saved: SavedSeat) -> HeldSeat | None:
        """None if another terminal holds it."""
        try:
            file = path.open("r+b", buffering=0)
            path.touch()
        except OSError as error:
            raise self._unwritable(error) from None
        if _lock(file):
            return HeldSeat(path, file, saved)
        file.close()
        return None

    def add(self, saved: SavedSeat) -> HeldSeat:
        try:
            # mkstemp makes a file that only its owner can read.
            descriptor, name = tempfile.mkstemp(".json", f"{saved.games[0]}-", self._folder)
            file = os.fdopen(descriptor, "r+b", buffering=0)
            _lock(file)
            held = HeldSeat(Path(name), file, saved)
            held.write()
        except OSError as error:
            raise self._unwritable(error) from None
        return held

    def _unwritable(self, error: OSError) -> Refusal:
        return Refusal("unwritable", path=self._folder, detail=error.strerror)


def _lock(file: BinaryIO) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(1 << 30)  # past the end, because Windows lets nobody read a locked byte
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # a file system with no locks must not keep its user from playing
    return True
