"""A seat that a bot plays, told line by line: one game, its rematches, or a tournament's games."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial
from math import inf

from seabattle.core.commands import Command, Place, Rematch
from seabattle.core.errors import Refusal
from seabattle.core.view import View
from seabattle.table.play import Player, play
from seabattle.terminal import boards, narration
from seabattle.terminal.console import Console
from seabattle.terminal.network_game import NetworkGame
from seabattle.terminal.plain import tell

# Seconds for which a bot waits for a rematch: while its opponent is there, and after they go.
STAYS = 600.0
STAYS_ALONE = 5.0
_POLL = 0.2


async def play_with_bot(
    game: NetworkGame, console: Console, bot: Player, fleet: Place | None, once: bool
) -> None:
    game.tell = partial(tell, console)
    async with aclosing(_Narrated(game)) as seat:
        player = _Supplied(bot, game, fleet)
        while True:
            try:
                await play(seat, player)
            except _MovedOn:
                continue
            console.say(boards.side_by_side(game.picture))
            if once or not await _next_game(game, seat):
                return


async def _next_game(game: NetworkGame, seat: "_Narrated") -> bool:
    """Wait for one, and accept any rematch. False if none will come."""
    finished, began = game.view.game, time.monotonic()
    last_seen = began if _has_company(game) else -inf
    if _has_company(game) and not game.view.tournament:
        game.note("The bot stays for a rematch, until its opponent leaves.")
    while game.view.game == finished:
        view, now = game.view, time.monotonic()
        other, own = narration.opponent(view), view.players[view.you or 0]
        last_seen = now if _has_company(game) else last_seen
        if view.tournament:
            if game.is_last:
                return False
        elif view.next is None and (now - last_seen > STAYS_ALONE or now - began > STAYS):
            return False
        elif other and other.rematch and own and not own.rematch and not game.seat.lost:
            await seat.send(Rematch())
        await seat.take_view(_POLL)
    return True


def _has_company(game: NetworkGame) -> bool:
    """The computer and another bot never ask for a rematch, so neither is waited for."""
    other = narration.opponent(game.view)
    return bool(other and other.present and not (other.level or other.bot or game.seat.lost))


class _Narrated:
    """It stays connected from one `play` to the next."""

    def __init__(self, game: NetworkGame) -> None:
        self._game = game
        self._views = game.seat.views()
        self._next = asyncio.ensure_future(anext(self._views))
        self._connected = False

    async def aclose(self) -> None:
        self._next.cancel()
        await asyncio.gather(self._next, return_exceptions=True)
        await self._views.aclose()

    async def take_view(self, seconds: float | None = None) -> None:
        """Bring the game up to date with the next view, if it comes in time."""
        if (await asyncio.wait([self._next], timeout=seconds))[0]:
            self._game.update(self._next.result())
            self._next, self._connected = asyncio.ensure_future(anext(self._views)), True

    async def views(self) -> AsyncGenerator[View, None]:
        if not self._connected:
            await self.take_view()
        code = self._game.view.game
        # A tournament may move the seat on before the end of a game has been seen.
        while self._game.view.game == code:
            yield self._game.view
            await self.take_view()
        raise _MovedOn

    async def send(self, command: Command) -> None:
        if self._game.seat.game != self._game.view.game:  # it moved on while the bot thought
            return
        try:
            await self._game.seat.send(command)
        except Refusal as refusal:
            if not refusal.overtaken:  # as when the opponent resigns while the bot thinks
                raise


class _MovedOn(Exception):
    pass


class _Supplied:
    """A player whose first fleet may have been chosen for it."""

    def __init__(self, player: Player, game: NetworkGame, fleet: Place | None) -> None:
        self._player = player
        self._game = game
        self._fleet = fleet

    async def see(self, view: View) -> None:
        await self._player.see(view)

    async def act(self, view: View) -> Command:
        fleet, self._fleet = self._fleet, None  # by the next game, an opponent has seen it
        if view.must_place and (fleet := self._game.from_file(fleet)):
            return fleet
        return await self._player.act(view)
