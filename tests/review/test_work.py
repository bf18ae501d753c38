import json
from math import inf, sqrt
from statistics import fmean

import pytest
from msgspec.structs import replace

from seabattle.core import referee
from seabattle.core.commands import Claim
from seabattle.core.game import fold
from seabattle.core.rules import Rules, Ship, Weapons
from seabattle.core.wire import encode
from seabattle.files.presets import PRESETS, preset
from seabattle.review import jobs
from seabattle.review.hiding import Hunt, Typical, hiding_of, known_typical, rules_key
from seabattle.review.summary import ending_of
from seabattle.review.work import review
from tests.support.games import rules_of
from tests.support.records import across, after, played, recorded, seated

SMALL = Rules(rows=5, columns=5, ships=(Ship("Cruiser", 3), Ship("Tug", 2)))
ARMED = replace(SMALL, mines=2, weapons=Weapons(1, 1, 1))


@pytest.mark.parametrize("rules", [SMALL, replace(SMALL, shots="salvo", clues=True), ARMED])
@pytest.mark.slow
def test_the_result_is_the_same_however_often_the_work_is_paused(rules, monkeypatch):
    monkeypatch.setattr(jobs, "_SECONDS", 0)
    record = recorded(played(rules))
    work, lines = jobs.begin(record), []
    while work is not None:
        line, work = jobs.carry_on(work)
        lines.append(json.loads(line))
    (graded,) = (line["review"] for line in lines if line["type"] == "review")
    assert {**graded, "hiding": lines[-1]["hiding"]} == json.loads(encode(review(record, hunts=4)))
    early = [line["so_far"]["shots"] for line in lines if "so_far" in line][-1]
    assert early == graded["shots"][: len(early)]
    assert len(graded["shots"]) / 5 < len(early) < len(graded["shots"])
    for stage in ("shots", "hiding"):
        done = [line["done"] for line in lines if line.get("stage") == stage]
        assert done == sorted(done)
        assert 0 < done[0] < done[-1] <= 1


def test_a_game_resigned_before_both_had_placed():
    found = review(recorded(seated(SMALL, [across(0, 2), None])))
    assert found.shots == []
    assert found.hiding[1] is None
    assert 5 <= min(found.hiding[0].trials) <= max(found.hiding[0].trials) <= 25
    assert review(recorded(seated(SMALL, [None, None]))).hiding == (None, None)


def test_more_hunts_narrow_the_margin():
    record = recorded(played(preset("salvo"), turns=1))
    few, many, none = (review(record, hunts).hiding[0] for hunts in (1, 4, 0))
    assert (len(few.trials), len(many.trials), none) == (1, 4, None)
    assert many.margin == pytest.approx(few.margin / 2, rel=0.05)


def test_a_grid_with_no_room_to_hide():
    rules = Rules(rows=1, columns=1, ships=(Ship("Buoy", 1),))
    found = review(recorded(played(rules)))
    assert (found.shots[0].reason, found.sides[0].luck) == ("A certain hit.", "ordinary luck")
    assert (found.hiding[0].shots, found.hiding[0].verdict) == (1, "about typical")


def test_each_ending_in_words():
    running = played(SMALL, turns=1, clock=10)
    endings = {
        "North won: South resigned.": running,
        "North won: South ran out of time.": fold(running, referee.call_time(running, inf)),
        "South won: North left the game.": after(running, 1, Claim(), claim_at=0.0),
    }
    assert [ending_of(recorded(game)) for game in endings.values()] == list(endings)


@pytest.mark.parametrize(
    ("shots", "verdict"),
    [
        (30, "easy to find"),
        (38, "perhaps easy to find"),
        (47, "about typical"),
        (52, "perhaps well hidden"),
        (60, "well hidden"),
    ],
)
def test_a_verdict_on_hiding_is_only_as_sure_as_its_margin(shots, verdict):
    hiding = hiding_of([shots] * 4, Typical(45, 9, 400))
    assert hiding.verdict == verdict
    assert hiding.margin == pytest.approx(1.966 * 9 * (1 / 4 + 1 / 400) ** 0.5, abs=0.01)


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_has_a_measured_typical_fleet(name):
    assert known_typical(preset(name)).games >= 100
    assert known_typical(replace(preset(name), rows=11)) is None


def test_only_rules_that_play_alike_share_a_typical_fleet():
    changes = [
        {},
        {"touching": "corners"},
        {"touching": False},
        {"shots": 2},
        {"announce": "never"},
        {"islands": ((0, 1),)},
        {"islands": ((1, 1),)},
        {"mines": 1},
        {"weapons": Weapons(bomb=1)},
        {"weapons": Weapons(radar=1)},
    ]
    keys = {rules_key(rules_of(5, 5, s, **c)) for s in (3, "XX/X.", ".X./X.X") for c in changes}
    assert len(keys) == 3 * len(changes)
    relabelled = rules_of(5, 5, "XXX", ".X/XX", letters="VWXYZ", lettered="rows")
    assert rules_key(relabelled) == rules_key(rules_of(5, 5, 3, "XX/X."))


@pytest.mark.parametrize("name", ["classic", "fog"])
@pytest.mark.slow
def test_the_measured_typical_fleet_still_fits_admiral(name):
    """If this fails, run `bench/review.py typical`."""
    rules, trials = preset(name), []
    for seed in range(1000, 1020):
        hunt = Hunt(rules, None, seed)
        while not hunt.solo.over:
            hunt.step()
        trials.append(hunt.solo.shots)
    typical = known_typical(rules)
    assert fmean(trials) == pytest.approx(typical.mean, abs=3.5 * typical.spread / sqrt(20))
