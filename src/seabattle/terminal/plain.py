"""A network game line by line: for screen readers, pipes, and seats that a bot plays."""

import asyncio
import io
import sys
import threading
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from random import Random

from seabattle.core.commands import Command, Place
from seabattle.core.errors import Refusal
from seabattle.core.grid import cell_name
from seabattle.core.text import printable, quoted
from seabattle.core.view import View
from seabattle.files.standard_input import take_standard_input
from seabattle.table.play import Player, play
from seabattle.terminal import boards, narration
from seabattle.terminal.commands import commands_for, split_command
from seabattle.terminal.console import (
    NEVER_ENDS,
    TOO_LONG,
    Console,
    PlayerLeft,
    read_line,
    too_long,
)
from seabattle.terminal.countdown import own_seconds
from seabattle.terminal.entry import FleetEntry
from seabattle.terminal.narration import Line
from seabattle.terminal.network_game import NetworkGame


class PlainClient:
    """Through a pipe, a shot waits for its turn, so a whole game can be written in advance."""

    def __init__(self, game: NetworkGame, console: Console, fleet: Place | None) -> None:
        self._game = game
        self._console = console
        self._say = console.say
        self._fleet = fleet
        self._entry = FleetEntry(game.view.rules, Random())
        self._prompted: object = None
        self._changed = asyncio.Event()
        self._in_hand = ""  # a line that has been read, and not yet dealt with
        game.tell = lambda line: console.say(_written(line))
        game.waits_for_connection = not console.interactive

    def unsent(self) -> list[str]:
        """What the player has entered, and would lose by leaving now."""
        ships = ["your fleet"] if self._entry.placed and self._game.may_place else []
        line = [quoted(self._in_hand)] if self._in_hand else []
        return ships + self._game.unsent_salvo() + line

    async def run(self) -> None:
        """Until the player leaves, which raises `PlayerLeft`."""
        tasks = [asyncio.create_task(self._follow()), asyncio.create_task(self._read())]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _follow(self) -> None:
        game = self._game
        async with aclosing(game.seat.views()) as views:
            async for view in views:
                if view.game != game.view.game:
                    self._entry = FleetEntry(view.rules, Random())
                game.update(view)
                # Only once: by a rematch, the opponent has seen this fleet.
                fleet, self._fleet = self._fleet, None
                if fleet and game.may_place:
                    await game.place(fleet)
                elif fleet and view.fleet not in (None, fleet.ships):
                    game.note(narration.FLEET_FILE_UNUSED)
                self._prompt()
                self._changed.set()

    async def _read(self) -> None:
        game = self._game
        await self._changed.wait()
        async for typed in _typed_lines(self._say):
            self._in_hand = typed
            if not (self._console.interactive or self._watching) and game.is_shot(typed):
                await self._until(lambda: game.may_place or game.may_fire or self._over)
                if self._over:
                    self._say(
                        f"The game is over, so the input from {quoted(typed)} on is not used."
                    )
                    self._in_hand = ""
                    break
            line = self._console.echoed(typed)
            try:
                await self._take(line)
            except Refusal as refusal:
                self._say(refusal.message)
            self._in_hand = ""
            await self._until(lambda: not game.unanswered)
            self._prompt()
        if self._watching and not self._console.interactive:  # a spectator needs no input
            await self._until(lambda: game.finished is not None)
        raise PlayerLeft("end of input")

    @property
    def _watching(self) -> bool:
        return self._game.view.you is None

    @property
    def _over(self) -> bool:
        return self._game.view.outcome is not None

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    async def _take(self, line: str) -> None:
        match split_command(line)[0] or line.lower():
            case "quit":
                self._in_hand = ""
                raise PlayerLeft("quit")
            case "help":
                self._help()
            case "board":
                self._draw()
            case "review" if line.startswith("/"):
                await self._review()
            case "r" | "random" | "undo" as word if self._game.may_place:
                await self._arrange(word)
            case _:
                await self._game.enter(line, self._arrange)

    async def _review(self) -> None:
        view, self._in_hand = self._game.last_finished("review"), ""
        self._say(f"Reviewing game {view.game}...")
        from seabattle.terminal.review import print_review, review_aside  # it brings NumPy

        print_review(await review_aside(view), every_shot=False)
        sys.stdout.flush()

    async def _arrange(self, line: str) -> None:
        entry = self._entry
        before = list(entry.placed)
        entry.take(line)
        if entry.done:
            fleet, entry.placed = tuple(entry.placed), before  # which stay if it is refused
            await self._game.place(Place(fleet))

    def _prompt(self) -> None:
        """Say what is wanted next, but only when that has changed."""
        game, view = self._game, self._game.view
        if game.unanswered:
            return
        step = len(self._entry.placed) if game.may_place else 0, len(game.called)
        # A move is asked for once, whoever comes meanwhile: a program would answer twice.
        due = view.must_place or view.must_fire
        late = not due and any(
            p and p.awaited and s != view.you for s, p in enumerate(view.players)
        )
        wanted = (game.moment, view.phase, view.must_place, None in view.players, step, late)
        if wanted == self._prompted:
            return
        self._prompted = wanted
        seconds = own_seconds(view)
        clock = ""
        if seconds is not None:
            clock = narration.time_allowed(view, max(0, seconds - game.waited))
        if game.may_place:
            self._draw()
            if clock:
                self._say(clock)
            self._say(self._entry.question)
        elif view.turn is not None and game.called:
            called = ", ".join(cell_name(view.rules, cell) for cell in game.called)
            self._say(f"Aiming at {called}: {view.turn.shots - len(game.called)} more.")
        elif view.turn is not None and game.may_fire:
            self._draw()
            self._say(f"{narration.standing(view)} {clock}".rstrip())
        elif self._over:
            self._draw()
            self._say("/review grades the shots, and /save writes the game's record.")
            again = "Stay for any rematch" if self._watching else "Type /rematch for another game"
            self._say(f"{again}, or /quit.")
        else:
            if self._watching and view.turn is not None:
                self._draw()
            self._say(narration.standing(view))

    def _draw(self) -> None:
        if self._game.may_place:
            self._game.picture.own.lay(self._entry.placed)
        if self._watching:
            left, right = (narration.whose_sea(self._game.view, seat) for seat in (0, 1))
            self._say(f"{left} is on the left, and {right} on the right.")
        self._say(boards.side_by_side(self._game.picture))

    def _help(self) -> None:
        legend = boards.legend(self._game.picture)
        if self._watching:
            self._say(f"H is a hit, X a miss. The ships, which show at the end: {legend}.")
        else:
            self._say(
                "Your board is on the left and your shots on the right. H is a hit, X a miss."
            )
            self._say(f"Your ships: {legend}.")
            self._say("On your turn, a cell such as B7 is your shot. Any other text is chat.")
        commands = {"/board": "show the boards again", **commands_for(self._game.view)}
        for command, effect in commands.items():
            self._say(f"  {command:14}{effect}")


async def play_with_bot(
    game: NetworkGame, console: Console, bot: Player, fleet: Place | None
) -> None:
    """Let `bot` play one game, and tell it as it goes."""
    game.tell = lambda line: console.say(_written(line))
    await play(_Narrated(game), _Supplied(bot, fleet))
    console.say(boards.side_by_side(game.picture))


class _Narrated:
    def __init__(self, game: NetworkGame) -> None:
        self._game = game

    async def views(self) -> AsyncGenerator[View, None]:
        async with aclosing(self._game.seat.views()) as views:
            async for view in views:
                self._game.update(view)
                yield view

    async def send(self, command: Command) -> None:
        try:
            await self._game.seat.send(command)
        except Refusal as refusal:
            if not refusal.overtaken:  # as when the opponent resigns while the bot thinks
                raise


class _Supplied:
    """A player whose fleet may have been chosen for it."""

    def __init__(self, player: Player, fleet: Place | None) -> None:
        self._player = player
        self._fleet = fleet

    async def see(self, view: View) -> None:
        await self._player.see(view)

    async def act(self, view: View) -> Command:
        if view.must_place and self._fleet:
            return self._fleet
        return await self._player.act(view)


async def _typed_lines(say: Callable[[str], None]) -> AsyncGenerator[str, None]:
    """Standard input, read by a thread: no other way works on files, pipes and Windows alike."""
    if sys.stdin is None:
        return
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str | PlayerLeft] = asyncio.Queue()
    wanted = threading.Semaphore(0)
    # Python can't exit while a thread waits inside the buffer of `sys.stdin`, so go round it.
    raw = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    if not sys.stdin.isatty():
        raw = take_standard_input()
    stream = io.TextIOWrapper(raw, sys.stdin.encoding, errors="replace")

    def read() -> None:
        with suppress(RuntimeError):  # the loop has closed
            while wanted.acquire():
                line: str | PlayerLeft
                try:
                    line = read_line(stream)
                except OSError:
                    line = ""
                except PlayerLeft as endless:
                    line = endless
                loop.call_soon_threadsafe(lines.put_nowait, line)

    threading.Thread(target=read, daemon=True).start()
    while True:
        wanted.release()
        if not (line := await lines.get()):
            return
        if isinstance(line, PlayerLeft):
            say(NEVER_ENDS)
            raise line
        if too_long(line):
            say(TOO_LONG)
        else:
            yield printable(line)


def _written(line: Line) -> str:
    """Chat is marked, so that nobody can pass it off as a shot's answer."""
    if line.kind == "chat":
        return f"{line.who} says: {line.text}"
    return f"{line.who}: {line.text}" if line.who else line.text
