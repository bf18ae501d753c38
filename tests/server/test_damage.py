"""A server owns up to a damaged database, and lives through a full disk."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.store.files import games_in, make_games, pages_of, sql, zero
from tests.support.server import SEABATTLE, RunningServer, eventually


async def test_damage_is_logged_and_shown_although_nobody_opens_the_game(start, net, tmp_path):
    path = make_games(tmp_path / "games.sqlite", 30)
    games = list(games_in(path))
    zero(path, pages_of(path, "events", "leaf")[20])
    server = start("--metrics")
    await eventually(lambda: "is damaged" in server.output)
    statuses = {game: (await net.request(server, f"/api/games/{game}"))[0] for game in games}
    lost = [game for game in games if statuses[game] == 410]
    assert (set(statuses.values()), len(lost) <= 2) == ({200, 410}, True)
    assert all(server.output.count(game) == 1 for game in lost)
    assert server.call("/healthz") == {"status": "damaged", "damaged": len(lost)}
    assert server.metric("damaged") == len(lost)


async def test_moves_that_contradict_each_other_are_damage_too(server, net):
    game, _ = await net.create(server)
    shot = json.dumps({"type": "fired", "seat": 0, "cells": [[0, 0]], "at": 0})
    sql(server.db, "INSERT INTO seabattle_events VALUES (?, 2, 0.5, ?)", game, shot)
    assert server.call("/healthz") == {"status": "ok"}
    assert (await net.request(server, f"/api/games/{game}"))[0] == 410
    assert server.call("/healthz")["status"] == "damaged"


@pytest.mark.system
async def test_delete_after_frees_a_disk_that_filled_before_the_start(net, tmp_path):
    old, disk = make_games(tmp_path / "old.sqlite", 100), tmp_path / "disk"
    RunningServer(old).start().stop()
    disk.mkdir()
    fill = 'cp "$1" "$0/games"; cat /dev/zero >"$0/filler" 2>/dev/null; shift; exec "$@"'
    script = f'mount -t tmpfs -o size=6m tmpfs "$0" || exit; {fill}'
    mounted = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, disk, old]
    if not shutil.which("unshare") or subprocess.run([*mounted, "true"]).returncode:
        pytest.skip("a mount namespace can't be made here")
    command = [*mounted, *SEABATTLE]
    with RunningServer(Path(disk, "games"), "--delete-after=30", command=command) as server:
        server.expect("Deleted 100 old games")
        first, second = await net.battle(server)
        await first.shoot()
        await second.shoot()
        assert server.call("/healthz") == {"status": "ok"}
