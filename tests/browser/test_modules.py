"""The page's own logic, held against the Python that it must agree with."""

import hashlib
import random

import msgspec
import pytest

from seabattle.core.errors import Refusal
from seabattle.core.fleet import check_fleet
from seabattle.core.grid import parse_cell
from seabattle.core.places import Placement
from seabattle.files.presets import preset

TYPED = [
    *["B7", "b7", "7B", " b 7 ", "A10", "T20", "4,D", "d; 4", "A0", "a007", "A0007", "K1", "Z99"],
    *["", "B", "7", "BB7", "B7!", "B 7 8", "-1", "B-7", "gg", "B7 is mine", "Ｂ７", "Б7", "ß7"],
    *["b\u00a07", "B7\n", "\x1cB7\x85", "\ufeffB7", "B٧", "B²", "ı5", "Ⅴ5", ",B7"],
]


def call(page, module, script, argument=None):
    """Runs `script`, a function of the module's exports and `argument`."""
    return page.evaluate(
        f"async (argument) => ({script})(await import('/static/{module}'), argument)", argument
    )


def test_typed_shots_are_read_as_the_server_reads_them(visit):
    rng = random.Random(1)
    texts = TYPED + [
        "".join(rng.choices("AbtZ0127 ,;\t", k=rng.randint(1, 5))) for _ in range(2000)
    ]
    page = visit()
    for rules in map(preset, ("classic", "armada", "retro")):
        expected = []
        for text in texts:
            try:
                expected.append(list(parse_cell(rules, text)))
            except Refusal as refusal:
                expected.append(refusal.code)
        read = call(
            page,
            "lib/cells.js",
            """({ parseCell, onGrid }, [rules, texts]) => texts.map((text) => {
                const cell = parseCell(rules, text);
                return !cell ? "not_a_cell" : onGrid(rules, cell) ? cell : "off_grid";
            })""",
            [msgspec.to_builtins(rules), texts],
        )
        assert dict(zip(texts, read, strict=True)) == dict(zip(texts, expected, strict=True))


def test_sha256_agrees_with_hashlib(visit):
    texts = ["x" * length for length in range(200)] + ["Крейсер ⚓ 🚢; " * 900]
    hashes = call(visit(), "lib/sha256.js", "({ sha256 }, texts) => texts.map(sha256)", texts)
    assert hashes == [hashlib.sha256(text.encode()).hexdigest() for text in texts]


@pytest.mark.parametrize("touching", [True, False])
def test_the_preview_refuses_the_fleets_that_the_server_refuses(visit, touching):
    rules = msgspec.structs.replace(preset("classic"), touching=touching)
    rng = random.Random(2)
    fleets, legal = [], []
    for _ in range(400):
        fleet = []
        for ship in rules.ships:
            along, across = rng.randrange(11 - ship.length), rng.randrange(10)
            down = rng.random() < 0.5
            fleet.append(Placement((along, across) if down else (across, along), down))
        fleets.append(fleet)
        try:
            check_fleet(rules, tuple(fleet))
            legal.append(True)
        except Refusal:
            legal.append(False)
    previewed = call(
        visit(),
        "game/berths.js",
        "({ faults }, [rules, fleets]) => fleets.map((f) => !faults(rules, f).some(Boolean))",
        msgspec.json.decode(msgspec.json.encode([rules, fleets])),
    )
    assert previewed == legal
    assert set(legal) == {True, False}


def test_every_kind_of_ship_is_drawn_within_its_cells_at_every_length(visit):
    overhanging = call(
        visit(),
        "board/ship-art.js",
        """({ shipArt }) => ["Carrier", "Submarine", "Frigate"].flatMap((name) =>
            Array.from({ length: 26 }, (_, i) => ({ name, length: i + 1 })).filter((ship) => {
                const { x, y, width, height } = document.body.appendChild(shipArt(ship)).getBBox();
                const end = ship.length * 100;
                const inside = x >= 0 && y >= 0 && x + width <= end + 5 && y + height <= 100;
                return !inside || width < end - 20;
            }))""",
    )
    assert overhanging == []
