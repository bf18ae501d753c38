"""Room that is kept on a disk for the day that it is full, since deleting needs room too."""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import IO

_SIZE = 2 * 1024 * 1024
_SLACK = 128 * 1024  # left free, for the WAL


class Reserve:
    """A temporary file, which goes when the process does, however it ends."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file: IO[bytes] | None = None

    def fill(self) -> bool:
        """Take as much of the reserve as there is room for. Is there room to spare?"""
        with suppress(OSError):  # a disk that can't be asked is left to fail by itself
            disk = shutil.disk_usage(self._folder)
            with suppress(OSError):
                self._file = self._file or tempfile.TemporaryFile(buffering=0, dir=self._folder)  # noqa: SIM115
                missing = min(_SIZE, disk.total // 8) - self._file.tell()
                # Random bytes, since zeros take no room on a disk that compresses.
                self._file.write(os.urandom(max(0, min(missing, disk.free - _SLACK))))
            return shutil.disk_usage(self._folder).free >= 2 * _SLACK
        return True

    def release(self) -> None:
        if self._file:
            self._file.close()
            self._file = None
