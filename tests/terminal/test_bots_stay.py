"""`join` in a tournament, and a bot's rematches."""

import asyncio
import re
from contextlib import ExitStack

import pytest

from seabattle.client.saved_seats import SavedSeats
from seabattle.client.server import reaching
from seabattle.client.tournament import RemoteTournament
from tests.support.server import RunningServer
from tests.support.terminal import Talk
from tests.support.tournaments import Contest


@pytest.mark.parametrize("once", [False, True])
async def test_a_bot_takes_rematches_until_its_opponent_leaves(server, net, once):
    game, token = await net.create(server, rules="fog")
    me = await net.connect(server, game, token)
    with Talk("join", f"{server.url}/g/{game}", "--bot", "sailor", *["--once"] * once) as bot:
        for _ in range(0 if once else 2):
            await me.until(lambda view: view["players"][1] and view["players"][1]["placed"])
            assert me.view["players"][1]["bot"]
            assert await me.do("resign") + await me.do("rematch") == []
            game = (await me.until(lambda view: view["next"]))["next"]
            me = await net.connect(server, game, token)
        await me.until(lambda view: view["players"][1] and view["players"][1]["placed"])
        await me.do("resign")
        if not once:
            await asyncio.to_thread(bot.expect, "The series: You 3")
            await me.socket.close()
        assert await asyncio.to_thread(bot.finish) == 0


@pytest.mark.slow
def test_bots_play_a_tournament_through_a_restart_of_the_server_and_of_a_bot(tmp_path):
    with ExitStack() as stack:
        server = stack.enter_context(RunningServer(tmp_path / "db", "--limit=break-seconds=1"))
        contest = Contest(server)

        def bot(name):
            talk = stack.enter_context(
                Talk("join", contest.link, "--bot", "sailor", "--name", name)
            )
            talk.expect(f"You are in the tournament as {name}")
            return talk

        bots = [bot(name) for name in ("Ann", "Ben", "Cy")]
        bots[0].process.kill()
        bots[0].finish()
        bots[0] = bot("Ann")
        contest.start()
        server.kill()
        server.start()
        assert [talk.finish() for talk in bots] == [0, 0, 0]
        view = contest.view()
        assert [
            (row["wins"] + row["losses"], row["byes"], row["bot"]) for row in view["standings"]
        ] == [(2, 1, True)] * 3
        assert {board["result"]["why"] for boards in view["rounds"] for board in boards} == {
            "played",
            "bye",
        }
        best = view["standings"][0]["name"]
        assert all(re.search(rf"is over\.\s+1\. {best}", talk.output) for talk in bots)


def test_a_person_is_taken_from_game_to_game_and_told_of_a_removal(server):
    contest = Contest(server, ["Ann", "Ben", "Cy"])
    with Talk("join", f"({contest.link.lower()}).", "--name", "Di", "--plain", terminal=True) as di:
        di.expect("as Di")
        for number in (1, 2):
            contest.order("start")
            di.expect(f"Round {number} begins")
            di.expect("Place your")
            di.type("r")
            for board in contest.round(number):
                path = f"/api/games/{board['game']}"
                if 3 in board["players"]:
                    seat = board["players"].index(3)
                    contest.until(lambda _, p=path, s=seat: server.call(p)["players"][s]["placed"])
                contest.order("decide", game=board["game"], winner=max(board["players"]))
            di.expect("not played to its end, and Di won")
        contest.order("remove", player=3)
        di.expect("has removed you")
        di.type("/quit")
        assert di.finish() == 1


async def test_the_first_game_is_opened_even_if_the_server_has_just_gone(server):
    contest = Contest(server, ["Ann"])
    async with reaching(server.url, direct=True) as remote:
        tournament = RemoteTournament(remote, contest.code)
        (await tournament.take_place(SavedSeats(), "Ben", True, None)).release()
        (board,) = contest.start()
        server.kill()
        opening = asyncio.create_task(tournament.game_view(board["game"]))
        await asyncio.to_thread(server.start)
        assert (await opening).you == board["players"].index(1)
