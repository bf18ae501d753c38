"""Past each limit comes a quick refusal, and everyone else plays on."""

import asyncio
import json
import socket
from contextlib import ExitStack
from dataclasses import fields
from pathlib import Path

import aiohttp
import psutil
import pytest

from seabattle.core.errors import Refusal
from seabattle.server.costs.rates import Rate
from seabattle.server.settings import MAX_REQUEST, Limits
from tests.support.server import eventually


def test_a_rate_allows_a_burst_and_then_refills():
    now = [0.0]
    rate = Rate(60, "too_fast.games", lambda: now[0])
    for _ in range(60):
        rate.spend("a")
    rate.forget_the_idle()
    with pytest.raises(Refusal, match="60 a minute"):
        rate.spend("a")
    rate.spend("b")
    now[0] = 1.0
    rate.spend("a")
    assert rate.book("a") == pytest.approx(1, abs=0.01)


def test_the_docs_state_each_limit_with_its_default():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text("utf-8")
    for limit in fields(Limits):
        assert f"| `{limit.name.replace('_', '-')}` | {limit.default:,} |" in page


async def test_a_class_and_a_busy_script_behind_one_address_are_within_the_limits(server, net):
    games = await asyncio.gather(*(net.create(server) for _ in range(300)))
    pairs = await asyncio.gather(*(net.battle(server, rules="russian") for _ in range(30)))
    typos = [await net.request(server, "/api/games/22222222") for _ in range(120)]
    assert (len(set(games)), len(pairs), {status for status, _ in typos}) == (300, 30, {404})


async def test_new_games_are_limited_rematches_included(start, net):
    server = start(games_per_minute=1)
    me = await net.connect(server, *await net.create(server, opponent="random"))
    assert (await net.request(server, "/api/games", {}))[0] == 429
    await me.do("resign")
    assert await me.do("rematch") == ["too_fast"]


async def test_a_guesser_learns_nothing_more_but_a_token_still_gets_in(start, net):
    server = start(guesses_per_minute=2)
    game, token = await net.create(server)
    assert (await net.request(server, "/api/games/22222222"))[0] == 404
    assert (await net.request(server, f"/api/games/{game}", token="wrong"))[0] == 403
    for code, guess in [(game, None), ("22222222", None), (game, "wrong"), ("22222222", "wrong")]:
        assert (await net.request(server, f"/api/games/{code}", token=guess))[0] == 429
    assert (await net.connect(server, game, token)).view["you"] == 0


@pytest.mark.parametrize(("options", "second"), [((), 429), (("--trust-proxy=127.0.0.1",), 201)])
async def test_forwarded_addresses_count_only_from_a_trusted_proxy(start, net, options, second):
    server = start(*options, games_per_minute=1)
    statuses = [
        (await net.request(server, "/api/games", {}, headers={"X-Forwarded-For": hops}))[0]
        for hops in ("2001:db8::1", "192.0.2.2", "192.0.2.9, 2001:db8::2")
    ]
    assert statuses == [201, second, 429]


async def test_chat_is_limited_for_each_seat_and_shots_are_not(start, net):
    first, second = await net.battle(start(messages_per_minute=2))
    assert [await first.do("say", text="hi") for _ in range(3)] == [[], [], ["too_fast"]]
    assert await second.do("say", text="hi") == []
    await first.shoot()


async def test_a_flood_of_nonsense_is_slowed_and_a_bot_that_pings_is_not(start, net):
    first, second = await net.battle(start(refusals_per_minute=2), rules="fog")
    await asyncio.gather(first.play_out(), second.play_out())
    for _ in range(10):
        await first.send("nonsense")
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(first.settle(), 1)
    assert len(first.errors) <= 3


async def test_connections_are_limited_at_every_level(start, net):
    server = start(spectators=1, connections_per_seat=1, connections_per_address=4)
    game, token = await net.create(server)
    for who in (token, None):
        assert (await net.connect(server, game, who)).view
        assert (await (await net.connect(server, game, who)).error())["code"] == "busy"
    for crowded, room in [(server, 2), (start(connections=3), 3)]:
        for _ in range(room):
            await net.connect(crowded, (await net.create(crowded))[0])
        with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
            await net.dial(crowded, game)
        assert refused.value.status == 429


async def test_a_silent_client_is_sent_away(start, net):
    server = start(hello_seconds=1, request_seconds=2)
    client = await net.dial(server, (await net.create(server))[0])
    assert (await client.error())["code"] == "too_slow"
    for opening in (b"", b"GET / HT"):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(opening)
        assert await asyncio.wait_for(reader.read(), 60) == b""
        writer.close()


async def test_what_is_too_large_is_refused_and_the_largest_fleet_is_not(shared, net):
    async def endless():
        for _ in range(3):
            yield b" " * (MAX_REQUEST // 2)

    for body in (b" " * (MAX_REQUEST + 1), endless()):
        assert (await net.request(shared, "/api/games", data=body))[0] == 413
    ships = [{"name": "S" * 40, "length": 1}] * 676
    first, _ = await net.battle(shared, rules={"rows": 26, "columns": 26, "ships": ships})
    largest = '{"type": "say", "text": "hi"}'.ljust(MAX_REQUEST)
    await first.socket.send_str(largest)
    assert await first.settle() == []
    # Closing on unread bytes resets the link, which can overtake the close frame's code.
    with pytest.raises(ConnectionError):
        await first.socket.send_str(largest + " ")
        await first.settle()
    assert len((await net.connect(shared, first.game, first.token)).log) == 1


async def test_a_half_open_connection_is_found_by_heartbeat(start, net):
    server = start(heartbeat_seconds=4)
    game, token = await net.create(server)
    await net.connect(server, game, await net.join(server, game), autoping=False)
    me = await net.connect(server, game, token)
    await me.until(lambda view: not view["players"][1]["present"])
    assert me.view["players"][0]["present"]


async def test_a_client_that_talks_but_never_reads_is_dropped_and_holds_nobody_up(start, net):
    server = start(heartbeat_seconds=4, messages_per_minute=5_000, disk_mb_per_minute=100)
    game, token = await net.create(server)
    deaf_token = await net.join(server, game)
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2_048)
        deaf.connect(("127.0.0.1", server.port))
        deaf.sendall(
            f"GET /api/games/{game}/ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        deaf.recv(1_000)
        hello = json.dumps({"type": "hello", "token": deaf_token}).encode()
        deaf.sendall(bytes([0x81, 0x80 | len(hello), 0, 0, 0, 0]) + hello)

        async def fake_pongs():
            for _ in range(600):
                deaf.sendall(bytes([0x8A, 0x80, 0, 0, 0, 0]))
                await asyncio.sleep(0.2)

        pongs = asyncio.create_task(fake_pongs())
        me = await net.connect(server, game, token)
        await me.until(lambda view: view["players"][1]["present"])
        while me.view["players"][1]["present"] and len(me.log) < 1_900:  # past the system's buffers
            assert await me.do("say", text="🌊" * 1_000) == []
        await me.until(lambda view: not view["players"][1]["present"])
        with pytest.raises(ConnectionError):
            await pongs


async def test_people_play_on_while_every_worker_is_tied_up(server, net):
    crowded = {"rows": 6, "columns": 6, "ships": [{"name": "S", "length": 3, "count": 12}]}
    await net.create(server, rules=crowded)
    solo = await net.connect(server, *await net.create(server, rules="retro", opponent="admiral"))
    await solo.shoot()
    await solo.until(lambda _: solo.my_turn)
    workers = psutil.Process(server.process.pid).children()
    for worker in workers:
        worker.suspend()
    try:
        hard = asyncio.create_task(net.create(server, rules=crowded))
        await solo.shoot()
        first, second = await net.battle(server)
        await asyncio.gather(first.play_out(), second.play_out())
        assert not hard.done()
    finally:
        for worker in workers:
            worker.resume()
    await hard
    await solo.until(lambda _: solo.my_turn)


async def test_an_idle_game_leaves_memory_and_comes_back(start, net):
    server = start("--metrics", idle_seconds=1)
    first, second = await net.battle(server)
    await first.shoot()
    assert "seabattle_games_in_memory 1.0" in server.text("/metrics")
    assert "seabattle_turns_total 1.0" in server.text("/metrics")
    for client in (first, second):
        await client.socket.close()
    await eventually(lambda: "seabattle_games_in_memory 0.0" in server.text("/metrics"))
    assert (await net.connect(server, first.game, first.token)).log == first.log


async def test_a_refusal_is_not_lost_behind_a_large_view(start, net):
    server = start(messages_per_minute=5_000, disk_mb_per_minute=100)
    game, token = await net.create(server)
    me = await net.connect(server, game, token)
    for _ in range(1_500):
        await me.send("say", text="🌊" * 1_000)
        await me.receive()
    tab = await net.dial(server, game)
    await tab.send("hello", token=token)
    assert await tab.do("resign") == ["no_opponent"]
    assert len(tab.log) == 1_500


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs Linux's limits")
async def test_running_out_of_open_files_is_one_line_in_the_log(server, net):
    first, _ = await net.battle(server)
    psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_NOFILE, (60, 60))
    with ExitStack() as stack:
        for _ in range(80):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        await eventually(lambda: "open files" in server.output)
        await first.shoot()
    assert (await net.request(server, "/healthz"))[0] == 200
    assert server.output.count("open files") == 1
