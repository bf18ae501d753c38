"""The console's two dialogues: boards side by side, or stacked for rules with clues.

A layout knows how to ask and how to tell. What is allowed is the core's to say.
"""

from collections.abc import Callable
from typing import Protocol

from seabattle.core.errors import Refusal
from seabattle.core.grid import Cell, cell_name, column_label, named, row_label
from seabattle.core.notation import half_cell, typed_cells, typed_numbers
from seabattle.core.places import Placement, covering
from seabattle.core.view import Shot
from seabattle.files.placement import mentions_cell, parse_placement
from seabattle.terminal import boards
from seabattle.terminal.entry import FleetEntry
from seabattle.terminal.naming import Naming, Numbering
from seabattle.terminal.picture import Picture
from seabattle.terminal.wording import remark

Ask = Callable[[str], str]
Say = Callable[[str], None]


class Layout(Protocol):
    naming: Naming
    them: str  # the other side, at the start of a sentence

    def help(self) -> list[str]:
        """How to read the boards and answer the prompts."""

    def name(self, cell: Cell) -> str:
        """`cell` as this layout's prompts take it."""

    def draw(self) -> None: ...

    def explain(self, refusal: Refusal) -> None: ...

    def placing_advice(self) -> str: ...

    def ask_ship(self, entry: FleetEntry) -> None:
        """Take one step in placing the fleet, or raise the `Refusal`."""

    def ask_cells(self, wanted: int, due: int) -> list[Cell]:
        """Some of the cells still `wanted`, of the `due` that this turn takes."""

    def before_their_turn(self) -> None: ...

    def tell_guess(self, shot: Shot) -> None:
        """Say where a shot went, when the player can't know or can't tell which is meant."""

    def tell_answer(self, shot: Shot) -> None: ...

    def finish(self, won: bool) -> None: ...


class SideBySide:
    def __init__(self, picture: Picture, ask: Ask, say: Say, friend: str | None = None) -> None:
        self.them = friend or "They"
        self.naming = Naming(picture.rules)
        self._picture = picture
        self._rules = picture.rules
        self._ask = ask
        self._say = say
        self._steps_drawn: int | None = None

    def help(self) -> list[str]:
        cell = (self._rules.rows // 2, self._rules.columns // 3)
        return [
            "Your board is on the left and your guesses on the right. H is a hit and X a miss.",
            f"Your ships: {boards.legend(self._picture)}.",
            f"A position is a row and a column: {self.name(cell)} or "
            f"{cell_name(self._rules, cell)}.",
        ]

    def name(self, cell: Cell) -> str:
        return f"{row_label(self._rules, cell[0])} {column_label(self._rules, cell[1])}"

    def draw(self) -> None:
        self._say(boards.side_by_side(self._picture))

    def explain(self, refusal: Refusal) -> None:
        self._say(refusal.message)

    def placing_advice(self) -> str:
        if not all(ship.straight for ship in self._rules.ships):
            return "Give all of a ship's cells, in any order. undo takes a ship back."
        return "Give a ship's first cell and across or down, or both ends. undo takes a ship back."

    def ask_ship(self, entry: FleetEntry) -> None:
        if self._steps_drawn != entry.steps:
            self._steps_drawn = entry.steps
            self.draw()
            for line in entry.shape():
                self._say(line)
        entry.take(self._ask(f"{entry.question}\n"))

    def ask_cells(self, wanted: int, due: int) -> list[Cell]:
        more = " more" if wanted < due else ""
        count = f"{wanted}{more} Position{'s' if wanted > 1 else ''}" if due > 1 else "a Position"
        line = self._ask(f"Pick {count}\n")
        while half := half_cell(self._rules, line):
            other = "column" if half == "row" else "row"
            answer = self._ask(f"Pick a {other.capitalize()}\n")
            # The same half again, or a whole position, takes the place of the first answer.
            fresh = half_cell(self._rules, answer) == half or mentions_cell(answer)
            line = answer if fresh else f"{line} {answer}"
        return typed_cells(self._rules, line)

    def before_their_turn(self) -> None:
        """The boards are drawn once a round, before the player's turn."""

    def tell_guess(self, shot: Shot) -> None:
        who = "You" if shot.seat == self._picture.you else self.them
        self._say(f"{who} guessed {self.name(shot.cell)}")

    def tell_answer(self, shot: Shot) -> None:
        who, whose = ("You", "their") if shot.seat == self._picture.you else (self.them, "your")
        if shot.result == "wasted":
            lost = "turn" if self._rules.shots in ("one", "until-miss", 1) else "shot"
            self._say(f"{who} already guessed {self.name(shot.cell)}, so the {lost} is wasted")
            return
        if shot.result == "mine":
            self._say(f"{who} set off a mine")
            return
        self._say(f"{who} {'Miss' if shot.result == 'miss' else 'Hit'}")
        if shot.ship is not None:
            self._say(f"{who} {'sunk' if shot.result == 'sunk' else 'struck'} {whose} {shot.ship}")

    def finish(self, won: bool) -> None:
        self._say("You Won" if won else "You Lost")
        self.draw()


class Stacked:
    """Rows and columns are both numbered, from the rules' `first_row`."""

    def __init__(self, picture: Picture, ask: Ask, say: Say, friend: str | None = None) -> None:
        self.them = friend or "The computer"
        self._friend = friend
        self._numbering = Numbering(picture.rules)
        self.naming: Naming = self._numbering
        self._picture = picture
        self._rules = picture.rules
        self._ask = ask
        self._say = say

    def help(self) -> list[str]:
        opponent = self._friend or "the computer"
        return [
            f"The upper grid is {opponent}'s: X is a hit, and a number is a miss's clue.",
            "The lower grid is yours: O is a ship, and X a ship that was hit.",
            f"Rows and columns count from {self._rules.first_row}, starting at the top left.",
        ]

    def name(self, cell: Cell) -> str:
        return self.naming.cell(cell)

    def draw(self) -> None:
        self._say(boards.stacked(self._picture))

    def explain(self, refusal: Refusal) -> None:
        """The core names a cell as `B7`, which this layout's player never sees."""
        if cell := refusal.values.get("cell"):
            refusal = Refusal(refusal.reason, **refusal.values | {"at": self.name(cell)})
        self._say(refusal.message)

    def placing_advice(self) -> str:
        first = self._rules.first_row
        return f"Place your ships: rows and columns count from {first}. Type r for a random fleet."

    def ask_ship(self, entry: FleetEntry) -> None:
        if entry.shut_out:
            entry.obey(self._ask(f"{entry.question}: "))
        elif entry.ships_done:
            self._ask_mine(entry)
        elif entry.ship.straight:
            self._ask_straight_ship(entry)
        else:
            self._ask_shaped_ship(entry)

    def _ask_mine(self, entry: FleetEntry) -> None:
        which = f"mine {len(entry.mines) + 1} of {self._rules.mines}"
        if not entry.obey(line := self._ask(f"Please enter the row for {which}: ")):
            prompt = f"Please enter the column for {which}: "
            entry.add_mines([self._cell(line, prompt, insist=True)])

    def _ask_shaped_ship(self, entry: FleetEntry) -> None:
        self._say("\n".join(entry.shape("O")))
        example = self.naming.cells(entry.example)
        if entry.obey(line := self._ask(f"Please enter its cells, such as {example}: ")):
            return
        cells = self.naming.read(line)
        try:
            entry.add(covering(cells))
        except Refusal as refusal:
            values = refusal.values | {"cells": self.naming.cells(cells)}
            raise Refusal(refusal.reason, **values) from None

    def _ask_straight_ship(self, entry: FleetEntry) -> None:
        ship, rules = entry.ship, self._rules
        which = f"ship {len(entry.placed) + 1} of {len(rules.ships)}"
        if ship.length > 1:
            which += f" ({ship.name}, {ship.length} cells)"
        if entry.obey(line := self._ask(f"Please enter the row for {which}: ")):
            return
        cell = self._cell(line, f"Please enter the column for {which}: ", insist=True)
        placement = Placement(cell, down=False)
        if ship.length > 1:
            way = self._ask("Does it lie across or down from there? ")
            try:
                placement = parse_placement(rules, f"{cell_name(rules, cell)} {way}", ship)
            except Refusal:
                raise Refusal("no_direction.typed", typed=way) from None
            if placement.cell != cell:  # up or left
                raise Refusal("no_direction.typed", typed=way)
        try:
            entry.add(placement)
        except Refusal:
            if placement.cell not in self._picture.own.ships:
                raise
            raise Refusal("bad_fleet.taken", **named(rules, placement.cell)) from None

    def ask_cells(self, wanted: int, due: int) -> list[Cell]:
        if due > 1:
            self._say(f"Shot {due - wanted + 1} of {due}.")
        line = self._ask("Please enter the row you want to shoot at: ")
        prompt = "Please enter the column you want to shoot at: "
        # Where repeats are wasted, a bad guess gets no second try.
        return [self._cell(line, prompt, insist=self._rules.repeats != "wasted")]

    def before_their_turn(self) -> None:
        if not self._friend:  # or the grids were drawn before the hand-over
            self.draw()

    def tell_guess(self, shot: Shot) -> None:
        who = "You" if shot.seat == self._picture.you else self.them
        self._say(f"{who} shot at {self.name(shot.cell)}.")

    def tell_answer(self, shot: Shot) -> None:
        if self._friend and shot.seat != self._picture.you and shot.result != "wasted":
            self._say(f"{self._friend} {_what_it_did(shot)}")
        elif shot.result == "mine":
            self._say("A mine!" if shot.seat == self._picture.you else "It set off your mine!")
        elif shot.seat == self._picture.you:
            self._say(f"{'Miss. ' if shot.result == 'miss' else ''}{remark(shot) or 'Hit!'}")
        elif shot.result == "wasted":
            self._say(remark(shot))
        elif shot.result == "sunk" and shot.length != 1:  # or the grid's X says it all
            self._say(f"It sunk your {shot.ship}!")

    def finish(self, won: bool) -> None:
        self.draw()
        self._say("You won!" if won else "You lost.")

    def _cell(self, line: str, prompt: str, insist: bool) -> Cell:
        """The cell whose row `line` gives. `prompt` asks for the column, unless it gives both."""
        if len(typed_numbers(line)) == 2:  # as the game itself writes a cell: (2,6)
            return self._numbering.read(line)[0]
        row = self._numbering.read_index(line, "row")
        while True:
            try:
                return row, self._numbering.read_index(self._ask(prompt), "column")
            except Refusal as refusal:
                if not insist:
                    raise
                self._say(refusal.message)


def _what_it_did(shot: Shot) -> str:
    """To the fleet's owner."""
    if shot.result == "miss":
        return "missed."
    if shot.result == "mine":
        return "set off your mine!"
    ship = shot.ship if shot.ship and shot.ship.lower() != "ship" else "ship"
    return f"{'sunk' if shot.result == 'sunk' else 'hit'} your {ship}!"
