"""Typed shots, held to the vectors that the page must pass too."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seabattle.core.errors import Refusal
from seabattle.core.grid import cell_name, cells
from seabattle.core.notation import parse_cell, shots_in_message, typed_cells
from seabattle.core.rules import Rules
from seabattle.core.text import printable
from tests.support.games import rules_of

GROUPS = json.loads((Path(__file__).parents[1] / "notation.json").read_text("utf-8"))["groups"]
LARGE = rules_of(20, 20, 2)


def reading(grid, text):
    """How Python reads `text`, in the form of a vector."""
    rules = Rules(**grid, ships=LARGE.ships)
    try:
        return {"text": text, "cells": json.loads(json.dumps(shots_in_message(rules, text)))}
    except Refusal as refusal:
        return {"text": text, "refused": refusal.message}


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group["name"])
def test_typed_shots_are_read_as_the_vectors_say(group):
    for case in group["cases"]:
        found = reading(group["grid"], case["text"])
        if "refused" in case:
            assert case["refused"] in found.get("refused", ""), found
        else:
            assert found == case


@pytest.mark.parametrize(
    ("text", "code"),
    [("U1", "off_grid"), ("A0", "off_grid"), ("A21", "off_grid")]
    + [(text, "not_a_cell") for text in ("", "gg", "B7*", "B7 C8", "Б7", "3 4", "A" + "9" * 9999)],
)
def test_a_prompt_tells_unreadable_from_off_the_grid_and_offers_no_chat(text, code):
    with pytest.raises(Refusal) as refused:
        parse_cell(LARGE, text)
    assert refused.value.code == code
    assert len(refused.value.message) < 150
    assert "/say" not in refused.value.message


@pytest.mark.parametrize("first_row", [0, 1])
def test_every_name_reads_back(first_row):
    rules = rules_of(26, 26, 1, first_row=first_row)
    names = [cell_name(rules, cell) for cell in cells(rules)]
    assert [parse_cell(rules, name) for name in names] == cells(rules)
    assert typed_cells(rules, "".join(names)) == cells(rules)


@given(st.text() | st.text("aZб19 -.:*\x1b٧"))
def test_any_text_gives_cells_on_the_grid_or_a_refusal(text):
    try:
        assert set(typed_cells(LARGE, text)) <= set(cells(LARGE))
    except Refusal as refusal:
        assert refusal.message == printable(refusal.message)
