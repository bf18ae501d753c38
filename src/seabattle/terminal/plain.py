"""A network game line by line: for screen readers and pipes."""

import asyncio
import sys
from collections.abc import Callable, Iterable
from contextlib import aclosing
from functools import partial
from random import Random

from seabattle.core.commands import Place
from seabattle.core.errors import Refusal
from seabattle.core.grid import cell_name
from seabattle.core.text import quoted
from seabattle.terminal import arming, boards, narration
from seabattle.terminal.commands import commands_for, split_command
from seabattle.terminal.console import (
    Console,
    PlayerLeft,
)
from seabattle.terminal.countdown import own_seconds
from seabattle.terminal.entry import FleetEntry
from seabattle.terminal.log_lines import Line
from seabattle.terminal.network_game import NetworkGame
from seabattle.terminal.shape_pictures import all_shapes
from seabattle.terminal.typed_lines import typed_lines
from seabattle.terminal.wording import example_cell, how_to_arm, mines_laid, special_rules


class PlainClient:
    """Through a pipe, a shot waits for its turn, so a whole game can be written in advance."""

    def __init__(self, game: NetworkGame, console: Console, fleet: Place | None) -> None:
        self._game = game
        self._console = console
        self._say = console.say
        self._fleet = fleet
        self._entry = FleetEntry(game.view.rules, Random())
        self._prompted: object = None
        self._explained: set[str] = set()
        self._changed = asyncio.Event()
        self._in_hand = ""  # a line that has been read, and not yet dealt with
        game.tell = partial(tell, console)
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
                fleet, self._fleet = game.from_file(self._fleet), None
                if fleet:
                    await game.place(fleet)
                self._prompt()
                self._changed.set()

    async def _read(self) -> None:
        game = self._game
        await self._changed.wait()
        async for typed in typed_lines(self._say):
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
            case "ships" if line.startswith("/"):
                await self._game.enter(line, self._arrange)
                self._say_each(all_shapes(self._game.view.rules))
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

        print_review(await review_aside(view), every_shot=False, you=view.you)
        sys.stdout.flush()

    async def _arrange(self, line: str) -> None:
        entry = self._entry
        before, entry.dealt = (list(entry.placed), list(entry.mines)), ()
        entry.take(line)
        if entry.done:
            fleet = entry.place
            entry.placed, entry.mines = before  # which stay if it is refused
            if entry.dealt:
                self._say(mines_laid(entry.dealt, self._game.naming))
            await self._game.place(fleet)

    def _say_each(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._say(line)

    def _say_once(self, lines: list[str]) -> None:
        self._say_each(line for line in lines if line not in self._explained)
        self._explained.update(lines)

    def _prompt(self) -> None:
        """Say what is wanted next, but only when that has changed."""
        game, view = self._game, self._game.view
        if game.unanswered:
            return
        step = self._entry.steps if game.may_place else 0, len(game.called)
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
            self._say_each([*self._entry.shape(), self._entry.question])
        elif view.turn is not None and game.called:
            called = ", ".join(cell_name(view.rules, cell) for cell in game.called)
            self._say(f"Aiming at {called}: {view.turn.shots - len(game.called)} more.")
        elif view.turn is not None and game.may_fire:
            self._draw()
            if any(view.turn.weapons.values()):
                self._say_once(how_to_arm(game.naming))
                self._say(f"Weapons left: {arming.weapons_left(game.picture.enemy)}.")
            self._say(f"{narration.standing(view)} {clock}".rstrip())
        elif self._over:
            self._draw()
            self._say("/review grades the shots, and /save writes the game's record.")
            again = "Stay for any rematch" if self._watching else "Type /rematch for another game"
            if view.tournament:
                again = "Stay" if self._watching else "Stay for any next game"
            self._say(f"{again}, or /quit.")
        else:
            if self._watching and view.turn is not None:
                self._draw()
            self._say(narration.standing(view))

    def _draw(self) -> None:
        game, picture = self._game, self._game.picture
        if game.may_place:
            picture.own.lay(self._entry.placed, self._entry.mines)
        if self._watching:
            left, right = (narration.whose_sea(game.view, seat) for seat in (0, 1))
            self._say(f"{left} is on the left, and {right} on the right.")
        self._say(boards.side_by_side(picture))
        self._say_once(boards.special_marks(picture.rules))
        for seat, sea in ((picture.you, picture.own), (1 - picture.you, picture.enemy)):
            whose = f"{narration.whose_sea(game.view, seat)}. " if self._watching else ""
            self._say_each(whose + line for line in boards.radar_readings(sea, game.naming))

    def _help(self) -> None:
        rules, legend = self._game.view.rules, boards.legend(self._game.picture)
        if self._watching:
            self._say(f"H is a hit, X a miss. The ships, which show at the end: {legend}.")
        else:
            self._say(
                "Your board is on the left and your shots on the right. H is a hit, X a miss."
            )
            self._say(f"Your ships: {legend}.")
            cell = example_cell(rules)
            chat = "Chat is off." if self._game.view.chat is False else "Any other text is chat."
            self._say(f"On your turn, a cell such as {cell} is your shot. {chat}")
        if rules.format > 1:
            self._say_each(
                [*boards.special_marks(rules), *special_rules(rules), *all_shapes(rules)]
            )
        commands = {"/board": "show the boards again", **commands_for(self._game.view)}
        for command, effect in commands.items():
            self._say(f"  {command:14}{effect}")


def tell(console: Console, line: Line) -> None:
    # The indent keeps the rest of a long message from passing for a line of the game's.
    console.say(_written(line), indent=2 if line.who else 0)


def _written(line: Line) -> str:
    """Chat is marked, so that nobody can pass it off as a shot's answer."""
    if line.kind == "chat":
        return f"{line.who} says: {line.text}"
    return f"{line.who}: {line.text}" if line.who else line.text
