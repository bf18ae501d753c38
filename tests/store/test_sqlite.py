"""Journals, checkpoints and the task that commits."""

import asyncio
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from seabattle.core import events as ev
from seabattle.core.errors import Refusal
from seabattle.store.database import Row
from seabattle.store.opening import open_store
from tests.store.files import SAMPLE, copy, games_in, sql
from tests.support.server import RunningServer

HELLO = [ev.Spoke(0, "hello")]

# With so small a cache, SQLite writes to the file before the commit.
DIE_IN_A_COMMIT = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.execute("PRAGMA cache_size = 1")
db.execute("UPDATE seabattle_events SET event = zeroblob(900)")
os._exit(0)
"""

APPEND = """
import asyncio, sys
from seabattle.store.database import Row
from seabattle.store.opening import open_store

async def main(path, game):
    async with open_store(path) as store:
        for seq in range(500):
            await store.db.insert(game, seq, [Row(1.0, str(seq))])

asyncio.run(main(*sys.argv[1:]))
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.sqlite"


@pytest.fixture
def vacuumed(path, tmp_path):
    """The games of the backup that this leaves at `path`."""
    sql(shutil.copy(SAMPLE, tmp_path), "VACUUM INTO ?", str(path))
    assert sql(path, "PRAGMA journal_mode") == [("delete",)]
    return games_in(path)


def die_in_a_commit(path):
    subprocess.run([sys.executable, "-c", DIE_IN_A_COMMIT, path], check=True)
    assert path.with_suffix(".sqlite-journal").exists()


@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.slow
def test_a_vacuumed_backup_is_served_with_a_wal(path, vacuumed, killed):
    if killed:
        die_in_a_commit(path)
    with RunningServer(path) as server:
        server.call(f"/api/games/{min(vacuumed)}")
    assert (sql(path, "PRAGMA journal_mode"), games_in(path)) == ([("wal",)], vacuumed)


def test_a_commit_that_was_cut_short_is_not_copied(path, vacuumed, tmp_path):
    die_in_a_commit(path)
    assert copy(path, tmp_path / "backup")[0] == 0
    assert games_in(tmp_path / "backup") == vacuumed


@pytest.mark.parametrize("pragma", ["application_id", "user_version"])
async def test_a_strangers_or_newer_journal_is_left_alone(path, vacuumed, tmp_path, pragma):
    sql(path, f"PRAGMA {pragma} = 99")
    die_in_a_commit(path)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(Refusal, match="left as it is"):
        async with open_store(str(path)):
            pass
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


async def test_nobody_can_write_as_a_checkpoint_starts(path, monkeypatch):
    connect, automatic, refusals = sqlite3.connect, set(), []

    class Watched(sqlite3.Connection):
        def execute(self, statement, *args):
            if statement.startswith("INSERT INTO seabattle_events"):
                automatic.update(super().execute("PRAGMA wal_autocheckpoint").fetchone())
            if "wal_checkpoint" in statement:
                with (
                    closing(connect(path, timeout=0)) as other,
                    pytest.raises(sqlite3.OperationalError, match="locked") as refused,
                ):
                    other.execute("BEGIN IMMEDIATE")
                refusals.append(refused)
            return super().execute(statement, *args)

    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=Watched))
    async with open_store(str(path)) as store:
        for seq in range(500):
            await store.log.append("A", seq, HELLO)
        assert path.with_suffix(".sqlite-wal").stat().st_size < 1_000_000
    assert automatic == {0}
    assert len(refusals) > 3


@pytest.mark.slow
def test_processes_that_write_at_once_lose_nothing(path):
    writers = [subprocess.Popen([sys.executable, "-c", APPEND, path, game]) for game in "ABC"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert games_in(path) == {game: [str(seq) for seq in range(500)] for game in "ABC"}
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]


async def test_appends_go_on_after_a_committer_that_finished_at_once(path, monkeypatch):
    loop = asyncio.get_running_loop()

    def finished(executor, job, *args):
        future = loop.create_future()
        future.set_result(executor.submit(job, *args).result())
        return future

    def eagerly(coroutine):
        with pytest.raises(StopIteration):
            coroutine.send(None)
        return asyncio.gather()  # of nothing, so already done

    async with open_store(str(path)) as store:
        with monkeypatch.context() as eager:
            eager.setattr(loop, "run_in_executor", finished)
            eager.setattr(asyncio, "create_task", eagerly)
            await store.log.append("A", 0, HELLO)
        await asyncio.wait_for(store.log.append("A", 1, HELLO), 20)


async def test_no_failure_leaves_an_append_waiting(path):
    async with open_store(str(path)) as store:
        with pytest.raises(Refusal):
            await asyncio.wait_for(store.db.insert("A", 0, [Row(1.0, "\ud800")]), 20)
        with closing(sqlite3.connect(path)) as lock:
            lock.execute("BEGIN IMMEDIATE")
            appends = []
            for game in "BC":  # one being committed, and one waiting
                appends.append(asyncio.create_task(store.log.append(game, 0, HELLO)))
                await asyncio.sleep(0)
                await asyncio.sleep(0)
            store.db._committer.cancel()
        outcomes = await asyncio.wait_for(asyncio.gather(*appends, return_exceptions=True), 20)
        assert [outcome.code for outcome in outcomes] == ["store_failed"] * 2
        await store.log.append("A", 0, HELLO)


async def test_a_long_game_is_deleted_in_steps_with_moves_between(path):
    async with open_store(str(path)) as store:
        await store.db.insert("LONG", 0, [Row(1.0, "x" * 250)] * 10_000)
        deleting, lengths = asyncio.create_task(store.log.delete_idle(3_600)), []
        while not deleting.done():
            await store.log.append("NEW", len(lengths), HELLO)
            lengths.append((await store.log.lengths(["LONG"]))["LONG"])
        assert (deleting.result(), await store.log.games()) == (1, ["NEW"])
        assert any(0 < length < 10_000 for length in lengths)
