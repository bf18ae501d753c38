import csv
import io
from codecs import BOM_UTF8

import pytest

from seabattle.tournament.commands import Decide
from seabattle.tournament.spreadsheet import spreadsheet
from seabattle.tournament.view import view
from tests.tournament.support import decided, made, obeyed, paired


def read(state, delimiter=","):
    data = spreadsheet(view(state), delimiter == ";")
    assert data.startswith(BOM_UTF8)
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter))


@pytest.mark.parametrize(
    "name",
    [
        "=1+1",
        "+1",
        "-2+3",
        "@SUM(A1)",
        "＝1+1",
        "\u200b=1+1",
        "007",
        "1/2",
        "1e5",
        "true",
        "Jan 1",
        "5 pm",
    ],
)
def test_a_name_that_a_spreadsheet_would_work_out_is_marked_as_text(name):
    rows = read(decided(paired(made([name, "Ann"]))))
    assert rows[0]["Name"] == rows[1]["Round 1 opponent"] == f"'{name}"


@pytest.mark.parametrize(
    "name", ['Ann "A", Jr; =1', "Zoë 太郎", "7B Tom", "Jan", "Maya 2", "O'Neil"]
)
def test_any_other_name_is_as_it_was_typed(name):
    for delimiter in ",;":
        assert read(made([name]), delimiter)[0]["Name"] == name


def test_each_player_has_a_row_with_every_round_and_halves_in_the_readers_notation():
    state = paired(made(["Ann", "Ben", "Cy"]))
    state = obeyed(state, Decide(state.boards[0].game, "draw"))
    for delimiter, half in ((",", "0.5"), (";", "0,5")):
        resting, one, other = read(state, delimiter)
        assert [row["Place"] for row in (resting, one, other)] == ["1", "2", "2"]
        assert (resting["Byes"], resting["Round 1 decided"]) == ("1", "bye")
        assert (one["Points"], one["Draws"], one["Round 1 opponent"]) == (half, "1", other["Name"])
