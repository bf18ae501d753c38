"""The computer's seat in a network game. It thinks in a worker, which is sent its view alone."""

import asyncio
import logging
from random import Random

from msgspec.structs import replace

from seabattle.computer.player import Experience, Hint, hint, learn, move
from seabattle.core.commands import Command
from seabattle.core.errors import Refusal
from seabattle.core.rules import Level
from seabattle.core.view import Shot, View
from seabattle.server.workers import Workers
from seabattle.table.dealer import Dealer
from seabattle.table.log import Log
from seabattle.table.play import LocalSeat, play
from seabattle.table.table import Table

log = logging.getLogger("seabattle")

_GAMES_RECALLED = 30
_SERIES_REMEMBERED = 500


class Computers:
    def __init__(self, log: Log, dealer: Dealer, workers: Workers) -> None:
        self._log = log
        self._dealer = dealer
        self._workers = workers
        self._learnt: dict[str, Experience] = {}  # after the game with this code

    def warm_up(self) -> None:
        self._workers.warm_up(_import_numpy)

    async def hint(self, view: View) -> Hint:
        return await self._workers.run(_hint, _without_talk(view))

    async def play(self, table: Table, seat: int, level: Level) -> None:
        """Play `seat` until the game is over, whatever fails on the way."""
        while table.game.phase != "over":
            try:
                experience = await self._experience(table.game.setup.previous, seat)
                await play(LocalSeat(table, seat), _Thinker(self._workers, level, experience))
            except Refusal as refusal:
                # Losing the turn to the same seat at another node is no reason to wait.
                if refusal.code not in ("wrong_turn", "not_your_turn", "already_placed"):
                    await asyncio.sleep(0.5)
            except Exception:
                log.exception("The computer failed to move in game %s.", table.code)
                await asyncio.sleep(5)

    async def _experience(self, last: str | None, seat: int) -> Experience:
        """What the series has taught, up to and including the game `last`."""
        views: list[View] = []
        code = last
        while code is not None and code not in self._learnt and len(views) < _GAMES_RECALLED:
            try:
                view = (await Table.load(self._log, self._dealer, code)).view(seat)
            except Refusal as refusal:
                if refusal.code == "store_failed":
                    raise
                break  # deleted or damaged: play on with what there is
            views.append(_without_talk(view))
            code = view.previous
        experience = self._learnt.get(code or "", Experience())
        if last is not None and views:
            experience = await self._workers.run(_learn, experience, views[::-1])
            self._learnt[last] = experience
            if len(self._learnt) > _SERIES_REMEMBERED:
                del self._learnt[next(iter(self._learnt))]
        return experience


class _Thinker:
    def __init__(self, workers: Workers, level: Level, experience: Experience) -> None:
        self._workers = workers
        self._level = level
        self._experience = experience

    async def see(self, view: View) -> None:
        pass

    async def act(self, view: View) -> Command:
        return await self._workers.run(_move, _without_talk(view), self._level, self._experience)


def _without_talk(view: View) -> View:
    return replace(view, log=[entry for entry in view.log if isinstance(entry, Shot)])


def _move(view: View, level: Level, experience: Experience) -> Command:
    return move(view, level, Random(), experience)


def _hint(view: View) -> Hint:
    return hint(view, Random())


def _learn(experience: Experience, views: list[View]) -> Experience:
    for view in views:
        experience = learn(experience, view)
    return experience


def _import_numpy() -> None:
    import seabattle.computer.chart  # noqa: F401
