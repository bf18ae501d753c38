import hashlib
import json
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from seabattle.core import referee
from seabattle.core.commands import Claim, Resign, Say
from seabattle.core.dealing import random_fleet
from seabattle.core.errors import Refusal
from seabattle.core.game import fold
from seabattle.core.places import Placement
from seabattle.core.rules import Rules, Ship
from seabattle.core.viewing import view
from seabattle.files.presets import PRESETS, preset
from seabattle.files.record import MAX_RECORD_BYTES, encode_record, parse_record, record_of
from tests.support.games import RULE_KEYS
from tests.support.records import after, played, recorded, scripted, seated

SAMPLE = (Path(__file__).parent / "samples" / "record-format-1.json").read_bytes()
CLASSIC = preset("classic")
FLEET = random_fleet(CLASSIC, Random(1))


def survives(game):
    record = recorded(game)
    assert parse_record(encode_record(record), "game.json") == record
    return record


def refusal(data):
    with pytest.raises(Refusal) as refused:
        parse_record(data if isinstance(data, bytes) else json.dumps(data).encode(), "game.json")
    assert refused.value.message.startswith("game.json")
    return refused.value.message


def as_json(game):
    return json.loads(encode_record(recorded(game)))


def test_a_format_1_record_still_opens():
    record = parse_record(SAMPLE, "sample")
    assert [player.name for player in record.players] == ["North", "Søuth ⚓"]
    assert (record.outcome.winner, record.outcome.reason, len(record.shots)) == (0, "sunk", 11)


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.parametrize("first", [0, 1])
def test_every_preset_reads_back(name, first):
    assert survives(played(preset(name), first=first)).shots[0].seat == first


@given(
    st.builds(
        Rules,
        rows=st.integers(4, 6),
        columns=st.integers(4, 6),
        ships=st.just((Ship("Tug; boat", 2), Ship("Buoy", 1), Ship("Buoy", 1))),
        **{key: st.sampled_from(RULE_KEYS[key]) for key in RULE_KEYS},
    ),
    st.integers(0, 1000),
    st.none() | st.integers(0, 6),
)
def test_any_rules_read_back(rules, seed, turns):
    survives(played(rules, seed, turns=turns))


def test_a_salvo_cut_short_by_the_winning_shot():
    rules = Rules(rows=3, columns=3, shots="salvo", ships=(Ship("Buoy", 1),) * 2)
    fleet = (Placement((0, 0), False), Placement((0, 1), False))
    record = survives(scripted(rules, [fleet, fleet], ["A1 C3", "C3", "B1 C1"]))
    assert [shot.turn for shot in record.shots] == [1, 1, 2, 3]


@pytest.mark.parametrize("fleets", [(None, None), (FLEET, None), (None, FLEET), (FLEET, FLEET)])
@pytest.mark.parametrize("seat", [0, 1])
def test_endings_before_any_shot(fleets, seat):
    game = seated(CLASSIC, fleets)
    assert survives(after(game, seat, Resign())).outcome.winner == 1 - seat
    assert survives(after(game, seat, Claim(), claim_at=0.0)).outcome.reason == "abandoned"


@pytest.mark.parametrize("turns", [0, 1, 4])
@pytest.mark.parametrize("first", [0, 1])
def test_a_loss_on_time(turns, first):
    game = played(CLASSIC, turns=turns, first=first, clock=30)
    assert survives(fold(game, referee.call_time(game, 31))).outcome.reason == "time"


def test_the_limit_ends_a_game_only_at_the_limit(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(referee, "MAX_SHOTS", 12)
        record = survives(played(preset("salvo")))
    assert (record.outcome.winner, record.outcome.reason) == (None, "limit")
    assert "could not end that way" in refusal(encode_record(record))


def test_every_viewer_gets_the_same_record_with_no_chat():
    game = after(played(CLASSIC), 0, Say("my secret"))
    files = {encode_record(record_of(view(game, seat))) for seat in (0, 1, None)}
    assert len(files) == 1
    assert b"secret" not in files.pop()


def test_a_running_game_has_no_record():
    with pytest.raises(Refusal, match="once it is over"):
        record_of(view(played(CLASSIC, turns=3), 0))


def test_a_shot_has_a_line_to_itself():
    lines = encode_record(recorded(played(CLASSIC, turns=5))).decode().splitlines()
    assert [line.count('"result"') for line in lines if '"turn"' in line] == [1] * 5


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_saved_again_by_an_editor(encoding):
    text = json.dumps({**json.loads(SAMPLE), "note": "mine"}, indent=4, sort_keys=True)
    data = text.replace("\n", "\r\n").encode(encoding)
    assert parse_record(data, "copy") == parse_record(SAMPLE, "sample")


def reseal(record):
    record["outcome"]["sealed"][1] = sealed = record["outcome"]["sealed"][1].replace("A1", "A2")
    record["players"][1]["seal"] = hashlib.sha256(sealed.encode()).hexdigest()


@pytest.mark.parametrize(
    ("alter", "words"),
    [
        (lambda r: r["shots"][0].update(result="hit"), 'shot 1. It answers D4 with "hit"'),
        (lambda r: r["shots"][0].update(clue=2), 'answers "miss" (clue 0)'),
        (lambda r: r["shots"][0].update(cell=[9, 9]), "shot 1. That is off the grid"),
        (lambda r: r["shots"][0].update(cell=[-1, 0]), "shot 1. That is off the grid"),
        (lambda r: r["shots"][0].update(cell=[4, 3]), 'shot 1. It is at "D4", but its cell is D5'),
        (lambda r: r["shots"][0].update(cell=[4, 3], at="D5"), '"shots". This part no longer'),
        (lambda r: r["shots"][2].update(cell=[3, 3]), "shot 3. You have already shot at D4"),
        (lambda r: r["shots"][10].update(ship="Ark"), 'shot 11. It answers C3 with "sunk" ("Ark"'),
        (lambda r: r["shots"].pop(3), "shot 4. Seat 1 was to shoot in turn 4"),
        (lambda r: r["shots"].pop(), "cut short after shot 10"),
        (lambda r: r["shots"].append(r["shots"][1]), "shot 12. The game is over"),
        (lambda r: r["outcome"].update(winner=1), "the game ends with a win for seat 0"),
        (lambda r: r["outcome"].update(reason="resigned"), 'ends with a win for seat 0 ("sunk")'),
        (lambda r: r["players"][1].update(seal="0" * 64), "seat 1's fleet. The seal is not"),
        (lambda r: r["players"][0].update(seal=None), "seat 0's fleet. A placed fleet has"),
        (lambda r: r["outcome"]["fleets"][1][0].update(cell=[4, 0]), 'now has "Cruiser A5 across"'),
        (lambda r: r["outcome"]["fleets"][1].pop(), "seat 1's fleet. The fleet has 2 ships"),
        (reseal, 'sealed with "Cruiser A2 across", but now has "Cruiser A1 across"'),
        (lambda r: r["players"][0].update(name="Me"), '"players". This part no longer'),
        (lambda r: r["rules"].update(repeats="wasted"), '"rules". This part no longer'),
        (lambda r: r["rules"].update(rows=99), "The number of rows"),
        (lambda r: r.update(game="../x"), "not a game's code"),
        (lambda r: r.update(clock=10**400), '"clock"'),
        (lambda r: r.update(format=3, shots=0), "format 3, and this Seabattle reads none after 2"),
        (lambda r: r.pop("outcome"), "missing required field `outcome`"),
        (lambda r: r["shots"][4].update(cell="B7"), "$.shots[4].cell"),
    ],
)
def test_an_altered_record_is_refused_with_place_and_cause(alter, words):
    record = json.loads(SAMPLE)
    alter(record)
    assert words in refusal(record)


def test_shots_dropped_from_a_resigned_game_are_noticed():
    record = as_json(played(CLASSIC, turns=9))
    del record["shots"][7:]
    assert "cut short after shot 7. The game had 9 shots" in refusal(record)
    assert "checksum" in refusal({**record, "shot_count": 7})


def test_a_salvo_that_lost_a_shot():
    record = as_json(played(preset("salvo"), turns=3))
    del record["shots"][6]
    assert "shots 6 to 9. The salvo lacks shots" in refusal(record)


def test_a_loss_on_time_needs_a_clock():
    record = recorded(played(CLASSIC, turns=3))
    forged = replace(record, outcome=replace(record.outcome, reason="time"))
    assert "could not end that way" in refusal(encode_record(forged))


def test_a_file_cut_anywhere_is_refused_with_its_last_line():
    for end in range(1, len(SAMPLE) - 1, 3):
        if (start := SAMPLE[:end]).isascii() or SAMPLE[end - 1] < 128:
            assert f"cut short at line {len(start.rstrip().splitlines())}." in refusal(start)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"rows = 10\n", "not a saved game"),
        (b"[1, 2]", "not a saved game"),
        (b'{"format": 1, "rows": 10}', "not a saved game"),
        (b'{"format": 1,\n"shots": [],\n oops}', "at line 3"),
        (b'{"a":' * 100_000, "nested"),
        (b" " * (MAX_RECORD_BYTES + 1), "larger than the limit"),
    ],
    ids=range(7),
)
def test_what_is_no_record(data, words):
    assert words in refusal(data)


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


@settings(max_examples=600)
@given(
    st.sampled_from(list(places(json.loads(SAMPLE)))[1:]),
    st.sampled_from([None, True, -1, 0, 1, 2, 10**30, 0.5, "", "miss", "\x1b[2J", [], {}, [0, 0]]),
)
@pytest.mark.slow
def test_no_changed_value_gives_another_game_or_a_traceback(path, value):
    record = parent = json.loads(SAMPLE)
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = value
    try:
        assert parse_record(json.dumps(record).encode(), "copy") == parse_record(SAMPLE, "sample")
    except Refusal as refused:
        assert refused.message.isprintable()
