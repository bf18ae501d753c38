"""Writes network games' records. A series makes several, so no file is ever overwritten."""

import os
import tempfile
from itertools import count
from pathlib import Path

from seabattle.core.errors import Refusal
from seabattle.core.view import View
from seabattle.files.record import encode_record, record_of


def check_writable(name: str) -> None:
    """Find out before the game, and not after its last shot."""
    path = _path(name, "GAME")
    try:
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise _unwritable(path, error) from None


def save(view: View, name: str) -> str:
    """Write the record as `name`, or beside it with a number, and say where it is."""
    wanted, record = _path(name, view.game), encode_record(record_of(view))
    path, numbers = wanted, count(2)
    try:
        while os.path.lexists(path):
            if (
                path.is_file()
                and path.stat().st_size == len(record)
                and path.read_bytes() == record
            ):
                return f"The game is already saved in {path}"
            path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")
        _write_new(path, record)
    except OSError as error:
        raise _unwritable(path, error) from None
    taken = "" if path == wanted else f"{wanted} holds something else. "
    return f"{taken}Saved the game in {path}"


def _path(name: str, game: str) -> Path:
    """In a folder, and with no name at all, the file is named after the game."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises for an unknown user)
    try:
        if name.endswith(("/", os.sep)) or path.is_dir():
            return path / f"seabattle-{game}.json"
        if path.exists() and not path.is_file():
            raise Refusal("bad_file.unwritable", path=path, detail="it is not an ordinary file")
    except OSError as error:
        raise _unwritable(path, error) from None
    return path


def _write_new(path: Path, record: bytes) -> None:
    file = path.open("xb")
    try:
        with file:
            file.write(record)
    except OSError:
        path.unlink()  # half a record would pass for a saved game
        raise


def _unwritable(path: Path, error: OSError) -> Refusal:
    return Refusal("bad_file.unwritable", path=path, detail=error.strerror)
