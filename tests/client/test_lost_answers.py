"""The client, when the server carries a request out and its answer never arrives."""

import asyncio
from contextlib import aclosing, asynccontextmanager, suppress

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from seabattle.client.saved_seats import SavedSeats
from seabattle.client.seat import RemoteSeat
from seabattle.client.seating import take_seat
from seabattle.client.server import reaching
from seabattle.client.url import GameUrl
from seabattle.core.commands import Resign, Say
from seabattle.core.errors import Refusal


@asynccontextmanager
async def losing(server, marker):
    """The server, through a relay that hangs up in place of the first answer with `marker`."""
    lost = []

    async def carry(reader, writer, watched):
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                if watched and marker in data and not lost:
                    lost.append(data)
                    break
                writer.write(data)
        writer.close()

    async def relay(reader, writer):
        answers, requests = await asyncio.open_connection("127.0.0.1", server.port)
        await asyncio.gather(carry(reader, requests, False), carry(answers, writer, True))

    async with (
        await asyncio.start_server(relay, "127.0.0.1", 0) as listener,
        reaching(f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}") as remote,
    ):
        yield remote
    assert lost


async def test_a_join_still_gets_the_seat(server, net):
    game, _ = await net.create(server)
    async with losing(server, b'"token"') as remote:
        assert (await remote.view(game, await remote.join(game, "South", "key"))).you == 1


async def test_a_join_gets_the_seat_in_a_later_run(server, net, folder, monkeypatch):
    monkeypatch.setattr("seabattle.client.server._JOIN_RETRIES", 0)
    game, _ = await net.create(server)
    async with losing(server, b'"token"') as remote:
        link = GameUrl(remote.address, game)
        with pytest.raises(Refusal, match="Can't reach"):
            await take_seat(remote, SavedSeats(), link, "South")
        assert (await remote.view(game)).players[1].name == "South"
        held = await take_seat(remote, SavedSeats(), link, "South")
        held.release()
        assert (await remote.view(game, held.saved.token)).you == 1


async def test_a_pass_gets_its_seat_in_a_later_run(server, net, folder, monkeypatch):
    monkeypatch.setattr("seabattle.client.server._JOIN_RETRIES", 0)
    game, token = await net.create(server)
    issued = server.call(f"/api/games/{game}/pass", {"muted": True}, token)
    async with losing(server, b'"token"') as remote:
        link = GameUrl(remote.address, game, issued["pass"])
        with pytest.raises(Refusal, match="Can't reach"):
            await take_seat(remote, SavedSeats(), link, None)
        held = await take_seat(remote, SavedSeats(), link, None)
        held.release()
        view = await remote.view(game, held.saved.token)
    assert (view.you, view.players[1], held.muted) == (0, None, True)


async def test_a_message_is_said_once(server, net):
    game, token = await net.create(server)
    async with losing(server, b'"said"') as remote:
        seat = RemoteSeat(remote, game, token)
        async with aclosing(seat.views()) as views:
            await anext(views)
            await seat.send(Say("hi"))
            await seat.send(Say("hi"))
        assert [entry.text for entry in (await remote.view(game, token)).log] == ["hi", "hi"]


async def test_a_server_that_ignores_ids_can_still_be_played_on(server, net):
    game, token = await net.create(server)

    async def without_ids(request):
        socket, real = web.WebSocketResponse(), (await net.dial(server, game)).socket
        await socket.prepare(request)

        async def answer():
            async for frame in real:
                await socket.send_str(frame.data)

        answering = asyncio.create_task(answer())
        async for frame in socket:
            await real.send_json({k: v for k, v in frame.json().items() if k != "id"})
        answering.cancel()
        return socket

    app = web.Application()
    app.router.add_get("/{path:.*}", without_ids)
    async with TestServer(app) as older, reaching(f"http://127.0.0.1:{older.port}") as remote:
        seat = RemoteSeat(remote, game, token)
        async with aclosing(seat.views()) as views:
            await anext(views)
            with pytest.raises(Refusal, match="Nobody has joined"):
                await seat.send(Resign())
            await seat.send(Say("hi"))
            assert (await anext(views)).log[0].text == "hi"
