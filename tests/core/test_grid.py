import pytest

from seabattle.core.codes import parse_code
from seabattle.core.grid import bit, cells, cells_in, surroundings
from seabattle.core.referee import player_name, printable
from tests.support.games import rules_of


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
