"""Each scenario runs in a process with a small file system of its own."""

import asyncio
import shutil
import subprocess
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from seabattle.core.errors import Refusal
from seabattle.store.database import Row
from seabattle.store.opening import open_store
from tests.store.files import copy, games_in, make_games, sql

OLD = [Row(1.0, "x" * 100)] * 120
NEW = [Row(4e9, "x" * 100)] * 120


def fill(disk):
    with suppress(OSError), (disk / "filler").open("ab", buffering=0) as file:
        while True:
            file.write(bytes(4096))
    assert shutil.disk_usage(disk).free == 0


async def play_until_full(store, prefix):
    """Store old games until that is refused, and return how many."""
    with pytest.raises(Refusal, match="disk is full"):
        for number in count():
            await store.db.insert(f"{prefix}{number}", 0, OLD)
    return number


async def assert_deleting_resumes_play(store):
    assert await store.log.delete_idle(3_600) > 0
    await store.beat()
    for seq in range(500):  # more than the WAL has room for
        await store.db.insert("NEW", seq, NEW[:1])
    assert await store.log.games() == ["NEW"]


async def games_fill_it_again_and_again(disk, roomy):
    async with open_store(str(disk / "games")) as store:
        for _ in range(6):
            stored = await play_until_full(store, "G")
            assert stored > 150
            with pytest.raises(Refusal, match="disk is full"):
                await store.beat()  # which is how the server finds out
            assert await store.log.delete_idle(3_600) == stored
            await store.beat()
    assert sql(disk / "games", "PRAGMA integrity_check") == [("ok",)]


async def games_fill_it_before_a_restart(disk, roomy):
    for prefix in "ABC":
        async with open_store(str(disk / "games")) as store:
            await play_until_full(store, prefix)
    async with open_store(str(disk / "games")) as store:
        await assert_deleting_resumes_play(store)


async def another_program_fills_it_around_a_long_game(disk, roomy):
    async with open_store(str(disk / "games")) as store:
        for start in range(0, 18_000, len(OLD)):
            await store.db.insert("LONG", start, OLD)
        fill(disk)
        await play_until_full(store, "G")
        await assert_deleting_resumes_play(store)


async def it_fills_while_the_server_is_stopped(disk, roomy):
    path = make_games(disk / "games", 50)
    games = games_in(path)
    async with open_store(str(path)):
        pass
    fill(disk)
    assert copy(path, roomy / "backup")[0] == 0
    assert games_in(roomy / "backup") == games
    fill(disk)
    async with open_store(str(path)) as store:
        assert await store.log.games() == list(games)
        await assert_deleting_resumes_play(store)
    assert sorted(file.name for file in disk.iterdir()) == ["filler", "games"]
    (disk / "filler").unlink()
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]


async def a_file_with_no_padding_is_read_until_there_is_room(disk, roomy):
    games = games_in(make_games(disk / "games", 50))
    sql(disk / "games", "VACUUM INTO ?", str(disk / "vacuumed"))
    for path in (disk / "games", disk / "vacuumed"):
        fill(disk)
        async with open_store(str(path)) as store:
            await store.log.check()
            assert (await store.log.games(), store.db.damage) == (list(games), {})
            assert len(await store.log.read(min(games))) == len(games[min(games)])
            for write in (store.beat(), store.log.delete_idle(3_600)):
                with pytest.raises(Refusal, match="disk is full"):
                    await write
            (disk / "filler").unlink()
            await assert_deleting_resumes_play(store)


async def an_old_version_is_copied_and_waits_for_room_to_migrate(disk, roomy):
    games = games_in(path := make_games(disk / "games", 50, version=1))
    fill(disk)
    assert copy(path, roomy / "backup")[0] == 0
    with pytest.raises(Refusal, match="disk is full"):
        async with open_store(str(path)):
            pass
    (disk / "filler").unlink()
    async with open_store(str(path)) as store:
        assert await store.log.games() == list(games_in(roomy / "backup")) == list(games)


async def a_copy_fills_it(disk, roomy):
    source = make_games(roomy / "games", 150)
    (disk / "filler").write_bytes(bytes(5_000_000))
    status, output = copy(source, disk / "backup")
    assert status == 1
    assert f"{disk / 'backup'} can't be written: database or disk is full" in output
    (disk / "filler").unlink()
    assert copy(source, disk / "backup")[0] == 0
    assert games_in(disk / "backup") == games_in(source)


@pytest.mark.parametrize(
    "scenario",
    [
        games_fill_it_again_and_again,
        games_fill_it_before_a_restart,
        another_program_fills_it_around_a_long_game,
        it_fills_while_the_server_is_stopped,
        a_file_with_no_padding_is_read_until_there_is_room,
        an_old_version_is_copied_and_waits_for_room_to_migrate,
        a_copy_fills_it,
    ],
)
@pytest.mark.system
def test_a_full_disk(scenario, tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = 'mount -t tmpfs -o size=6m tmpfs "$0" && exec "$@"'
    mounted = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, disk]
    if not shutil.which("unshare") or subprocess.run([*mounted, "true"]).returncode:
        pytest.skip("a mount namespace can't be made here")
    command = [
        *mounted,
        sys.executable,
        "-m",
        "tests.store.test_full_disk",
        scenario.__name__,
        disk,
    ]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


if __name__ == "__main__":
    asyncio.run(globals()[sys.argv[1]](Path(sys.argv[2]), Path(sys.argv[2]).parent))
