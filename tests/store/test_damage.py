"""Damage is found and named, and costs only the games that it touches."""

import asyncio
import os
import shutil

import pytest

from seabattle.core import events as ev
from seabattle.core.errors import Refusal
from seabattle.store.database import Row
from seabattle.store.opening import open_store
from seabattle.store.presence import Headcount
from tests.store.files import PAGE, copy, games_in, make_games, overwrite, pages_of, sql, zero

HELLO = [ev.Spoke(0, "hello")]

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return make_games(tmp_path_factory.mktemp("games") / "games.sqlite", 120)


@pytest.fixture(scope="module")
def games(original):
    return games_in(original)


@pytest.fixture
def path(original, tmp_path):
    return shutil.copy(original, tmp_path / "games.sqlite")


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup.sqlite"


async def unreadable_among(store, games):
    refused = set()
    for game in games:
        try:
            await store.log.read(game)
        except Refusal as refusal:
            assert refusal.code == "unreadable_game"
            refused.add(game)
    return refused


@pytest.mark.parametrize(
    ("kind", "which"),
    [("leaf", [0]), ("leaf", [-1]), ("leaf", [100]), ("leaf", [50, 58, 200]), ("internal", [2])],
)
async def test_a_bad_page_costs_only_its_games(path, games, backup, kind, which):
    pages = pages_of(path, "events", kind)
    zero(path, *(pages[i] for i in which))
    async with open_store(str(path)) as store:
        lost = await unreadable_among(store, games)
        assert 0 < len(lost) <= (2 * len(which) if kind == "leaf" else 30)
        assert set(store.db.damage) == lost
        lengths = await store.log.lengths(list(games))
        assert all(lengths[game] == len(games[game]) for game in games.keys() - lost)

    status, output = copy(path, backup)
    saved = games_in(backup)
    assert status == 1
    assert f"Copied {len(games) - len(lost)} games" in output
    assert all(saved[game] == games[game] for game in games.keys() - lost)
    assert all(rows == games[game][: len(rows)] for game, rows in saved.items())
    assert all(game in output or "codes are not known" in output for game in lost)

    async with open_store(str(path)) as store:
        await store.log.check()
        assert {*store.db.damage} - {""} <= lost
        assert "" in store.db.damage or {*store.db.damage} == lost
        # To delete from a page, SQLite may need its neighbours.
        assert await store.log.delete_idle(3_600) >= len(games) - 3 * len(lost)


async def test_a_bad_root_page_is_said_plainly(path, backup):
    zero(path, pages_of(path, "events", "internal")[0])
    status, output = copy(path, backup)
    assert status == 1
    assert "the codes between the start and the end can't be read" in output
    async with open_store(str(path)) as store:
        with pytest.raises(Refusal, match=r"events table.*seabattle copy"):
            await store.log.append("NEW", 0, HELLO)


async def test_a_move_on_a_bad_page_does_not_fail_its_group(path, games):
    zero(path, pages_of(path, "events", "leaf")[-1])
    first, *_, last = games
    async with open_store(str(path)) as store:
        moves = [store.log.append(game, len(games[game]), HELLO) for game in (last, first)]
        refusal, stored = await asyncio.gather(*moves, return_exceptions=True)
        assert (refusal.code, stored) == ("unreadable_game", None)


async def test_a_file_that_is_cut_short_is_copied_as_far_as_it_goes(path, games, backup):
    os.truncate(path, path.stat().st_size - 2 * PAGE)
    with pytest.raises(Refusal, match="seabattle copy"):
        async with open_store(str(path)):
            pass
    assert copy(path, backup)[0] == 1
    assert sum(rows == games[game] for game, rows in games_in(backup).items()) > 90


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("UPDATE seabattle_events SET event = 'rubbish'", "garbled"),
        ("UPDATE seabattle_events SET event = x'ff00'", "garbled"),
        ("UPDATE seabattle_events SET at = 'noon'", "garbled"),
        ("DELETE FROM seabattle_events", "missing"),
        (
            "UPDATE seabattle_events SET event = (SELECT event FROM seabattle_events LIMIT 1)",
            "contradict",
        ),
    ],
)
def test_a_game_with_a_bad_row_is_named_and_its_beginning_saved(path, games, backup, change, cause):
    early, late = list(games)[10:12]
    sql(path, change + " WHERE (game, seq) IN (VALUES (?, 2), (?, 40))", early, late)
    status, output = copy(path, backup)
    assert status == 1
    assert "Copied 118 games; 0 were" in output
    assert all(cause in output.partition(game)[2].splitlines()[0] for game in (early, late))
    expected = games | {late: games[late][:40]}
    del expected[early]
    assert games_in(backup) == expected


@pytest.mark.parametrize("code", [b"ZZZZZZZZ", b"\xff\x00\xfe\x1b[2J!"])
async def test_a_garbled_code_costs_only_the_games_beside_it(path, games, backup, code):
    page = pages_of(path, "events", "leaf")[100]
    data = path.read_bytes()[(page - 1) * PAGE : page * PAGE]
    game = max(games, key=lambda game: data.count(game.encode()))
    overwrite(path, (page - 1) * PAGE + data.index(game.encode(), PAGE // 2), code)
    status, output = copy(path, backup)
    assert (status, "\x1b" in output) == (1, False)
    saved = games_in(backup)
    lost = [game for game in games if saved.get(game) != games[game]]
    assert len(lost) <= 2
    assert all(f"{game}: " in output for game in lost)
    async with open_store(str(path)) as store:
        await store.log.check()
        assert await unreadable_among(store, games) == set(lost)


async def test_a_page_with_bad_pointers_does_not_pass_for_the_end_of_a_game(path):
    overwrite(path, (pages_of(path, "events", "leaf")[100] - 1) * PAGE + 8, b"\xf0\x01" * 8)
    async with open_store(str(path)) as store:
        await store.log.check()
        assert any("page" in why for why in store.db.damage.values())


@pytest.mark.parametrize("table", ["clock", "nodes", "attendance"])
async def test_damage_to_another_table_is_named_and_stops_no_copy(path, games, backup, table):
    zero(path, *pages_of(path, table, "leaf"))
    status, output = copy(path, backup)
    assert (status, "clock table is damaged" in output) == (0, table == "clock")
    assert games_in(backup) == games
    async with open_store(str(path)) as store:
        await store.log.check()
        assert table in store.db.damage[""]
        with pytest.raises(Refusal, match=f"{table} table.*seabattle copy"):
            await store.beat()
            await store.presence.report({"A": Headcount(1)})
        assert await store.log.delete_idle(3_600) == len(games)


def test_a_lost_clock_is_set_from_the_last_move(path, backup):
    sql(path, "DELETE FROM seabattle_clock")
    sql(path, "DELETE FROM seabattle_events WHERE seq > 20")
    sql(path, "UPDATE seabattle_events SET event = json_set(event, '$.clock', 30) WHERE seq = 0")
    sql(path, "UPDATE seabattle_events SET event = json_set(event, '$.at', 5000) WHERE seq = 20")
    assert copy(path, backup)[0] == 0
    assert sql(backup, "SELECT played FROM seabattle_clock") == [(5_000,)]


async def test_a_check_finds_a_bad_list_of_free_pages(path, games):
    sql(path, "DELETE FROM seabattle_events WHERE game < ?", list(games)[10])
    zero(path, int.from_bytes(path.read_bytes()[32:36]))
    async with open_store(str(path)) as store:
        await store.log.check()
        assert "free pages" in store.db.damage[""]


async def test_a_check_logs_each_damaged_game_once_and_no_newer_one(db, caplog):
    async with open_store(db) as store:
        await store.log.append("SOUND", 0, HELLO * 450)
        await store.db.insert("NEWER", 0, [Row(1.0, '{"format":3}'), Row(1.0, '{"type":"new"}')])
        for game in ("GARBLED", "GAP"):
            await store.log.append(game, 0, HELLO * 300)
        await store.db.insert("GARBLED", 300, [Row(1.0, "{")])
        await store.db.write("DELETE FROM seabattle_events WHERE game = 'GAP' AND seq = 200")
        await store.log.check()
        assert sorted(store.db.damage) == ["GAP", "GARBLED"]
        await store.log.check()
        assert len(await unreadable_among(store, await store.log.games())) == 3
        assert [record.getMessage().split()[1] for record in caplog.records] == ["GAP", "GARBLED"]


def test_a_newer_versions_game_is_copied_as_it_is(path, backup):
    sql(path, "UPDATE seabattle_events SET event = json_object('format', 3) WHERE seq < 3")
    assert copy(path, backup)[0] == 0
    assert games_in(backup) == games_in(path)


async def test_the_record_of_damage_is_bounded(path, caplog):
    async with open_store(str(path)) as store:
        for i in range(3_000):
            store.db.note_damage(f"G{i}", "why")
            store.db.note_damage("", f"cause {i}")
        assert len(store.db.damage) <= 1_001
        assert len(store.db.damage[""]) < 3_000
        assert len(caplog.records) < 1_500


async def test_a_check_lets_moves_through_and_can_be_cancelled(path):
    async with open_store(str(path)) as store:

        async def check_for_ever():
            while True:
                await store.log.check()

        checking = asyncio.create_task(check_for_ever())
        for seq in range(600):
            await store.log.append("NEW", seq, HELLO)
        assert path.with_suffix(".sqlite-wal").stat().st_size < 600 * PAGE
        checking.cancel()
        await asyncio.wait([checking])
        assert (checking.cancelled(), store.db.damage) == (True, {})


def test_a_database_is_not_copied_onto_itself(path, backup):
    os.link(path, backup)
    for target in (path, backup):
        status, output = copy(path, target)
        assert (status, "the same database" in output) == (2, True)
