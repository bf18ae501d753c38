import asyncio
import json
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from seabattle.files.record import parse_record
from seabattle.store.opening import open_store
from tests.support.tournaments import Contest

NAMES = ("Ann", "Ben", "Cy", "Di", "Ed")


async def refusal(net, contest, path, body=None, token=None):
    status, error = await net.request(contest.server, contest.path + path, body, token)
    assert 400 <= status < 500, error
    return error["reason"]


def record_of(server, game):
    return parse_record(server.fetch(f"/api/games/{game}/record"), game)


@pytest.mark.parametrize("system", ["swiss", "knockout"])
async def test_a_whole_tournament_is_played_in_ordinary_games(shared, net, system):
    contest, wins = Contest(shared, NAMES, system=system), Counter()
    for number in (1, 2, 3):
        contest.order("start")
        for board in contest.round(number):
            if board["game"]:
                assert contest.status(board["players"][0])["game"] == board["game"]
                wins[await contest.play(net, board)] += 1
                assert record_of(shared, board["game"])
        contest.results(number)
    view = contest.until(lambda view: view["phase"] == "over")
    assert {row["player"]: row["wins"] for row in view["standings"] if row["wins"]} == wins
    assert len(shared.text(f"{contest.path}/results.csv").splitlines()) == 1 + len(NAMES)


async def test_nothing_public_holds_a_secret_or_a_ship(shared, net):
    contest = Contest(shared, NAMES[:2])
    (board,) = contest.start()
    clients = await contest.seat(net, board)
    await clients[0].until(lambda view: view["turn"])
    seat = clients[0].view["turn"]["seat"]
    await clients[seat].shoot()
    await clients[1 - seat].socket.close()
    away = await clients[seat].until(lambda view: not view["players"][1 - seat]["present"])
    assert "claim_in" not in away["players"][1 - seat]  # only the clock ends it
    contest.until(lambda _: [g for g in contest.status()["live"] if g["turn"] == 1 - seat])
    (live,) = contest.status()["live"]
    mark = "o" if clients[seat].log[0]["result"] == "miss" else "x"
    assert live["seas"][1 - seat] == mark + "." * 35
    assert live["seas"][seat] == "." * 36
    public = json.dumps([contest.view(), contest.status()]) + shared.text(
        f"{contest.path}/results.csv"
    )
    assert not [word for word in ("key", "token", "fleet", "cell") if f'"{word}' in public]
    _, error = await net.request(shared, f"/api/games/{board['game']}", None, contest.organiser)
    assert error["code"] == "bad_token"


async def test_only_the_organisers_token_runs_it(shared, net):
    contest, other = Contest(shared, NAMES[:2]), Contest(shared)
    for token, reason in (
        (None, "bad_token.missing"),
        (other.organiser, "bad_token.tournament"),
        (contest.tokens[0], "not_organiser"),
    ):
        assert await refusal(net, contest, "/commands", {"type": "start"}, token) == reason
        assert await refusal(net, contest, "/pass", {"player": 1}, token) == reason
    with closing(sqlite3.connect(shared.db)) as db:
        stored = str(db.execute("SELECT * FROM seabattle_tournaments").fetchall())
    assert contest.code in stored
    assert not [token for token in (contest.organiser, *contest.tokens.values()) if token in stored]


@pytest.mark.parametrize("chat", [False, True])
async def test_chat_is_off_unless_allowed_and_there_is_no_rematch_or_calling_off(shared, net, chat):
    contest = Contest(shared, NAMES[:2], **({"chat": True} if chat else {}))
    (board,) = contest.start()
    ann = await net.connect(shared, board["game"], contest.tokens[0])
    assert await ann.do("say", text="hello") == ([] if chat else ["no_chat"])
    assert await ann.do("cancel") + await ann.do("claim") == ["in_tournament"] * 2
    assert await ann.do("resign") == []
    assert await ann.do("rematch") == ["in_tournament"]
    assert contest.results() == [{"points": [0, 1], "why": "played"}]


async def test_a_repeated_entry_or_start_counts_once(shared, net):
    contest = Contest(shared, NAMES[:3])
    asks = (
        net.request(shared, f"{contest.path}/join", {"name": "Ann", "key": "k"}) for _ in range(4)
    )
    grants = [grant for _, grant in await asyncio.gather(*asks)]
    assert grants == [{"token": grants[0]["token"], "player": 3, "name": "Ann (2)"}] * 4
    await asyncio.gather(*(asyncio.to_thread(contest.order, "start") for _ in range(4)))
    for board in contest.round(1):
        contest.order("decide", game=board["game"], winner="draw")
    assert contest.status()["phase"] == "break"
    assert contest.status()["left"] > 0


async def test_a_rude_name_leaves_past_and_running_games(shared, net):
    contest = Contest(shared, ("Rude", "Ruder", "Cy", "Di"))
    for board in (first := contest.start()):
        await contest.play(net, board)
    contest.results()
    contest.order("start")
    games = [board["game"] for board in first + contest.round(2)]
    contest.order("rename", player=0, name="Ann")
    contest.order("remove", player=1)

    def names():
        return {p["name"] for g in games for p in shared.call(f"/api/games/{g}")["players"]}

    contest.until(lambda _: names() == {"Ann", "Player 2", "Cy", "Di"})
    assert await refusal(net, contest, "/status", None, contest.tokens[1]) == "removed"
    assert record_of(shared, games[0])


async def test_the_organiser_decides_a_game_and_ends_early(shared, net):
    contest = Contest(shared, NAMES[:4])
    stuck, running = contest.start()
    clients = await contest.seat(net, stuck)
    contest.order("decide", game=stuck["game"], winner=stuck["players"][1])
    assert (await clients[0].until(lambda view: view["outcome"]))["outcome"]["winner"] == 1
    contest.order("end")
    assert [result["why"] for result in contest.results()] == ["organiser", "absent"]
    assert contest.view()["phase"] == "over"
    contest.until(lambda _: shared.call(f"/api/games/{running['game']}")["outcome"])
    assert record_of(shared, stuck["game"]) and record_of(shared, running["game"])


async def test_a_pass_carries_a_place_and_the_organisers_is_told_to_both_players(shared, net):
    contest = Contest(shared, NAMES[:2])
    (board,) = contest.start()
    ann, ben = await contest.seat(net, board)
    for maker, notes in ((contest.tokens[0], 0), (contest.organiser, 1)):
        asked = {"pass": contest.pass_for(maker, player=0).lower(), "key": "k"}
        grant = shared.call(f"{contest.path}/resume", asked)
        assert shared.call(f"{contest.path}/resume", asked) == grant
        assert await refusal(net, contest, "/resume", asked | {"key": "other"}) == "bad_pass"
        moved = await net.connect(shared, board["game"], grant["token"])
        assert moved.view["fleet"] == ann.view["fleet"]
        await ben.settle()
        assert [entry["type"] for entry in ben.log] == ["returned"] * notes
    assert await refusal(net, contest, "/status", None, contest.tokens[0]) == "bad_token.tournament"
    right = shared.call(f"{contest.path}/resume", {"pass": contest.pass_for(contest.organiser)})
    contest.order("end", right["token"])
    assert contest.view()["phase"] == "over"


async def test_absent_and_idle_players_hold_nothing_up(start, net):
    contest = Contest(start(ready_seconds=2, break_seconds=1), (*NAMES, "Flo"), clock=2)
    empty, half, idle = contest.start()
    await contest.seat(net, idle, place=False)
    await net.connect(contest.server, half["game"], contest.tokens[half["players"][0]])
    nobody, one, timed_out = await asyncio.to_thread(contest.results)
    assert (nobody, one) == (
        {"points": [0, 0], "why": "absent"},
        {"points": [1, 0], "why": "absent"},
    )
    assert sorted(timed_out["points"]) == [0, 1]  # their fleets were dealt, and the clock ran out
    second = [p for board in contest.round(2) for p in board["players"] if p is not None]
    assert sorted(second) == sorted([half["players"][0], *idle["players"]])
    back = empty["players"][0]
    assert contest.status(back)["out"]
    contest.order("return", contest.tokens[back])
    assert back in [p for board in contest.round(3) for p in board["players"]]


async def test_a_deleted_game_holds_nothing_up(start):
    server = start()
    contest = Contest(server, NAMES[:2])
    contest.start()
    server.kill()
    with closing(sqlite3.connect(server.db)) as db, db:
        db.execute("DELETE FROM seabattle_events")
    server.start()
    assert contest.results() == [{"points": [0, 0], "why": "unreadable"}]


async def test_it_goes_on_after_a_kill_even_between_the_pairing_and_its_games(start, net):
    server = start()
    contest = Contest(server, NAMES[:4])
    boards = contest.start()
    server.kill()
    with closing(sqlite3.connect(server.db)) as db, db:  # as if only one game had been made
        assert (
            db.execute(
                'DELETE FROM seabattle_tournaments WHERE events LIKE \'%"type":"opened%\''
            ).rowcount
            == 1
        )
        db.execute("DELETE FROM seabattle_events WHERE game = ?", [boards[1]["game"]])
    server.start()
    assert contest.round(1) == boards
    winners = [await contest.play(net, board) for board in boards]
    server.kill()
    server.start()
    contest.results()
    contest.order("start")
    assert sorted(contest.round(2)[0]["players"]) == sorted(winners)


async def test_two_nodes_pair_each_round_once(start, db, net):
    nodes = await asyncio.gather(*(asyncio.to_thread(start, db=db) for _ in range(2)))
    contest = Contest(nodes[0], rounds=2, name="Класс ⚓")
    await asyncio.gather(*(asyncio.to_thread(contest.enter, "Sam", nodes[n % 2]) for n in range(8)))
    assert len({row["name"] for row in contest.view(nodes[1])["standings"]}) == 8
    for number in (1, 2):
        await asyncio.gather(*(asyncio.to_thread(contest.order, "start", server=n) for n in nodes))
        here, there = await asyncio.gather(
            *(asyncio.to_thread(contest.round, number, n) for n in nodes)
        )
        assert here == there
        await asyncio.gather(*(contest.play(net, b, nodes[n % 2]) for n, b in enumerate(here)))
        contest.results(number)
    views = [contest.until(lambda view: view["phase"] == "over", node) for node in nodes]
    assert views[0] == views[1]
    assert [row["points"] for row in views[0]["standings"]] == [2, 2, 1, 1, 1, 1, 0, 0]
    async with open_store(db) as store:
        assert len(await store.log.games()) == 8


@pytest.mark.slow
async def test_the_largest_tournament_starts_and_is_full(shared, net):
    contest = Contest(shared, [f"Pupil {n}" for n in range(256)], system="knockout")
    assert await refusal(net, contest, "/join", {"name": "One more"}) == "no_entry.full"
    assert len({board["game"] for board in contest.start()}) == 128


@pytest.mark.parametrize(
    ("wishes", "reason"),
    [
        ({"system": "league"}, "bad_message"),
        ({"clock": None}, "bad_message"),
        ({"clock": 1}, "bad_clock"),
        ({"minutes": 0}, "bad_tournament.minutes"),
        ({"rounds": 16}, "bad_tournament.rounds"),
        ({"name": "x" * 41}, "name_too_long"),
        ({"rules": "chess"}, "bad_rules.preset"),
        (
            {"rules": {"rows": 2, "columns": 2, "ships": [{"name": "Ark", "length": 3}]}},
            "no_fit.too_long",
        ),
    ],
)
async def test_a_bad_wish_is_refused_with_its_cause(shared, net, wishes, reason):
    status, error = await net.request(shared, "/api/tournaments", wishes)
    assert (status, error["reason"]) == (400, reason)


async def test_the_limits_cover_making_entering_changing_and_guessing(start, net):
    server = start(games_per_minute=3, guesses_per_minute=2, messages_per_minute=2)
    contest = Contest(server, NAMES[:2])
    assert await refusal(net, contest, "/join", {}) == "too_fast.games"
    assert (await net.request(server, "/api/tournaments", {}))[0] == 429
    for kind in ("leave", "return"):
        contest.order(kind, contest.tokens[0])
    assert await refusal(net, contest, "/pass", {}, contest.tokens[0]) == "too_fast.messages"
    assert (await net.request(server, "/api/tournaments/222222"))[0] == 404
    assert await refusal(net, contest, "/resume", {"pass": "22222222"}) == "bad_pass"
    assert await refusal(net, contest, "") == "too_fast.guesses"
    assert contest.status(1)["player"] == 1  # a token still gets in
