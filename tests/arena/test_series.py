"""Real bot processes at real tables."""

import os
import shlex
import sys

import pytest
from msgspec.structs import replace

from seabattle.arena import outside_bot
from seabattle.arena.program import MAX_UNREAD, Program, ProgramFault
from seabattle.core.text import printable
from tests.arena.helpers import (
    EXAMPLE,
    SMALL,
    faulty,
    results_of,
    survivors,
    views_sent,
    wait_until,
)

pytestmark = pytest.mark.slow


async def test_a_bot_is_sent_whole_views_only_to_act_and_at_the_end(tmp_path):
    await results_of("random", faulty("none", tmp_path), games=4)
    [views] = views_sent(tmp_path)
    assert {view["from"] for view in views} == {0}
    assert all(view["turn"]["seat"] == 1 for view in views if view["phase"] == "battle")
    assert [v["phase"] for v in views if v["phase"] != "battle"] == ["placing", "over"] * 4
    endings = [view for view in views if view["phase"] == "over"]
    assert [view["log"][0]["seat"] for view in endings] == [0, 1, 0, 1]
    assert len({view["game"] for view in endings}) == 4


@pytest.mark.parametrize(("strangers", "names"), [(False, 2), (True, 6)])
async def test_names_are_distinct_and_last_unless_strangers_meet(tmp_path, strangers, names):
    bot = faulty("none", tmp_path)
    await results_of(bot, bot, games=3, strangers=strangers)
    views = views_sent(tmp_path)[0]
    assert len({player["name"] for view in views for player in view["players"]}) == names


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("crashes", "exited with status 1"),
        ("closes", "closed its output"),
        ("floods", "flooded its output with over 1 MB"),
        ("floods-blank", "flooded its output with over 1 MB"),
        ("floods-errors", "wrote over 10 MB of error output in one move"),
        ("rubbish", 'hello", which is no command'),
        ("nests", "nested more than 16 deep"),
        ("chats", "sent say when place was due"),
        ("twice", "sent place when fire for turn"),
        ("overlaps", "moved illegally: The Skiff overlaps the Cutter at A1"),
        ("off-grid", "moved illegally: That is off the grid"),
        ("repeats", "moved illegally: You have already shot at A1"),
    ],
)
async def test_a_faulty_bot_forfeits_and_is_restarted(tmp_path, fault, reason):
    results = await results_of(faulty(fault, tmp_path), "random")
    for result in results:
        [forfeit] = result.forfeits
        assert (result.winner, result.shots, forfeit.seat) == (1, None, 0)
        assert reason in forfeit.reason
        assert all(printable(line) == line.strip() for line in [forfeit.reason, *forfeit.errors])
    assert len(views_sent(tmp_path)) == len(results) == 2
    assert not survivors(tmp_path)


async def test_a_forfeit_has_the_end_of_the_error_output():
    [result] = await results_of("random", faulty("crashes"), games=1)
    assert result.forfeits[0].errors[-1] == "ValueError: [2Jboom"


async def test_a_bot_that_stalls_forfeits(monkeypatch):
    monkeypatch.setattr(outside_bot, "START_UP", 0.25)
    [result] = await results_of(faulty("stalls"), "random", games=1, time_limit=0.5)
    assert result.forfeits[0].stalled
    assert result.forfeits[0].reason.startswith("gave no answer in 0.75 s")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("stalls-in-battle", '"phase":"battle" (did it miss that line'), ("no-newline", "no newline")],
)
async def test_a_time_out_names_its_likely_causes(fault, cause):
    [result] = await results_of(faulty(fault), "random", games=1, time_limit=1)
    assert cause in result.forfeits[0].reason


async def test_only_the_faulty_games_are_lost_and_the_opponent_keeps_its_process(tmp_path):
    results = await results_of(faulty("crashes-as-first"), faulty("none", tmp_path), games=4)
    assert [bool(result.forfeits) for result in results] == [True, False, True, False]
    [views] = views_sent(tmp_path)
    assert sum(view["phase"] == "over" for view in views) == 4


async def test_a_bot_that_is_placing_when_the_other_fails_stays_in_step():
    results = await results_of(faulty("crashes"), EXAMPLE, games=4)
    assert [[forfeit.seat for forfeit in result.forfeits] for result in results] == [[0]] * 4


async def test_nobody_wins_when_both_fail():
    [result] = await results_of(faulty("crashes"), faulty("rubbish"), games=1)
    assert (result.winner, len(result.forfeits)) == (None, 2)


async def test_resigning_loses_without_a_forfeit():
    results = await results_of(faulty("resigns"), "random")
    assert [(r.winner, r.shots, r.forfeits) for r in results] == [(1, None, ())] * 2


async def test_debugging_output_and_blank_lines_are_no_fault():
    results = await results_of(faulty("noisy"), "random", games=8)
    assert not any(result.forfeits for result in results)


async def test_wasting_shots_for_ever_forfeits():
    bot = faulty("repeats")
    [result] = await results_of(bot, bot, games=1, rules=replace(SMALL, repeats="wasted"))
    assert [(f.seat, f.reason) for f in result.forfeits] == [(0, "wasted 22 shots in a row")]


async def test_guessing_blindly_is_not_wasting_for_ever():
    blind = shlex.join([sys.executable, "-m", "seabattle", "bot", "--level", "random"])
    rules = replace(SMALL, repeats="wasted")
    results = await results_of(blind, against="uniform", games=30, rules=rules)
    assert all(result.winner == 0 for result in results)
    assert max(result.shots for result in results) > 2 * 16


async def test_a_bot_that_never_reads_blocks_nothing():
    program = await Program.start(
        [sys.executable, "-c", "import time; time.sleep(600)"], os.environ
    )
    try:
        program.tell(b"x" * 2 * MAX_UNREAD)
        with pytest.raises(ProgramFault, match="does not read its input"):
            await program.answer()
    finally:
        await program.stop()


async def test_a_file_that_the_system_cannot_run_forfeits(tmp_path):
    script = tmp_path / "bot.exe"
    script.write_text("no interpreter is named")
    script.chmod(0o755)
    [result] = await results_of(str(script), "random", games=1)
    assert result.forfeits[0].reason.startswith("could not be started: ")


async def test_a_bot_that_outstays_its_input_is_ended(tmp_path):
    results = await results_of(faulty("lingers", tmp_path), "random")
    assert not any(result.forfeits for result in results)
    assert not survivors(tmp_path)


async def test_a_dismissed_bot_takes_even_its_detached_children_with_it(tmp_path):
    await results_of(faulty("children-then-rubbish", tmp_path), "random", games=1)
    assert len(views_sent(tmp_path)) == 3
    wait_until(lambda: not survivors(tmp_path))


async def test_alone_a_bot_is_shown_each_fleet_afterwards_and_its_shots_are_counted(tmp_path):
    results = await results_of(faulty("none", tmp_path), against="rim", games=5)
    endings = [view for view in views_sent(tmp_path)[0] if view["phase"] == "over"]
    assert len({view["game"] for view in endings}) == 5
    for result, view in zip(results, endings, strict=True):
        ends = [
            (ship["cell"][0] + (length - 1) * ship["down"]) * 4
            + (ship["cell"][1] + (length - 1) * (not ship["down"]))
            for ship, length in zip(view["outcome"]["fleets"][1], (3, 2), strict=True)
        ]
        assert result.shots == max(ends) + 1


@pytest.mark.parametrize("fault", ["crashes", "off-grid", "resigns"])
async def test_alone_a_bot_can_forfeit(fault):
    [result] = await results_of(faulty(fault), against="uniform", games=1)
    assert (result.winner, len(result.forfeits)) == (None, 1)
