"""Plays one series: the same players, game after game."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack

from msgspec.structs import replace

from seabattle.arena.entrants import open_player
from seabattle.arena.match import Forfeit, Match, Result, winner_after
from seabattle.arena.outside_bot import BotFailure, OutsideBot
from seabattle.arena.styles import STYLES
from seabattle.core.commands import Fire, Resign
from seabattle.core.dealing import random_mines
from seabattle.core.errors import Refusal
from seabattle.core.view import View
from seabattle.core.weapons import shots_spent
from seabattle.files.record import encode_record, record_of
from seabattle.table.dealer import Dealer
from seabattle.table.log import MemoryLog
from seabattle.table.play import LocalSeat, Player, play
from seabattle.table.solo import Solo
from seabattle.table.table import Guest, Table


async def play_series(match: Match, start: int, report: Callable[[Result], None]) -> None:
    async with AsyncExitStack() as stack:
        players = [
            await stack.enter_async_context(
                open_player(entrant, match.rng(f"seat {seat}", start), match.time_limit)
            )
            for seat, entrant in enumerate(match.entrants)
        ]
        for game in match.series_from(start):
            if match.against:
                report(await _shoot_alone(match, game, players[0], match.against))
            else:
                report(await _duel(match, game, players))


async def _duel(match: Match, game: int, players: Sequence[Player]) -> Result:
    guests = [Guest(_known_as(match, game, name)) for name in match.names]
    dealer = Dealer(match.rng("dealer", game))
    table = await Table.create(MemoryLog(), dealer, match.rules, guests, first=game % 2)
    async with asyncio.TaskGroup() as group:
        parts = [group.create_task(_take_part(table, seat, players[seat])) for seat in (0, 1)]
    if forfeits := tuple(forfeit for part in parts if (forfeit := part.result())):
        result = Result(game, winner_after(forfeits, 2), forfeits=forfeits)
    else:
        result = _result(game, table.view(0))
    record = encode_record(record_of(table.view(0))) if match.recorded else None
    return replace(result, match=match.number, record=record)


async def _take_part(table: Table, seat: int, player: Player) -> Forfeit | None:
    async def to_the_end() -> None:
        try:
            await play(LocalSeat(table, seat), player)
        except Refusal as refusal:
            if refusal.code != "game_over":
                raise
            await player.see(table.view(seat))  # the other gave up while this one was placing

    forfeit = await _refereed(seat, player, to_the_end())
    if forfeit and table.game.phase != "over":
        # Resigning, rather than cancelling, lets the other player finish its answer.
        await table.submit(seat, Resign())
    return forfeit


async def _shoot_alone(match: Match, game: int, player: Player, style: str) -> Result:
    rng = match.rng("dealer", game)
    fleet = STYLES[style](match.rules, rng)
    mines = random_mines(match.rules, fleet, rng)
    solo = Solo(match.rules, fleet, _known_as(match, game, style), mines)
    code = Dealer(rng).code()

    async def to_the_end() -> None:
        while True:
            view = replace(solo.view(), game=code)
            await player.see(view)
            if solo.over:
                return
            command = await player.act(view)
            if not isinstance(command, Fire):
                raise Refusal("no_opponent.resign")
            solo.send(command)
            await asyncio.sleep(0)  # a level never waits, and could not be stopped otherwise

    if forfeit := await _refereed(0, player, to_the_end()):
        return Result(game, None, forfeits=(forfeit,))
    return _result(game, solo.view())


async def _refereed(seat: int, player: Player, playing: Awaitable[None]) -> Forfeit | None:
    try:
        await playing
    except BotFailure as error:
        failure = error
    except Refusal as refusal:
        if not isinstance(player, OutsideBot):
            raise
        failure = await player.dismiss(f"moved illegally: {refusal.message.rstrip('.')}")
    else:
        return None
    return Forfeit(seat, failure.reason, tuple(failure.errors), failure.stalled)


def _known_as(match: Match, game: int, name: str) -> str:
    return f"{name} #{game + 1}" if match.strangers else name


def _result(game: int, view: View) -> Result:
    assert view.outcome is not None
    winner = view.outcome.winner
    if winner is None or view.outcome.reason != "sunk":
        return Result(game, winner)
    return Result(game, winner, shots_spent(view.moves_by(winner)))
