"""The person at the console, as a player of the shared loop."""

import re
import textwrap
from itertools import groupby
from random import Random

from msgspec.structs import replace

from seabattle.computer.levels import SUMMARIES
from seabattle.computer.player import hint, move
from seabattle.core.commands import Command, Fire, Place
from seabattle.core.errors import Refusal
from seabattle.core.grid import Cell, cells
from seabattle.core.rules import Rules, Ship
from seabattle.core.text import counted, plain, quoted
from seabattle.core.view import Shot, View
from seabattle.terminal.console import Console, PlayerLeft
from seabattle.terminal.entry import FleetEntry, with_targets
from seabattle.terminal.layouts import Layout, SideBySide, Stacked
from seabattle.terminal.picture import Picture
from seabattle.terminal.wording import advice, fleet_summary, special_rules

_WIDTH = 79  # of a list that the terminal would otherwise break inside a word
_MINUS_ONE = re.compile(r"-1[\s,;]*([A-Z]|(?<=[\s,;])-?[0-9]+)?|[A-Z][\s,;]+-1")


class _HandedOver(Exception):
    """The player wants the rest of the game played at random."""


class Person:
    """Plays seat 0 against the computer at `rules.level`."""

    def __init__(
        self, console: Console, rules: Rules, rng: Random, fleet: Place | None, auto: bool
    ) -> None:
        self._console = console
        self._say = console.say
        self._rules = rules
        self._rng = rng
        self._hint_rng = Random(rng.random())  # asking for a hint changes nothing else
        self._fleet = fleet
        self._auto = auto
        self._picture = Picture(rules, you=0)
        layout = Stacked if rules.clues else SideBySide
        self._layout: Layout = layout(self._picture, self._ask, self._say)
        self._told = 0
        self._guessed_for: set[Cell] = set()  # this turn's cells that the player did not choose
        self._aiming: View | None = None
        self._forgiving = rules.repeats == "wasted"  # then no guess is ever asked for again

    def prepare(self) -> None:
        """Ask what must be known before the first shot."""
        rules = self._rules
        self._say(
            f"{rules.name}: {counted(len(rules.ships), 'ship')} on a {rules.rows}x{rules.columns} "
            f"grid, against the {rules.level} level. Type help or quit at any prompt."
        )
        try:
            if self._auto:
                return
            if rules.placement == "chosen":
                self._fleet = self._fleet or self._ask_fleet()
            elif self._forgiving:  # with nothing to place either, it is a game of chance
                self._auto = self._ask_for_random_game()
        except _HandedOver:
            self._auto = True

    async def see(self, view: View) -> None:
        self._picture.show_own_fleet(view)
        shots = [entry for entry in view.log[self._told :] if isinstance(entry, Shot)]
        self._told = len(view.log)
        for _, turn in groupby(shots, key=lambda shot: shot.turn):
            self._tell(list(turn))
        if view.outcome is None:
            return
        self._picture.show_enemy_fleet(view)
        if view.outcome.winner is None:
            self._say("The game has reached the limit on its length, and nobody wins.")
        else:
            self._layout.finish(won=view.outcome.winner == view.you)

    async def act(self, view: View) -> Command:
        if view.turn is None:
            return self._fleet or move(view, "random", self._rng)
        self._layout.draw()
        if not self._auto:
            self._aiming = view
            try:
                return Fire(view.turn.number, tuple(self._ask_shots(view.turn.shots)))
            except _HandedOver:
                self._auto = True
        return move(view, "random", self._rng)

    def _tell(self, turn: list[Shot]) -> None:
        own = turn[0].seat == self._picture.you
        if not own:
            self._layout.before_their_turn()
        for shot in turn:
            if not own or self._auto or len(turn) > 1 or shot.cell in self._guessed_for:
                self._layout.tell_guess(shot)
            self._layout.tell_answer(shot)
        self._picture.take(turn)

    def _ask_for_random_game(self) -> bool:
        while True:
            answer = self._ask("Do you want to run a random game? (y/n)\n")
            if answer.lower() in ("y", "yes", "n", "no"):
                return answer.lower().startswith("y")
            self._say(f"{quoted(answer)} is not y or n.")

    def _ask_fleet(self) -> Place:
        for sentence in special_rules(self._rules):
            self._say(sentence)
        self._say(self._layout.placing_advice())
        entry = FleetEntry(self._rules, self._rng)
        while not entry.done:
            self._picture.own.lay(entry.placed)
            try:
                self._layout.ask_ship(entry)
            except Refusal as refusal:
                self._layout.explain(refusal)
        return Place(tuple(entry.placed))

    def _ask_shots(self, due: int) -> list[Cell]:
        called: list[Cell] = []
        self._guessed_for = set()
        while len(called) < due:
            try:
                more = self._layout.ask_cells(due - len(called), due)
                called = with_targets(
                    self._rules, called, more, due, self._picture.enemy.known.tried
                )
            except Refusal as refusal:
                self._layout.explain(refusal)
                if self._forgiving:
                    guess = self._rng.choice([c for c in cells(self._rules) if c not in called])
                    self._guessed_for.add(guess)
                    called.append(guess)
        return called

    def _ask(self, prompt: str) -> str:
        """An answer to `prompt`, after any commands that work at every prompt."""
        while True:
            line = self._console.ask(prompt)
            typed = plain(line)
            match typed.lower().removeprefix("/").rstrip(".!"):  # the network client has `/help`
                case "quit" | "exit":
                    raise PlayerLeft("quit")
                case "help" | "?":
                    self._say("\n".join(self._help()))
                case "ships" | "ship" | "fleet" | "fleets" | "afloat" | "status":
                    self._list_ships()
                case "hint":
                    self._say(self._hint())
                case "auto":
                    raise _HandedOver
                case _ if self._forgiving and self._aiming and _MINUS_ONE.fullmatch(typed):
                    raise _HandedOver
                case _:
                    return line

    def _list_ships(self) -> None:
        for whose, sea in (("Yours", self._picture.own), ("Theirs", self._picture.enemy)):
            afloat = tuple(Ship(*kind) for kind in sea.known.afloat.elements())
            line = f"{whose} afloat: {fleet_summary(replace(self._rules, ships=afloat))}."
            self._say(textwrap.fill(line, _WIDTH, subsequent_indent="  "))

    def _hint(self) -> str:
        if self._aiming is None:
            return "A hint says where to shoot, once the battle has begun."
        best = hint(self._aiming, self._hint_rng)
        return advice(best.cells, best.chances, self._layout.name)

    def _help(self) -> list[str]:
        rules = self._rules
        lines = [f"Sink the computer's fleet: {fleet_summary(rules)}.", *special_rules(rules)]
        lines += self._layout.help()
        if self._forgiving:
            lines.append("A bad guess is replaced by a random one. -1 does the same as auto.")
        if rules.placement == "chosen" and self._aiming is None:
            lines += ["  r        place the whole fleet at random", "  undo     take a ship back"]
        return [
            *lines,
            "  ships    list both sides' ships afloat",
            "  hint     say where the strongest level would shoot",
            "  auto     play the rest of the game at random",
            "  quit     give up and leave",
            f"You are playing {rules.level}. --level chooses your opponent:",
            *(f"  {level:9}{summary}" for level, summary in SUMMARIES.items()),
        ]
