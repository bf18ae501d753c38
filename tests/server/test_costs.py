"""The parts that share out a server, each by itself."""

import asyncio
import errno
import gc
import sqlite3
import time
import tracemalloc
import weakref
from contextlib import closing
from random import Random

import pytest

from seabattle.core import events as ev
from seabattle.core.commands import Fire, Say
from seabattle.core.errors import Refusal
from seabattle.core.grid import cells
from seabattle.files.presets import preset
from seabattle.files.rule_keys import rules_from_keys
from seabattle.server.costs.disk import Disk, disk_for
from seabattle.server.costs.fair_queue import FairQueue
from seabattle.server.costs.loop_time import LoopTime
from seabattle.server.costs.memory import Holder, Memory, Need
from seabattle.server.costs.metered_log import MeteredLog
from seabattle.server.costs.payer import PAYER, Payer
from seabattle.server.process.collector import Collector
from seabattle.server.settings import Limits
from seabattle.store.opening import open_store
from seabattle.table.dealer import Dealer
from seabattle.table.log import MemoryLog, Postponed
from seabattle.table.table import Guest, Table


class Queue(FairQueue):
    """On a clock that moves only as turns are served."""

    def __init__(self):
        self.now = 0.0
        super().__init__(lambda: self.now)

    def serve(self, seconds=1.0):
        turn = self.first()
        turn.granted.set_result(None)
        self.now += seconds
        self.charge(turn, seconds)
        return turn


@pytest.mark.parametrize(("address", "kind"), [("other", "hint"), ("class", "move")])
async def test_a_flood_holds_up_no_other_address_and_no_other_kind_of_work(address, kind):
    queue = Queue()
    for _ in range(100):
        queue.put(Payer("class"), "hint")
    queue.serve()
    late = queue.put(Payer(address), kind)
    assert late in [queue.serve(), queue.serve()]


async def test_lanes_share_by_cost_and_cannot_save_up():
    queue = Queue()
    for _ in range(200):
        queue.put(Payer("a"), 10)
    for _ in range(50):
        queue.serve(10)
    for _ in range(200):
        queue.put(Payer("b"), 1)
    costs = [queue.serve(queue.first().kind).kind for _ in range(110)]
    assert costs.count(10) in (9, 10)


async def test_at_one_address_a_payer_who_pauses_goes_before_all_who_never_do():
    queue, person = Queue(), Payer("class")
    for _ in range(200):
        queue.put(Payer("class"), "move")
    for _ in range(5):
        for _ in range(400):
            queue.put(queue.serve(0.005).payer, "move")
        turn = queue.put(person, "move")
        assert queue.serve(0.005) is turn


async def test_long_steps_take_turns_and_a_move_passes_them():
    loop, order = LoopTime(), []
    running = asyncio.create_task(loop.run())

    async def step(kind):
        PAYER.set(Payer("class"))
        await loop.turn(kind)
        order.append(kind)
        time.sleep(0.005)

    await asyncio.gather(*(step("bulk") for _ in range(10)), step("move"))
    running.cancel()
    assert (len(order), order.index("move") <= 2) == (11, True)


class Held(Holder):
    def __init__(self, memory, size, need=Need.IN_USE, address="class"):
        super().__init__(address, memory)
        self.size, self.need = lambda: size, lambda: need
        self.recount()

    def evict(self, refusal):
        self.stop(refusal)


def test_memory_is_taken_from_the_unused_then_the_large_then_the_idle_of_one_address():
    memory = Memory(1_000_000)
    elsewhere = Held(memory, 900_000, address="other")
    small, idle = Held(memory, 110_000), Held(memory, 100_000, Need.IDLE)
    large, unused = Held(memory, 300_000), Held(memory, 100_000, Need.UNUSED)
    waiting, order = [elsewhere, small, idle, large, unused], []
    while small in waiting:
        Held(memory, 10_000)
        if gone := [holder for holder in waiting if holder.refusal]:
            order += gone
            waiting.remove(*gone)
        assert memory.total <= 1_900_000
    assert order == [unused, large, idle, small]
    with pytest.raises(Refusal, match="limit of 1 MB"):
        small.check()


def test_a_new_socket_displaces_all_but_ordinary_players():
    memory = Memory(1_000_000)
    large, spectator = Held(memory, 400_000, Need.PLAYING), Held(memory, 10_000)
    players = [Held(memory, 20_000, Need.PLAYING) for _ in range(25)]
    memory.admit(first := Held(memory, 20_000))
    assert (bool(large.refusal), spectator.refusal, first.refusal) == (True, None, None)
    players += [Held(memory, 20_000, Need.PLAYING) for _ in range(18)]
    memory.admit(second := Held(memory, 30_000))
    assert (bool(first.refusal), bool(spectator.refusal), second.refusal) == (True, True, None)
    players += [Held(memory, 20_000, Need.PLAYING) for _ in range(2)]
    with pytest.raises(Refusal, match="memory"):
        memory.admit(Held(memory, 20_000))
    assert not any(player.refusal for player in players)


def test_an_address_that_is_allowed_more_connections_has_room_for_their_games():
    default, raised = Limits(), Limits(connections_per_address=20_000)
    assert (default.memory_per_address, default.disk_per_minute) == (70e6, 16e6)
    assert (raised.memory_per_address, raised.disk_per_minute) == (970e6, 76e6)


async def test_past_the_disks_allowance_writes_wait_and_a_shot_passes_them():
    disk, order = Disk(6_000_000), []
    assert disk.take(Payer("class"), 1_000_000)
    assert not disk.take(Payer("class"), 500_000)

    async def write(size):
        await disk.wait_for(payer := Payer("class"), size)
        assert disk.take(payer, size)
        order.append(size)

    large = [asyncio.create_task(write(size)) for size in (30_000, 30_001)]
    await asyncio.sleep(0)
    assert disk.take(Payer("other"), 500_000)
    await asyncio.gather(write(140), *large)
    assert order == [140, 30_000, 30_001]


@pytest.mark.parametrize(("text", "kind"), [("", "move"), ("x" * 1_000, "bulk")])
async def test_a_postponed_write_waits_once_and_resumes_as_its_own_kind(text, kind):
    disk, loop, turns = Disk(6_000_000), LoopTime(), []
    log = MeteredLog(MemoryLog(), disk, loop)

    async def turn(kind):
        turns.append(kind)

    loop.turn = turn
    PAYER.set(Payer("class"))
    disk.rate.book("class", 1_020_000)
    with pytest.raises(Postponed) as postponed:
        await log.append("game", 0, [ev.Spoke(0, text)])
    await postponed.value.wait()
    disk.rate.book("class", 1_000_000)
    await log.append("game", 0, [longer := ev.Spoke(0, text + "123")])
    assert (turns, await log.read("game")) == ([kind], [longer])


@pytest.mark.parametrize("length", [10, 300, 900, 1_000, 4_000])
@pytest.mark.slow
async def test_a_write_is_charged_no_less_than_the_file_grows(tmp_path, length):
    path, event, games = tmp_path / "games", [ev.Spoke(0, "x" * length)], 50
    codes = [Dealer(Random(number)).code() for number in range(games)]
    async with open_store(str(path)) as store:
        for seq in range(60):
            await asyncio.gather(*(store.log.append(code, seq, event) for code in codes))
    with closing(sqlite3.connect(path)) as db:
        grown = (db.execute("PRAGMA page_count").fetchone()[0] - 8) * 4_096
    assert 0.5 < grown / (60 * games * disk_for(event)) <= 1


LONG = {"rows": 26, "columns": 26, "shots": "salvo", "repeats": "wasted", "placement": "random"}
NAMED = [{"name": f"{number}{'🌊' * 30}", "length": 1} for number in range(300)]
BENT = [{"name": "Seaplane", "shape": [".X.", "X.X"], "count": 100}]


@pytest.mark.parametrize(
    ("rules", "turns", "messages"),
    [
        (preset("retro"), 60, 0),
        (preset("retro"), 0, 100),
        (rules_from_keys(LONG | {"ships": NAMED}), 0, 0),
        (rules_from_keys(LONG | {"ships": NAMED}), 40, 0),
        (rules_from_keys(LONG | {"ships": BENT, "mines": 200}), 6, 0),
    ],
    ids=["ordinary", "chatty", "many ships", "long", "shapes and mines"],
)
@pytest.mark.slow
async def test_a_game_is_charged_about_the_memory_that_it_takes(tmp_path, rules, turns, messages):
    async with open_store(str(tmp_path / "games")) as store:
        table = await Table.create(store.log, Dealer(Random(1)), rules, [Guest("A"), Guest("B")])
        for _ in range(turns):
            game = table.game
            await table.submit(game.shooter, Fire(game.turn, tuple(cells(rules)[: game.shots_due])))
        for _ in range(messages):
            await table.submit(0, Say("🌊" * 1_000))
        tracemalloc.start()
        try:
            copies = [await Table.load(store.log, Dealer(), table.code) for _ in range(5)]
            gc.collect()
            taken = tracemalloc.get_traced_memory()[0] / len(copies)
        finally:
            tracemalloc.stop()
    assert 0.2 < taken / copies[0].size <= 1


def test_the_collector_outlasts_a_shortage_of_open_files():
    readings = [0]

    def size():
        if not readings:
            raise OSError(errno.EMFILE, "Too many open files")
        return readings.pop()

    collector = Collector(lambda: 0, size)
    collector.check()
    readings.append(1_000)
    collector.check()
    assert readings == []


async def test_frozen_garbage_is_collected_only_when_growth_is_unexplained():
    class Cycle:
        def __init__(self):
            self.me = self

    size, charged = [0], [0]
    collector = Collector(lambda: charged[0], lambda: size[0])
    cycle = Cycle()
    alive = weakref.ref(cycle)
    running = asyncio.create_task(collector.run())
    try:
        await asyncio.sleep(0)
        del cycle
        size[0] = charged[0] = 500_000_000
        collector.check()
        gc.collect()
        charged[0] = 0  # the process stays as large when a crowd has left
        collector.check()
        assert alive()
        size[0] *= 2
        collector.check()
        assert not alive()
    finally:
        running.cancel()
        await asyncio.wait([running])
        gc.unfreeze()
