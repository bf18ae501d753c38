import asyncio
from random import Random

import pytest

from seabattle.computer.player import Computer
from seabattle.core.commands import Fire, Rematch, Resign, Say
from seabattle.core.errors import Refusal
from seabattle.files.presets import PRESETS, preset
from seabattle.table.dealer import Dealer
from seabattle.table.log import MemoryLog
from seabattle.table.play import play_both
from seabattle.table.table import Guest, Table

GUESTS = [Guest("North", ("n",), None), Guest("South", ("s",), None)]


class SlowLog(MemoryLog):
    """Lets other tasks run in the middle of a write, as a real store does."""

    failing = False

    async def append(self, game, at, events):
        await asyncio.sleep(0)
        if self.failing:
            raise Refusal("store_failed", "The disk is full.")
        await super().append(game, at, events)


async def two_tables(log):
    one = await Table.create(log, Dealer(), preset("retro"), GUESTS, first=0)
    return one, await Table.load(log, Dealer(), one.code)


@pytest.mark.parametrize("name", PRESETS)
async def test_a_played_game_loads_as_it_was(name):
    log = MemoryLog()
    table = await Table.create(log, Dealer(Random(1)), preset(name), GUESTS)
    end = await play_both(table, Computer("random", Random(2)), Computer("random", Random(3)))
    assert end.outcome.reason == "sunk"
    assert (await Table.load(log, Dealer(), table.code)).view(0) == end


async def test_the_first_shot_is_drawn_by_lot_and_salts_are_fresh():
    tables = [await Table.create(MemoryLog(), Dealer(), preset("retro"), GUESTS) for _ in range(64)]
    assert {table.view(0).turn.seat for table in tables} == {0, 1}
    assert len({table.game.sea(seat).salt for table in tables for seat in (0, 1)}) == 128


async def test_a_code_in_use_is_not_given_out_again():
    log = MemoryLog()
    tables = [await Table.create(log, Dealer(Random(1)), preset("fog"), GUESTS) for _ in range(2)]
    assert tables[0].code != tables[1].code


async def test_one_shot_raced_through_two_tables_is_taken_once():
    tables = await two_tables(SlowLog())
    shots = [table.submit(0, Fire(1, ((0, i),))) for i, table in enumerate(tables)]
    first, second = await asyncio.gather(*shots, return_exceptions=True)
    assert (first, second.code) == (None, "not_your_turn")
    assert tables[0].view(0).log == tables[1].view(0).log != []


async def test_a_table_that_is_behind_catches_up_before_it_refuses():
    one, other = await two_tables(MemoryLog())
    await one.submit(0, Fire(1, ((0, 0),)))
    await other.submit(1, Fire(2, ((0, 0),)))
    assert len(other.view(0).log) == 2


async def test_what_is_not_stored_is_not_shown():
    log = SlowLog()
    table, _ = await two_tables(log)
    shown = []
    table.watchers.append(lambda: shown.append(table.view(1).log))
    log.failing = True
    with pytest.raises(Refusal):
        await table.submit(0, Say("lost"))
    log.failing = False
    await table.submit(0, Say("kept"))
    assert [[entry.text for entry in entries] for entries in shown] == [["kept"]]


async def test_offers_made_at_once_begin_one_rematch_with_the_other_seat_first():
    log = SlowLog()
    one, other = await two_tables(log)
    await one.submit(0, Resign())
    await other.catch_up()
    await asyncio.gather(one.submit(0, Rematch()), other.submit(1, Rematch()))
    await one.catch_up()
    assert one.game.next == other.game.next is not None
    rematch = await Table.load(log, Dealer(), one.game.next)
    seen = rematch.view(0)
    assert (seen.turn.seat, seen.series, seen.previous) == (1, (0, 1), one.code)
    assert [(p.name, p.keys) for p in rematch.game.players] == [
        (p.name, p.keys) for p in one.game.players
    ]
