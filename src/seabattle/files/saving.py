"""Puts a record on the disk, for the console, the terminal client and the arena."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from seabattle.core.errors import Refusal


def unwritable(path: Path, error: OSError) -> Refusal:
    return Refusal("bad_file.unwritable", path=path, detail=error.strerror)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Whatever the system objects to becomes a refusal that names `path`."""
    try:
        yield
    except OSError as error:
        raise unwritable(path, error) from None


def try_folder(folder: Path) -> None:
    """Raise the `OSError` that a new file in `folder` would meet."""
    tempfile.TemporaryFile(dir=folder).close()


def check_replaceable(path: Path, inputs: Iterable[Path]) -> None:
    """Find out now, and not after the last shot. The file is left as it was."""
    with writing(path):
        existed = path.exists()
        if existed and any(other.exists() and path.samefile(other) for other in inputs):
            raise Refusal("bad_file.overwrite", path=path)
        path.open("ab").close()
        if not existed:
            path.resolve().unlink()


def write_new(path: Path, record: bytes) -> None:
    """Raises `FileExistsError` sooner than replace anything."""
    file = path.open("xb")
    try:
        with file:
            file.write(record)
    except BaseException:
        path.unlink()  # half a record would pass for a saved game
        raise


def numbered_paths(path: Path) -> Iterator[Path]:
    """game.json, game-2.json, game-3.json and so on."""
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def beside(path: Path) -> Path:
    """A free name for a rematch's record, such as game-2.json."""
    if not path.is_file():  # such as /dev/stdout
        return path
    return next(other for other in numbered_paths(path) if not os.path.lexists(other))


def rescue(record: bytes) -> str | None:
    """The name of a temporary file that now holds `record`, if even that can be written."""
    with suppress(OSError):
        with tempfile.NamedTemporaryFile(prefix="seabattle-", suffix=".json", delete=False) as file:
            file.write(record)
        return file.name
    return None
