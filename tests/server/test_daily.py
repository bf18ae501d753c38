"""The daily fleet, over HTTP."""

import asyncio
import json
from datetime import UTC, datetime

import pytest

from seabattle.server.running import serving
from seabattle.server.settings import Settings
from seabattle.store.postgres import PostgresDatabase
from seabattle.store.sqlite import SqliteDatabase
from tests.support.profiles import CELLS, Player, cells_of

pytestmark = pytest.mark.slow


@pytest.fixture
def set_clock(monkeypatch):
    """Stops the databases' clocks at a time in UTC, for servers in this process."""

    def set_clock(text):
        seconds = datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()
        for kind in (SqliteDatabase, PostgresDatabase):
            monkeypatch.setattr(kind, "NOW", f"CAST({seconds} AS DOUBLE PRECISION)")

    set_clock("2030-03-01 12:00")
    return set_clock


@pytest.fixture
async def node(db, set_clock):
    async with serving(Settings(db=db, host="127.0.0.1", port=0)) as running:
        yield running


async def test_everyone_has_one_try_at_one_fleet_and_then_sees_how_the_others_did(node, net):
    slow, quick, twin, halfway = (Player(net, node) for _ in range(4))
    fresh = await slow.ask("daily")
    assert (fresh["day"], fresh["today"], fresh["next_in"]) == ("2030-03-01", True, 43_200)
    assert (fresh["results"], fresh["streak"]) == (None, {"now": 0, "best": 0})
    assert 17 <= fresh["par"] <= 75
    await halfway.fire(fresh["day"], 1, [0, 0])

    sunk = (await slow.sink())["view"]
    shots = len(sunk["log"])
    await twin.sink(cells_of(sunk))
    last = await quick.sink(cells_of(sunk))
    assert last["results"] == {
        "players": 3,
        "beaten": 1,
        "tied": 1,
        "best": 17,
        "median": 17,
        "counts": {"17": 2, str(shots): 1},
    }
    assert last["streak"] == {"now": 1, "best": 1}
    assert await quick.ask("daily") == last
    again = {"turn": 18, "cell": next(cell for cell in CELLS if cell not in cells_of(sunk))}
    assert await quick.refusal("daily/2030-03-01/fire", again) == "game_over"


async def test_nothing_that_an_unfinished_player_can_ask_for_depends_on_the_fleet(
    net, set_clock, tmp_path
):
    """Two servers deal two fleets. A player who has only missed sees the same at both, but par."""
    settings = [Settings(str(tmp_path / name), "127.0.0.1", 0, metrics=True) for name in "ab"]
    async with serving(settings[0]) as one, serving(settings[1]) as other:
        fleets = [cells_of((await Player(net, each).sink())["view"]) for each in (one, other)]
        assert fleets[0] != fleets[1]
        misses = [cell for cell in CELLS if cell not in fleets[0] + fleets[1]][:12]
        seen = []
        for server in (one, other):
            player = Player(net, server)
            states = [await player.ask("daily")]
            states += [await player.fire("2030-03-01", *shot) for shot in enumerate(misses, 1)]
            states += [await player.ask("daily?day=2030-03-01"), await player.progress()]
            states += [await player.ask("profile/export"), await player.ask("games")]
            seen.append([state | {"par": None} for state in states])
            assert await player.refusal("daily/2030-03-01/review") == "not_over.review"
            for code in (states[0]["view"]["game"], "2030-03-01"):
                for route in ("", "/hint", "/record", "/review"):
                    assert (await player.refusal(f"games/{code}{route}")).startswith("no_such_game")
        assert seen[0] == seen[1]


async def test_two_nodes_deal_one_fleet_and_a_try_moves_between_them(db, start, net):
    nodes = [start(db=db), start(db=db)]
    players = [Player(net, node) for node in nodes]
    first, second = await asyncio.gather(*(player.ask("daily") for player in players))
    assert (first["day"], first["par"]) == (second["day"], second["par"])
    fleet = cells_of((await players[0].sink())["view"])
    for turn, cell in enumerate(fleet, 1):
        players[1].server = nodes[turn % 2]
        state = await players[1].fire(first["day"], turn, cell)
    assert (state["results"]["best"], state["results"]["players"]) == (17, 2)


async def test_a_killed_server_keeps_the_fleet_and_every_answered_shot(db, start, net):
    player = Player(net, server := start(db=db))
    day = (await player.ask("daily"))["day"]
    for turn, cell in enumerate(CELLS[:16], 1):
        before = await player.fire(day, turn, cell)
    server.kill()
    server.start()
    after = await player.ask(f"daily?day={day}")
    assert (after["view"], after["par"]) == (before["view"], before["par"])
    assert (await Player(net, server).sink())["view"] == (await player.sink(day=day))["view"]


async def test_of_two_tabs_one_has_the_turn_and_a_repeat_is_harmless(node, net):
    player = Player(net, node)
    path = "/api/daily/2030-03-01/fire"
    for turn in (1, 2, 3):
        shots = [{"turn": turn, "cell": [turn, column]} for column in range(6)]
        answers = await asyncio.gather(*(net.request(node, path, s, player.secret) for s in shots))
        codes = [answer.get("code", "") for _, answer in answers]
        assert sorted(codes) == ["", *["wrong_turn"] * 5]
    state = await player.ask("daily")
    for shot in state["view"]["log"]:
        assert await player.fire("2030-03-01", shot["turn"], shot["cell"]) == state


async def test_a_try_outlasts_midnight_but_no_other_day_can_be_begun(node, net, set_clock):
    early, late = Player(net, node), Player(net, node)
    set_clock("2030-03-01 23:59:59")
    fleet = cells_of((await Player(net, node).sink())["view"])
    assert (await early.fire("2030-03-01", 1, fleet[0]))["next_in"] == 1
    await late.ask("daily")

    set_clock("2030-03-02 00:00:00")
    today = await early.ask("daily")
    assert (today["day"], today["unfinished"], today["view"]["log"]) == (
        "2030-03-02",
        "2030-03-01",
        [],
    )
    for day in ("2030-03-01", "2030-03-03"):
        assert await late.refusal(f"daily?day={day}") == "no_such_day"
        assert await late.refusal(f"daily/{day}/fire", {"turn": 1, "cell": [0, 0]}) == "no_such_day"
    finished = await early.sink(fleet, day="2030-03-01")
    assert (finished["today"], finished["results"]["players"]) == (False, 2)
    second = await early.sink()
    assert cells_of(second["view"]) != fleet
    assert (second["unfinished"], second["streak"]) == (None, {"now": 2, "best": 2})


async def test_a_streak_follows_the_players_own_days_too(node, net, set_clock):
    west, london = Player(net, node), Player(net, node)
    for time in ("2030-03-01 16:00", "2030-03-03 04:00"):  # Friday 8:00, and Saturday 20:00
        set_clock(time)
        fleet = cells_of((await west.sink(offset=-480))["view"])
        await london.sink(fleet)
    assert (await west.ask("profile"))["streak"] == {"now": 2, "best": 2}
    assert (await london.ask("profile"))["streak"] == {"now": 1, "best": 1}
    set_clock("2030-03-05 00:00")
    assert (await west.ask("daily"))["streak"] == {"now": 0, "best": 2}


async def test_a_finished_try_is_reviewed_and_counts_under_classic(node, net):
    player = Player(net, node)
    await (await player.begin("random")).do("resign")
    shots = len((await player.sink())["view"]["log"])
    headers = {"Authorization": f"Bearer {player.secret}"}
    async with net.session.get(
        f"{node.url}/api/daily/2030-03-01/review", headers=headers
    ) as answer:
        lines = [json.loads(line) for line in (await answer.read()).splitlines()]
    review = [line["review"] for line in lines if line["type"] == "review"][-1]
    assert (await player.ask("profile"))["pending"] == 1
    (classic,) = (await player.progress())["rules"]
    (game,) = classic["games"]
    assert (game["day"], game["game"], game["won"]) == ("2030-03-01", None, None)
    assert (game["shots"], game["lost"]) == (shots, review["sides"][0]["lost"])
    assert classic["bests"]["fewest_shots"] == game


async def test_a_merge_keeps_the_finished_try(node, net):
    done, begun = Player(net, node), Player(net, node)
    finished = await done.sink()
    await begun.fire("2030-03-01", 1, [9, 9])
    await begun.carry_to(done)
    assert await begun.ask("daily") == await done.ask("daily") == finished


async def test_a_bad_shot_is_refused_with_its_cause_and_begins_no_try(node, net):
    player, path = Player(net, node), "daily/2030-03-01/fire"
    for body, reason in [
        ({"turn": 1, "cell": [10, 0]}, "off_grid"),
        ({"turn": 1, "cell": [-(10**18), 10**18]}, "off_grid"),
        ({"turn": 0, "cell": [0, 0]}, "wrong_turn"),
        ({"turn": 2, "cell": [0, 0]}, "wrong_turn"),
        ({"turn": 1, "cell": [0, 0], "offset": 10**6}, "bad_message"),
        ({"turn": 1}, "bad_message"),
    ]:
        assert await player.refusal(path, body) == reason
    for day in ("", "today", "2030-02-30", "%00", "٢٠٣٠-03-01"):
        assert await player.refusal(f"daily?day={day}") == "no_such_day"
    assert (await player.ask("profile/export"))["daily"] == []
    await player.fire("2030-03-01", 1, [0, 0])
    assert await player.refusal(path, {"turn": 2, "cell": [0, 0]}) == "already_shot"
    assert await Player(net, node, "short").refusal("daily") == "bad_token.profile"
