"""The person at the console, as a player of the shared loop."""

import re
import textwrap
from collections.abc import Iterable
from random import Random

from seabattle.computer.levels import SUMMARIES
from seabattle.computer.player import hint, move
from seabattle.core.commands import Command, Fire, Place
from seabattle.core.dealing import with_mines
from seabattle.core.errors import Refusal
from seabattle.core.grid import Cell, cells_in, water
from seabattle.core.notation import LETTER
from seabattle.core.rules import Rules, Weapon
from seabattle.core.text import counted, plain, quoted
from seabattle.core.view import Move, View
from seabattle.terminal import arming, boards
from seabattle.terminal.console import Console, PlayerLeft, command_word, is_quit
from seabattle.terminal.entry import FleetEntry, with_targets
from seabattle.terminal.layouts import Layout, SideBySide, Stacked
from seabattle.terminal.picture import Picture
from seabattle.terminal.shape_pictures import all_shapes
from seabattle.terminal.turn_words import (
    backfire_at_console,
    own_shots,
    told_at_console,
    turns_in,
    weapon_of,
)
from seabattle.terminal.wording import (
    a_grid,
    advice,
    battle_rules,
    both_sides,
    fleet_summary,
    how_to_arm,
    kinds_summary,
    mines_laid,
    opening_rules,
    rules_met,
    special_rules,
    weapon_advice,
)

_WIDTH = 79  # of the lists of ships, through a pipe
_MINUS_ONE = re.compile(rf"-1[\s,;]*({LETTER}|(?<=[\s,;])-?[0-9]+)?|{LETTER}[\s,;]+-1")


class _HandedOver(Exception):
    """The player wants the rest of the game played at random."""


class _Armed(Exception):
    """The player uses a weapon, in place of whatever the prompt asked for."""

    def __init__(self, weapon: Weapon, aim: Cell) -> None:
        self.weapon, self.aim = weapon, aim


class Resigned(Exception):
    """One of two people has given up."""


class Person:
    """Plays against the computer at `rules.level`, or against a `friend` at the same console."""

    def __init__(
        self,
        console: Console,
        rules: Rules,
        rng: Random,
        fleet: Place | None = None,
        auto: bool = False,
        *,
        seat: int = 0,
        friend: str | None = None,
    ) -> None:
        self._console = console
        self._say = console.say
        self._rules = rules
        self._rng = rng
        self._hint_rng = Random(rng.random())  # asking for a hint changes nothing else
        self._fleet = fleet
        self._auto = auto
        self._friend = friend
        self._picture = Picture(rules, you=seat)
        layout = Stacked if rules.clues else SideBySide
        self._layout: Layout = layout(self._picture, self._ask, self._say, friend)
        self._naming = self._layout.naming
        self._told = 0
        self._met: list[str] = []  # rules that were explained as they came up
        self._guessed_for: set[Cell] = set()  # this turn's cells that the player did not choose
        self._aiming: View | None = None
        self._forgiving = rules.repeats == "wasted"  # then no guess is ever asked for again

    def prepare(self, placed: bool = False) -> None:
        """Ask what must be known before the first shot."""
        rules = self._rules
        opponent = self._friend or f"the {rules.level} level"
        self._say(
            f"{rules.name}: {counted(len(rules.ships), 'ship')} on {a_grid(rules)}, "
            f"against {opponent}. Type help or quit at any prompt."
        )
        placing = rules.placement == "chosen" and not (placed or self._fleet or self._auto)
        self._console.check_letters(rules)
        if placing or rules.format > 1:
            self._say_each([*opening_rules(rules), *boards.special_marks(rules)])
        if self._fleet and rules.mines and not self._fleet.mines:
            self._fleet = with_mines(rules, self._fleet.ships, self._rng)
            self._say(mines_laid(self._fleet.mines, self._naming))
        try:
            if placing:
                self._fleet = self._ask_fleet()
            elif (
                rules.placement == "random" and self._forgiving and not (self._auto or self._friend)
            ):
                self._auto = self._ask_for_random_game()  # with nothing to place, it is all chance
        except _HandedOver:
            self._auto = True

    def explain_battle(self) -> None:
        self._say_each(battle_rules(self._rules))
        if not self._auto:
            self._say_each(how_to_arm(self._naming))

    def draw(self) -> None:
        self._layout.draw()

    def hide_fleet(self) -> None:
        """Draw it no more, until a view shows it."""
        self._picture.own.lay(())

    def overhear(self, view: View) -> None:
        """Take in, without a word, turns that the player has seen already."""
        self._picture.take(view.log[self._told :])
        self._told = len(view.log)

    async def see(self, view: View) -> None:
        self._picture.show_own_fleet(view)
        for turn in turns_in(view.log[self._told :]):
            self._tell(turn)
        self._told = len(view.log)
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
        self._say_each(boards.radar_readings(self._picture.enemy, self._naming))
        if not self._auto:
            self._aiming = view
            if any(view.turn.weapons.values()):
                self._say(f"Weapons left: {arming.weapons_left(self._picture.enemy)}.")
            try:
                return Fire(view.turn.number, tuple(self._ask_shots(view.turn.shots)))
            except _Armed as armed:
                return Fire(view.turn.number, (armed.aim,), armed.weapon)
            except _HandedOver:
                self._auto = True
        return move(view, "random", self._rng)

    def _say_each(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._say(line)

    def _tell(self, turn: list[Move]) -> None:
        own = turn[0].seat == self._picture.you
        if not own:
            self._layout.before_their_turn()
        if weapon_of(turn[0]):
            self._say_each(told_at_console(turn, own, self._layout.them, self._naming))
        else:
            for shot in (shots := own_shots(turn)):
                if not own or self._auto or len(shots) > 1 or shot.cell in self._guessed_for:
                    self._layout.tell_guess(shot)
                self._layout.tell_answer(shot)
                if shot.result == "mine":
                    self._say(backfire_at_console(shot, turn, own, self._naming))
        self._picture.take(turn)
        self._say_each(met := [s for s in rules_met(self._rules, turn) if s not in self._met])
        self._met += met

    def _ask_for_random_game(self) -> bool:
        while True:
            answer = self._ask("Do you want to run a random game? (y/n)\n")
            if answer.lower() in ("y", "yes", "n", "no"):
                return answer.lower().startswith("y")
            self._say(f"{quoted(answer)} is not y or n.")

    def _ask_fleet(self) -> Place:
        self._say(self._layout.placing_advice())
        entry = FleetEntry(self._rules, self._rng)
        while not entry.done:
            self._picture.own.lay(entry.placed, entry.mines)
            try:
                self._layout.ask_ship(entry)
            except Refusal as refusal:
                self._layout.explain(refusal)
        self._picture.own.lay(entry.placed, entry.mines)
        if entry.dealt:
            self._say(mines_laid(entry.dealt, self._naming))
        return entry.place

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
                    free = [cell for cell in cells_in(water(self._rules)) if cell not in called]
                    guess = self._rng.choice(free)
                    self._guessed_for.add(guess)
                    called.append(guess)
        return called

    def _ask(self, prompt: str) -> str:
        """An answer to `prompt`, after any commands that work at every prompt."""
        while True:
            line = self._console.ask(prompt)
            minus_one = self._forgiving and self._aiming and _MINUS_ONE.fullmatch(plain(line))
            match "auto" if minus_one else command_word(line):
                case _ if is_quit(line):
                    raise PlayerLeft("quit")
                case "help" | "?":
                    self._say("\n".join(self._help()))
                case "ships" | "ship" | "fleet" | "fleets" | "afloat" | "status":
                    self._list_ships()
                case "resign" if self._friend:
                    raise Resigned
                case "hint" | "auto" as word if self._friend:
                    self._say(f"There is no {word} in a game between two people.")
                case "hint":
                    self._say(self._hint())
                case "auto":
                    raise _HandedOver
                case _ if call := arming.weapon_call(self._rules, line):
                    self._use_weapon(call)
                case _:
                    return line

    def _use_weapon(self, call: arming.Call) -> None:
        """A mistake is not a guess, so even forgiving rules ask again."""
        sea, naming = self._picture.enemy, self._naming
        try:
            if self._aiming is None:
                raise Refusal("not_started")
            aim = arming.checked_aim(sea, call.weapon, arming.typed_aim(sea, call, naming), naming)
        except Refusal as refusal:
            self._layout.explain(refusal)
            return
        if not call.looking:
            raise _Armed(call.weapon, aim)
        self._say(arming.reach_in_words(sea, call.weapon, aim, naming))

    def _list_ships(self) -> None:
        for line in both_sides(self._picture, ("Yours", "Theirs"), kinds_summary):
            if self._console.on_terminal:
                self._say(line, indent=2)
            else:
                self._say(textwrap.fill(line, _WIDTH, subsequent_indent="  "))
        self._say_each(all_shapes(self._rules))

    def _hint(self) -> str:
        if self._aiming is None:
            return "A hint says where to shoot, once the battle has begun."
        best = hint(self._aiming, self._hint_rng)
        if best.weapon is not None:
            return weapon_advice(best.weapon, best.cells[0], best.chances[0], self._naming)
        return advice(best.cells, best.chances, self._layout.name)

    def _help(self) -> list[str]:
        rules = self._rules
        opponent = self._friend or "the computer"
        lines = [f"Sink {opponent}'s fleet: {fleet_summary(rules)}.", *all_shapes(rules)]
        lines += [*special_rules(rules), *self._layout.help(), *boards.special_marks(rules)]
        lines += how_to_arm(self._naming)
        if self._forgiving:
            minus_one = "" if self._friend else " -1 does the same as auto."
            lines.append(f"A bad guess is replaced by a random one.{minus_one}")
        if rules.placement == "chosen" and self._aiming is None:
            lines += ["  r        place the whole fleet at random", "  undo     take a ship back"]
        lines.append("  ships    list both sides' ships afloat")
        if self._friend:
            return [*lines, "  resign   give up", "  quit     leave, and keep the game for later"]
        return [
            *lines,
            "  hint     say where the strongest level would shoot",
            "  auto     play the rest of the game at random",
            "  quit     give up and leave",
            f"You are playing {rules.level}. --level chooses your opponent:",
            *(f"  {level:9}{summary}" for level, summary in SUMMARIES.items()),
        ]
