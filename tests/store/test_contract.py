"""What a table relies on, held against every kind of log."""

import asyncio

import pytest

from seabattle.core import events as ev
from seabattle.core.places import Placement
from seabattle.files.presets import preset
from seabattle.store.opening import open_store
from seabattle.table.log import Conflict, MemoryLog

EVERY_EVENT = [
    ev.Created(format=1, game="A", rules=preset("retro"), first=1, clock=30, series=(1, 2)),
    ev.Joined(0, "Zoë '); DROP TABLE seabattle_events; --", ("key",)),
    ev.Joined(1, "Admiral", (), "admiral"),
    ev.Placed(0, (Placement((1, 2), True),), "salt", 1.5),
    ev.Fired(0, ((1, 2), (3, 4)), 2.25),
    ev.Spoke(1, '$1 ?1 \\ " 你好 🚢'),
    ev.PassIssued(0, "digest", 3.0),
    ev.PassUsed(0, "other key"),
    ev.Ended(None, "limit"),
    ev.RematchAnswered(0, True),
    ev.RematchBegun("B"),
    ev.Joined(1, "South", ("key",), tunnel="https://sea.example.org"),
    ev.PassIssued(1, "digest", 3.0, by_host=True),
    ev.PassUsed(1, "key", "https://sea.example.org", 4.0),
]


def talk(*texts):
    return [ev.Spoke(0, str(text)) for text in texts]


@pytest.fixture(params=["memory", "sqlite", "postgres"])
def where(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres").new_database()
    return str(tmp_path / "games.sqlite") if request.param == "sqlite" else None


@pytest.fixture
async def log(where):
    if where is None:
        yield MemoryLog()
    else:
        async with open_store(where) as store:
            yield store.log


async def test_every_event_reads_back(log):
    await log.append("A", 0, EVERY_EVENT)
    assert await log.read("A") == EVERY_EVENT
    assert await log.read("A", 9) == EVERY_EVENT[9:]
    assert await log.read("A", len(EVERY_EVENT)) == await log.read("B") == []


@pytest.mark.parametrize("at", [0, 1, 3])
async def test_an_append_anywhere_but_the_end_stores_nothing(log, at):
    await log.append("A", 0, talk(0, 1))
    with pytest.raises(Conflict):
        await log.append("A", at, talk("x", "y", "z"))
    assert await log.read("A") == talk(0, 1)


async def test_of_racing_appends_one_wins_and_other_games_go_on(log):
    racing = [log.append("A", 0, talk(i, i)) for i in range(20)]
    bystanders = [log.append(f"B{i}", 0, talk(i)) for i in range(300)]
    outcomes = await asyncio.gather(*racing, *bystanders, return_exceptions=True)
    (winner,) = [i for i in range(20) if outcomes[i] is None]
    assert sum(isinstance(outcome, Conflict) for outcome in outcomes) == 19
    assert await log.read("A") == talk(winner, winner)
    assert [await log.read(f"B{i}") for i in range(300)] == [talk(i) for i in range(300)]


async def test_a_long_append_keeps_its_order(log):
    await log.append("A", 0, talk(*range(1_000)))
    assert await log.read("A") == talk(*range(1_000))
