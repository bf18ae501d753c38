"""The computer's seat in a network game. It thinks in a worker, which is sent its view alone."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import TypeVar

from msgspec import msgpack
from msgspec.structs import replace

from seabattle.computer.player import Experience, Hint, hint, learn, move
from seabattle.core.commands import Command
from seabattle.core.errors import Refusal
from seabattle.core.events import Created
from seabattle.core.levels import Level
from seabattle.core.view import Move, View
from seabattle.server.costs.payer import PAYER
from seabattle.server.costs.pools import Pools
from seabattle.server.profiles.links import Links
from seabattle.server.profiles.memory import Memory
from seabattle.store.failures import Damaged
from seabattle.table.dealer import Dealer
from seabattle.table.log import Log
from seabattle.table.play import LocalSeat, play
from seabattle.table.table import Table

T = TypeVar("T")
_Recall = Callable[[], Awaitable[bytes]]  # gives a packed `Experience`

log = logging.getLogger("seabattle")

_GAMES_RECALLED = 30
_REMEMBERED_BYTES = 5_000_000  # about 500 long series of `classic`
_STRANGER = msgpack.encode(Experience())


class Computers:
    def __init__(self, log: Log, dealer: Dealer, pools: Pools, links: Links) -> None:
        self._log = log
        self._links = links
        self._dealer = dealer
        self._pools = pools
        # The experience after the game with this code, packed so that its size is known.
        self._learnt: dict[str, bytes] = {}

    def warm_up(self) -> None:
        self._pools.quick.warm_up(_import_numpy)

    async def hint(self, view: View) -> Hint:
        return await _think(self._pools, _hint, view)

    async def play(self, table: Table, seat: int, level: Level) -> None:
        """Play `seat` until the game is over, whatever fails on the way."""
        while table.game.phase != "over":
            try:
                recall = await self._memory(table, seat, level)
                await play(LocalSeat(table, seat), _WorkerPlayer(self._pools, level, recall))
            except Refusal as refusal:
                # Losing the turn to the same seat at another node is no reason to wait.
                if not refusal.overtaken:
                    await asyncio.sleep(0.5)
            except Exception:
                log.exception("The computer failed to move in game %s.", table.code)
                await asyncio.sleep(5)

    async def _memory(self, table: Table, seat: int, level: Level) -> _Recall:
        """Admiral knows a player by their profile if they have one, and else by the series."""
        if level == "admiral":
            with suppress(Damaged):
                if memory := await Memory.of(table, self._links, self._pools):
                    return memory.recall
        experience = await self._experience(table.game.setup.previous, seat)

        async def recall() -> bytes:
            return experience

        return recall

    async def _experience(self, last: str | None, seat: int) -> bytes:
        """What the series has taught, up to and including the game `last`."""
        codes: list[str] = []
        code = last
        while code is not None and code not in self._learnt and len(codes) < _GAMES_RECALLED:
            codes.append(code)
            code = None
            with _unless_lost():
                for setup in await self._log.read(codes[-1], 0, 1):
                    code = setup.previous if isinstance(setup, Created) else None
            PAYER.get().let_go()
        experience = self._learnt.get(code or "", _STRANGER)
        for code in reversed(codes):  # one game in memory at a time
            with _unless_lost():
                view = (await Table.load(self._log, self._dealer, code)).view(seat)
                experience = await _think(self._pools, _learn, view, experience)
            PAYER.get().let_go()
        if last is not None and experience != _STRANGER:
            self._learnt[last] = experience
            while sum(map(len, self._learnt.values())) > _REMEMBERED_BYTES:
                del self._learnt[next(iter(self._learnt))]
        return experience


class _WorkerPlayer:
    def __init__(self, pools: Pools, level: Level, recall: _Recall) -> None:
        self._pools = pools
        self._level = level
        self._recall = recall

    async def see(self, view: View) -> None:
        pass

    async def act(self, view: View) -> Command:
        return await _think(self._pools, _move, view, self._level, await self._recall())


async def _think(pools: Pools, job: Callable[..., T], view: View, *args: object) -> T:
    view = replace(view, log=[entry for entry in view.log if isinstance(entry, Move)])
    # Apart, so that a flood of new games, or of one preset's, holds up no other game.
    kind = (view.rules if view.rules in pools.presets else None, len(view.log) <= 1)
    return await pools.for_game(view.rules, len(view.log)).run(job, view, *args, kind=kind)


@contextmanager
def _unless_lost() -> Iterator[None]:
    """If an earlier game is deleted or damaged, play on with what there is."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code not in ("no_such_game", "unreadable_game"):
            raise


def _move(view: View, level: Level, experience: bytes) -> Command:
    return move(view, level, Random(), msgpack.decode(experience, type=Experience))


def _hint(view: View) -> Hint:
    return hint(view, Random())


def _learn(view: View, experience: bytes) -> bytes:
    return msgpack.encode(learn(msgpack.decode(experience, type=Experience), view))


def _import_numpy() -> None:
    import seabattle.computer.chances  # noqa: F401
