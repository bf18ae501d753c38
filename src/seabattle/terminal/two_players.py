"""Two people at one console: whose screen it is, and how it passes to the other.

Each is a player of the shared loop, and is handed only their own seat's views. A view reaches the
screen only while its owner has it, and the screen is cleared before it changes hands.
"""

from collections.abc import Sequence
from itertools import chain
from random import Random

from msgspec.structs import replace

from seabattle.core.commands import Command, Resign
from seabattle.core.rules import Rules
from seabattle.core.view import View
from seabattle.terminal.console import PlayerLeft
from seabattle.terminal.person import Person, Resigned
from seabattle.terminal.shared_console import SharedConsole
from seabattle.terminal.turn_words import turns_in


class TwoPlayers:
    """One game's. With `quick`, no fleet is shown once placed, so the battle needs no hand-over."""

    def __init__(
        self, console: SharedConsole, rules: Rules, names: Sequence[str], quick: bool, rng: Random
    ) -> None:
        self._console = console
        self._names = names
        self._quick = quick
        self._people = [
            Person(console, rules, Random(rng.getrandbits(128)), seat=seat, friend=names[1 - seat])
            for seat in (0, 1)
        ]
        self.players = (_Player(self, 0), _Player(self, 1))
        self._at_keyboard: int | None = None  # the seat whose screen it is
        self._private = False  # the screen may show that seat's fleet
        self._prepared: set[int] = set()
        self._in_battle: set[int] = set()
        self._left: PlayerLeft | None = None

    async def see(self, seat: int, view: View) -> None:
        if view.phase == "placing":
            return
        if seat == self._at_keyboard and seat in self._in_battle:
            await self._people[seat].see(self._as_shown(view))
        elif self._quick:
            self._people[seat].overhear(view)

    async def act(self, seat: int, view: View) -> Command:
        if self._left:  # the other seat's loop may run once more before it is stopped
            raise self._left
        try:
            return await self._act(seat, view)
        except Resigned:
            return Resign()
        except PlayerLeft as left:
            self._left = left
            raise

    def hide(self) -> None:
        """Take any fleet off the screen."""
        if self._private:
            self._console.clear()
            self._private = False

    async def _act(self, seat: int, view: View) -> Command:
        person, in_the_open = self._people[seat], self._quick and view.turn is not None
        if in_the_open:
            self._put_away()
            self._at_keyboard = seat
        elif seat != self._at_keyboard:
            self._hand_over(seat)
        if seat not in self._prepared:
            self._prepared.add(seat)
            person.prepare(placed=not view.must_place)
        if view.turn is not None:
            if seat not in self._in_battle:
                self._in_battle.add(seat)
                person.explain_battle()
                if not self._quick:
                    person.overhear(_until_own_last_turn(view))
            if in_the_open:
                person.hide_fleet()
            await person.see(self._as_shown(view))
            where = "above" if view.rules.clues else "on the right"
            own, other = self._names[seat], self._names[1 - seat]
            self._console.say(f"{own}'s turn. {other}'s sea is {where}.")
        return await person.act(view)

    def _as_shown(self, view: View) -> View:
        return replace(view, fleet=None, mines=None) if self._quick else view

    def _put_away(self) -> None:
        """Let whoever has the screen take a last look at it."""
        if self._private and self._at_keyboard is not None:
            self._people[self._at_keyboard].draw()
            name = self._names[self._at_keyboard]
            self._console.wait_for_enter(f"{name}, press Enter to hide your fleet.")
            self.hide()

    def _hand_over(self, seat: int) -> None:
        self._put_away()
        self._at_keyboard = seat
        name, other = self._names[seat], self._names[1 - seat]
        self._console.wait_for_enter(f"Over to {name}. Press Enter once {other} is looking away.")
        self._private = True


def _until_own_last_turn(view: View) -> View:
    """In a resumed game, a player needs telling only of what has happened since."""
    turns = list(turns_in(view.log))
    own = [number for number, turn in enumerate(turns, 1) if turn[0].seat == view.you]
    return replace(view, log=list(chain.from_iterable(turns[: max(own, default=0)])))


class _Player:
    def __init__(self, both: TwoPlayers, seat: int) -> None:
        self._both = both
        self._seat = seat

    async def see(self, view: View) -> None:
        await self._both.see(self._seat, view)

    async def act(self, view: View) -> Command:
        return await self._both.act(self._seat, view)
