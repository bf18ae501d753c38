"""A PLAYER on the command line: a level's name, or the command that starts a bot."""

import os
import shlex
import shutil
import sys
import sysconfig
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random, SystemRandom

from msgspec import Struct

from seabattle.arena.outside_bot import OutsideBot
from seabattle.computer.player import Computer
from seabattle.core.errors import Refusal
from seabattle.core.levels import LEVELS, Level
from seabattle.core.text import printable
from seabattle.files.text import suggesting
from seabattle.table.play import Player

_NAME_LENGTH = 20  # so that the report fits 80 columns


class Entrant(Struct, frozen=True):
    name: str
    level: Level | None = None
    argv: tuple[bytes, ...] = ()  # bytes, since a path need not be text in any encoding


def parse_entrant(text: str) -> Entrant:
    """The player that `text` names, or a refusal if there is no such level or program."""
    for level in LEVELS:
        if text.strip().lower() == level:
            return Entrant(level, level)
    words = _words(text)
    argv = [*_launcher(words[0]), *words[1:]]
    name = " ".join(printable(" ".join(Path(word).name for word in words)).split())
    if len(name) > _NAME_LENGTH:
        name = name[: _NAME_LENGTH - 3] + "..."
    return Entrant(name or "bot", argv=tuple(os.fsencode(word) for word in argv))


@asynccontextmanager
async def open_player(
    entrant: Entrant, rng: Random | None = None, time_limit: float | None = None
) -> AsyncIterator[Player]:
    """A player for any number of games. A bot that fails raises `BotFailure` as it acts."""
    rng = rng or Random(SystemRandom().getrandbits(128))
    if entrant.level:
        yield Computer(entrant.level, rng)
        return
    bot = OutsideBot([os.fsdecode(word) for word in entrant.argv], rng, time_limit)
    try:
        yield bot
        await bot.close()
    finally:
        await bot.close(patience=0)


def _words(text: str) -> list[str]:
    """Split as a shell would, though none is run."""
    if _is_file(text):
        return [text]  # a path, even if it holds spaces
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if sys.platform == "win32":
        lexer.escape = ""  # backslashes separate folders
    try:
        words = [os.path.expanduser(word) for word in lexer]  # noqa: PTH111 (words are not paths)
    except ValueError as error:
        raise Refusal("bad_player.unreadable", typed=text, detail=error) from None
    if not words:
        raise Refusal("bad_player.blank", levels=LEVELS)
    return words


def _launcher(program: str) -> list[str]:
    is_file = _is_file(program)
    if is_file and program.lower().endswith(".py") and not _has_own_interpreter(program):
        return [sys.executable, program]
    # `seabattle` and `python` are found even if this environment has not been activated.
    path = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    if found := shutil.which(program, path=path) or shutil.which(str(Path(program).absolute())):
        return [found]
    if is_file:
        raise Refusal("bad_player.not_executable", path=program[:200])
    raise suggesting(
        Refusal("bad_player.unknown", path=program[:200]), program, LEVELS, "context.players"
    )


def _has_own_interpreter(script: str) -> bool:
    if sys.platform == "win32" or not os.access(script, os.R_OK | os.X_OK):
        return False
    with Path(script).open("rb") as file:
        return file.read(2) == b"#!"


def _is_file(text: str) -> bool:
    return os.path.isfile(text)  # noqa: PTH113 (`Path.is_file` raises for a very long name)
