"""A command with an id, and a join with a key, can be sent again without harm."""

import asyncio

import pytest

from tests.support.client import ROWS


def said(client):
    return [entry["text"] for entry in client.log if entry["type"] == "said"]


async def test_every_command_is_answered_by_its_id_after_the_view_that_shows_it(shared, net):
    me = await net.connect(shared, *await net.create(shared, opponent="random"))
    commands = [
        ("place", {"ships": ROWS}, lambda view: view["fleet"]),
        ("say", {"text": "hi"}, lambda _: said(me)),
        ("resign", {}, lambda view: view["outcome"]),
        ("rematch", {}, lambda view: view["next"]),
    ]
    for kind, fields, shown in commands:
        await me.send(kind, id=kind, **fields)
        while kind not in me.done:
            await me.receive()
        assert shown(me.view)
    log = list(me.log)
    for kind, fields, _ in commands:
        assert await me.do(kind, id=kind, **fields) == []
    assert (me.done, me.log) == ([kind for kind, _, _ in commands] * 2, log)


async def test_an_id_is_remembered_across_connections_and_restarts(start, net, db):
    server = start(db=db)
    me, other = await net.battle(server)
    shot = me.next_shot()
    for _ in range(2):
        assert await me.do("fire", id="1", **shot) + await me.do("say", id="", text="hi") == []
        assert (me.done, len(me.log)) == (["1", ""], 2)
        server.kill()
        server.start()
        me = await net.connect(server, me.game, me.token)
    other = await net.connect(server, other.game, other.token)
    assert await other.do("say", id="", text="each seat has its own ids") == []
    assert len(said(other)) == 2


async def test_two_nodes_that_get_one_command_at_once_carry_it_out_once(start, net, db):
    one, two = start(db=db), start(db=db)
    me, _ = await net.battle(one, two)
    twin = await net.connect(two, me.game, me.token)
    for n in map(str, range(10)):
        assert await asyncio.gather(*(c.do("say", id=n, text=n) for c in (me, twin))) == [[], []]
    assert said(await net.connect(one, me.game, me.token)) == me.done == twin.done


async def test_an_offer_that_changed_nothing_is_not_made_again(shared, net):
    me, _ = await net.battle(shared)
    await me.do("resign")
    for id, accept in [("a", True), ("b", True), ("c", False), ("b", True)]:
        assert await me.do("rematch", id=id, accept=accept) == []
    assert [entry["answer"] for entry in me.log] == ["offered", "withdrawn"]


async def test_a_refusal_has_the_id_and_leaves_it_free(shared, net):
    first, second = await net.battle(shared)
    watcher = await net.connect(shared, first.game)
    for client, kind, fields, code in [
        (second, "fire", {"turn": 2, "cells": [[0, 0]]}, "not_your_turn"),
        (second, "dance", {}, "bad_message"),
        (watcher, "resign", {}, "spectator"),
    ]:
        await client.send(kind, id="é" * 40, **fields)
        error = await client.error()
        assert (error["code"], error["id"], client.done) == (code, "é" * 40, [])
        assert error.get("overtaken", False) == (code == "not_your_turn")
    await first.shoot()
    assert await second.do("fire", id="é" * 40, turn=2, cells=[[0, 0]]) == []
    assert len(second.log) == 2


@pytest.mark.parametrize(("id", "cause"), [("x" * 41, "40"), (7, "`str"), (["x"], "`str")])
async def test_a_bad_id_is_refused(shared, net, id, cause):
    me, _ = await net.battle(shared)
    await me.send("say", id=id, text="hi")
    error = await me.error()
    assert (error["code"], cause in error["message"], said(me)) == ("bad_message", True, [])


async def test_a_repeat_is_answered_even_past_the_limit_on_messages(start, net):
    me, _ = await net.battle(start(messages_per_minute=1))
    for id, codes in [("a", []), ("b", ["too_fast"]), ("a", [])]:
        assert await me.do("say", id=id, text="hi") == codes


async def test_a_join_with_a_key_can_be_repeated_by_its_maker_alone(start, net, db):
    one, two = start(db=db), start(db=db)
    (game, _), (elsewhere, _) = await net.create(one, rules="retro"), await net.create(one)
    path, body = f"/api/games/{game}/join", {"name": "South", "key": "a random text"}
    answers = await asyncio.gather(*(net.request(node, path, body) for node in (one, two, one)))
    one = start(db=db)
    for status, seat in [*answers, await net.request(one, path, body)]:
        assert (status, (await net.connect(one, game, seat["token"])).view["you"]) == (200, 1)
    for key in ("another", "", None):
        assert (await net.request(one, path, body | {"key": key}))[0] == 409
    assert (await net.request(one, f"/api/games/{elsewhere}/join", body))[1] != seat


async def test_guessing_keys_is_limited(start, net):
    server = start(guesses_per_minute=2)
    game, _ = await net.create(server)
    path = f"/api/games/{game}/join"
    statuses = [(await net.request(server, path, {"key": key}))[0] for key in "abcd"]
    assert statuses == [200, 409, 409, 429]
