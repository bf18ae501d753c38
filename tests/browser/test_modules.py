"""The page's own logic, held against the Python that it must agree with."""

import hashlib
import random
from itertools import product

import msgspec

from seabattle.core.errors import Refusal
from seabattle.core.fleet import check_fleet, check_mines, fleet_of
from seabattle.core.places import places_for
from tests.support.games import rules_of

# Beside the page's own modules, since a second copy of them would have no words.
OWN_COPY = "new URL('%s', document.querySelector('script[type=module]').src)"


def call(page, module, script, argument=None):
    """Runs `script`, a function of the module's exports and `argument`."""
    page.get_by_role("heading", level=1).wait_for()
    return page.evaluate(
        f"async (argument) => ({script})(await import({OWN_COPY % module}), argument)", argument
    )


def test_sha256_agrees_with_hashlib(visit):
    texts = ["x" * length for length in range(200)] + ["Крейсер ⚓ 🚢; " * 900]
    hashes = call(visit(), "lib/sha256.js", "({ sha256 }, texts) => texts.map(sha256)", texts)
    assert hashes == [hashlib.sha256(text.encode()).hexdigest() for text in texts]


def laid_anyhow(rules, rng):
    """A fleet and its mines, which are on the grid but may be illegal."""
    open_sea = msgspec.structs.replace(rules, islands=())
    masks = [rng.choice(places_for(open_sea, ship)) for ship in rules.ships]
    mines = [(rng.randrange(rules.rows), rng.randrange(rules.columns)) for _ in range(rules.mines)]
    return fleet_of(rules, masks), mines


def is_legal(rules, fleet, mines):
    try:
        check_fleet(rules, fleet)
        check_mines(rules, fleet, mines)
    except Refusal:
        return False
    return True


def test_the_preview_refuses_the_fleets_that_the_server_refuses(visit):
    page, rng = visit(), random.Random(2)
    for touching, keys in product(
        [True, False, "corners"], [{}, {"mines": 2, "islands": ((2, 2),)}]
    ):
        shapes = ["XXX/X..", ".X./X.X"] if keys else [4, 3]
        rules = rules_of(7, 7, 2, *shapes, touching=touching, **keys)
        laid = [laid_anyhow(rules, rng) for _ in range(200)]
        previewed = call(
            page,
            "game/placement.js",
            """async ({ placementErrors }, [rules, laid]) => {
                const { placedMine, shipsOf } = await import("/static/lib/ships.js");
                return laid
                    .map(([fleet, mines]) => [...shipsOf(rules, fleet), ...mines.map(placedMine)])
                    .map((pieces) => !placementErrors(rules, pieces).some(Boolean));
            }""",
            msgspec.json.decode(msgspec.json.encode([rules, laid])),
        )
        assert previewed == [is_legal(rules, *one) for one in laid]
        assert set(previewed) == {True, False}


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
