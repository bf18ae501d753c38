"""Moves a tournament on: it makes the games, takes their results, and pairs the next round.

Every step can be taken again, by any node and after any crash. The tournament's log decides, and
its games are then brought into line with it.
"""

import time
from contextlib import suppress
from math import inf
from random import SystemRandom
from typing import NamedTuple

from seabattle.core import wire
from seabattle.core.errors import Refusal
from seabattle.core.game import Game
from seabattle.server.costs.memory import Holder
from seabattle.server.costs.resources import Resources
from seabattle.server.rooms.manager import RoomManager
from seabattle.server.rooms.room import Room
from seabattle.server.settings import Limits
from seabattle.server.tournaments.log import TournamentLog
from seabattle.store.base import Store
from seabattle.table.log import Conflict
from seabattle.table.table import Guest, Table
from seabattle.tournament import events as ev
from seabattle.tournament import rulings
from seabattle.tournament.pairing import pair_round
from seabattle.tournament.schedule import is_complete, next_round_at
from seabattle.tournament.state import Tournament
from seabattle.tournament.view import live_game

_QUICK_PAIRING = 64  # players, who take about a tenth of a second
_GONE = ("no_such_game", "unreadable_game")

_random = SystemRandom()


class _Seen(NamedTuple):
    """What came of the last look at a game."""

    told: object  # all that the game has been told
    length: int = 0
    due: float = inf  # when time alone calls for another look
    live: bytes = b""


class Director:
    def __init__(
        self,
        log: TournamentLog,
        store: Store,
        rooms: RoomManager,
        resources: Resources,
        limits: Limits,
    ) -> None:
        self._log = log
        self._store = store
        self._rooms = rooms
        self._resources = resources
        self._limits = limits
        self._seen: dict[str, _Seen] = {}

    def live(self) -> list[bytes]:
        """The JSON of each running game's picture, in the order of the boards."""
        running = (board.game for board in self._log.state.boards if board.result is None)
        return [seen.live for game in running if (seen := self._seen.get(game or "")) and seen.live]

    async def step(self, visitor: Holder) -> None:
        await self._rooms.peers.refresh_clock()
        await self._open_games()
        await self._follow_games(visitor)
        await self._log.apply(lambda s: [ev.Ended()] if is_complete(s) else [])
        if self._is_due(self._log.state):
            await self._pair()
            await self._open_games()

    async def _open_games(self) -> None:
        state = self._log.state
        if not (boards := _unopened(state)):
            return
        for index in boards:
            await self._resources.loop.turn("bulk")
            with suppress(Conflict):  # it was made before a crash, or by another node
                await self._create(state, state.boards[index])

        def opened(newest: Tournament) -> list[ev.Event]:
            left = [n for n in _unopened(newest) if n in boards]
            same_round = len(newest.rounds) == len(state.rounds)
            return [ev.Opened(tuple(left), self._now())] if left and same_round else []

        await self._log.apply(opened)

    async def _create(self, state: Tournament, board: ev.Board) -> None:
        guests = [
            Guest(
                rulings.name_in_games(state, number), player.keys, None, player.tunnel, player.bot
            )
            for number in board.players
            if number is not None and (player := state.players[number])
        ]
        setup = state.setup
        await Table.create(
            self._rooms.log,
            self._rooms.dealer,
            setup.rules,
            guests,
            first=board.first,
            clock=setup.clock,
            code=board.game,
            chat=setup.chat,
            tournament=setup.code,
        )

    async def _follow_games(self, visitor: Holder) -> None:
        await self._resources.loop.turn("request")
        state = self._log.state
        running = [board.game for board in state.boards if board.game and not board.result]
        lengths = await self._store.log.lengths(running) if running else {}
        for number, boards in enumerate(state.rounds):
            for index, board in enumerate(boards):
                if self._needs_a_look(state, board, lengths):
                    await self.look_at(number, index, visitor)

    def _needs_a_look(self, state: Tournament, board: ev.Board, lengths: dict[str, int]) -> bool:
        if board.game is None or board.opened is None:
            return False
        if board.result and board.result.why == "played":
            players = (state.players[number] for number in board.players if number is not None)
            if not any(player.renamed for player in players):
                return False
        seen = self._seen.get(board.game)
        if seen is None or seen.told != _to_tell(state, board):
            return True
        return not board.result and (lengths[board.game] != seen.length or self._now() >= seen.due)

    async def look_at(self, number: int, index: int, visitor: Holder) -> None:
        """Take the result of one board's game if it has one, and tell the game any news."""
        code = self._log.state.rounds[number][index].game
        assert code is not None
        try:
            room = await self._rooms.enter(code, visitor)
        except Refusal as refusal:
            if refusal.code not in _GONE:
                raise
            return await self._do_without(number, index, code)
        try:
            await self._resources.loop.turn("bulk")
            if room.table.game.setup.tournament != self._log.code:  # the code was in use
                return await self._do_without(number, index, code)
            await self._judge(number, index, room)
        finally:
            room.leave(visitor)

    async def _do_without(self, number: int, index: int, code: str) -> None:
        await self._decide(number, index, ev.win_for(None, "unreadable"))
        state = self._log.state
        self._seen[code] = _Seen(_to_tell(state, state.rounds[number][index]))

    async def _judge(self, number: int, index: int, room: Room) -> None:
        table, ready = room.table, self._limits.ready_seconds
        state, game, length = self._log.state, table.game, table.length
        board = state.rounds[number][index]
        if board.result is None:
            if result := rulings.ruling(state, board, game, self._now(), ready):
                await self._decide(number, index, result)
            elif rulings.is_idle(game) and self._now() >= rulings.absence_limit(board, game, ready):
                await self._deal(table)
        state = self._log.state
        board = state.rounds[number][index]
        told, seen = _to_tell(state, board), self._seen.get(table.code)
        if seen is None or seen.told != told:
            await table.record(lambda game: rulings.news_for(game, state, board, time.time()))
            room.update_attendance()
        if board.result:
            self._seen[table.code] = _Seen(told)
        else:
            live = wire.encode(live_game(room.view(None)))
            self._seen[table.code] = _Seen(told, length, self._next_look(board, game), live)

    def _next_look(self, board: ev.Board, game: Game) -> float:
        times = [game.deadline, rulings.time_limit(self._log.state, board)]
        if game.awaited or rulings.is_idle(game):
            times.append(rulings.absence_limit(board, game, self._limits.ready_seconds))
        return min(each for each in times if each is not None)

    async def _decide(self, number: int, index: int, result: ev.Result) -> None:
        await self._log.apply(lambda s: rulings.record(s, number, index, result, self._now()))

    async def _deal(self, table: Table) -> None:
        for seat in (0, 1):
            place = await self._rooms.dealer.place(table.game.rules)
            try:
                await table.submit(seat, place)
            except Refusal as refusal:
                if not refusal.overtaken:
                    raise

    def _is_due(self, state: Tournament) -> bool:
        at = next_round_at(state, self._limits.break_seconds)
        waiting = is_complete(state) or _unopened(state)
        return at is not None and at <= self._now() and not waiting

    async def _pair(self) -> None:
        state, seed = self._log.state, _random.getrandbits(128)
        if state.is_knockout:
            await self._log.apply(lambda s: [pair_round(s, seed)] if self._is_due(s) else [])
            return
        pools = self._resources.pools
        workers = pools.quick if len(state.players) <= _QUICK_PAIRING else pools.slow
        event = await workers.run(pair_round, state, seed)

        def if_still_good(newest: Tournament) -> list[ev.Event]:
            # Whoever has entered meanwhile is a latecomer, or a crowd arriving would put it off.
            same = newest.rounds == state.rounds and set(newest.available) >= set(state.available)
            return [event] if same and self._is_due(newest) else []

        await self._log.apply(if_still_good)

    def _now(self) -> float:
        return self._store.clock.now()


def _unopened(state: Tournament) -> list[int]:
    return [n for n, board in enumerate(state.boards) if board.game and board.opened is None]


def _to_tell(state: Tournament, board: ev.Board) -> object:
    players = [state.players[number] for number in board.players if number is not None]
    return [(player.name, player.keys) for player in players], board.result, state.ended
