"""Rule sets drawn at random, each played twice over, so that the second game uses the first."""

from random import Random

import pytest
from msgspec.structs import replace

from seabattle.computer.chances import hit_chances
from seabattle.computer.player import Computer
from seabattle.core.errors import Refusal
from seabattle.core.fleet import check_fleet
from seabattle.core.knowledge import knowledge_of
from seabattle.core.levels import LEVELS
from seabattle.core.packing import check_fit, known_fleet
from seabattle.table.solo import Solo
from tests.support.positions import rules_with


def any_rules(rng):
    while True:
        lengths = [rng.randint(1, 5) for _ in range(rng.randint(1, 8))]
        rules = rules_with(
            rng.randint(1, 9),
            rng.randint(2, 9),
            *lengths,
            names=[rng.choice("ABC") for _ in lengths],
            touching=rng.random() < 0.6,
            shots=rng.choice(["one", "until-miss", "salvo"]),
            repeats=rng.choice(["refused", "wasted"]),
            clues=rng.random() < 0.3,
            announce=rng.choice(["sunk", "hit"]),
        )
        try:
            check_fit(rules)
        except Refusal:
            continue
        return rules


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(15))
def test_any_rules_are_played_and_the_chart_never_rules_out_a_hit(seed):
    rng = Random(seed)
    rules, computer = any_rules(rng), Computer(LEVELS[-1 - seed % 4], rng)
    for _ in range(2):
        unplaced = replace(Solo(rules, known_fleet(rules)).view(), turn=None)
        fleet = computer.move(unplaced).ships
        check_fleet(rules, fleet)
        solo = Solo(rules, fleet)
        while not solo.over:
            solo.send(computer.move(solo.view()))
        computer.learn(solo.view())
    shots = solo.view().shots_by(0)
    assert "wasted" not in {shot.result for shot in shots}
    for taken, shot in enumerate(shots):
        chance = hit_chances(knowledge_of(rules, shots[:taken])).chances[shot.cell]
        assert 0 <= chance <= 1
        assert chance > 0 or shot.result == "miss"
