import pickle
import subprocess
import sys
from collections import Counter
from random import Random
from statistics import mean

import pytest
from msgspec.structs import replace

from seabattle.arena.styles import STYLES
from seabattle.computer.player import Computer, Experience, learn, move
from seabattle.core.dealing import random_fleet
from seabattle.core.fleet import check_fleet
from seabattle.core.grid import cells, surroundings
from seabattle.core.view import Outcome, Shot
from seabattle.files.presets import preset
from seabattle.table.solo import Solo, shots_to_sink
from tests.support.positions import rules_with

CLASSIC = preset("classic")


def finished(fleet, their_shots=(), rules=CLASSIC, name="North"):
    """The last view of a game against `name`, who hid `fleet`."""
    view = Solo(rules, random_fleet(rules, Random(0)), name).view()
    log = [Shot(turn, 1, cell, "miss") for turn, cell in enumerate(their_shots)]
    outcome = Outcome(0, "resigned", (view.fleet, fleet), (None, None))
    return replace(view, phase="over", turn=None, log=log, outcome=outcome)


def taught(views):
    experience = Experience()
    for view in views:
        experience = learn(experience, view)
    return experience


def shots_for(fleets, experience):
    rng = Random(0)
    return mean(
        shots_to_sink(CLASSIC, fleet, lambda view: move(view, "admiral", rng, experience))
        for fleet in fleets
    )


def hidden(count, experience):
    rng, unplaced = Random(0), replace(finished(None), phase="placing", outcome=None)
    return [move(unplaced, "admiral", rng, experience).ships for _ in range(count)]


def masks(fleet):
    return [at.mask(ship.length) for ship, at in zip(CLASSIC.ships, fleet, strict=True)]


def covered(fleets):
    ships = (pair for fleet in fleets for pair in zip(CLASSIC.ships, fleet, strict=True))
    return Counter(cell for ship, at in ships for cell in at.cells(ship.length))


def test_a_fleet_that_is_used_again_is_sunk_at_once():
    fleet = random_fleet(CLASSIC, Random(1))
    assert shots_for([fleet], taught([finished(fleet)] * 3)) <= 19


@pytest.mark.slow
def test_a_style_is_learnt():
    fleets = [STYLES["corners"](CLASSIC, Random(seed)) for seed in range(16)]
    experience = taught(map(finished, fleets[:4]))
    assert shots_for(fleets[4:], experience) < shots_for(fleets[4:], Experience()) - 2


@pytest.mark.slow
def test_a_habit_that_is_dropped_is_no_trap():
    experience = taught(finished(STYLES["rim"](CLASSIC, Random(seed))) for seed in range(10))
    assert (
        shots_for([STYLES["centre"](CLASSIC, Random(seed)) for seed in range(8)], experience) < 55
    )


def test_fleets_hide_from_where_the_opponent_shoots_first():
    from_the_top = finished(None, cells(CLASSIC)[:70])
    counts = covered(hidden(40, taught([from_the_top] * 4)))
    assert sum(n for (row, _), n in counts.items() if row >= 6) > 0.7 * counts.total()


def test_a_stranger_meets_fleets_that_cannot_be_read():
    fleets = hidden(300, Experience())
    for fleet in fleets:
        check_fleet(CLASSIC, fleet)
    assert len(set(fleets)) == len(fleets)
    touching = [any(surroundings(m) & (sum(ms) - m) for m in ms) for ms in map(masks, fleets)]
    assert 0.2 < mean(touching) < 0.95
    counts = covered(fleets)
    assert min(counts[cell] for cell in cells(CLASSIC)) > 0.45 * counts.total() / 100


def test_a_computer_remembers_by_name():
    fleet, computer = random_fleet(CLASSIC, Random(1)), Computer("admiral", Random(0))
    for _ in range(3):
        computer.learn(finished(fleet, name="North"))

    def shots_against(name):
        solo = Solo(CLASSIC, fleet, name)
        while not solo.over:
            solo.send(computer.move(solo.view()))
        return solo.shots

    assert shots_against("North") <= 19 < 24 < shots_against("South")


def test_experience_stays_small_and_can_be_sent_to_a_worker():
    games = [finished(random_fleet(CLASSIC, Random(i)), cells(CLASSIC)[:50]) for i in range(30)]
    experience = taught(games)
    assert pickle.loads(pickle.dumps(experience)) == experience
    assert len(pickle.dumps(experience)) < 4_000


def test_experience_of_other_rules_is_not_used():
    small = rules_with(4, 4, 3, 2)
    experience = taught([finished(random_fleet(CLASSIC, Random(1)), cells(CLASSIC))])
    view = Solo(small, random_fleet(small, Random(1))).view()
    assert move(view, "admiral", Random(0), experience) == move(view, "admiral", Random(0))
    other = finished(random_fleet(small, Random(2)), rules=small)
    assert learn(experience, other) == learn(Experience(), other)


@pytest.mark.parametrize("rules", [CLASSIC, preset("retro")], ids=["never placed", "dealt"])
def test_no_habit_is_drawn_from_a_fleet_that_was_not_chosen(rules):
    fleet = None if rules is CLASSIC else STYLES["rim"](rules, Random(0))
    assert not learn(Experience(), finished(fleet, rules=rules)).fleets


def test_random_plays_without_numpy():
    script = """
import random, sys
from seabattle.computer import levels
from seabattle.computer import player
from seabattle.arena import styles
from seabattle.files.presets import preset
from seabattle.table.solo import shots_to_sink
rules, rng = preset("retro"), random.Random(0)
shots_to_sink(rules, styles.STYLES["rim"](rules, rng), player.shooter("random", rng))
sys.exit("numpy" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
