"""All the players on a command line, with folders opened and a different name for each."""

import os
import re
import shutil
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from seabattle.arena.entrants import Entrant, level_in, parse_entrant
from seabattle.arena.folder import LeaveOut, bots_in
from seabattle.arena.names import numbered, told_apart
from seabattle.core.errors import Refusal

MAX_PLAYERS = 100
_INTERPRETER = re.compile(r"(py|python|pypy|node|deno|bun|java|ruby|perl|php|sh|bash)[\d.]*")


def lineup(texts: Sequence[str], leave_out: LeaveOut) -> tuple[Entrant, ...]:
    entrants: list[Entrant] = []
    for text in texts:
        if _is_folder(text):
            entrants += bots_in(Path(text), leave_out)
        elif len(texts) > 2 and _is_interpreter(text):
            raise Refusal("bad_player.unquoted", typed=text)
        else:
            entrants.append(parse_entrant(text))
    if len(entrants) > MAX_PLAYERS:
        raise Refusal("bad_player.too_many", most=MAX_PLAYERS, count=len(entrants))
    names = _distinct_names(entrants)
    return tuple(replace(each, name=name) for each, name in zip(entrants, names, strict=True))


def _is_folder(text: str) -> bool:
    """A level or a program keeps its name, even beside a folder that is called the same."""
    return os.path.isdir(text) and not level_in(text) and not shutil.which(text)  # noqa: PTH112


def _is_interpreter(text: str) -> bool:
    return bool(_INTERPRETER.fullmatch(Path(text).name))


def _distinct_names(entrants: Sequence[Entrant]) -> list[str]:
    names = [entrant.name for entrant in entrants]
    namesakes = defaultdict(list)
    for index, name in enumerate(names):
        namesakes[name].append(index)
    for group in namesakes.values():
        if len(group) > 1 and (bots := [index for index in group if entrants[index].words]):
            longer = told_apart([entrants[index].words for index in bots])
            for index, name in zip(bots, longer, strict=True):
                names[index] = name
    return numbered(names)
