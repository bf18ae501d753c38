"""Profiles and their progress, over HTTP."""

import json
import sys

import psutil
import pytest

from seabattle.files.presets import preset
from seabattle.review.levels import marks
from seabattle.store.opening import open_store
from tests.support.profiles import Player, play
from tests.support.server import eventually

TABLES = ("profile_devices", "profile_passes", "profile_games", "daily_tries")
EMPTY = {"pending": 0, "remembered": 0, "streak": {"now": 0, "best": 0}, "rules": []}

pytestmark = pytest.mark.slow


async def rows_in(db):
    async with open_store(str(db)) as store:
        return {
            table: [tuple(row) for row in await store.db.read(f"SELECT * FROM seabattle_{table}")]
            for table in TABLES
        }


async def change(db, *statements):
    async with open_store(str(db)) as store:
        for statement in statements:
            await store.db.write(statement)


async def state_of(player, made):
    return (await player.ask("profile/pass/state", made))["state"]


def games_in(progress):
    return [game["game"] for section in progress["rules"] for game in section["games"]]


async def test_an_unknown_secret_is_an_empty_profile_and_stores_nothing(db, start, net):
    player = Player(net, start(db=db))
    assert await player.progress() == EMPTY
    for route in ("forget", "delete"):
        assert await player.ask(f"profile/{route}", {}) == {}
    await player.ask("daily")
    assert await player.ask("profile/export") == {
        "format": 1,
        "devices": 1,
        "games": [],
        "daily": [],
    }
    assert not any((await rows_in(db)).values())


async def test_games_and_their_rematches_become_progress(db, start, net):
    player = Player(net, server := start(db=db))
    first = await play(await player.begin("random"), 12)
    second = await play(await player.rematch(first), 15)
    brief = await play(await player.rematch(second), 2)
    running = await player.rematch(brief)
    await play(await player.begin("random", rules="retro"), 10)
    assert (await player.ask("profile"))["pending"] == 3

    retro, classic = (await player.progress())["rules"]
    assert (retro["rules"]["placement"], retro["hiding"]) == ("random", None)
    assert (classic["rules"], "edited" in classic) == (running.view["rules"], False)
    assert classic["marks"] == marks(preset("classic"))
    assert [(g["game"], g["shots"], g["level"], g["won"]) for g in classic["games"]] == [
        (first.game, 12, "random", False),
        (second.game, 15, "random", False),
    ]
    lines = map(json.loads, server.text(f"/api/games/{first.game}/review").splitlines())
    review = [line["review"] for line in lines if line["type"] == "review"][-1]
    assert classic["games"][0]["lost"] == review["sides"][0]["lost"]
    hiding = classic["hiding"]
    assert (hiding["fleets"], hiding["cells"][:7]) == (3, [3, 3, 3, 3, 3, 0, 0])
    assert hiding["predictability"]["code"] == "too_few"

    await change(db, "DELETE FROM seabattle_events")
    assert (await player.progress())["rules"] == [retro, classic]
    if sys.platform == "linux":
        maps = psutil.Process(server.process.pid).memory_maps()
        assert [each.path for each in maps if "numpy" in each.path] == []


async def test_a_token_takes_a_game_in_with_its_rematches_and_nobody_can_tell(shared, net):
    player = Player(net, shared)
    first, second = await net.battle(shared)
    before = shared.call(f"/api/games/{first.game}", token=second.token)
    for _ in range(2):
        assert await player.take(first) == {"taken": [first.game], "refused": []}
    assert shared.call(f"/api/games/{first.game}", token=second.token) == before
    assert await player.progress() == EMPTY
    for _ in range(10):
        await first.shoot()
        await second.shoot()
    await second.do("resign")
    (game,) = (await player.progress())["rules"][0]["games"]
    assert (game["won"], game["sank"], game["level"]) == (True, False, None)

    old = await net.connect(shared, *await net.create(shared, opponent="random"))
    rematch = await play(await player.rematch(await play(old, 10)), 10)
    await player.take(old)
    assert games_in(await player.progress()) == [first.game, old.game, rematch.game]


async def test_a_missing_game_and_a_wrong_token_look_alike_and_are_no_guesses(start, net):
    player = Player(net, server := start(guesses_per_minute=2))
    game, _ = await net.create(server)
    codes = [game, "22222222", "not a code\0"] * 16
    offer = {"games": [{"game": code, "token": "%"} for code in codes]}
    assert await player.ask("profile/games", offer) == {"taken": [], "refused": codes}
    assert (await net.request(server, f"/api/games/{game}"))[0] == 200
    assert await player.refusal("profile/games", {"games": offer["games"] * 2}) == "bad_message"


async def test_a_game_that_is_deleted_before_its_grade_holds_nothing_up(db, start, net):
    player = Player(net, start(db=db))
    await play(await player.begin("random"), 10)
    await player.begin("random")
    assert (await player.ask("profile"))["pending"] == 1
    await change(db, "DELETE FROM seabattle_events")
    progress = await player.progress()
    assert (progress["pending"], games_in(progress)) == (0, [])
    assert len((await player.ask("profile/export"))["games"]) == 1


async def test_a_pass_works_once_at_any_node_and_merges_all_devices(db, start, net):
    one, other = start(db=db), start(db=db, guesses_per_minute=3)
    laptop, phone, tablet, stranger = (Player(net, node) for node in (one, other, other, other))
    games = [await play(await each.begin("random"), 10) for each in (laptop, phone, tablet)]
    await phone.take(games[0])
    await phone.carry_to(tablet)
    replaced, made = [await laptop.ask("profile/pass", {}) for _ in range(2)]
    assert (made["seconds"], await state_of(laptop, made)) == (600, "unused")
    for _ in range(2):
        assert await tablet.ask("profile/resume", {"pass": made["pass"].lower()}) == {}
    progress = await phone.progress()
    assert games_in(progress) == [client.game for client in games]
    assert await laptop.ask("profile") == await tablet.ask("profile") == progress
    assert (await laptop.ask("profile/export"))["devices"] == 3

    assert [await state_of(laptop, each) for each in (made, replaced)] == ["used", "replaced"]
    assert await stranger.refusal("profile/resume", made) == "bad_pass"
    assert await stranger.refusal("profile/resume", replaced) == "bad_pass"
    old = await laptop.ask("profile/pass", {})
    await change(db, "UPDATE seabattle_profile_passes SET at = at - 601")
    assert await state_of(laptop, old) == "expired"
    assert await stranger.refusal("profile/resume", old) == "bad_pass"
    right = await laptop.ask("profile/pass", {})
    assert await stranger.refusal("profile/resume", right) == "too_fast.guesses"
    assert await stranger.ask("profile") == EMPTY


async def test_an_export_has_no_secret_and_deleting_leaves_no_row(db, start, net):
    server = start(db=db)
    player, phone, neighbour = (Player(net, server) for _ in range(3))
    await play(await neighbour.begin(), 1)
    await neighbour.progress()
    others = await rows_in(db)
    finished = await play(await player.begin(), 10)
    running = await player.rematch(finished)
    await player.sink()
    await player.carry_to(phone)
    await player.progress()

    export = await phone.ask("profile/export")
    games = {game["game"]: game for game in export["games"]}
    assert games[finished.game]["admiral_remembers"]["fleet"] == finished.view["fleet"]
    assert games[running.game]["result"] is None
    assert len(export["daily"][0]["puzzle"]["fleet"]) == 5
    rows = await rows_in(db)
    device, profile, _ = rows["profile_devices"][0]
    for secret in (player.secret, phone.secret, finished.token):
        assert secret not in json.dumps([export, rows]) + server.output
    assert device not in json.dumps(export) and profile not in json.dumps(export)

    await phone.ask("profile/delete", {})
    await player.rematch(await play(running, 1))
    assert await player.progress() == await phone.progress() == EMPTY
    assert await rows_in(db) == others
    assert server.call(f"/api/games/{finished.game}")["phase"] == "over"


async def test_delete_after_removes_the_profiles_that_are_idle(db, start, net):
    server = start(db=db)
    idle, back = Player(net, server), Player(net, server)
    day = (await idle.ask("daily"))["day"]
    for player in (idle, back):
        await player.begin("random")
        await player.carry_to(Player(net, server))
    await idle.fire(day, 1, [0, 0])
    await change(db, *(f"UPDATE seabattle_{table} SET at = at - 31 * 86400" for table in TABLES))
    await back.fire(day, 1, [0, 0])
    tidy = start("--delete-after=30", db=db)
    await eventually(lambda: "Deleted 1 old profile." in tidy.output)
    for player, kept in ((idle, 0), (back, 1)):
        export = await player.ask("profile/export")
        assert (len(export["games"]), len(export["daily"]), export["devices"] - 1) == (kept,) * 3


async def test_bad_secrets_and_too_many_requests_are_refused_by_name(start, net):
    server = start(profiles_per_minute=6, games_per_minute=1)
    for secret in ("x" * 21, "x" * 101, "é" * 30):
        assert await Player(net, server, secret).refusal("profile") == "bad_token.profile"
        _, answer = await net.request(server, "/api/games", {"profile": secret})
        assert answer["reason"] == "bad_token.profile"
    assert (await net.request(server, "/api/profile"))[0] == 403
    player = Player(net, server)
    for _ in range(2):
        await player.ask("profile")
    assert await player.refusal("profile") == "too_fast.profiles"
    day = (await player.ask("daily"))["day"]
    await player.fire(day, 1, [0, 0])
    shot = {"turn": 1, "cell": [0, 0]}
    assert await Player(net, server).refusal(f"daily/{day}/fire", shot) == "too_fast.games"


async def test_a_garbled_profile_stops_no_game_and_no_progress(server, net):
    player = Player(net, server)
    await play(await player.begin(), 10)
    await player.progress()
    await change(server.db, "UPDATE seabattle_profile_games SET sighting = '{', result = '['")
    second = await play(await player.begin(), 10)
    assert games_in(await player.progress()) == [second.game]
