"""The routes and messages, as a client meets them."""

import hashlib

import pytest

from seabattle.core.levels import LEVELS
from seabattle.files.presets import PRESETS
from tests.support.client import ROWS

DINGHY = {"rows": 3, "columns": 3, "placement": "random", "ships": [{"name": "D", "length": 2}]}


async def test_two_people_talk_fight_and_take_a_rematch(shared, net):
    first, second = await net.battle(shared)
    game, seals = first.game, [player["seal"] for player in first.view["players"]]
    assert await first.do("say", text="B7") == []
    assert (await net.request(shared, f"/api/games/{game}/record"))[0] == 409
    while first.view["turn"]:
        await (first if first.my_turn else second).shoot()
        await first.settle()
    outcome = first.view["outcome"]
    assert [hashlib.sha256(text.encode()).hexdigest() for text in outcome["sealed"]] == seals
    assert first.log[0] == {"type": "said", "seat": first.view["you"], "text": "B7"}
    status, record = await net.request(shared, f"/api/games/{game}/record")
    assert status == 200
    assert "said" not in str(record)

    await first.do("rematch", accept=True)
    await second.until(lambda view: view["players"][first.view["you"]].get("rematch"))
    await second.do("rematch", accept=True)
    rematch = (await first.until(lambda view: view["next"]))["next"]
    again = [await net.connect(shared, rematch, client.token) for client in (first, second)]
    for client in again:
        await client.do("place", ships=ROWS)
    assert again[1].my_turn
    assert again[1].view["you"] == second.view["you"]
    assert again[1].view["series"][outcome["winner"]] == 1


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.slow
async def test_the_computer_plays_every_preset_to_its_end(shared, net, rules):
    me = await net.connect(shared, *await net.create(shared, rules=rules, opponent="captain"))
    if me.view["fleet"] is None:
        await me.do("place", **(await net.request(shared, f"/api/games/{me.game}/random-fleet"))[1])
    assert (await me.play_out())["reason"] == "sunk"
    assert me.log[0]["seat"] == 0


async def test_weapons_and_mines_reach_players_and_spectators_but_no_hidden_mine_does(shared, net):
    rules = DINGHY | {"mines": 2, "islands": ["A1"], "weapons": {"radar": 1, "bomb": 1}}
    first, second = await net.battle(shared, rules=rules)
    watcher = await net.connect(shared, first.game)
    assert (first.view["protocol"], first.view["rules"]["islands"]) == (2, [[0, 0]])
    assert (len(first.view["mines"]), watcher.view["mines"]) == (2, None)
    assert await first.do("fire", turn=1, cells=[[0, 0]]) == ["island"]
    assert await first.do("fire", turn=1, cells=[[1, 1]], weapon="torpedo") == ["no_weapon"]
    assert await first.do("fire", turn=1, cells=[[1, 1]], weapon="nuke") == ["bad_message"]
    assert await first.do("fire", turn=1, cells=[[1, 1]], weapon="radar") == []
    assert await second.do("fire", turn=2, cells=[[1, 1]], weapon="bomb") == []
    outcome = (await watcher.until(lambda view: view["outcome"]))["outcome"]
    assert (watcher.log[0]["count"], watcher.log[1]["weapon"]) == (2, "bomb")
    assert outcome["mines"][first.view["you"]] == first.view["mines"]


@pytest.mark.parametrize("level", LEVELS)
async def test_the_computer_accepts_every_rematch_and_takes_turns_to_open(shared, net, level):
    game, token = await net.create(shared, rules=DINGHY, opponent=level.upper())
    for opener in (0, 1, 0):
        me = await net.connect(shared, game, token)
        await me.play_out()
        computer = me.view["players"][1]
        assert (me.log[0]["seat"], computer.get("level_name", computer["level"])) == (opener, level)
        await me.do("rematch", accept=True)
        game = me.view["next"]


async def test_a_hint_is_for_your_turn_against_the_computer(shared, net):
    game, token = await net.create(shared, rules="retro", opponent="random")
    status, hint = await net.request(shared, f"/api/games/{game}/hint", token=token)
    assert (status, len(hint["cells"]), list(hint)) == (200, 1, ["cells", "chances"])
    assert 0.05 < hint["chances"][0] < 0.25
    assert (await net.request(shared, f"/api/games/{game}/hint"))[0] == 403
    first, _ = await net.battle(shared)
    assert (await net.request(shared, f"/api/games/{first.game}/hint", token=first.token))[0] == 403


async def test_a_hint_names_the_weapon_that_admiral_would_use(shared, net):
    rules = {**DINGHY, "weapons": {"bomb": 9}}
    game, token = await net.create(shared, rules=rules, opponent="random")
    _, hint = await net.request(shared, f"/api/games/{game}/hint", token=token)
    assert hint == {"cells": [[1, 1]], "chances": [pytest.approx(1)], "weapon": "bomb"}


async def test_the_link_takes_no_seat_and_the_code_may_be_typed_loosely(shared, net):
    game, _ = await net.create(shared)
    async with net.session.get(f"{shared.url}/g/{game}") as page:
        assert (page.status, page.content_type) == (200, "text/html")
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    await net.join(shared, f"{game[:4]}- {game[4:]}".lower())
    assert (await net.request(shared, f"/api/games/{game}/join", {}))[0] == 409
    for wrong in ("22222222", "nonsense"):
        assert (await net.request(shared, f"/api/games/{wrong}/join", {}))[0] == 404


async def test_a_resent_shot_is_refused_and_a_second_tab_sees_it_all(shared, net):
    first, second = await net.battle(shared)
    tab = await net.connect(shared, first.game, first.token)
    shot = first.next_shot()
    await first.do("fire", **shot)
    await second.shoot()
    assert await tab.do("fire", **shot) == ["wrong_turn"]
    assert len(tab.log) == 2


async def test_a_player_is_away_when_their_last_connection_closes(shared, net):
    first, second = await net.battle(shared)
    seat = second.view["you"]
    tab = await net.connect(shared, second.game, second.token)
    await second.socket.close()
    assert await first.do("claim") == ["opponent_present"]
    await tab.socket.close()
    await first.until(lambda view: not view["players"][seat]["present"])
    assert await first.do("claim") == ["too_soon"]
    await net.connect(shared, second.game, second.token)
    view = await first.until(lambda view: view["players"][seat]["present"])
    assert "claim_in" not in view["players"][seat]


async def test_a_spectator_is_counted_sees_shots_and_learns_nothing_of_the_talk(shared, net):
    first, _ = await net.battle(shared)
    watcher = await net.connect(shared, first.game)
    await first.until(lambda view: view["spectators"] == 1)
    await first.do("say", text="psst")
    assert await watcher.do("say", text="boo") == ["spectator"]
    assert watcher.views == 1
    await first.shoot()
    view = await watcher.until(lambda _: watcher.log)
    assert ([entry["type"] for entry in watcher.log], view["fleet"]) == (["shot"], None)


async def test_a_game_is_listed_only_by_choice_and_only_while_it_waits(server, net):
    async def listed():
        return [game["game"] for game in (await net.request(server, "/api/games"))[1]["games"]]

    await net.connect(server, *await net.create(server))
    maker = await net.connect(server, *await net.create(server, listed=True))
    assert await listed() == [maker.game]
    await net.join(server, maker.game)
    assert await listed() == []


async def test_a_pass_carries_a_seat_once_and_into_the_rematch(shared, net):
    game, token = await net.create(shared, rules=DINGHY, opponent="random")
    _, made = await net.request(shared, f"/api/games/{game}/pass", {}, token)
    resume = f"/api/games/{game}/resume"
    assert (await net.request(shared, resume, {"pass": "22222222"}))[0] == 403
    _, seat = await net.request(shared, resume, {"pass": made["pass"].lower()})
    assert (await net.request(shared, resume, {"pass": made["pass"]}))[0] == 403
    phone = await net.connect(shared, game, seat["token"])
    await phone.do("resign")
    await phone.do("rematch")
    for known in (token, seat["token"]):
        assert (await net.connect(shared, phone.view["next"], known)).view["you"] == 0


async def test_a_rule_file_and_its_object_check_alike(shared, net):
    _, checked = await net.request(shared, "/api/rules", DINGHY)
    _, again = await net.request(shared, "/api/rules/file", data=checked["file"].encode("utf-16"))
    assert again["rules"] == checked["rules"]
    assert len(again["ships"]) == 1


@pytest.mark.parametrize(
    ("wishes", "cause"),
    [
        ({"rules": "../presets/classic"}, "no preset"),
        ({"rules": "src/seabattle/files/presets/classic.toml"}, "no preset"),
        ({"rules": {**DINGHY, "rows": 27}}, "26"),
        ({"rules": {**DINGHY, "ships": [{"name": "D", "length": 5}]}}, "does not fit"),
        ({"rules": {**DINGHY, "ships": [{"name": "D", "length": 1, "count": 10**5}]}}, "676"),
        ({"opponent": "python bot.py"}, "friend, random, cadet, sailor"),
        ({"name": "x" * 41}, "at most 40"),
        ({"name": 7}, "$.name"),
        ({"clock": 0}, "from 2 to 3600"),
    ],
)
async def test_a_bad_wish_is_refused_with_its_cause(shared, net, wishes, cause):
    status, error = await net.request(shared, "/api/games", wishes)
    assert status == 400
    assert cause in error["message"]


@pytest.mark.parametrize(
    ("game", "frame", "code"),
    [
        (None, '{"type": "hello", "token": "wrong"}', "bad_token"),
        (None, '{"type": "hello", "token": ""}', "bad_token"),
        (None, '{"type": "resign"}', "bad_message"),
        ("22222222", '{"type": "hello"}', "no_such_game"),
    ],
)
async def test_a_bad_hello_gets_an_error_and_no_view(shared, net, game, frame, code):
    client = await net.dial(shared, game or (await net.create(shared, opponent="random"))[0])
    await client.socket.send_str(frame)
    assert (await client.error())["code"] == code
    with pytest.raises(ConnectionError):
        await client.receive()
    assert client.view is None


async def test_tokens_and_controls_reach_neither_the_database_nor_the_log(server, net):
    game, token = await net.create(server, name="\x1b]0;Ada\x07\n")
    me = await net.connect(server, game, token)
    await me.do("say", text="\x1b[2J\x00hi")
    assert (me.view["players"][0]["name"], me.log[0]["text"]) == ("]0;Ada", "[2Jhi")
    stored = b"".join(path.read_bytes() for path in server.db.parent.iterdir())
    assert hashlib.sha256(token.encode()).hexdigest().encode() in stored
    assert token.encode() not in stored
    assert token not in server.output


async def test_only_the_pages_own_files_are_served(shared, net):
    for path, status in [("main.js", 200), ("..%2Fserver%2Fapp.py", 404), ("%00", 404)]:
        async with net.session.get(f"{shared.url}/static/{path}") as answer:
            assert answer.status == status


async def test_a_pass_tells_its_maker_what_became_of_it_and_a_lost_answer_is_repeated(shared, net):
    game, token = await net.create(shared, opponent="random")
    path = f"/api/games/{game}"
    old, new = (shared.call(f"{path}/pass", {"muted": True}, token)["pass"] for _ in range(2))

    def states():
        return [shared.call(f"{path}/pass/state", {"pass": p}, token)["state"] for p in (old, new)]

    assert states() == ["replaced", "unused"]
    first, again = (shared.call(f"{path}/resume", {"pass": new, "key": "k"}) for _ in range(2))
    assert first == again == {"token": first["token"], "muted": True}
    assert shared.call(path, token=again["token"])["you"] == 0
    assert states() == ["replaced", "used"]
    assert (await net.request(shared, f"{path}/resume", {"pass": new, "key": "other"}))[0] == 403
    assert (await net.request(shared, f"{path}/pass/state", {"pass": new}))[0] == 403


async def test_edited_rules_do_not_pass_for_the_preset_whose_name_they_keep(start, net):
    server = start()
    classic = server.call("/api/server")["presets"][0]["rules"]
    for rules in (classic, classic | {"name": "Classic", "clues": True}):
        maker = await net.connect(server, *await net.create(server, rules=rules, listed=True))
        assert (maker.view["rules"], "edited" in maker.view) == (rules, rules != classic)
    listed = [game["rules"] for game in server.call("/api/games")["games"]]
    assert listed == ["classic", "Classic (edited)"]
    assert "Classic (edited): 10×10" in server.text(f"/g/{maker.game}.")


async def test_a_wrong_code_is_told_what_is_wrong_with_it(shared, net):
    for typed, cause in [("K7M2Q9XDD", "has 8 letters"), ("K7M2-Q9XO", 'no code has "O"')]:
        status, error = await net.request(shared, f"/api/games/{typed}")
        assert status == 404 and cause in error["message"]
