import asyncio
import json
import os
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from seabattle.core import events as ev
from seabattle.core import wire
from seabattle.core.errors import Refusal
from seabattle.store import schema
from seabattle.store.copying import copy_games
from seabattle.store.database import Row
from seabattle.store.opening import open_store
from seabattle.store.presence import Headcount
from seabattle.table.dealer import Dealer
from seabattle.table.table import Table
from tests.support.server import SEABATTLE

SAMPLES = Path(__file__).parent / "samples"
HELLO = [ev.Spoke(0, "hello")]


@pytest.fixture
def sample(tmp_path):
    return str(shutil.copy(SAMPLES / "schema-1.sqlite", tmp_path))


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


async def refusal_of(where):
    with pytest.raises(Refusal) as refused:
        async with open_store(str(where)):
            pass
    return refused.value.message


def includes(whole, part):
    """Later versions may add fields to a view, but must keep what was there."""
    if isinstance(part, dict):
        return all(key in whole and includes(whole[key], part[key]) for key in part)
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(includes, whole, part))
    return whole == part


async def assert_holds_the_sample(store, name="schema-1"):
    expected = json.loads((SAMPLES / f"{name}.views.json").read_text("utf-8"))
    assert await store.log.games() == sorted(expected)
    for game, view in expected.items():
        table = await Table.load(store.log, Dealer(), game)
        assert includes(json.loads(wire.encode(table.view(0))), view), game


@pytest.mark.parametrize("name", ["schema-1", "schema-1-shared", "game-format-2", "schema-2"])
async def test_a_sample_database_opens_whole(name, tmp_path):
    async with open_store(str(shutil.copy(SAMPLES / f"{name}.sqlite", tmp_path))) as store:
        await assert_holds_the_sample(store, name)


async def test_a_migration_runs_once_and_a_failing_one_changes_nothing(sample, monkeypatch):
    known = list(schema.SQLITE)
    monkeypatch.setattr(schema, "SQLITE", [*known, ("CREATE TABLE later (x)", "NONSENSE")])
    assert "can't be opened" in await refusal_of(sample)
    monkeypatch.setattr(schema, "SQLITE", [*known, ("CREATE TABLE later (x)",)])
    for _ in range(2):
        async with open_store(sample) as store:
            await assert_holds_the_sample(store)
    assert sql(sample, "PRAGMA user_version") == [(len(known) + 1,)]


async def test_postgres_migrates_and_then_is_too_new_for_the_older_version(postgres, monkeypatch):
    url = postgres.new_database()
    async with open_store(url) as store:
        await store.log.append("A", 0, HELLO)
    with monkeypatch.context() as later:
        later.setattr(schema, "POSTGRES", [*schema.POSTGRES, ("CREATE TABLE later (x int)",)])
        for _ in range(2):
            async with open_store(url) as store:
                assert await store.log.read("A") == HELLO
    assert "newer Seabattle" in await refusal_of(url)


@pytest.mark.parametrize("kind", ["newer", "another program's", "text", "one byte"])
async def test_a_file_that_is_not_ours_is_refused_untouched(kind, sample, tmp_path):
    path = Path(sample)
    if kind == "newer":
        sql(path, "PRAGMA user_version = 99")
    elif kind == "another program's":
        path.unlink()
        sql(path, "CREATE TABLE recipes (name)")
    else:
        path.write_text("Dear diary,\n" * 500 if kind == "text" else "x")
    before = files_in(tmp_path)
    cause = "newer Seabattle" if kind == "newer" else "not a Seabattle database"
    assert cause in await refusal_of(path)
    assert files_in(tmp_path) == before


async def test_other_bad_places_are_explained_without_the_password(tmp_path):
    assert "is a folder" in await refusal_of(tmp_path)
    assert "postgresql:// URL" in await refusal_of("mysql://ada:hunter2@127.0.0.1/games")
    message = await refusal_of("postgresql://ada:hunter2/x@127.0.0.1:bad/games")
    assert "can't be read" in message
    assert "hunter2" not in message


@pytest.mark.parametrize(
    "typed", ["host=db password=hunter2", "postgres:/ada:hunter2@db/games", "ada:hunter2@db/games"]
)
async def test_a_mistyped_url_is_neither_shown_nor_made_a_file(typed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert await refusal_of(typed) == "A database is an SQLite file's path or a postgresql:// URL."
    assert files_in(tmp_path) == {}


async def test_postgres_without_the_extra_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    monkeypatch.delitem(sys.modules, "seabattle.store.postgres", raising=False)
    assert "postgres extra" in await refusal_of("postgresql:///games")


@pytest.mark.skipif(os.name != "posix", reason="needs Unix permissions")
async def test_only_the_user_can_read_the_files(tmp_path):
    folder = tmp_path / "odd ? #name%41"
    async with open_store(str(folder / "games.sqlite")) as store:
        await store.log.append("A", 0, HELLO)
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()}
    assert modes == {f"games.sqlite{ending}": 0o600 for ending in ("", "-wal", "-shm")}
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700


async def test_several_nodes_open_an_empty_database_at_once(db):
    async def start(game):
        async with open_store(db) as store:
            await store.log.append(game, 0, HELLO)

    await asyncio.gather(*map(start, "ABCD"))
    async with open_store(db) as store:
        assert await store.log.games() == list("ABCD")


async def test_a_node_sees_the_others_headcounts_and_not_its_own(db):
    async with open_store(db) as one, open_store(db) as other:
        await one.beat()
        await other.beat()
        await one.presence.report({"A": Headcount(1, 0, 3, "{}"), "B": Headcount(0, 1)})
        await one.presence.report({"B": Headcount()})
        assert other.db.has_peers
        assert await other.presence.elsewhere("AB") == {"A": Headcount(1, 0, 3)}
        assert await other.presence.listings_elsewhere(10) == {"A": "{}"}
        assert await one.presence.elsewhere("AB") == {}


async def test_only_games_that_are_old_and_empty_are_deleted(db):
    async with open_store(db) as store:
        for game in ("OLD", "WATCHED", "REVIVED"):
            await store.db.insert(game, 0, [Row(1.0, "{}")] * 2)
        await store.log.append("REVIVED", 2, HELLO)
        await store.beat()
        await store.presence.report({"WATCHED": Headcount(spectators=1)})
        assert await store.log.delete_idle(3_600) == 1
        assert await store.log.games() == ["REVIVED", "WATCHED"]


async def test_games_survive_a_copy_to_postgres_and_back(sample, postgres, tmp_path):
    url, backup = postgres.new_database(), str(tmp_path / "backup.sqlite")
    for source, target, report in [
        (sample, url, "Copied 8 games; 0 were"),
        (url, backup, "Copied 8 games; 0 were"),
        (url, backup, "Copied 0 games; 8 were"),
    ]:
        done = subprocess.run([*SEABATTLE, "copy", source, target], capture_output=True, text=True)
        assert (done.returncode, done.stdout[: len(report)]) == (0, report), done.stderr
    async with open_store(backup) as store:
        await assert_holds_the_sample(store)
    clock = "SELECT played FROM seabattle_clock"
    assert sql(backup, clock) == sql(sample, clock) != [(0,)]


async def test_a_copy_adds_new_moves_and_never_replaces(db, tmp_path):
    async with open_store(str(tmp_path / "source")) as source, open_store(db) as target:
        for game in "AB":
            await source.log.append(game, 0, HELLO * 3)
        await target.log.append("A", 0, HELLO)
        await target.log.append("B", 0, [ev.Spoke(1, "other")])
        report = await copy_games(source, target)
        assert (report.copied, report.left) == (1, ["B"])
        assert (await target.log.read("A"), await target.log.read("B")) == (
            HELLO * 3,
            [ev.Spoke(1, "other")],
        )


def test_copying_from_nowhere_creates_nothing(tmp_path):
    done = subprocess.run([*SEABATTLE, "copy", "a", "b"], cwd=tmp_path, capture_output=True)
    assert (done.returncode, files_in(tmp_path)) == (2, {})
    assert b"no database at a" in done.stderr


async def test_a_backup_keeps_the_sources_time_and_a_gap_is_not_papered_over(sample, tmp_path):
    backup = str(tmp_path / "backup.sqlite")
    async with open_store(sample) as source, open_store(backup) as target:
        deleted, damaged, *_ = await source.log.games()
        await copy_games(source, target)
        sql(sample, f"DELETE FROM seabattle_events WHERE game = '{deleted}'")
        sql(sample, f"DELETE FROM seabattle_events WHERE game = '{damaged}' AND seq = 0")
        sql(sample, "UPDATE seabattle_clock SET played = 86400")
        assert (await copy_games(source, target)).left == [damaged]
    assert sql(backup, "SELECT played FROM seabattle_clock") == [(86_400,)]
