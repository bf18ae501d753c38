import asyncio


async def test_a_clock_runs_out_by_itself_and_the_rematch_keeps_it(start, net, db):
    one, other = start(db=db), start(db=db)
    first, second = await net.battle(one, other, clock=3)
    assert 0 <= second.view["turn"]["left"] <= 3
    outcome = (await second.until(lambda view: view["outcome"]))["outcome"]
    assert (outcome["reason"], outcome["winner"]) == ("time", second.view["you"])
    for client in (first, second):
        assert await client.do("rematch") == []
    assert (await net.connect(one, second.view["next"], first.token)).view["clock"] == 3


async def test_downtime_is_not_charged_and_time_already_used_is(start, net, db):
    server = start(db=db)
    first, _ = await net.battle(server, clock=600)
    path = f"/api/games/{first.game}"
    while (left := server.call(path)["turn"]["left"]) > 597:
        await asyncio.sleep(0.2)
    server.kill()
    await asyncio.sleep(4)
    assert left - 2 < server.start().call(path)["turn"]["left"] < 599.9


async def test_the_one_who_waits_claims_the_win_and_a_rematch_can_follow(start, net):
    server = start(claim_seconds=1)
    first, second = await net.battle(server)
    await first.socket.close()
    await second.until(lambda view: "claim_in" in view["players"][first.view["you"]])
    while await second.do("claim") == ["too_soon"]:
        await asyncio.sleep(0.2)
    assert second.view["outcome"]["reason"] == "abandoned"
    for client in (second, await net.connect(server, first.game, first.token)):
        await client.do("rematch")
    assert (await second.until(lambda view: view["next"]))["series"][second.view["you"]] == 1


async def test_with_no_hurry_nobody_can_claim_after_a_restart_or_in_the_rematch(start, net):
    server = start(claim_seconds=1)
    status, error = await net.request(server, "/api/games", {"hurry": False, "clock": 60})
    assert (status, error["message"]) == (400, "A game with no hurry can't have a clock.")
    first, second = await net.battle(server, hurry=False)
    server.kill()
    stayer = await net.connect(server.start(), second.game, second.token)
    view = await stayer.until(lambda view: not view["players"][first.view["you"]]["present"])
    assert (view["hurry"], "claim_in" in view["players"][first.view["you"]]) == (False, False)
    await asyncio.sleep(1.2)
    assert await stayer.do("claim") == ["no_hurry"]
    await stayer.do("resign")
    for client in (stayer, await net.connect(server, first.game, first.token)):
        await client.do("rematch")
    rematch = (await stayer.until(lambda view: view["next"]))["next"]
    assert await (await net.connect(server, rematch, stayer.token)).do("claim") == ["no_hurry"]
