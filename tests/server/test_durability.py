"""Nothing that anyone has seen is lost, and nothing that is not stored is seen."""

import asyncio
import sqlite3
from contextlib import closing, suppress
from random import Random

import aiohttp
import psutil
import pytest

from tests.support.server import eventually


async def test_all_that_was_seen_survives_repeated_kills(start, net, db):
    server = start(db=db, messages_per_minute=100_000)
    seats = []
    for _ in range(10):
        seats += [(c.game, c.token) for c in await net.battle(server, rules="armada")]
    seats += [await net.create(server, rules="retro", opponent="random") for _ in range(4)]
    seen = dict.fromkeys(seats, ())

    async def play(client):
        with suppress(ConnectionError, aiohttp.ClientError):
            fired = 0
            while True:
                if client.my_turn and client.view["turn"]["number"] > fired:
                    fired = client.view["turn"]["number"]
                    await client.send("fire", **client.next_shot())
                    await client.send("say", text=f"after turn {fired}")
                await client.receive()

    rng = Random(1)
    for _ in range(6):
        clients = [await net.connect(server, *seat) for seat in seats]
        for client, seat in zip(clients, seats, strict=True):
            assert tuple(client.log[: len(seen[seat])]) == seen[seat]
        goal = sum(len(client.log) for client in clients) + rng.randrange(100, 600)
        playing = asyncio.gather(*map(play, clients))
        await eventually(lambda c=clients, goal=goal: sum(len(x.log) for x in c) >= goal, 0.001)
        server.kill()
        await playing
        seen = {seat: tuple(client.log) for client, seat in zip(clients, seats, strict=True)}
        server.start()
    for seat in seats:
        assert tuple((await net.connect(server, *seat)).log[: len(seen[seat])]) == seen[seat]


async def test_the_computer_takes_its_pending_turn_and_no_worker_outlives_a_kill(server, net):
    me = await net.connect(server, *await net.create(server, rules="retro", opponent="admiral"))
    await me.shoot()
    await me.until(lambda _: me.my_turn)
    workers = psutil.Process(server.process.pid).children()
    for worker in workers:
        worker.suspend()
    await me.shoot()
    server.kill()
    for worker in workers:
        worker.resume()

    def gone(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    await eventually(lambda: all(map(gone, workers)))
    me = await net.connect(server.start(), me.game, me.token)
    await me.until(lambda _: me.my_turn)
    assert [shot["seat"] for shot in me.log] == [0, 1, 0, 1]


async def test_the_computer_plays_on_when_its_worker_is_killed(server, net):
    me = await net.connect(server, *await net.create(server, rules="retro", opponent="sailor"))
    await me.shoot()
    await me.until(lambda _: me.my_turn)
    for worker in psutil.Process(server.process.pid).children():
        if "spawn_main" in " ".join(worker.cmdline()):
            worker.kill()
    await me.shoot()
    await me.until(lambda _: len(me.log) == 4)


async def refused_until_mended(server, net, first, second, mend):
    assert await first.do("fire", **first.next_shot()) == ["store_failed"]
    assert (await net.request(server, "/api/games", {}))[0] == 503
    assert (await net.request(server, "/healthz"))[0] == 503
    await second.settle()
    assert first.log == second.log == []
    mend()
    await first.shoot()
    await second.until(lambda _: len(second.log) == 1)
    assert (await net.request(server, "/healthz"))[0] == 200


async def test_a_locked_database_refuses_the_move_and_recovers(server, net):
    first, second = await net.battle(server)
    with closing(sqlite3.connect(server.db)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        await refused_until_mended(server, net, first, second, lock.rollback)


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs Linux's file size limit")
async def test_a_disk_that_takes_no_more_refuses_the_move_and_recovers(server, net):
    first, second = await net.battle(server)
    process = psutil.Process(server.process.pid)
    roomy = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (4_096, roomy[1]))
    await asyncio.sleep(0.3)  # /healthz trusts a success this recent
    await refused_until_mended(
        server, net, first, second, lambda: process.rlimit(psutil.RLIMIT_FSIZE, roomy)
    )


async def test_sigterm_says_goodbye_and_leaves_one_file(server, net):
    first, _ = await net.battle(server)
    await first.shoot()
    stopping = asyncio.create_task(asyncio.to_thread(server.stop))
    with pytest.raises(ConnectionError, match="1001"):
        await first.until(lambda _: False)
    assert await stopping == 0
    assert [path.name for path in server.db.parent.iterdir()] == [server.db.name]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE seabattle_events SET event = 'rubbish' WHERE seq = 2",
        "UPDATE seabattle_events SET event = x'ff00' WHERE seq = 2",
        "UPDATE seabattle_events SET event = replace(event, '\"seat\":1', '\"seat\":7') WHERE 1",
        "UPDATE seabattle_events SET event = replace(event, '\"rows\":10', '\"rows\":99') WHERE 1",
        "UPDATE seabattle_events SET event = replace(event, 'format\":1', 'format\":3') WHERE 1",
        "UPDATE seabattle_events SET event = json_object('type', 'ended', 'winner', 3, "
        "'reason', 'time') WHERE seq = 4",
        "DELETE FROM seabattle_events WHERE seq = 2",
        "DELETE FROM seabattle_events WHERE seq = 0",
    ],
    ids=range(8),
)
async def test_one_unreadable_game_leaves_the_others_alone(shared, net, damage):
    broken, sound = [await net.create(shared, rules="retro", opponent="random") for _ in range(2)]
    with closing(sqlite3.connect(shared.db)) as db, db:
        db.execute(damage + " AND game = ?", [broken[0]])
    assert (await (await net.connect(shared, *broken)).error())["code"] == "unreadable_game"
    assert (await net.request(shared, f"/api/games/{broken[0]}"))[0] == 410
    await (await net.connect(shared, *sound)).shoot()
