"""Finds the bots in a folder: each script or program, and one in each folder inside it."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from seabattle.arena.entrants import JAVASCRIPT, SOURCE_CODE, Entrant, bot_entrant
from seabattle.arena.helper_modules import helpers_among
from seabattle.arena.names import shortened, tidy
from seabattle.core.errors import Refusal

LeaveOut = Callable[[Path, str], None]  # is told each path that is no bot, and why

_SCRIPTS = (".py", *JAVASCRIPT)
_LIBRARIES = (".o", ".so", ".dylib")  # these begin as a program does
_WINDOWS_PROGRAMS = (".exe", ".bat", ".cmd")
# A script, ELF, and Mach-O for one processor or several. The right to execute shows nothing,
# since on a memory stick every file has it.
_PROGRAM_MARKS = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_MAIN = ("bot", "main")
_UNCOMPILED = "source code, so compile it first"


def bots_in(folder: Path, leave_out: LeaveOut) -> list[Entrant]:
    """In the order of their names, which is the same on every computer."""
    paths = _listing(folder)
    reasons = _not_bots([path for path in paths if not os.path.isdir(path)])  # noqa: PTH112
    bots = []
    for path in paths:
        try:
            found = reasons.get(path) or _bot_at(path)
        except Refusal as refusal:
            found = refusal.message.rstrip(".")
        if isinstance(found, str):
            leave_out(path, found)
        else:
            bots.append(found)
    if not bots:
        raise Refusal("bad_player.no_bots", path=folder)
    if len(bots) == 1 and bots[0].name in _MAIN:
        return [_called(bots[0], folder.resolve().name)]
    return bots


def _bot_at(path: Path) -> Entrant | str:
    """The bot that is this file or is in this folder, or why there is none."""
    if not path.is_dir():
        return _called(_bot(path), path.stem)
    files = [file for file in _listing(path) if not os.path.isdir(file)]  # noqa: PTH112
    reasons = _not_bots(files)
    programs = [file for file in files if file not in reasons]
    mains = [file for file in programs if file.stem.lower() in _MAIN]
    if len(chosen := mains or programs) == 1:
        return _called(_bot(chosen[0]), path.name)
    if chosen:
        return f"it holds {chosen[0].name} and {chosen[1].name}, so call only the bot's file bot"
    source = next((file for file in files if reasons[file] == _UNCOMPILED), None)
    return f"{source.name} is {_UNCOMPILED}" if source else "no bot in it"


def _bot(file: Path) -> Entrant:
    # A bare name would be looked for on PATH, or taken for an option.
    bare = not file.is_absolute() and (len(file.parts) == 1 or str(file).startswith("-"))
    return bot_entrant([f"{os.curdir}{os.sep}{file}" if bare else str(file)])


def _called(bot: Entrant, name: str) -> Entrant:
    return replace(bot, name=shortened(tidy(name)) or bot.name)


def _listing(folder: Path) -> list[Path]:
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
    except OSError as error:
        raise Refusal("bad_file.unreadable", path=folder, detail=error.strerror) from None
    return sorted(paths, key=lambda path: (path.name.casefold(), path.name))


def _not_bots(paths: list[Path]) -> dict[Path, str]:
    files = [path for path in paths if os.path.isfile(path)]  # noqa: PTH113 (Path's may raise)
    scripts = [file for file in files if file.suffix.lower() in _SCRIPTS]
    programs = {file: file.stem for file in files if file not in scripts and _is_program(file)}
    reasons = helpers_among(scripts)
    for path in set(paths).difference(scripts, programs):
        if path.suffix.lower() not in SOURCE_CODE:
            reasons[path] = "not a program that this computer can run"
        elif path.stem in programs.values():
            reasons[path] = "source code, and the program beside it plays"
        else:
            reasons[path] = _UNCOMPILED
    return reasons


def _is_program(file: Path) -> bool:
    if sys.platform == "win32":
        return file.suffix.lower() in _WINDOWS_PROGRAMS
    if file.suffix.lower() in (*_LIBRARIES, ".class"):  # Java's mark is also Mach-O's
        return False
    try:
        with file.open("rb") as stream:
            return stream.read(4).startswith(_PROGRAM_MARKS)
    except OSError:
        return False
