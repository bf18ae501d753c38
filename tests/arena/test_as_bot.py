"""`seabattle bot`, given views that hold only what the protocol promises."""

import json
import shlex
import subprocess
from io import BytesIO
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seabattle.arena import as_bot
from seabattle.core.levels import LEVELS
from seabattle.files.presets import preset
from tests.arena.helpers import SEABATTLE, results_of

RULES = {
    "name": "Pond",
    "rows": 4,
    "columns": 4,
    "first_row": 1,
    "touching": True,
    "shots": "one",
    "repeats": "refused",
    "clues": False,
    "placement": "chosen",
    "ships": [{"name": "Cutter", "length": 3}, {"name": "Skiff", "length": 2}],
}
FLEET = [{"cell": [0, 0], "down": False}, {"cell": [2, 1], "down": True}]


def shot(cell, result, **more):
    return {"type": "shot", "turn": 1, "seat": 0, "cell": cell, "result": result, **more}


def view(**changes):
    return {
        "type": "view",
        "protocol": 1,
        "game": "K7M2Q9XD",
        "you": 0,
        "rules": RULES,
        "phase": "battle",
        "players": [{"name": name, "placed": True, "seal": "00"} for name in ("North", "South")],
        "fleet": FLEET,
        "turn": {"number": 3, "seat": 0, "shots": 1},
        "from": 0,
        "log": [shot([0, 0], "hit")],
        "outcome": None,
        **changes,
    }


def ending(fleets):
    outcome = {"winner": 0, "reason": "resigned", "fleets": fleets, "sealed": [None, None]}
    return view(phase="over", turn=None, outcome=outcome)


PLACING = view(phase="placing", fleet=None, turn=None, log=[])


def as_input(messages):
    return b"".join(
        (line if isinstance(line, bytes) else json.dumps(line).encode()) + b"\n"
        for line in messages
    )


def answers(*messages, level="admiral"):
    output, warnings = BytesIO(), []
    as_bot.serve_as_bot(level, Random(1), BytesIO(as_input(messages)), output, warnings.append)
    return [json.loads(line) for line in output.getvalue().splitlines()], warnings


@pytest.mark.parametrize("level", LEVELS)
def test_it_answers_only_when_it_must_act(level):
    others_turn = view(turn={"number": 2, "seat": 1, "shots": 1})
    quiet = [others_turn, view(you=None), ending([FLEET, FLEET]), ending([FLEET, None])]
    (place, fire), warnings = answers(PLACING, *quiet, view(), level=level)
    assert (place["type"], len(place["ships"])) == ("place", 2)
    assert (fire["type"], fire["turn"], len(fire["cells"])) == ("fire", 3, 1)
    assert not warnings


def test_it_ignores_what_it_does_not_know():
    log = [
        {"type": "weather"},
        shot([0, 0], "hit", splash=2),
        {"type": "said", "seat": 1, "text": ""},
    ]
    newer = view(log=log, tide="high", rules={**RULES, "mines": 0})
    with_bom = b"\xef\xbb\xbf" + json.dumps(newer).encode() + b"\r"
    commands, warnings = answers({"type": "news"}, b"", newer, with_bom)
    assert [command["cells"] in ([[0, 1]], [[1, 0]]) for command in commands] == [True, True]
    assert not warnings


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        (b"hello", "can't be read"),
        (b"\xff\xfe", "can't be read"),
        (b"[" * 100_000, "nested"),
        ({"type": "view"}, "missing required field"),
        ({"type": "error", "code": "x", "message": "No\x1b."}, "A command was refused: No."),
        (view(protocol=3), "Upgrade"),
        (view(rules={**RULES, "rows": 99}), "rows must be from 1 to 26"),
        ({**PLACING, "rules": {**RULES, "rows": 1}}, "does not fit"),
        (view(you=7, turn={"number": 3, "seat": 7, "shots": 1}), "no seat 7"),
        (view(turn={"number": 3, "seat": 0, "shots": 16}), "16 shots with 15 cells untried"),
        (view(log=[shot([-1, 0], "miss")]), "[-1, 0] is off the grid"),
        (view(log=[shot([0, 0], "sunk", ship="Ark", length=9)]), 'no such "Ark"'),
        (view(log=[shot(divmod(i, 4), "hit") for i in range(5)]), "after 5 hits"),
        (view(log=[shot([0, 0], "miss", clue=-1)]), "a clue counts -1 ships"),
        (view(**{"from": 4}), "whole log"),
        (view(phase="over"), "only then"),
        (ending([FLEET, FLEET[:1]]), "2 ships, not 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_survives_a_bad_line(line, warning):
    commands, [said] = answers(line, view())
    assert said.startswith("Line 1: ")
    assert warning in said
    assert len(commands) == 1


def test_it_skips_a_line_that_is_too_long(monkeypatch):
    monkeypatch.setattr(as_bot, "MAX_LINE", 2_000)
    commands, warnings = answers(b"x" * 9_000, view())
    assert (len(commands), warnings) == (1, ["Line 1: The message is longer than 2,000 bytes."])


_answers = st.sampled_from(
    [
        {"result": "miss"},
        {"result": "miss", "clue": 2},
        {"result": "miss", "clue": 0},
        {"result": "hit"},
        {"result": "hit", "ship": "Ark", "length": 0},
        {"result": "wasted"},
        {"result": "sunk", "ship": "Cutter", "length": 3},
    ]
)
_shots = st.builds(lambda i, answer: shot(divmod(i, 4), **answer), st.integers(0, 15), _answers)


@settings(max_examples=150)
@given(st.lists(_shots, max_size=14), st.booleans(), st.booleans(), st.sampled_from(LEVELS))
@pytest.mark.slow
def test_any_log_gets_a_legal_shot_or_a_warning(log, touching, clues, level):
    rules = {**RULES, "touching": touching, "clues": clues}
    commands, warnings = answers(view(log=log, rules=rules), level=level)
    assert len(commands) + len(warnings) == 1
    assert all(tuple(c["cells"][0]) not in [entry["cell"] for entry in log] for c in commands)


@pytest.mark.slow
def test_a_seed_repeats_the_answers_but_not_from_game_to_game():
    def fleets(seed, game):
        placing = {**PLACING, "game": game, "rules": {**RULES, "rows": 20, "columns": 20}}
        command = [*SEABATTLE, "bot", "--level", "Random", "--seed", seed]
        done = subprocess.run(command, input=as_input([placing]), capture_output=True, check=True)
        return json.loads(done.stdout)

    assert fleets("1", "A") == fleets("1", "A")
    assert fleets("2", "A") != fleets("1", "A") != fleets("1", "B")


async def test_it_plays_in_the_arena():
    bot = shlex.join([*SEABATTLE, "bot"])
    results = await results_of(bot, "random", rules=preset("salvo"))
    assert [(result.winner, result.forfeits) for result in results] == [(0, ())] * 2
