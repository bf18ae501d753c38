"""Stored tournaments: the sample, copying, deleting and damage."""

import json
import shutil
from pathlib import Path

import pytest

from seabattle.store.copying import copy_games
from seabattle.store.database import Row
from seabattle.store.opening import open_store
from seabattle.table.log import Conflict
from tests.store.files import copy, pages_of, sql, zero
from tests.store.test_stores import includes
from tests.support.server import RunningServer

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "schema-3.tournament.json").read_text("utf-8"))
PATH = f"/api/tournaments/{EXPECTED['view']['tournament']}"


@pytest.fixture
def sample(tmp_path):
    return Path(shutil.copy(SAMPLES / "schema-3.sqlite", tmp_path))


@pytest.mark.slow
def test_the_sample_is_whole_after_a_copy_and_goes_on(sample, db):
    assert [copy(sample, db)[0] for _ in range(2)] == [0, 0]
    with RunningServer(db) as server:
        assert includes(server.call(PATH), EXPECTED["view"])
        for player, token in EXPECTED["tokens"].items():
            assert server.call(f"{PATH}/status", None, token)["player"] == int(player)
        server.call(f"{PATH}/commands", {"type": "end"}, EXPECTED["organiser"])
        assert server.call(PATH)["phase"] == "over"


async def test_a_log_has_no_gap_or_fork_and_a_copy_never_splices_two(db, tmp_path):
    async with open_store(str(tmp_path / "source")) as source, open_store(db) as target:
        for store, text in ((source, "one"), (target, "other")):
            await store.tournaments.append("A", 0, Row(1.0, text))
        for seq in (0, 2):
            with pytest.raises(Conflict):
                await target.tournaments.append("A", seq, Row(1.0, "x"))
        for seq in range(1, 250):
            await source.tournaments.append("A", seq, Row(1.0, "more"))
        assert len(await source.tournaments.rows("A")) == 250
        assert (await copy_games(source, target)).tournaments_left == ["A"]
        assert await target.tournaments.rows("A") == [Row(1.0, "other")]


async def test_only_a_tournament_whose_last_change_is_old_is_deleted(db):
    async with open_store(db) as store:
        for code, times in (("OLD", (1.0, 2.0)), ("NEW", (1.0, 1e12))):
            for seq, at in enumerate(times):
                await store.tournaments.append(code, seq, Row(at, "x"))
        assert await store.tournaments.delete_idle(60) == 1
        assert [len(await store.tournaments.rows(code)) for code in ("OLD", "NEW")] == [0, 2]


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        "'['",
        """'[{"type":"removed","player":99}]'""",
        """replace(events, '"format":1', '"format":2')""",
    ],
)
async def test_a_garbled_or_newer_tournament_is_refused_in_words(sample, net, change):
    seq = int("format" not in change)
    sql(sample, f"UPDATE seabattle_tournaments SET events = {change} WHERE seq = {seq}")
    with RunningServer(sample) as server:
        status, error = await net.request(server, PATH)
        assert (status, error["code"]) == (410, "unreadable_tournament")


@pytest.mark.parametrize(
    ("table", "schema"), [("tournaments", 3), ("profile_games", 2), ("daily_tries", 2)]
)
async def test_the_background_check_finds_a_bad_page_in_any_table(tmp_path, table, schema):
    sample = Path(shutil.copy(SAMPLES / f"schema-{schema}.sqlite", tmp_path))
    zero(sample, *pages_of(sample, table, "leaf"))
    async with open_store(str(sample)) as store:
        await store.check()
        assert table in store.db.damage[""]
