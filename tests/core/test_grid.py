import pytest
from hypothesis import given
from hypothesis import strategies as st

from seabattle.core.codes import parse_code
from seabattle.core.errors import Refusal
from seabattle.core.grid import bit, cell_name, cells, cells_in, parse_cell, surroundings
from seabattle.core.referee import player_name, printable
from tests.support.games import rules_of

LARGE = rules_of(20, 20, 2)


@pytest.mark.parametrize("text", ["B7", "b7", "7B", " b 7 ", "7,b", "B, 7", "Ｂ７", "b\u00a07"])
def test_a_cell_is_read_however_it_is_typed(text):
    assert parse_cell(LARGE, text) == (6, 1)


@pytest.mark.parametrize(
    ("text", "code"),
    [("U1", "off_grid"), ("A0", "off_grid"), ("A21", "off_grid")]
    + [
        (text, "not_a_cell")
        for text in ("", "B", "7", "B7!", "BB7", "B7 C8", "Б7", "A" + "9" * 9999)
    ],
)
def test_unreadable_is_told_from_off_the_grid(text, code):
    with pytest.raises(Refusal) as refused:
        parse_cell(LARGE, text)
    assert refused.value.code == code
    assert len(refused.value.message) < 150


@pytest.mark.parametrize("first_row", [0, 1])
def test_every_name_reads_back(first_row):
    rules = rules_of(26, 26, 1, first_row=first_row)
    assert [parse_cell(rules, cell_name(rules, cell)) for cell in cells(rules)] == cells(rules)


@given(st.text())
def test_any_text_gives_a_cell_on_the_grid_or_a_refusal(text):
    try:
        assert parse_cell(LARGE, text) in cells(LARGE)
    except Refusal as refusal:
        assert refusal.message == printable(refusal.message)


def test_surroundings_do_not_wrap_round_the_widest_grid():
    grid = set(cells(rules_of(26, 26, 1)))
    assert set(cells_in(surroundings(bit((0, 25))))) & grid == {(0, 24), (0, 25), (1, 24), (1, 25)}
    assert set(cells_in(surroundings(bit((25, 0))))) & grid == {(24, 0), (25, 0), (24, 1), (25, 1)}


@pytest.mark.parametrize("text", ["K7M2Q9XD", "k7m2-q9xd", " k7m2 q9xd\n", "K7M2\u2013Q9XD"])
def test_a_code_ignores_case_spaces_and_dashes(text):
    assert parse_code(text) == "K7M2Q9XD"


def test_controls_are_removed_and_every_script_is_kept():
    assert printable("\x1b[2Ja\r\nb\x9b\u202e\x00") == "[2Ja b"
    for text in ("привет", "你好", "می\u200cخواهم", "👨\u200d👩\u200d👧", "<b>&amp;"):
        assert printable(text) == text
    assert player_name("  Ada \t King ") == "Ada King"
