"""Appends that PostgreSQL commits in groups."""

import asyncio
from contextlib import asynccontextmanager
from random import Random

import asyncpg
import pytest

from seabattle.store.opening import open_store
from seabattle.table.log import Conflict
from tests.store.test_contract import talk


@pytest.fixture
def url(postgres):
    return postgres.new_database()


@asynccontextmanager
async def locked(url, table):
    lock = await asyncpg.connect(url)
    try:
        await lock.execute(f"BEGIN; LOCK TABLE {table}")
        yield lock
    finally:
        await lock.close()


async def until_one_waits(lock):
    while not await lock.fetchval("SELECT count(*) FROM pg_locks WHERE NOT granted"):
        await asyncio.sleep(0.01)


async def test_waiting_appends_share_a_commit_and_a_conflict_fails_alone(url, postgres):
    async with open_store(url) as store:
        await store.log.append("TAKEN", 0, talk("first"))
        good = [store.log.append(f"G{i}", 0, talk(i, i)) for i in range(100)]
        bad = [store.log.append("TAKEN", 0, talk(1, 2)), store.log.append("GAP", 1, talk(1, 2))]
        outcomes = await asyncio.gather(*bad, *good, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [Conflict] * 2 + [type(None)] * 100
    assert (
        postgres.sql(url, "SELECT count(*), count(DISTINCT xmin::text) FROM seabattle_events")
        == "201|2"
    )


async def test_two_nodes_race_for_the_same_games_in_any_order(url):
    games = [f"G{i}" for i in range(300)]

    async def race(node, number, at):
        order = Random(f"{number} {at}").sample(games, len(games))
        appends = [node.log.append(game, at, talk(number, number)) for game in order]
        return dict(zip(order, await asyncio.gather(*appends, return_exceptions=True), strict=True))

    async with open_store(url) as one, open_store(url) as other:
        for at in range(0, 20, 2):
            outcomes = await asyncio.gather(race(one, 0, at), race(other, 1, at))
            for game in games:
                (winner,) = [number for number in (0, 1) if outcomes[number][game] is None]
                assert isinstance(outcomes[1 - winner][game], Conflict)
                assert await one.log.read(game, at) == talk(winner, winner)


async def test_writes_pass_thousands_of_waiting_reads(url):
    async with open_store(url) as store, locked(url, "seabattle_attendance") as lock:
        reads = [asyncio.create_task(store.presence.elsewhere("A")) for _ in range(2_000)]
        await until_one_waits(lock)
        await store.log.append("A", 0, talk(0))
        await store.beat()
        await lock.execute("ROLLBACK")
        assert await asyncio.gather(*reads) == [{}] * 2_000


async def test_a_cancelled_caller_harms_nobody(url):
    async with open_store(url) as store:
        async with locked(url, "seabattle_events") as lock:
            sent = [asyncio.create_task(store.log.append(game, 0, talk(0))) for game in "AB"]
            await until_one_waits(lock)
            unsent = [asyncio.create_task(store.log.append(game, 0, talk(0))) for game in "CD"]
            await asyncio.sleep(0)
            sent[0].cancel()
            unsent[0].cancel()
        await asyncio.gather(sent[1], unsent[1])
        assert await store.log.games() == ["A", "B", "D"]


async def test_a_failed_group_stores_nothing_and_the_next_goes_on(url):
    async with open_store(url) as store:
        async with locked(url, "seabattle_events IN EXCLUSIVE MODE") as lock:
            appends = [asyncio.create_task(store.log.append(game, 0, talk(0))) for game in "AB"]
            await until_one_waits(lock)
            await lock.execute("SELECT pg_terminate_backend(pid) FROM pg_locks WHERE NOT granted")
            outcomes = await asyncio.gather(*appends, return_exceptions=True)
        assert [outcome.code for outcome in outcomes] == ["store_failed"] * 2
        await store.log.append("C", 0, talk(0))
        assert await store.log.games() == ["C"]


async def test_a_group_whose_answer_is_lost_is_found_stored(url, postgres):
    losing = asyncio.Event()

    async def forward(reader, writer, lossy):
        while data := await reader.read(65_536):
            if lossy and losing.is_set():
                losing.clear()
                break
            writer.write(data)
        writer.close()

    async def relay(reader, writer):
        answers, queries = await asyncio.open_connection("127.0.0.1", postgres.port)
        await asyncio.gather(forward(reader, queries, False), forward(answers, writer, True))

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as link:
        port = link.sockets[0].getsockname()[1]
        async with open_store(url.replace(f":{postgres.port}/", f":{port}/")) as store:
            await store.log.append("A", 0, talk(0))
            losing.set()
            await asyncio.gather(
                store.log.append("A", 1, talk(1)), store.log.append("B", 0, talk(0))
            )
            assert not losing.is_set()
            assert await store.log.lengths("AB") == {"A": 2, "B": 1}
