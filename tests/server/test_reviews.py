import asyncio
import json

import aiohttp
import pytest

from seabattle.core.rules import Rules, Ship
from seabattle.core.wire import encode
from seabattle.files.presets import preset
from seabattle.files.record import MAX_RECORD_BYTES, encode_record, parse_record
from seabattle.review.work import review
from tests.support.matches import hosted
from tests.support.records import across, played, recorded
from tests.support.server import RunningServer, eventually

RULES = Rules(rows=5, columns=5, ships=(Ship("Cruiser", 3), Ship("Tug", 2)))
FLEET = across(0, 2)
SMALL = encode_record(recorded(played(RULES)))

pytestmark = pytest.mark.slow


@pytest.fixture
async def client(server):
    async with aiohttp.ClientSession(server.url) as session:
        yield session


async def whole(answer):
    assert (answer.status, answer.content_type) == (200, "application/x-ndjson")
    lines = [json.loads(line) for line in (await answer.read()).splitlines()]
    graded, hidden = (line for line in lines if line["type"] != "progress")
    return {**graded["review"], "hiding": hidden["hiding"]}


async def test_a_game_its_record_and_the_command_give_one_review(server, client):
    code, _ = hosted(server, RULES, FLEET, "A1 E5 B1")
    data = await (await client.get(f"/api/games/{code}/record")).read()
    expected = json.loads(encode(review(parse_record(data, "download"), hunts=4)))
    assert len(expected["shots"]) == 6
    assert await whole(await client.get(f"/api/games/{code.lower()}/review")) == expected
    assert await whole(await client.post("/api/reviews", data=data)) == expected
    assert "between us" not in f"{data} {expected}"


async def test_nothing_is_told_before_the_game_is_over(server, client):
    code, tokens = hosted(server, RULES, FLEET, "A1", resign=False)
    for headers in ({}, {"Authorization": f"Bearer {tokens[0]}"}):
        answer = await client.get(f"/api/games/{code}/review", headers=headers)
        assert (answer.status, (await answer.json())["code"]) == (409, "not_over")
    assert (await client.get("/api/games/22222222/review")).status == 404


async def test_bad_files_are_refused_with_their_cause(client):
    for data, status, words in [
        (SMALL.replace(b'"miss"', b'"hit"', 1), 400, "altered at shot"),
        (b"", 400, "empty"),
        (bytes(range(256)), 400, "not a text file"),
    ]:
        answer = await client.post("/api/reviews", data=data)
        assert answer.status == status
        assert words in (await answer.json())["message"]


async def test_a_file_too_large_is_refused_before_it_is_sent(server):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    length = MAX_RECORD_BYTES + 1
    writer.write(b"POST /api/reviews HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n" % length)
    assert b" 413 " in await reader.readline()
    writer.close()


async def test_long_reviews_show_progress_hold_nobody_up_and_stop_when_their_clients_go(tmp_path):
    long = encode_record(recorded(played(preset("armada"))))
    with RunningServer(tmp_path / "games.sqlite", "--metrics") as server:
        async with aiohttp.ClientSession(server.url) as client:
            streams = [await client.post("/api/reviews", data=long) for _ in range(9)]
            first = json.loads(await streams[0].content.readline())
            assert (first["type"], first["stage"]) == ("progress", "shots")
            assert (await whole(await client.post("/api/reviews", data=SMALL)))["rules"][
                "rows"
            ] == 5
            assert server.metric("jobs") >= 8
            for stream in streams:
                stream.close()
            await eventually(lambda: server.metric("jobs") == 0)


async def test_uploads_that_never_come_keep_no_review_from_a_class(server, client):
    stalled = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(20)]
    for _, writer in stalled:
        writer.write(b"POST /api/reviews HTTP/1.1\r\nHost: x\r\nContent-Length: 9999\r\n\r\n")
    answers = await asyncio.gather(*(client.post("/api/reviews", data=SMALL) for _ in range(60)))
    assert {(await whole(answer))["rules"]["rows"] for answer in answers} == {5}
    for _, writer in stalled:
        writer.close()
