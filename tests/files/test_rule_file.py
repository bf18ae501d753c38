import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seabattle.core.errors import Refusal
from seabattle.core.rules import Rules, Ship
from seabattle.core.wire import encode
from seabattle.files.presets import PRESETS, preset
from seabattle.files.rule_file import format_rules, parse_rules
from seabattle.files.rule_keys import rules_from_keys
from tests.support.console import SAVED_AS, any_rules

SAMPLE = (Path(__file__).parent / "samples" / "rules-format-1.toml").read_text()
RAID = Rules(
    name="Harbour raid",
    rows=7,
    columns=9,
    first_row=0,
    touching=False,
    shots="until-miss",
    repeats="wasted",
    clues=True,
    placement="random",
    announce="hit",
    level="sailor",
    ships=(Ship("Aircraft carrier", 4, "K"), *[Ship("Patrol boat", 2)] * 3),
)
SHIP = '\n[[ships]]\nname = "Raft"\nlength = 2\n'


def read(text):
    return parse_rules(text.encode(), "house.toml")


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_format_1_reads_however_it_was_saved(saved):
    assert parse_rules(saved(SAMPLE), "house.toml") == RAID


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("rows = 7", "Rows\t=\t7"),
        ("rows = 7", "rows\u00a0=\u00a07"),
        ("rows = 7", "rows = 7,"),
        ("first_row", "First Row"),
        ("first_row", "first-row"),
        ("false", "False"),
        ("true", "TRUE  # yes"),
        ('"until-miss"', '"Until Miss"'),
        ('"wasted"', "wasted"),
        ('"Harbour raid"', "“Harbour raid”"),
        ('"Patrol boat"', '" Patrol boat "'),
        ("[[ships]]", "[[Ships]]"),
        ("# Every", "Our house rules, 2026\n\n# Every"),
        ("# Every", "```toml\n# Every"),
    ],
)
def test_what_people_type_reads_like_the_clean_file(clean, typed):
    assert clean in SAMPLE
    assert read(SAMPLE.replace(clean, typed, 1)) == RAID


def test_every_key_but_ships_has_a_default():
    assert read(SHIP) == Rules(ships=(Ship("Raft", 2),))


WRONG = [
    ("colums = 8" + SHIP, 'no key "colums". Did you mean "columns"?'),
    ("weather = 1" + SHIP, "The keys are format, name, rows"),
    (SHIP + "lenght = 3", 'Ship 1 ("Raft"): There is no key "lenght". Did you mean "length"?'),
    (SHIP + "rows = 8", "move it above the first [[ships]]"),
    ("rows = 8\nROWS = 9" + SHIP, '"rows" is given twice'),
    ("rows = 27" + SHIP, "rows must be from 1 to 26, not 27"),
    ("rows = true" + SHIP, '"rows" must be a whole number, not true'),
    ('rows = "8"' + SHIP, '"rows" must be a whole number, not the text "8"'),
    ("rows = 0x" + "f" * 5000 + SHIP, '"rows" is far out of range'),
    ("rows = " + "9" * 5000 + SHIP, "too many digits"),
    ('shots = "two"' + SHIP, '"shots" must be "one", "until-miss", "salvo" or a whole number'),
    ("format = 3\nfog = 3" + SHIP, "format 3, and this Seabattle knows none after 2"),
    ("rows: 8" + SHIP, 'line 1: "rows: 8" is not valid TOML'),
    ("colums 8" + SHIP, 'line 1: "colums 8" is not valid TOML'),
    (SHIP + "count = ", "line 5"),
    (SHIP + "count = 0", '"count" must be at least 1'),
    (SHIP + "count = 999999999", "at most 676 ships"),
    ('[[ships]]\nname = "Raft"', 'The key "length" is missing'),
    ('[ships]\nname = "Raft"', "each under [[ships]], not a table"),
    (SHIP.replace("Raft", "\\u001b[2J"), "control character"),
    ("", "There are no ships"),
    ("rows = " + "[" * 100_000, "nested too deeply"),
    ("a." * 100_000 + "a = 1", "has dots"),
    ("#" * 300_000, "larger than the limit of 256 KB"),
    ("\0\0\0\0binary", "not a text file"),
]


@pytest.mark.parametrize(("text", "cause"), WRONG, ids=[cause for _, cause in WRONG])
def test_a_wrong_file_is_refused_with_its_name_and_the_cause(text, cause):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert refusal.value.message.startswith("house.toml")
    assert cause in refusal.value.message
    assert refusal.value.message.isprintable()


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Flagship: 5\nEscort: 3\nLaunch: 2", "Flagship"),
        ("My fleet\nPatrol boat, 5", "Patrol boat"),
        ("rows = 8\n- 2 x Flagship (5)", "Flagship"),
        ("Flagship = 5", "Flagship"),
        ("[ships]\nFlagship = 5", "Flagship"),
        ("[[ships]]\nFlagship 5", "Flagship"),
        ("ships = [5, 4]", "Carrier"),
        ("rows = 8", "Carrier"),
    ],
)
def test_ships_written_another_way_are_answered_with_the_right_way(text, name):
    way = f'[[ships]], then name = "{name}", then length = 5.'
    with pytest.raises(Refusal, match=re.escape(way)):
        read(text)


@pytest.mark.parametrize("line", ["rows: 8", "colums 8", "size = 8", "mine = 3", "bomb 1"])
def test_a_mistaken_key_is_not_taken_for_a_ship(line):
    with pytest.raises(Refusal) as refusal:
        read(line + SHIP)
    assert "Write each ship" not in refusal.value.message


@given(any_rules | st.sampled_from([preset(name) for name in PRESETS]))
def test_what_is_printed_reads_back_the_same(rules):
    assert read(format_rules(rules)) == rules
    assert rules_from_keys(json.loads(encode(rules))) == rules


KEYS = st.sampled_from(
    [*Rules.__struct_fields__, "format", "length", "count", "letter", "shape", "bomb", "\ud800"]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
)


def value_or_refusal(reader, given):
    try:
        assert isinstance(reader(given), Rules)
    except Refusal as refusal:
        assert 0 < len(refusal.message.encode()) < 1_000


@given(JSON, KEYS)
def test_any_json_gives_rules_or_a_refusal(value, key):
    ship = {"name": "Raft", "length": 1}
    for keys in (value, {"ships": [ship], key: value}, {"ships": [{**ship, key: value}]}):
        value_or_refusal(rules_from_keys, keys)


@given(st.integers(0, len(SAMPLE)), st.integers(0, 9), st.text(max_size=6), st.binary())
def test_any_text_gives_rules_or_a_refusal(at, cut, inserted, noise):
    value_or_refusal(read, SAMPLE[:at] + inserted + SAMPLE[at + cut :])
    value_or_refusal(lambda data: parse_rules(data, "noise"), noise)
