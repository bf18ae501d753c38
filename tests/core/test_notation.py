"""Typed shots, held to the vectors that the page must pass too."""

import json
from pathlib import Path

import pytest

from seabattle.core.errors import Refusal
from seabattle.core.grid import parse_cell
from seabattle.terminal.entry import typed_cells
from tests.support.games import rules_of

GROUPS = json.loads((Path(__file__).parents[1] / "notation.json").read_text("utf-8"))["groups"]


def reading(grid, text):
    """How Python reads `text`, in the form of a vector."""
    rules = rules_of(grid["rows"], grid["columns"], 1, first_row=grid["first_row"])
    case = {"text": text}
    for key, read in [("cell", parse_cell), ("cells", typed_cells)]:
        try:
            case[key] = json.loads(json.dumps(read(rules, text)))
        except Refusal as refusal:
            case[key] = refusal.code
    return case


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group["name"])
def test_typed_shots_are_read_as_the_vectors_say(group):
    assert [reading(group["grid"], case["text"]) for case in group["cases"]] == group["cases"]
