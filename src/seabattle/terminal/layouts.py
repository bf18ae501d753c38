"""The console's two dialogues: boards side by side, or stacked for rules with clues.

A layout knows how to ask and how to tell. What is allowed is the core's to say.
"""

from collections.abc import Callable
from typing import Any, Protocol

from seabattle.core.errors import Refusal
from seabattle.core.grid import Cell, cell_name, column_label, named
from seabattle.core.notation import half_cell, typed_cells, typed_numbers
from seabattle.core.places import Placement
from seabattle.core.view import Shot
from seabattle.files.placement import mentions_cell, parse_placement
from seabattle.terminal import boards
from seabattle.terminal.entry import FleetEntry
from seabattle.terminal.picture import Picture
from seabattle.terminal.wording import remark

Ask = Callable[[str], str]
Say = Callable[[str], None]


class Layout(Protocol):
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
    def __init__(self, picture: Picture, ask: Ask, say: Say) -> None:
        self._picture = picture
        self._rules = picture.rules
        self._ask = ask
        self._say = say
        self._ships_drawn: int | None = None

    def help(self) -> list[str]:
        cell = (self._rules.rows // 2, self._rules.columns // 3)
        return [
            "Your board is on the left and your guesses on the right. H is a hit and X a miss.",
            f"Your ships: {boards.legend(self._picture)}.",
            f"A position is a row and a column: {self.name(cell)} or "
            f"{cell_name(self._rules, cell)}.",
        ]

    def name(self, cell: Cell) -> str:
        return f"{cell[0] + self._rules.first_row} {column_label(self._rules, cell[1])}"

    def draw(self) -> None:
        self._say(boards.side_by_side(self._picture))

    def explain(self, refusal: Refusal) -> None:
        self._say(refusal.message)

    def placing_advice(self) -> str:
        return "Give a ship's first cell and across or down, or both ends. undo takes a ship back."

    def ask_ship(self, entry: FleetEntry) -> None:
        if self._ships_drawn != len(entry.placed):
            self._ships_drawn = len(entry.placed)
            self.draw()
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
        who = "You" if shot.seat == self._picture.you else "They"
        self._say(f"{who} guessed {self.name(shot.cell)}")

    def tell_answer(self, shot: Shot) -> None:
        who, whose = ("You", "their") if shot.seat == self._picture.you else ("They", "your")
        if shot.result == "wasted":
            lost = "shot" if self._rules.shots == "salvo" else "turn"
            self._say(f"{who} already guessed {self.name(shot.cell)}, so the {lost} is wasted")
            return
        self._say(f"{who} {'Miss' if shot.result == 'miss' else 'Hit'}")
        if shot.ship is not None:
            self._say(f"{who} {'sunk' if shot.result == 'sunk' else 'struck'} {whose} {shot.ship}")

    def finish(self, won: bool) -> None:
        self._say("You Won" if won else "You Lost")
        self.draw()


class Stacked:
    """Rows and columns are both numbered, from the rules' `first_row`."""

    def __init__(self, picture: Picture, ask: Ask, say: Say) -> None:
        self._picture = picture
        self._rules = picture.rules
        self._ask = ask
        self._say = say

    def help(self) -> list[str]:
        return [
            "The upper grid is the computer's: X is a hit, and a number is a miss's clue.",
            "The lower grid is yours: O is a ship, and X a ship that was hit.",
            f"Rows and columns count from {self._rules.first_row}, starting at the top left.",
        ]

    def name(self, cell: Cell) -> str:
        return f"({cell[0] + self._rules.first_row},{cell[1] + self._rules.first_row})"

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
        ship, rules = entry.ship, self._rules
        if entry.shut_out:
            entry.obey(self._ask(f"{entry.question}: "))
            return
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
        self.draw()

    def tell_guess(self, shot: Shot) -> None:
        who = "You" if shot.seat == self._picture.you else "The computer"
        self._say(f"{who} shot at {self.name(shot.cell)}.")

    def tell_answer(self, shot: Shot) -> None:
        if shot.seat == self._picture.you:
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
        if len(both := typed_numbers(line)) == 2:  # as the game itself writes a cell: (2,6)
            return self._index(both[0], "row"), self._index(both[1], "column")
        row = self._typed_index(line, "row")
        while True:
            try:
                return row, self._typed_index(self._ask(prompt), "column")
            except Refusal as refusal:
                if not insist:
                    raise
                self._say(refusal.message)

    def _typed_index(self, line: str, axis: str) -> int:
        if len(numbers := typed_numbers(line)) != 1:
            raise Refusal("not_a_cell.number", typed=line, **self._limits(axis))
        return self._index(numbers[0], axis)

    def _index(self, number: int, axis: str) -> int:
        limits = self._limits(axis)
        if not limits["first"] <= number <= limits["last"]:
            raise Refusal("off_grid.number", number=number, **limits)
        return number - self._rules.first_row

    def _limits(self, axis: str) -> dict[str, Any]:
        rules = self._rules
        count = rules.rows if axis == "row" else rules.columns
        return {"axis": axis, "first": rules.first_row, "last": rules.first_row + count - 1}
