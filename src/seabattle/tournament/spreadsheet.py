"""The standings and each player's rounds as a CSV file."""

import csv
import io
import re
from collections.abc import Sequence

from seabattle.core.text import plain
from seabattle.tournament.view import BoardView, TournamentView

Cell = str | float

_COLUMNS = ("Place", "Name", "Points", "Wins", "Draws", "Losses", "Byes")
_TIE_BREAKS = ("Opponents' points", "Beaten opponents' points")
_OF_A_ROUND = ("opponent", "points", "decided", "game")
# A spreadsheet would take these for a formula, a number, a date or a truth value.
_MONTHS = "JAN(?:UARY)?|FEB(?:RUARY)?|MAR(?:CH)?|APR(?:IL)?|MAY|JUNE?|JULY?|AUG(?:UST)?|"
_MONTHS += "SEPT?|OCT(?:OBER)?|(?:SEPT|NOV|DEC)(?:EMBER)?"
_NUMERIC = rf"(?=.*\d)(?:[\d\s.,:/%E+()$€£-]|[AP]M|{_MONTHS})+"
_NOT_TEXT = re.compile(rf"\s*(?:[=+@-].*|{_NUMERIC}|TRUE|FALSE)")


def spreadsheet(view: TournamentView, decimal_comma: bool = False) -> bytes:
    """Where the decimal mark is a comma, spreadsheets expect semicolons between cells."""
    names = {row.player: row.name for row in view.standings}
    rounds = [{player: b for b in boards for player in b.players} for boards in view.rounds]
    swiss = view.system == "swiss"
    heads = (f"Round {n} {part}" for n in range(1, len(rounds) + 1) for part in _OF_A_ROUND)
    rows: list[Sequence[Cell]] = [[*_COLUMNS, *(_TIE_BREAKS if swiss else ()), *heads]]
    for row in view.standings:
        cells: list[Cell] = [row.place, row.name, row.points, row.wins, row.draws, row.losses]
        cells += [row.byes, *((row.opponents, row.beaten) if swiss else ())]
        for boards in rounds:
            cells += _round(boards.get(row.player), row.player, names)
        rows.append(cells)
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_comma else ",", quoting=csv.QUOTE_ALL)
    writer.writerows([_written(cell, decimal_comma) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without a BOM, Excel misreads all but ASCII


def _round(board: BoardView | None, player: int, names: dict[int, str]) -> list[Cell]:
    if board is None:
        return [""] * len(_OF_A_ROUND)
    side = board.players.index(player)
    other, result = board.players[1 - side], board.result
    opponent = "" if other is None else names.get(other, "(removed)")
    outcome: tuple[Cell, Cell] = (result.points[side], result.why) if result else ("", "")
    return [opponent, *outcome, board.game or ""]


def _written(cell: Cell, decimal_comma: bool) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if _NOT_TEXT.fullmatch(plain(cell)) else cell
    return f"{cell:g}".replace(".", "," if decimal_comma else ".")
