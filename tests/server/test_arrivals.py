"""A game waits for a player who has yet to be in it."""

import asyncio

from tests.support.client import ROWS


def awaited(view):
    return [player.get("awaited", False) for player in view["players"]]


async def test_a_maker_who_left_to_send_the_link_loses_nothing(start, net):
    server = start(claim_seconds=1)
    game, token = await net.create(server, rules="retro", clock=2)
    await (await net.connect(server, game, token)).socket.close()
    guest = await net.connect(server, game, await net.join(server, game))
    await asyncio.sleep(2.5)
    assert await guest.do("claim") == ["not_arrived"]
    view = server.call(f"/api/games/{game}")
    assert (view["phase"], awaited(view)) == ("battle", [True, False])
    assert "left" not in view["turn"] and "claim_in" not in view["players"][0]

    maker = await net.connect(server, game, token)
    assert 1 < maker.view["turn"]["left"] <= 2
    assert (await guest.until(lambda view: view["outcome"]))["outcome"]["reason"] == "time"


async def test_a_standing_offer_costs_nothing_and_the_game_can_be_called_off(shared, net):
    leaver, stayer = await net.battle(shared)
    await leaver.do("resign")
    await leaver.do("rematch")
    await leaver.socket.close()
    await stayer.do("rematch")
    stayer = await net.connect(shared, stayer.view["next"], stayer.token)
    series = stayer.view["series"]
    assert await stayer.do("claim") == ["not_arrived"]
    assert await stayer.do("cancel") == []
    assert (stayer.view["outcome"]["winner"], stayer.view["series"]) == (None, series)


async def test_an_arrival_is_noted_from_another_node_and_outlasts_a_restart(start, net, db):
    one, other = start(db=db), start(db=db)
    game, token = await net.create(one)
    await net.connect(one, game, token)
    guest = await net.connect(other, game, await net.join(other, game))
    await guest.until(lambda view: awaited(view) == [False, False])
    one.stop()
    other.kill()
    guest = await net.connect(other.start(), game, guest.token)
    await guest.until(lambda view: "claim_in" in view["players"][0])
    assert await guest.do("cancel") == ["arrived"]


async def test_a_client_may_say_for_itself_when_it_has_arrived(shared, net):
    game, token = await net.create(shared)
    maker = await net.dial(shared, game)
    await maker.send("hello", token=token, says_arrive=True)
    assert await maker.do("arrive") == []  # too early to count
    await net.connect(shared, game, await net.join(shared, game))
    assert await maker.do("place", ships=ROWS) == []
    assert awaited(maker.view) == [True, False]
    assert await maker.do("arrive", id="here") == []
    assert (awaited(maker.view), maker.done) == ([False, False], ["here"])


async def test_a_guest_is_not_present_until_connected(shared, net):
    game, token = await net.create(shared)
    viewers = [await net.connect(shared, game, token), await net.connect(shared, game)]
    guest_token = await net.join(shared, game)
    for viewer in viewers:
        first = await viewer.until(lambda view: view["players"][1])
        assert (first["players"][1]["present"], awaited(first)[1]) == (False, True)
    await net.connect(shared, game, guest_token)
    for viewer in viewers:
        await viewer.until(lambda view: view["players"][1]["present"])
