import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seabattle.core.dealing import random_fleet
from seabattle.core.errors import Refusal
from seabattle.core.fleet import check_fleet, fleet_in_words
from seabattle.core.rules import Rules, Ship
from seabattle.files.fleet_file import parse_fleet
from seabattle.files.presets import preset
from tests.support.console import SAVED_AS, any_rules
from tests.support.games import fleet_of

RUSSIAN = preset("russian")
SAMPLE = (Path(__file__).parent / "samples" / "fleet-format-1.txt").read_text()
FLEET = fleet_of(RUSSIAN, "A1 A3v F1 J1v C3 I10 A10 E5 G7 C8")


def read(text, rules=RUSSIAN):
    return parse_fleet(text.encode(), "fleet.txt", rules).ships


def ships_as(pattern):
    return re.sub(r"(?m)^(.+) ([A-J])(\d+) (\w+)$", pattern, SAMPLE)


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_format_1_reads_however_it_was_saved(saved):
    assert parse_fleet(saved(SAMPLE), "fleet.txt", RUSSIAN).ships == FLEET


TYPED = {
    "upper case": SAMPLE.upper(),
    "lower case": SAMPLE.lower(),
    "tabs": SAMPLE.replace(" ", "\t"),
    "non-breaking spaces": SAMPLE.replace(" ", "\u00a0"),
    "blank lines": SAMPLE.replace("\n", "\n \n,,\n"),
    "commas and a header": "Ship,Cell,Direction\n" + ships_as(r"\1,\2\3,\4"),
    "quotes and semicolons": "sep=;\n" + ships_as(r'"\1";"\2\3";"\4"'),
    "a column each for letter and number": ships_as(r"\1,\2,\3,\4,,"),
    "a column of notes": ships_as(r"\1,\2\3,\4,moved from B2"),
    "titles": "My fleet v2\nBattleship, 25 December\n" + SAMPLE,
    "long words": SAMPLE.replace("across", "horizontal").replace("down", "Vertical"),
    "letters": SAMPLE.replace("across", "h").replace("down", "V"),
    "full stops": ships_as(r"\1: \2\3 \4."),
    "comments": ships_as(r"\1 \2\3 \4# was B2 down"),
    "the name last": ships_as(r"\3\2 \4 \1"),
    "numbered ships": SAMPLE.replace("Cruiser A3", "Cruiser 1 A3"),
    "no direction for one cell": re.sub(r"(boat \w+) across", r"\1", SAMPLE),
    "another order": SAMPLE.replace("Battleship A1 across\n", "") + "Battleship A1 across",
    "a version": "format = 1\n" + SAMPLE,
}


@pytest.mark.parametrize("text", TYPED.values(), ids=TYPED)
def test_what_people_type_reads_like_the_clean_file(text):
    assert read(text) == FLEET


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("Cruiser A3", "Cruiser B1", "line 3: The Cruiser overlaps the Battleship at B1"),
        ("Cruiser A3", "Cruiser A2", "line 3: The Cruiser touches the Battleship"),
        ("I10 across", "I10 down", "line 7: The Destroyer is 2 cells long, so from I10 it overh"),
        ("Cruiser F1", "Cruiser K1", "line 4: Cruiser: K1 is off the grid"),
        ("Cruiser F1 across", "", "missing 1 ship: Cruiser."),
        (
            "Cruiser F1",
            "Crusier F1",
            'line 4: The fleet has no ship called "Crusier". Did you mean',
        ),
        ("Cruiser F1", "Battleship F1", "line 4: One Battleship too many"),
        ("Cruiser F1", "F1", 'line 4: "F1 across" does not say which ship'),
        ("A3 down", "A3 sideways", 'line 3: Cruiser: "Cruiser A3 sideways" is not a place'),
        ("A1 across", "A1", "line 2: Battleship: Say which way it lies"),
        ("A1 across", "A1 acros", "line 2: Battleship:"),
        ("Battleship A1", "Frigate A1", 'line 2: The fleet has no ship called "Frigate"'),
        ("# A fleet", "format 3 # A fleet", "line 1: This is format 3"),
        ("# A fleet", "words\n" * 30, "line 21"),
    ],
)
def test_a_wrong_file_is_refused_with_the_line_the_ship_and_the_cause(right, wrong, cause):
    with pytest.raises(Refusal, match=f"^fleet.txt.*{re.escape(cause)}"):
        read(SAMPLE.replace(right, wrong))


def test_names_may_look_like_the_rest_of_the_line():
    rules = Rules(ships=(Ship("B2", 2), Ship("B2 down", 3), Ship("Boat #1", 1), Ship("h", 1)))
    text = "h H4\nBoat #1 J9 # hidden\nb2 down C1 across\nB2 B2 down"
    assert read(text, rules) == fleet_of(rules, "B2v C1 J9 H4")


@given(any_rules, st.integers())
@pytest.mark.slow
def test_what_is_printed_reads_back_the_same(rules, seed):
    fleet = random_fleet(rules, Random(seed))
    assert read("\n".join(fleet_in_words(rules, fleet)), rules) == fleet


@given(st.integers(0, len(SAMPLE)), st.integers(0, 30), st.text(max_size=12), st.binary())
def test_any_text_gives_a_legal_fleet_or_a_refusal(at, cut, inserted, noise):
    for data in ((SAMPLE[:at] + inserted + SAMPLE[at + cut :]).encode(), noise):
        try:
            fleet = parse_fleet(data, "fleet.txt", RUSSIAN).ships
        except Refusal as refusal:
            assert refusal.message.startswith("fleet.txt")
        else:
            check_fleet(RUSSIAN, fleet)
