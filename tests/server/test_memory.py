"""Admiral's memory of a profile, as its shots show it."""

import pytest

from seabattle.store.opening import open_store
from tests.support.profiles import Player, play

SAME = [
    {"cell": [2, 2], "down": True},
    {"cell": [7, 4], "down": False},
    {"cell": [1, 5], "down": False},
    {"cell": [3, 8], "down": True},
    {"cell": [4, 5], "down": True},
]
LESSONS = 5

pytestmark = pytest.mark.slow


async def teach(player, **wishes):
    for _ in range(LESSONS):
        client = await play(await player.begin(**wishes), 0, SAME)
    return client


async def is_known(client):
    """Does admiral go straight for the fleet? A stranger's first 16 shots miss more often."""
    await play(client, 16, SAME)
    shots = [entry for entry in client.log if entry["type"] == "shot" and entry["seat"] == 1]
    return sum(shot["result"] == "miss" for shot in shots[:16]) <= 1


async def test_admiral_remembers_a_profile_at_any_node_and_after_its_games_are_gone(db, start, net):
    one, other = start(db=db), start(db=db)
    player, phone = Player(net, one), Player(net, other)
    await teach(player)
    assert (await player.ask("profile"))["remembered"] == LESSONS
    await player.carry_to(phone)
    one.kill()
    async with open_store(db) as store:
        await store.db.write("DELETE FROM seabattle_events")
    assert await is_known(await phone.begin())
    assert not await is_known(await Player(net, other).begin())


async def test_it_learns_only_from_its_own_finished_games_under_the_same_rules(shared, net):
    player = Player(net, shared)
    await teach(player, opponent="captain")
    for _ in range(LESSONS):
        assert await (await player.begin()).do("place", ships=SAME) == []
    assert (await player.ask("profile"))["remembered"] == 0
    await teach(player, rules="salvo")
    assert not await is_known(await player.begin())


@pytest.mark.parametrize("route", ["forget", "delete"])
async def test_it_forgets_at_every_node_even_in_a_game_that_has_begun(route, db, start, net):
    player = Player(net, start(db=db))
    await teach(player)
    assert await is_known(await player.begin())
    begun = await player.begin()
    await begun.until(lambda view: view["players"][1]["placed"])
    await Player(net, start(db=db), player.secret).ask(f"profile/{route}", {})
    assert (await player.ask("profile"))["remembered"] == 0
    assert not await is_known(begun)


async def test_it_forgets_in_a_series_and_then_learns_afresh(shared, net):
    player = Player(net, shared)
    client = await player.begin()
    for _ in range(2):
        for _ in range(LESSONS):
            client = await player.rematch(await play(client, 0, SAME))
        assert await is_known(client)
        await player.ask("profile/forget", {})
        await player.take(client)  # as a page may, again
        client = await player.rematch(client)
        assert not await is_known(client)
        client = await player.rematch(client)


async def test_with_no_profile_rematches_teach_it(shared, net):
    client = await net.connect(shared, *await net.create(shared, opponent="admiral"))
    for _ in range(LESSONS):
        client = await Player(net, shared).rematch(await play(client, 0, SAME))
    assert await is_known(client)
