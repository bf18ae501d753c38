"""How a player writes cells and rows: as `B7`, or as `(2,6)` on the console's stacked grids."""

from collections.abc import Iterable
from typing import Any

from seabattle.core.errors import Refusal
from seabattle.core.grid import Cell, cell_name, row_label
from seabattle.core.notation import half_cell, typed_cells, typed_numbers
from seabattle.core.rules import Rules
from seabattle.core.text import plain


class Naming:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def cell(self, cell: Cell) -> str:
        return cell_name(self.rules, cell)

    def cells(self, cells: Iterable[Cell]) -> str:
        return " ".join(map(self.cell, cells))

    def row(self, row: int) -> str:
        return row_label(self.rules, row)

    def read(self, text: str) -> list[Cell]:
        return typed_cells(self.rules, text)

    def read_row(self, text: str) -> int | None:
        """The row, if `text` is one alone."""
        if half_cell(self.rules, text) != "row":
            return None
        column = plain(self.rules.alphabet[0]) if self.rules.lettered == "columns" else "1"
        return self.read(f"{text} {column}")[0][0]


class Numbering(Naming):
    """Rows and columns are both numbered, from the rules' `first_row`."""

    def cell(self, cell: Cell) -> str:
        return f"({self.row(cell[0])},{cell[1] + self.rules.first_row})"

    def row(self, row: int) -> str:
        return str(row + self.rules.first_row)

    def read(self, text: str) -> list[Cell]:
        if not (numbers := typed_numbers(text)) or len(numbers) % 2:
            try:
                return super().read(text)
            except Refusal:
                raise Refusal("not_a_cell.pairs", typed=text, example=self.cell((0, 0))) from None
        pairs = zip(numbers[::2], numbers[1::2], strict=True)
        return [(self._index(row, "row"), self._index(column, "column")) for row, column in pairs]

    def read_row(self, text: str) -> int | None:
        return self.read_index(text, "row") if len(typed_numbers(text)) == 1 else None

    def read_index(self, text: str, axis: str) -> int:
        if len(numbers := typed_numbers(text)) != 1:
            raise Refusal("not_a_cell.number", typed=text, **self._limits(axis))
        return self._index(numbers[0], axis)

    def _index(self, number: int, axis: str) -> int:
        limits = self._limits(axis)
        if not limits["first"] <= number <= limits["last"]:
            raise Refusal("off_grid.number", number=number, **limits)
        return number - self.rules.first_row

    def _limits(self, axis: str) -> dict[str, Any]:
        rules = self.rules
        count = rules.rows if axis == "row" else rules.columns
        return {"axis": axis, "first": rules.first_row, "last": rules.first_row + count - 1}
