"""Several servers on one database: PostgreSQL, and one SQLite file too."""

import asyncio

import asyncpg
import pytest

from tests.support.client import ROWS
from tests.support.postgres import Postgres
from tests.support.server import eventually


@pytest.fixture
async def nodes(start, db):
    """Two nodes that started at the same moment on an empty database."""
    return await asyncio.gather(*(asyncio.to_thread(start, db=db) for _ in range(2)))


def on(client, seat, key):
    return client.view["players"][seat][key]


async def test_opponents_on_different_nodes_play_talk_and_take_a_rematch(nodes, net):
    first, second = await net.battle(*nodes, rules="fog")
    watcher = await net.connect(nodes[0], first.game)
    await second.do("say", text="ahoy")
    outcomes = await asyncio.gather(first.play_out(), second.play_out())
    assert outcomes[0] == outcomes[1]
    assert first.log == second.log
    for client in (first, second):
        await client.until(lambda view: view["spectators"] == 1)
    await asyncio.gather(first.do("rematch"), second.do("rematch"))
    codes = {(await c.until(lambda view: view["next"]))["next"] for c in (first, second, watcher)}
    (rematch,) = codes
    for node in nodes:
        assert (await net.connect(node, rematch, first.token)).view["you"] == first.view["you"]


async def test_a_shot_raced_through_two_nodes_is_taken_once(nodes, net):
    first, second = await net.battle(*nodes, rules="armada")
    tabs = [await net.connect(node, first.game, first.token) for node in nodes]
    for turn in range(10):
        await tabs[0].until(lambda view, n=2 * turn + 1: view["turn"]["number"] == n)
        shot = tabs[0].next_shot()
        answers = await asyncio.gather(*(tab.do("fire", **shot) for tab in tabs))
        assert sorted(answers) == [[], ["not_your_turn"]]
        await second.shoot()
        for node in nodes:  # a first view holds everything stored
            assert len(node.call(f"/api/games/{first.game}")["log"]) == 2 * turn + 2


async def test_a_seat_raced_through_two_nodes_is_given_once(nodes, net):
    game, _ = await net.create(nodes[0])
    joins = await asyncio.gather(*(net.request(n, f"/api/games/{game}/join", {}) for n in nodes))
    assert sorted(status for status, _ in joins) == [200, 409]


async def test_the_computer_runs_on_both_nodes_and_shoots_once_a_turn(nodes, net):
    game, token = await net.create(nodes[0], opponent="captain")
    me, tab = [await net.connect(node, game, token) for node in nodes]
    await me.do("place", ships=ROWS)
    await me.play_out()
    await tab.until(lambda view: view["outcome"])
    assert tab.log == me.log
    assert [shot["seat"] for shot in me.log] == [i % 2 for i in range(len(me.log))]


async def test_a_killed_nodes_player_is_away_and_resumes_on_another(nodes, net):
    north, south = sorted(await net.battle(*nodes), key=lambda client: client.view["you"])
    await north.do("say", text="last words")
    nodes[0].kill()
    await south.until(lambda _: not on(south, 0, "present"))
    north = await net.connect(nodes[1], north.game, north.token)
    await south.until(lambda _: on(south, 0, "present"))
    await asyncio.gather(north.play_out(), south.play_out())
    assert south.log[0]["text"] == "last words"


async def test_an_open_game_is_listed_on_every_node(nodes, net):
    maker = await net.connect(nodes[0], *await net.create(nodes[0], listed=True))
    await eventually(lambda: nodes[1].call("/api/games")["games"])
    assert nodes[1].call("/api/games") == nodes[0].call("/api/games")
    await net.join(nodes[1], maker.game)
    await eventually(lambda: not any(node.call("/api/games")["games"] for node in nodes))


@pytest.mark.system
async def test_postgres_crashes_and_restarts_under_running_nodes(start, net):
    postgres = Postgres()
    try:
        url = postgres.new_database()
        nodes = start(db=url), start(db=url)
        first, second = await net.battle(*nodes)
        await first.shoot()
        await second.until(lambda _: second.my_turn)
        postgres.crash()
        try:
            assert await second.do("fire", **second.next_shot()) == ["store_failed"]
            await asyncio.sleep(0.3)  # /healthz trusts a success this recent
            assert (await net.request(nodes[0], "/healthz"))[0] == 503
            assert len(second.log) == 1
        finally:
            postgres.start()
        outcomes = await asyncio.gather(first.play_out(), second.play_out())
        assert outcomes[0]["reason"] == "sunk"
        assert first.log == second.log
        for node in nodes:
            assert node.stop() == 0
    finally:
        postgres.remove()


async def test_a_move_whose_notification_is_lost_still_arrives(start, net, postgres):
    url = postgres.new_database()
    first, _ = await net.battle(start(db=url), start(db=url))
    postgres.sql(
        url,
        """INSERT INTO seabattle_events SELECT game, max(seq) + 1, 0,
        '{"type": "spoke", "seat": 0, "text": "unannounced"}' FROM seabattle_events GROUP BY 1""",
    )
    await first.until(lambda _: first.log)
    assert first.log[0]["text"] == "unannounced"


async def test_a_locked_table_refuses_the_move_and_does_not_store_it_later(start, net, postgres):
    url = postgres.new_database()
    first, _ = await net.battle(start(db=url))
    lock = await asyncpg.connect(url)
    await lock.execute("BEGIN; LOCK TABLE seabattle_events IN EXCLUSIVE MODE")
    assert await first.do("fire", **first.next_shot()) == ["store_failed"]
    await lock.close()
    await first.shoot()
    assert len(first.log) == 1


@pytest.mark.system
async def test_a_node_stops_when_told_although_postgres_is_frozen(start, net):
    postgres = Postgres()
    try:
        server = start(db=postgres.new_database())
        first, _ = await net.battle(server)
        with postgres.frozen():
            await first.socket.close()  # so that a report of it is under way
            assert await asyncio.to_thread(server.stop, 60) == 0
    finally:
        postgres.remove()
