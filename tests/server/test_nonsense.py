"""Whatever is sent, the answer is a view or a refusal. A traceback fails the fixture."""

import asyncio
import json
import socket
from contextlib import suppress

import aiohttp
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.client import Network
from tests.support.server import RunningServer
from tests.support.tournaments import Contest

WORDS = "type place fire say resign claim rematch hello ships cell cells down turn text accept"
WORDS += " rules opponent name clock listed rows columns length count shots salvo pass token"
WORDS += " profile games game offset"
words = st.sampled_from(WORDS.split())
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | words
anything = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(words, inner, max_size=5)
)
cell = st.lists(st.integers(-1, 2), min_size=2, max_size=2)
ship = st.fixed_dictionaries({"cell": cell, "down": st.booleans()})
commands = st.one_of(
    st.builds(dict, type=st.just("fire"), cells=st.lists(cell, min_size=1, max_size=2)),
    st.builds(dict, type=st.just("fire"), cells=st.just([[0, 0]]) | st.just([[0, 1]])),
    st.builds(dict, type=st.just("place"), ships=st.lists(ship, max_size=2)),
    st.builds(dict, type=st.just("say"), text=st.text(st.characters(exclude_categories=[]))),
    st.builds(dict, type=st.sampled_from(["resign", "claim", "rematch"]), accept=st.booleans()),
    anything,
)
frames = commands | st.binary() | st.text().map(lambda text: (text,))
TINY = {"rows": 2, "columns": 2, "ships": [{"name": "Dinghy", "length": 2}]}


@pytest.fixture(scope="module")
def target(tmp_path_factory):
    db = tmp_path_factory.mktemp("nonsense") / "games.sqlite"
    with RunningServer(db, "--limit=guesses-per-minute=100000") as running:
        yield running


def on_network(scenario):
    async def run():
        async with aiohttp.ClientSession() as session:
            await scenario(Network(session))

    asyncio.run(run())


@settings(max_examples=60)
@given(st.booleans(), st.lists(st.tuples(st.integers(0, 2), frames), min_size=4, max_size=25))
@pytest.mark.slow
def test_any_sequence_of_frames_leaves_a_game_that_all_agree_on(target, dealt, script):
    async def scenario(net):
        rules = {**TINY, "placement": "random" if dealt else "chosen"}
        game, token = await net.create(target, rules=rules)
        tokens = [token, await net.join(target, game), None]
        clients = [await net.connect(target, game, token) for token in tokens]
        for who, frame in script:
            client = clients[who]
            await client.settle()
            before = {**client.view, "log": list(client.log), "from": 0}
            if isinstance(frame, bytes):
                await client.socket.send_bytes(frame)
            elif isinstance(frame, tuple):
                await client.socket.send_str(frame[0])
            else:
                if isinstance(frame, dict) and client.view["turn"]:
                    frame = {"turn": client.view["turn"]["number"], **frame}
                await client.socket.send_json(frame)
            if await client.settle():
                assert {**client.view, "log": client.log, "from": 0} == before
        for client, token in zip(clients, tokens, strict=True):
            await client.settle()
            _, stored = await net.request(target, f"/api/games/{game}", token=token)
            assert stored == {**client.view, "log": client.log, "from": 0}

    on_network(scenario)


@settings(max_examples=150)
@given(
    st.sampled_from(
        ["games", "games/G/join", "games/G/resume", "rules", "rules/file", "qr", "reviews"]
    ),
    st.binary()
    | st.one_of(
        anything,
        st.dictionaries(words, anything).map(lambda keys: TINY | keys),
        st.dictionaries(words, anything).map(lambda keys: {"rules": TINY | keys}),
    ).map(lambda value: json.dumps(value).encode()),
)
@pytest.mark.slow
def test_any_request_body_is_served_or_refused(target, route, body):
    async def scenario(net):
        path = "/api/" + route.replace("G", (await net.create(target))[0])
        status, answer = await net.request(target, path, data=body)
        assert status in (200, 201) or (400 <= status < 500 and answer["message"])

    on_network(scenario)


@settings(max_examples=100)
@given(
    st.sampled_from(["profile/games", "profile/resume", "profile/pass/state", "daily/DAY/fire"]),
    st.one_of(
        anything,
        st.fixed_dictionaries({"pass": st.text()}),
        st.fixed_dictionaries(
            {"games": st.lists(st.fixed_dictionaries({"game": st.text(), "token": st.text()}))}
        ),
        st.fixed_dictionaries(
            {"turn": st.integers(), "cell": st.tuples(st.integers(), st.integers())},
            optional={"offset": st.integers()},
        ),
    ),
)
@pytest.mark.slow
def test_any_request_about_a_profile_is_served_or_refused(target, route, body):
    async def scenario(net):
        secret = "s" * 22
        path = "/api/" + route.replace("DAY", target.call("/api/daily", token=secret)["day"])
        status, answer = await net.request(target, path, token=secret, data=json.dumps(body))
        assert status == 200 or (400 <= status < 500 and answer["message"])

    on_network(scenario)


@settings(max_examples=100)
@given(
    st.sampled_from(["commands", "commands", "commands", "join", "resume", "pass", "pass/state"]),
    anything
    | st.fixed_dictionaries(
        {
            "type": st.sampled_from(["rename", "remove", "leave", "return", "decide", "lock"]),
            "player": st.integers(-2, 3) | st.integers() | st.none(),
            "winner": st.integers(-2, 3) | st.just("draw"),
            "name": st.text(st.characters(exclude_categories=[])),
            "key": st.text(),
            "pass": st.text(),
        }
    ),
)
@pytest.mark.slow
def test_any_request_about_a_tournament_is_served_or_refused(target, route, body):
    contest = Contest(target, ["Ann", "Ben", "Cy"], system="knockout")
    game = next(board["game"] for board in contest.start() if board["game"])
    data = json.dumps(body | {"game": game} if isinstance(body, dict) else body)

    async def scenario(net):
        path = f"{contest.path}/{route}"
        status, answer = await net.request(target, path, token=contest.organiser, data=data)
        assert status == 200 or (400 <= status < 500 and answer["message"])

    on_network(scenario)
    assert contest.view()["rounds"]


@pytest.mark.parametrize(
    "request_bytes",
    [
        b"\x16\x03\x01\x02\x00\x1b[2J\r\n\r\n",
        b"GET /" + b"a" * 20_000 + b" HTTP/1.1\r\n\r\n",
        b"GET /api/server HTTP/1.1\r\nHost: \xff[:\r\nConnection: close\r\n\r\n",
        b"GET /api/games/%ff%1b HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer \xff\r\n\r\n",
        b"GET /api/games/22222222/ws HTTP/1.1\r\nHost: a\r\n\r\n",
        b"GET /static/main.js HTTP/1.1\r\nHost: a\r\nRange: bytes=9-1\r\n\r\n",
        b"POST /api/games HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n",
        b"POST /api/games HTTP/1.1\r\nHost: a\r\nContent-Encoding: gzip\r\n"
        b"Content-Length: 2\r\n\r\nxx",
        b"POST /api/games HTTP/1.1\r\nHost: a\r\nExpect: \xff\r\nContent-Length: 0\r\n\r\n",
        b"POST /%00%0a HTTP/1.1\r\nHost: a\r\nExpect: \xff\r\nContent-Length: 0\r\n\r\n",
        b"GET / HTTP/1.1\r\nHost: a\r\n"
        b"If-Modified-Since: Sun, 06 Nov 99999999999999 08:49:37 GMT\r\n\r\n",
        b"GET /api/games/22222222/ws HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\n"
        b"Connection: upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: \xff\r\n\r\n",
        b"OPTIONS * HTTP/1.1\r\nHost: a\r\nExpect: \xff\r\n\r\n",
        b"CONNECT a:1 HTTP/1.1\r\nHost: a\r\nExpect: \xff\r\n\r\n",
        b"GET http://a HTTP/1.1\r\nHost: a\r\nExpect: \xff\r\n\r\n",
    ],
    ids=range(15),
)
def test_broken_http_is_no_error_of_ours(target, request_bytes):
    before = target.output
    with socket.create_connection(("127.0.0.1", target.port), timeout=60) as link:
        link.sendall(request_bytes)
        with suppress(ConnectionResetError):
            assert link.recv(100)[9:10] in (b"2", b"4")
    assert target.call("/healthz")
    assert target.output == before
