"""The longest game loads, and any other file of the largest size is refused with little memory."""

import hashlib
import json
import tracemalloc
from itertools import count, islice

import pytest

from seabattle.core.commands import Fire
from seabattle.core.errors import Refusal
from seabattle.core.grid import cells
from seabattle.core.limits import MAX_NAME, MAX_SHOTS
from seabattle.core.places import Placement
from seabattle.core.rules import Rules, Ship
from seabattle.files.record import MAX_RECORD_BYTES, encode_record, parse_record
from tests.files.test_record import SAMPLE
from tests.support.records import after, played, recorded, seated

FULL = MAX_RECORD_BYTES - 10_000
MOST_READ = 5 * 2**20 - 10_000
MOST_MEMORY = 15 * MOST_READ
START = b'{"format":1,"shots":[],'

pytestmark = pytest.mark.slow


def longest_game():
    """The most ships, with the longest names. Nearly all shots are wasted, one to a turn."""
    ships = (Ship("🚢" * MAX_NAME, 1, "𝐀"),) * 675
    rules = Rules(rows=26, columns=26, shots="salvo", repeats="wasted", ships=ships)
    grid = cells(rules)[:-1]
    game = seated(rules, [tuple(Placement(cell, False) for cell in grid)] * 2)
    while game.phase != "over":
        targets = cells(rules)[-game.shots_due :]  # never A1, so one ship stays afloat
        game = after(game, game.shooter, Fire(game.turn, tuple(targets)))
    return game


def filled(start, item, end, size=FULL):
    return start + item * (size // len(item)) + end


def sample_with(change):
    record = json.loads(SAMPLE)
    change(record)
    return json.dumps(record, separators=(",", ":"), ensure_ascii=False).encode()


def seal_words(record):
    record["outcome"]["sealed"][0] = text = "🚢" + "ab; " * (MOST_READ // 4)
    record["players"][0]["seal"] = hashlib.sha256(text.encode()).hexdigest()


def checksums(record):
    record["checksums"] = {f"{n:x}": "ab" for n in islice(count(), MOST_READ // 13)}


MASSES = {
    "lists": (lambda: filled(b'{"format":[', b"[],", b"[]]}"), '"format" and "shots"'),
    "lists, cut": (lambda: filled(b'{"format":[', b"[],", b""), "cut short at line 1"),
    "nesting": (lambda: filled(b'{"format":', b"[", b""), "nested"),
    "quotes": (lambda: filled(b"{", b'"["[]', b""), "at line 1"),
    "escapes": (lambda: filled(b'{"a":"\\"\\\\\r\n', b"[", b""), "at line"),
    "backslashes": (lambda: filled(b'{"a":"' + b"[" * 20, b'\\\\\\"', b""), "cut short"),
    "line ends": (lambda: filled(b"{\r\r\n", b"\r\n", b"\r\x1a"), "cut short"),
    "an emoji": (lambda: filled(START + '"game":"🚢'.encode(), b" ", b'"}'), "5 MB"),
    "UTF-16": (lambda: filled('{"🚢'.encode("utf-16"), b"[\0", b""), "cut short"),
    "Windows-1252": (lambda: filled(b'{"', b"\x80", b""), "larger than the limit"),
    "shots": (lambda: sample_with(lambda r: r.update(shots=r["shots"] * 21_000)), "5 MB"),
    "fewer shots": (lambda: sample_with(lambda r: r.update(shots=r["shots"] * 4_500)), "shot 12"),
    "ships": (
        lambda: filled(
            START + b'"rules":{"ships":[', b'{"name":"a","length":1},', b"0]}}", MOST_READ
        ),
        "ships",
    ),
    "a fleet": (
        lambda: sample_with(
            lambda r: r["outcome"]["fleets"][0].extend([r["outcome"]["fleets"][0][0]] * 140_000)
        ),
        "seat 0's fleet",
    ),
    "checksums": (lambda: sample_with(checksums), "checksum"),
    "a name": (
        lambda: sample_with(lambda r: r["players"][0].update(name="🚢" + "ab " * (MOST_READ // 3))),
        "100,000 characters",
    ),
    "a result": (
        lambda: sample_with(lambda r: r["shots"][0].update(result="🚢" + "a" * MOST_READ)),
        "Invalid enum value",
    ),
    "a sealed text": (lambda: sample_with(seal_words), "100,000 characters"),
}


@pytest.mark.parametrize("kind", MASSES)
def test_a_mass_of_anything_is_refused_with_little_memory(kind):
    make, words = MASSES[kind]
    data = make()
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match=words):
            parse_record(data, "game.json")
        assert tracemalloc.get_traced_memory()[1] < MOST_MEMORY
    finally:
        tracemalloc.stop()


def test_the_longest_game_loads_as_saved_and_as_an_editor_saves_it():
    record = recorded(longest_game())
    assert (len(record.shots), record.outcome.reason) == (MAX_SHOTS, "limit")
    saved = encode_record(record)
    indented = json.dumps(json.loads(saved), indent=2).replace("\n", "\r\n")
    for data in (saved, indented.encode("utf-16")):
        assert parse_record(data, "game.json") == record


def test_a_record_is_written_exactly_as_its_sample():
    assert encode_record(parse_record(SAMPLE, "sample")) == SAMPLE


def test_a_ships_name_that_looks_like_a_shot_stays_on_its_line():
    record = recorded(played(Rules(rows=2, columns=2, ships=(Ship('}, {"turn": 1}, {', 1),))))
    assert parse_record(encode_record(record), "game.json") == record
