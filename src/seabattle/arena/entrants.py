"""A PLAYER on the command line: a level or the command that starts a bot, and perhaps a name."""

import os
import re
import shlex
import shutil
import sys
import sysconfig
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random, SystemRandom

from msgspec import Struct
from msgspec.structs import replace

from seabattle.arena.names import NAME_LENGTH, name_of, tidy
from seabattle.arena.outside_bot import OutsideBot
from seabattle.computer.player import Computer
from seabattle.core.errors import Refusal
from seabattle.core.levels import LEVELS, Level
from seabattle.files.text import suggesting
from seabattle.table.play import Player

JAVASCRIPT = (".js", ".mjs", ".cjs")
SOURCE_CODE = (".c", ".cc", ".cpp", ".cs", ".go", ".java", ".kt", ".rs")


class Entrant(Struct, frozen=True):
    name: str
    level: Level | None = None
    argv: tuple[bytes, ...] = ()  # bytes, since a path need not be text in any encoding
    words: tuple[str, ...] = ()  # the command as it was typed, if the name was made from that


def parse_entrant(text: str) -> Entrant:
    """The player in `PLAYER` or `NAME=PLAYER`, or a refusal if there is no such level or program.

    A path or a command may hold "=" too, so text that is a player as it stands has no name.
    """
    try:
        return _unnamed(text)
    except Refusal:
        name, equals, player = text.partition("=")
        if not equals or _is_mistyped_command(name) or os.path.lexists(text):
            raise
    if not 1 <= len(tidy(name)) <= NAME_LENGTH:
        raise Refusal("bad_player.name", name=name, most=NAME_LENGTH)
    return replace(_unnamed(player.strip()), name=tidy(name), words=())


def bot_entrant(words: Sequence[str]) -> Entrant:
    """The bot that this command starts."""
    argv = [*_launcher(words[0]), *words[1:]]
    shown = tuple(map(tidy, words))
    return Entrant(name_of(shown), argv=tuple(map(os.fsencode, argv)), words=shown)


def level_in(text: str) -> Level | None:
    return next((level for level in LEVELS if text.strip().lower() == level), None)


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


def _unnamed(text: str) -> Entrant:
    level = level_in(text)
    return Entrant(level, level) if level else bot_entrant(_words(text))


def _is_mistyped_command(name: str) -> bool:
    """`pyhton bot.py --level=captain` is a mistake, and not a name for `captain`."""
    return bool(re.search(r"\s--?\w", name)) or any(map(_is_file, name.split()[1:]))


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
    is_file, lower = _is_file(program), program.lower()
    if is_file and lower.endswith(".py") and not _has_own_interpreter(program):
        return [sys.executable, program]
    if is_file and lower.endswith(JAVASCRIPT) and not _has_own_interpreter(program):
        if node := shutil.which("node"):
            return [node, program]
        raise Refusal("bad_player.no_node", path=program[:200])
    # `seabattle` and `python` are found even if this environment has not been activated.
    path = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    if found := shutil.which(program, path=path) or shutil.which(str(Path(program).absolute())):
        return [found]
    if is_file and lower.endswith(SOURCE_CODE):
        raise Refusal("bad_player.source", path=program[:200])
    if is_file:
        raise Refusal("bad_player.not_executable", path=program[:200])
    if os.path.isdir(program):  # noqa: PTH112 (as in `_is_file`)
        raise Refusal("bad_player.folder", path=program[:200])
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
