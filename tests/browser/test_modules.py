"""The page's own logic, held against the Python that it must agree with."""

import hashlib
import random

import msgspec
import pytest

from seabattle.core.errors import Refusal
from seabattle.core.fleet import check_fleet
from seabattle.core.places import Placement
from seabattle.files.presets import preset


def call(page, module, script, argument=None):
    """Runs `script`, a function of the module's exports and `argument`."""
    return page.evaluate(
        f"async (argument) => ({script})(await import('/static/{module}'), argument)", argument
    )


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
        "game/placement.js",
        """async ({ placementErrors }, [rules, fleets]) => {
            const { shipsOf } = await import("/static/lib/ships.js");
            return fleets.map((f) => !placementErrors(rules, shipsOf(rules, f)).some(Boolean));
        }""",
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
