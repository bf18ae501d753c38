"""Keeps each game's record, in a file named so that `ann-lost-*` finds Ann's losses."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from seabattle.arena.match import Match, Result
from seabattle.arena.names import numbered
from seabattle.files.saving import try_folder, write_new, writing

_RUN = re.compile(r".*-game\d+(?:-forfeit)?(?:-run(\d{1,9}))?\.json")


class RecordFolder:
    def __init__(self, path: Path, names: Sequence[str]) -> None:
        """Refuses a folder that can't be written, before any game is played."""
        self.path = path
        with writing(path):
            with suppress(FileExistsError):  # if that is a file, the next line says so
                path.mkdir(parents=True)
            try_folder(path)
            earlier = [found for file in path.iterdir() if (found := _RUN.fullmatch(file.name))]
        self.run = 1 + max((int(found[1] or 1) for found in earlier), default=0)
        # Some file systems take "Ann" and "ann" for one name.
        labels = numbered(list(map(_label, names)), key=lambda name: _label(name).casefold())
        self._labels = dict(zip(names, map(_label, labels), strict=True))
        self._files: dict[tuple[int, int], str] = {}

    def __len__(self) -> int:
        return len(self._files)

    def save(self, match: Match, result: Result, record: bytes) -> None:
        stem = self._stem(match, result)
        for run in count(self.run):  # another contest may be writing here too
            path = self.path / (f"{stem}.json" if run == 1 else f"{stem}-run{run}.json")
            with writing(path), suppress(FileExistsError):
                write_new(path, record)
                self._files[result.match, result.game] = path.name
                return

    def discard(self, unwanted: Callable[[int, int], bool]) -> None:
        """Remove those of this run's records whose match and game are `unwanted`."""
        for key in [key for key in self._files if unwanted(*key)]:
            with suppress(OSError):
                (self.path / self._files.pop(key)).unlink()

    def _stem(self, match: Match, result: Result) -> str:
        labels = [self._labels[name] for name in match.names]
        if result.winner is None:
            story = "-tied-with-".join(labels)
        else:
            story = f"{labels[1 - result.winner]}-lost-to-{labels[result.winner]}"
        number = str(result.game + 1).zfill(len(str(match.games)))
        return f"{story}-game{number}{'-forfeit' if result.forfeits else ''}"


def _label(name: str) -> str:
    """Letters and digits of any script, joined by "_". No shell or file system minds those."""
    marks = unicodedata.normalize("NFC", name)
    kept = "".join(mark if unicodedata.category(mark)[0] in "LMN" else " " for mark in marks)
    return "_".join(kept.split()) or "bot"
