"""The tables of profiles: migrating to them, copying them, and their limit."""

import json
import shutil
from pathlib import Path

import pytest

from seabattle.store import profile_games, schema
from seabattle.store.copying import copy_games
from seabattle.store.daily import StoredTry
from seabattle.store.opening import open_store
from seabattle.store.profile_games import Ending
from tests.store.files import copy, games_in, make_games, pages_of, sql, zero
from tests.store.test_stores import HELLO, includes
from tests.support.profiles import Player, play
from tests.support.server import RunningServer

SAMPLES = Path(__file__).parent / "samples"
SECRET = "the-second-device-of-the-sample"
ADD_GAME = "INSERT INTO seabattle_profile_games (profile, game, seat, at) VALUES ('P', $1, 0, $2)"
TRY = StoredTry("2030-03-01", 1.0, "2030-03-01", 0, "puzzle", "[1]", None, None)


@pytest.fixture
def sample(tmp_path):
    return Path(shutil.copy(SAMPLES / "schema-2.sqlite", tmp_path))


@pytest.mark.slow
async def test_the_sample_profile_is_whole_after_a_copy_there_and_back(sample, db, net, tmp_path):
    expected = json.loads((SAMPLES / "schema-2.profile.json").read_text("utf-8"))
    backup = tmp_path / "backup.sqlite"
    for source, target in ((sample, db), (db, backup), (db, backup)):
        assert copy(source, target)[0] == 0
    fleets = "SELECT * FROM seabattle_daily_fleets"
    assert sql(backup, fleets) == sql(sample, fleets) != []
    with RunningServer(backup) as server:
        player = Player(net, server, SECRET)
        assert includes(await player.ask("profile/export"), expected)
        progress = await player.ask("profile")
        assert (progress["remembered"], len(progress["rules"][0]["games"])) == (1, 2)
        (stored,) = expected["daily"]
        state = await player.ask(f"daily?day={stored['day']}")
        assert state["results"]["best"] == stored["shots"]
        await play(await player.begin(), 1)


@pytest.mark.parametrize("name", ["schema-1", "schema-1-shared", "game-format-2"])
async def test_an_old_sample_gains_the_tables_and_keeps_its_events(name, tmp_path):
    games = games_in(path := shutil.copy(SAMPLES / f"{name}.sqlite", tmp_path))
    async with open_store(path) as store:
        await store.profile_games.add("P", "A", 0)
        assert await store.daily.begin("P", TRY)
    assert (games_in(path), sql(path, "PRAGMA user_version")) == (games, [(len(schema.SQLITE),)])


async def test_a_copy_leaves_an_old_source_as_it_is_and_serving_migrates_it(
    db, tmp_path, monkeypatch
):
    with monkeypatch.context() as earlier:
        earlier.setattr(schema, "SQLITE", schema.SQLITE[:1])
        earlier.setattr(schema, "POSTGRES", schema.POSTGRES[:1])
        async with open_store(db) as store:
            await store.log.append("A", 0, HELLO)
    async with open_store(db, create=False) as source, open_store(str(tmp_path / "new")) as target:
        assert (await copy_games(source, target)).copied == 1
    async with open_store(db, create=False) as store:
        assert store.db.version == 1
    async with open_store(db) as store:
        assert await store.daily.begin("P", TRY)
        assert await store.log.read("A") == HELLO


async def test_another_copy_brings_what_is_new_and_undoes_nothing(db, tmp_path):
    later = TRY._replace(at=2.0, cells="[1,2]")
    async with open_store(str(tmp_path / "source")) as source, open_store(db) as target:
        for number in range(120):
            await source.profile_games.add(f"P{number % 2}", f"G{number}", 0)
        for store, puzzle in ((source, "one"), (target, "other")):
            await store.daily.offer_puzzle(TRY.day, puzzle)
        for profile in ("P0", "P1"):
            await source.daily.begin(profile, TRY)
        await copy_games(source, target)
        for store, number in ((source, 0), (target, 1)):
            await store.daily.advance(f"P{number}", TRY, later)
            ending = Ending("rules", "result", "sighting", None)
            await store.profile_games.finish(f"P{number}", f"G{number}", 5.0, ending)
        await copy_games(source, target)
        for profile in ("P0", "P1"):
            assert await target.daily.tries(profile) == [later]
            assert await target.profile_games.sightings(profile, "rules", 9) == ["sighting"]
            assert len(await target.profile_games.open_links(profile)) == 59
        assert await target.daily.puzzle(TRY.day) == "other"
        await source.profile_games.erase_sightings("P0")
        await copy_games(source, target)
        assert await target.profile_games.sightings("P0", "rules", 9) == []


@pytest.mark.slow
def test_a_damaged_table_of_profiles_is_named_and_the_games_are_copied(tmp_path):
    games = games_in(path := make_games(tmp_path / "games.sqlite", 3))
    sql(path, ADD_GAME.replace("$", "?"), "G", 1.0)
    zero(path, *pages_of(path, "profile_games", "leaf"))
    status, output = copy(path, tmp_path / "saved.sqlite")
    assert (status, "The profile_games table is damaged" in output) == (1, True)
    assert games_in(tmp_path / "saved.sqlite") == games


@pytest.mark.slow
async def test_a_large_profile_loses_its_oldest_games_and_is_deleted_whole(db, monkeypatch):
    monkeypatch.setattr(profile_games, "MAX_PROFILE_GAMES", 210)
    async with open_store(db) as store:
        for number in range(330):
            await store.db.write(ADD_GAME, f"G{number}", float(number))
        await store.profile_games.trim("P")
        kept = [game.at async for page in store.profile_games.pages("P") for game in page]
        assert sorted(kept) == list(range(120, 330))
        await store.profiles.delete("P")
        assert await store.profile_games.open_links("P") == []
