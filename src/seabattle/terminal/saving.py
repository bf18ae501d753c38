"""Writes network games' records. A series makes several, so no file is ever overwritten."""

import os
from pathlib import Path

from seabattle.core.errors import Refusal
from seabattle.core.view import View
from seabattle.files.record import encode_record, record_of
from seabattle.files.saving import numbered_paths, try_folder, write_new, writing


def check_writable(name: str) -> None:
    """Find out before the game, and not after its last shot."""
    path = _path(name, "GAME")
    with writing(path):
        try_folder(path.parent)


def save(view: View, name: str) -> str:
    """Write the record as `name`, or beside it with a number, and say where it is."""
    wanted, record = _path(name, view.game), encode_record(record_of(view))
    for path in numbered_paths(wanted):
        with writing(path):
            if not os.path.lexists(path):
                write_new(path, record)
                break
            if _holds(path, record):
                return f"The game is already saved in {path}"
    taken = "" if path == wanted else f"{wanted} holds something else. "
    return f"{taken}Saved the game in {path}"


def _holds(path: Path, record: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(record) and path.read_bytes() == record


def _path(name: str, game: str) -> Path:
    """In a folder, and with no name at all, the file is named after the game."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises for an unknown user)
    with writing(path):
        if name.endswith(("/", os.sep)) or path.is_dir():
            return path / f"seabattle-{game}.json"
        if path.exists() and not path.is_file():
            raise Refusal("bad_file.unwritable", path=path, detail="it is not an ordinary file")
    return path
