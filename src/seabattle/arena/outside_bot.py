"""A bot in any language as a `Player`: views go to its input, and commands come from its output."""

import asyncio
import os
from collections.abc import Sequence
from random import Random

from seabattle.arena.program import Program, ProgramFault
from seabattle.core.commands import Command, Fire, Place, Resign
from seabattle.core.errors import Refusal
from seabattle.core.grid import water
from seabattle.core.text import quoted
from seabattle.core.view import View
from seabattle.core.wire import decode_command, encode

START_UP = 5.0  # extra seconds for a process's first answer
_TIME_TO_EXIT = 2.0
# Blind guessing makes a run of wasted shots this many times the usual one once in 500 million.
_WASTE_FACTOR = 20


class BotFailure(Exception):
    """`reason` completes a sentence about the bot. `errors` is the end of its error output."""

    def __init__(self, reason: str, errors: Sequence[str], *, stalled: bool = False) -> None:
        super().__init__(f"The bot {reason}.")
        self.reason = reason
        self.errors = list(errors)
        self.stalled = stalled


class OutsideBot:
    """Its process starts when it must first act, and again after each failure."""

    def __init__(self, argv: Sequence[str], rng: Random, time_limit: float | None) -> None:
        self._argv = argv
        self._rng = rng
        self._time_limit = time_limit
        self._program: Program | None = None

    async def see(self, view: View) -> None:
        if view.phase == "over" and self._program:
            self._program.tell(encode(view))

    async def act(self, view: View) -> Command:
        try:
            _check_progress(view)
            return _command_in(await self._ask(view), view)
        except ProgramFault as fault:
            raise await self.dismiss(str(fault)) from None

    async def dismiss(self, reason: str, *, stalled: bool = False) -> BotFailure:
        """End the process, which can no longer be trusted to be in step, and say why."""
        program = self._program
        await self.close(patience=0)
        return BotFailure(reason, program.last_errors() if program else [], stalled=stalled)

    async def close(self, patience: float = _TIME_TO_EXIT) -> None:
        program, self._program = self._program, None
        if program:
            await program.stop(patience)

    async def _ask(self, view: View) -> bytes:
        limit = self._time_limit
        if self._program is None:
            self._program = await Program.start(self._argv, self._environment())
            limit = None if limit is None else limit + START_UP
        self._program.tell(encode(view))
        try:
            async with asyncio.timeout(limit):
                return await self._program.answer()
        except TimeoutError:
            reason = f"gave no answer in {limit:g} s{_why_silent(self._program, view)}"
            raise await self.dismiss(reason, stalled=True) from None

    def _environment(self) -> dict[str, str]:
        return {**os.environ, "SEABATTLE_SEED": str(self._rng.getrandbits(31))}


def _why_silent(program: Program, view: View) -> str:
    if program.has_unended_line:
        return ": it wrote something, but no newline"
    return (
        f' to a line with "phase":"{view.phase}" (did it miss that line, which has no space'
        " after a colon, get stuck or run slowly, or not flush its answer?)"
    )


def _command_in(line: bytes, view: View) -> Command:
    try:
        command = decode_command(line)
    except Refusal as refusal:
        cause = refusal.values.get("detail", refusal.message)
        shown = quoted(line.decode(errors="replace"))
        raise ProgramFault(f"wrote {shown}, which is no command: {cause.rstrip('.')}") from None
    match command, view.turn:
        case (Resign(), _) | (Place(), None):
            return command
        case Fire(number), turn if turn and number == turn.number:
            return command
    sent = f"fire for turn {command.turn}" if isinstance(command, Fire) else type(command).__name__
    due = f"fire for turn {view.turn.number}" if view.turn else "place"
    raise ProgramFault(
        f"sent {sent.lower()} when {due} was due (a view gets one answer, a finished game none)"
    )


def _check_progress(view: View) -> None:
    """Where the rules allow wasted shots, two bots could waste them for hours."""
    if view.rules.repeats != "wasted" or view.you is None:
        return
    fresh = [shot.result != "wasted" for shot in view.shots_by(view.you)]
    if not any(fresh):
        return
    run = fresh[::-1].index(True)
    cells = water(view.rules).bit_count()
    if run * (cells - sum(fresh)) > _WASTE_FACTOR * cells:
        raise ProgramFault(f"wasted {run} shots in a row")
