"""What one client does to a real server, and what its neighbours at the same address still get."""

import asyncio
import gc
import json
import socket
from contextlib import ExitStack

import aiohttp
import psutil
import pytest
from aiohttp import web

from seabattle.server.costs.transport import MeteredTransport
from seabattle.server.rooms.room import Room
from seabattle.server.running import serving
from seabattle.server.settings import Limits, Settings
from tests.store.files import sql
from tests.support.client import ROWS
from tests.support.server import SEABATTLE, RunningServer, eventually

WAVES = "🌊" * 1_000
ROOMY = {"messages_per_minute": 5_000, "disk_mb_per_minute": 1_000}
STALLED_POST = b"POST /api/games HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n"
UPGRADE = (
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)

pytestmark = pytest.mark.slow


def asking(path, token="", more=""):
    return f"GET {path} HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {token}\r\n{more}\r\n".encode()


def frame(message):
    text = json.dumps(message).encode()
    return bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text


def deaf(stack, port, data):
    """A connection that sends `data` and reads nothing."""
    link = stack.enter_context(socket.socket())
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2_048)
    link.connect(("127.0.0.1", port))
    link.sendall(data)
    return link


async def chatty_game(net, server, messages):
    """The path and a token of a game with 4 KB of chat for each message."""
    me = await net.connect(server, *await net.create(server))
    for _ in range(messages):
        await me.send("say", text=WAVES)
        await me.receive()
    await me.socket.close()
    return f"/api/games/{me.game}", me.token


def stored(server, game):
    query = "SELECT event FROM seabattle_events WHERE game = ? ORDER BY seq"
    return [json.loads(event) for (event,) in sql(server.db, query, game)]


async def test_a_class_of_60_doing_everything_at_once_meets_no_limit(start, net):
    server = start("--metrics")

    async def pupil(client):
        assert await client.do("say", text=WAVES) == []
        await client.play_out()
        alone = await net.connect(server, *await net.create(server, opponent="admiral"))
        await alone.do("place", ships=ROWS)
        await alone.shoot()
        await alone.until(lambda _: alone.my_turn)
        assert (await net.request(server, f"/api/games/{alone.game}/hint", token=alone.token))[1]
        for route in ("record", "review"):
            async with net.session.get(f"{server.url}/api/games/{client.game}/{route}") as answer:
                assert (answer.status, b'"error"' in await answer.read()) == (200, False)

    rules = {"rows": 4, "columns": 4, "ships": [{"name": "Tug", "length": 2}]}
    pairs = await asyncio.gather(*(net.battle(server, rules=rules) for _ in range(30)))
    await asyncio.gather(*(pupil(client) for pair in pairs for client in pair))
    assert (server.metric("refusals"), server.metric("evictions")) == (0, 0)


async def test_answers_that_are_never_read_cost_their_connections_and_not_the_class(start, net):
    server = start("--metrics", memory_mb_per_address=20, **ROOMY)
    first, second = await net.battle(server)
    path, token = await chatty_game(net, server, 250)
    with ExitStack() as stack:
        for _ in range(30):
            deaf(stack, server.port, asking(path, token) * 3)
        await eventually(lambda: server.metric("evictions") >= 20)
        assert server.metric("charged_bytes") <= 20e6
        await asyncio.gather(first.play_out(), second.play_out())
    assert "memory-mb-per-address" in server.output


async def test_a_mass_of_small_requests_does_not_displace_the_players(start, net):
    server = start("--metrics", memory_mb_per_address=1)
    first, second = await net.battle(server)
    with ExitStack() as stack:
        for _ in range(200):
            deaf(stack, server.port, STALLED_POST)
            await asyncio.sleep(0.005)
        await asyncio.gather(first.play_out(), second.play_out())
    assert server.metric("evictions") >= 50


@pytest.mark.parametrize("seated", [False, True])
async def test_a_player_can_reload_while_idle_sockets_fill_the_address(start, net, seated):
    server = start("--metrics", memory_mb_per_address=1)
    first, second = await net.battle(server)
    await first.socket.close()
    for _ in range(60):
        game, token = await net.create(server)
        await net.connect(server, game, token if seated else None)
    assert server.metric("evictions") >= 10
    first = await net.connect(server, first.game, first.token)
    await asyncio.gather(first.play_out(), second.play_out())


async def test_nothing_waits_for_ever_on_a_reader(start, net):
    server = start("--metrics", heartbeat_seconds=1, idle_seconds=1, **ROOMY)
    path, token = await chatty_game(net, server, 250)
    with ExitStack() as stack:
        deaf(stack, server.port, asking(path, token))
        deaf(stack, server.port, asking(path, token, "Connection: close\r\n"))
        await eventually(lambda: server.metric("charged_bytes") > 5e6)
        await eventually(lambda: server.metric("charged_bytes") < 1e5)


async def test_a_game_too_large_for_its_address_is_refused_by_name_and_not_lost(start, net):
    server = start(**ROOMY)
    path, token = await chatty_game(net, server, 250)
    server.stop()
    status, error = await net.request(start(memory_mb_per_address=1), path, token=token)
    assert (status, error["message"]) == (429, "Your address has its limit of 1 MB of memory.")
    assert len(server.start().call(path, token=token)["log"]) == 250


async def test_a_greedy_spectator_cannot_have_a_game_taken_from_its_players(start, net):
    server = start("--metrics", "--trust-proxy=127.0.0.1", memory_mb_per_address=4, **ROOMY)
    path, token = await chatty_game(net, server, 100)
    game, other = path.rpartition("/")[2], {"X-Forwarded-For": "192.0.2.1"}
    server.stop()
    await net.connect(server.start(), game, headers=other)  # so the game is charged to it
    player = await net.connect(server, game, token)
    with ExitStack() as stack:
        for _ in range(40):
            upload = "POST /api/games HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: 192.0.2.1\r\n"
            deaf(stack, server.port, f"{upload}Content-Length: 9999\r\n\r\n{' ' * 9_000}".encode())
            await asyncio.sleep(0.01)
        await eventually(lambda: server.metric("evictions") > 5)
        assert await player.do("say", text="still here") == []


async def test_chat_past_the_disks_allowance_waits_while_the_opponent_shoots(start, net):
    server = start(disk_mb_per_minute=1, messages_per_minute=5_000)
    first, second = await net.battle(server)
    for _ in range(70):
        await second.socket.send_str(f'{{"type": "say", "text": "{WAVES}"}}')
    await first.until(lambda _: len(first.log) >= 32)  # the burst is spent
    await first.shoot()
    assert len(first.log) < 70
    await first.until(lambda _: first.log[-1]["type"] == "said")


async def test_hints_for_a_client_that_has_gone_are_dropped(start, net):
    server = start("--metrics")
    me = await net.connect(server, *await net.create(server, rules="retro", opponent="admiral"))
    await me.shoot()
    await me.until(lambda _: me.my_turn)
    with ExitStack() as thaw:
        for worker in psutil.Process(server.process.pid).children():
            worker.suspend()
            thaw.callback(worker.resume)
        with ExitStack() as stack:
            for _ in range(30):
                deaf(stack, server.port, asking(f"/api/games/{me.game}/hint", me.token))
            await eventually(lambda: server.metric("jobs") == 30)
        await eventually(lambda: server.metric("jobs") <= 4)  # those that had begun


async def test_the_computer_answers_while_the_slow_workers_are_tied_up(server, net):
    house = {"rows": 9, "columns": 9, "placement": "random", "ships": [{"name": "S", "length": 3}]}
    slow = await net.connect(server, *await net.create(server, rules=house, opponent="admiral"))
    await slow.shoot()
    await slow.until(lambda _: slow.my_turn)
    with ExitStack() as thaw:
        for worker in psutil.Process(server.process.pid).children():
            if worker.nice() > psutil.Process().nice():
                worker.suspend()
                thaw.callback(worker.resume)
        await slow.shoot()
        me = await net.connect(server, *await net.create(server, rules="retro", opponent="admiral"))
        await me.shoot()
        await me.until(lambda _: me.my_turn)
        assert (await slow.settle(), len(slow.log)) == ([], 3)


async def test_a_game_that_is_refused_is_not_counted(start, net):
    server = start(games_per_minute=1)
    wishes = [{"opponent": "nobody"}] * 3 + [{}] * 2
    statuses = [(await net.request(server, "/api/games", wish))[0] for wish in wishes]
    assert statuses == [400, 400, 400, 201, 429]


async def test_one_games_hints_and_fleets_do_not_use_up_anothers(start, net):
    server = start(jobs_per_minute=1)
    paths = [f"/api/games/{(await net.create(server))[0]}/random-fleet" for _ in range(2)]
    assert [(await net.request(server, path))[0] for path in paths * 2] == [200, 200, 429, 429]


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_game_leaves_memory_with_its_clock_running_and_ends_on_time(start, net, restarted):
    server = start("--metrics", idle_seconds=1)
    first, second = await net.battle(server, clock=7)
    for client in (first, second):
        await client.socket.close()
    await eventually(lambda: server.metric("games_in_memory") == 0)
    assert stored(server, first.game)[-1]["type"] == "placed"
    if restarted:
        server.kill()
        server.start()
        await asyncio.sleep(8)
    else:
        await eventually(lambda: stored(server, first.game)[-1]["type"] == "ended")
        assert server.metric("games_in_memory") == 0
    outcome = server.call(f"/api/games/{first.game}")["outcome"]
    assert (outcome["reason"], outcome["winner"]) == ("time", second.view["you"])


async def test_a_move_made_after_a_game_has_come_back_cancels_its_alarm(start, net):
    server = start("--metrics", idle_seconds=1)
    first, second = await net.battle(server, clock=8)
    for client in (first, second):
        await client.socket.close()
    await eventually(lambda: server.metric("games_in_memory") == 0)
    back = await net.connect(server, first.game, first.token)
    await back.shoot()
    assert (await back.until(lambda view: view["outcome"]))["outcome"]["winner"] == back.view["you"]


@pytest.mark.parametrize("opening", ["", "GET / HT", "POST", "socket"])
async def test_silent_connections_give_way_when_open_files_run_out(tmp_path, net, opening):
    limited = ["sh", "-c", 'ulimit -n 200; exec "$@"', "sh", *SEABATTLE]
    data = {
        "POST": STALLED_POST,
        "socket": asking("/api/games/22222222/ws", more=UPGRADE),
    }.get(opening, opening.encode())
    options = ["--limit=hello-seconds=600", "--limit=request-seconds=600"]
    with RunningServer(tmp_path / "games", *options, command=limited) as server:
        playing = await net.battle(server)
        with ExitStack() as stack:
            for _ in range(300):
                deaf(stack, server.port, data)
                await asyncio.sleep(0.002)
            async with aiohttp.ClientSession() as net.session:
                for first, _ in (await asyncio.wait_for(net.battle(server), 20), playing):
                    await first.shoot()


async def test_an_address_with_all_the_sockets_gives_one_up_to_another(start, net):
    server = start("--trust-proxy=127.0.0.1", connections=5)
    game, token = await net.create(server)
    watchers = [await net.connect(server, game) for _ in range(5)]
    player = await net.connect(server, game, token, headers={"X-Forwarded-For": "192.0.2.1"})
    await player.until(lambda view: view["spectators"] == 4)
    assert await watchers[0].settle() == []


async def test_connections_and_games_leave_no_cycles_however_they_end(tmp_path, net):
    """The server freezes what lives long, so only counting references can free it."""
    limits = Limits(idle_seconds=1, hello_seconds=1, spectators=3, **ROOMY)
    settings = Settings(str(tmp_path / "games"), "127.0.0.1", 0, limits=limits)

    def alive():
        kinds = (MeteredTransport, Room, web.RequestHandler, web.WebSocketResponse)
        return sorted(type(each).__name__ for each in gc.get_objects() if type(each) in kinds)

    gc.collect()
    before = alive()
    gc.disable()
    try:
        async with serving(settings) as server:
            path, token = await chatty_game(net, server, 150)
            first, second = await net.battle(server, clock=600)
            assert await second.do("fire", turn=1, cells=[[0, 0]]) == ["not_your_turn"]
            solo = await net.connect(server, *await net.create(server, opponent="random"))
            assert (await net.request(server, "/api/reviews", data=b"{"))[0] == 400
            upgrade = asking(f"{path}/ws", more=UPGRADE)
            hello = upgrade + frame({"type": "hello", "token": token})
            with ExitStack() as stack:
                for data in (
                    *(b"", upgrade, hello, hello + b"\xff\xff\xff\xff"),
                    *[upgrade + frame({"type": "hello"})] * 5,
                    asking(path, token) * 2 + b"rubbish\r\n\r\n",
                    STALLED_POST,
                ):
                    deaf(stack, server.address.port, data)
                await asyncio.sleep(1.5)
            for client in (first, second, solo):
                await client.socket.close()
            await net.session.close()
            await asyncio.sleep(3)  # for the games to leave memory
            kept = alive()
            gc.collect()
            assert alive() == kept
            assert len(kept) < len(before) + 8  # the last that some idle task has worked for
    finally:
        gc.enable()
