"""Contests and their records, with real processes."""

import json
import resource
import shutil
import signal
import subprocess
from collections import Counter

import pytest

from seabattle.arena.match import Result
from seabattle.arena.records import RecordFolder
from seabattle.files.record import parse_record
from tests.arena.helpers import (
    EXAMPLE,
    SEABATTLE,
    arena,
    arena_json,
    faulty,
    match_of,
    survivors,
    wait_until,
)

pytestmark = pytest.mark.slow


def records_in(folder):
    return {path.name: parse_record(path.read_bytes(), path.name) for path in folder.iterdir()}


def test_a_folder_plays_a_round_robin_and_a_loss_opens_in_the_review(tmp_path):
    (tmp_path / "class" / "cy").mkdir(parents=True)
    shutil.copy(EXAMPLE, tmp_path / "class" / "ann.py")
    shutil.copy(EXAMPLE, tmp_path / "class" / "cy" / "bot.py")
    (tmp_path / "class" / "oops.py").write_text("1 / 0")
    (tmp_path / "class" / "eve.c").touch()
    options = ["--rules", "junior", "--games", 3, "--seed", 1, "--records", "new/games", "--json"]
    done = arena("class", *options, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (
        0,
        "Left out eve.c: source code, so compile it first.\n",
    )
    standings = json.loads(done.stdout)["standings"]
    assert [(each["games"], each["wins"] >= 3) for each in standings] == [
        *[(6, True), (6, True), (6, False)]
    ]
    assert "ZeroDivisionError" in standings[2]["forfeits"][0]["errors"][-1]

    games = tmp_path / "new" / "games"
    records = records_in(games).values()
    winners = Counter(record.players[record.outcome.winner].name for record in records)
    assert winners == Counter({each["name"]: each["wins"] for each in standings})
    for each in standings:
        assert len(list(games.glob(f"{each['name']}-lost-*"))) == each["losses"]
    for path in (min(games.glob("*game?.json")), games / "oops-lost-to-ann-game1-forfeit.json"):
        review = subprocess.run([*SEABATTLE, "review", path], capture_output=True, check=True)
        assert b"ann" in review.stdout


def test_a_bot_that_hangs_is_withdrawn_alike_on_any_number_of_cores(tmp_path):
    def contest(jobs):
        (started := tmp_path / f"processes{jobs}").mkdir()
        players = [
            "a=random",
            f"slow={faulty('stalls-in-battle', started)}",
            "b=random",
            "c=random",
        ]
        options = ["--rules", "junior", "--games", 30, "--time-limit", 0.2, "--seed", 3]
        games = tmp_path / f"games{jobs}"
        summary = arena_json(*players, *options, "--jobs", jobs, "--records", games)
        assert not survivors(started)
        assert len(list(started.iterdir())) < 30  # one for each game that it played, of 90
        return summary, {name: record.moves for name, record in records_in(games).items()}

    summary, records = contest(1)
    assert (summary, records) == contest(3)
    *others, slow = summary["standings"]
    assert (slow["name"], slow["games"], slow["wins"]) == ("slow", 90, 0)
    assert [each["wins_against"]["slow"] for each in others] == [30] * 3
    assert len(records) == 90 + 3


def test_ctrl_c_prints_the_standings_so_far(tmp_path):
    command = [*SEABATTLE, "arena", *["random"] * 3, "--games", "99999", "--records", tmp_path]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--json"], **pipes) as process:
        try:
            wait_until(lambda: any(tmp_path.glob("*.json")))
        finally:
            process.send_signal(signal.SIGINT)
        output, errors = process.communicate()
    games = sum(each["wins"] for each in json.loads(output)["standings"])
    assert (process.returncode, len(records_in(tmp_path))) == (130, games)
    assert errors.strip() == f"Stopped after {games} of 299997 games."


def test_records_change_no_game_of_a_match_and_overwrite_none(tmp_path):
    match = ["random", "random", "--rules", "armada", "--games", 2, "--seed", 1]
    assert arena_json(*match, "--records", tmp_path) == arena_json(*match)
    earlier = records_in(tmp_path)
    assert "-run2.json" in arena(*match, "--records", tmp_path).stdout
    later = {name.replace(".json", "-run2.json"): record for name, record in earlier.items()}
    assert (len(earlier), records_in(tmp_path)) == (2, earlier | later)


def test_a_record_that_cannot_be_written_stops_play_and_leaves_no_half(tmp_path):
    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2_000, 2_000))

    environment = {"PYTHONDONTWRITEBYTECODE": "1"}
    done = arena("random", "random", "--records", tmp_path, preexec_fn=small_files, env=environment)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "can't be written: File too large" in done.stderr
    assert "1 game of classic" in done.stdout


@pytest.mark.parametrize(
    ("names", "file"),
    [
        (["../../x", "-rf *"], "rf-lost-to-x-game1.json"),
        (["Ann", "ann?"], "ann_2-lost-to-Ann_1-game1.json"),
        (["अनु", "..."], "bot-lost-to-अनु-game1.json"),
    ],
)
def test_any_name_makes_a_safe_file(tmp_path, names, file):
    match = match_of(*(f"{name}=random" for name in names))
    first, second = (RecordFolder(tmp_path, match.names) for _ in range(2))
    first.save(match, Result(0, 0), b"first")
    second.save(match, Result(0, 0), b"at the same time")
    assert (tmp_path / file).read_bytes() == b"first"
    assert len(list(tmp_path.iterdir())) == 2
