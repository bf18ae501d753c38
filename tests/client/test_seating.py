"""Which seat a link leads to: across a series, and from the files of every release."""

import asyncio
from contextlib import aclosing
from pathlib import Path

import pytest

from seabattle.client.saved_seats import SavedSeat, SavedSeats
from seabattle.client.seat import RemoteSeat
from seabattle.client.seating import hosted_game, take_seat
from seabattle.client.server import Pace, reaching
from seabattle.client.url import GameUrl
from seabattle.core.commands import Say
from seabattle.core.errors import Refusal
from seabattle.files.presets import preset
from tests.support.server import RunningServer

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RunningServer(tmp_path_factory.mktemp("seating") / "games.sqlite") as running:
        yield running


async def rematch(server, net, game, token):
    """Resign a game against the computer, and give the next one's code."""
    client = await net.connect(server, game, token)
    await client.do("resign")
    await client.do("rematch")
    return (await client.until(lambda view: view["next"]))["next"]


async def series(server, net):
    first, token = await net.create(server, opponent="random")
    second = await rematch(server, net, first, token)
    return [first, second, await rematch(server, net, second, token)], token


def keep(server, game, token, **more):
    SavedSeats().add(SavedSeat(token=token, games=[game], servers=[server.url], **more)).release()


async def seat_at(server, game):
    async with reaching(server.url) as api:
        held = await take_seat(api, SavedSeats(), GameUrl(server.url, game), None)
        held.release()
        return await api.view(held.saved.games[-1], held.saved.token)


@pytest.mark.parametrize(("saved", "linked"), [(0, 2), (2, 0), (0, 1), (1, 0)])
async def test_any_link_of_a_series_leads_to_the_live_game(server, net, folder, saved, linked):
    games, token = await series(server, net)
    keep(server, games[saved], token)
    view = await seat_at(server, games[linked])
    assert (view.game, view.you) == (games[2], 0)


async def test_a_seat_in_another_series_is_not_taken_for_ours(server, net, folder):
    keep(server, *await net.create(server))
    games, _ = await series(server, net)
    with pytest.raises(Refusal, match=r"Both seats in this game are taken\.$"):
        await seat_at(server, games[0])
    assert len(list(folder.iterdir())) == 1


async def test_a_host_resumes_a_rematch_that_began_without_them(server, net, folder):
    games, token = await series(server, net)
    keep(server, games[0], token, hosted=True)
    async with reaching(server.url) as api:
        held = await hosted_game(api, SavedSeats(), preset("classic"), Pace(), None)
    held.release()
    assert held.saved.games == games


async def test_a_host_keeps_the_link_that_nobody_has_opened_yet(server, net, folder):
    game, token = await net.create(server)
    keep(server, game, token, hosted=True)
    async with reaching(server.url) as api:
        held = await hosted_game(api, SavedSeats(), preset("classic"), Pace(), None)
    held.release()
    assert held.saved.games == [game]


@pytest.mark.parametrize("sample", ["seat-format-1.json", "seat-format-2.json"])
async def test_a_seat_of_every_format_opens(server, net, folder, sample):
    game, _ = await net.create(server)
    joining = {"name": "South", "key": "Zp3kQw8LmN5vTy1RbXc7Hg"}
    token = server.call(f"/api/games/{game}/join", joining)["token"]
    text = (SAMPLES / sample).read_text().replace("n0Xc1VqkT8yJm2Rb5WdHs7LzEa4GfU9p", token)
    text = text.replace("K7M2Q9XD", game).replace("http://192.168.1.20:8517", server.url)
    (folder / sample).write_text(text)
    assert (await seat_at(server, game)).you == 1


async def test_chat_typed_as_a_rematch_begins_follows_the_players(server, net):
    game, token = await net.create(server, opponent="random")
    async with reaching(server.url) as api:
        seat = RemoteSeat(api, game, token)
        async with aclosing(seat.views()) as views:
            await anext(views)
            async with seat._sending:  # as while an earlier command awaits its answer
                said = asyncio.create_task(seat.send(Say("again!")))
                following = await rematch(server, net, game, token)
                while (await anext(views)).game != following:
                    pass
            await said
        assert (await api.view(following, token)).log[0].text == "again!"
