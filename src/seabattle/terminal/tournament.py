"""A tournament in a terminal: its news in words, and the move from each game to the next."""

import os
import sys
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import suppress

from seabattle.client.tournament import Overview, RemoteTournament, Status
from seabattle.core.errors import Refusal
from seabattle.core.text import printable
from seabattle.terminal.network_game import NetworkGame

_PODIUM = 3


class Follower:
    def __init__(self, tournament: RemoteTournament, say: Callable[[str], None]) -> None:
        self.last_words: list[str] = []  # for once a full screen has gone
        self.failure: Refusal | None = None
        self._tournament = tournament
        self._changes: AsyncGenerator[Status, None] = tournament.changes()
        self._say = say
        self._told: list[str] = []

    async def first_game(self) -> str | None:
        """Wait for it. None if the tournament ends without one."""
        async for status in self._changes:
            await self._tell(status, self._say)
            if status.game:
                _drop_typed_lines()
                return status.game
        return None

    async def follow(self, game: NetworkGame) -> None:
        """Take the seat to each later game."""
        try:
            async for status in self._changes:
                await self._tell(status, game.note)
                if status.game:
                    await game.seat.move_to(status.game)
        except Refusal as refusal:
            self.failure = refusal
            game.note(refusal.message)
        game.note("No more games follow.")
        game.is_last = True

    async def _tell(self, status: Status, say: Callable[[str], None]) -> None:
        try:
            overview = await self._tournament.overview()
        except Refusal as refusal:
            if not refusal.retry:
                raise
            return
        news = [printable(line) for line in _news(status, overview)]
        if news != self._told:
            for line in news:
                say(line)
        self._told = news
        self.last_words = news if status.phase == "over" else []


def _drop_typed_lines() -> None:
    """What a person typed while waiting was not meant for the game."""
    if sys.platform != "win32" and sys.stdin is not None and sys.stdin.isatty():
        import termios

        with suppress(termios.error, OSError):
            # In the background this would stop the process, which may be a bot's.
            if os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp():
                termios.tcflush(sys.stdin, termios.TCIFLUSH)


def _news(status: Status, overview: Overview) -> Iterator[str]:
    standings = overview.standings
    own = next((row for row in standings if row.player == status.player), None)
    if own is None:
        return
    if status.phase == "over":
        yield "The tournament is over."
        for row in standings:
            if row.place <= _PODIUM or row is own:
                yield f"{row.place}. {row.name}: {_points(row.points)}"
    elif status.knocked_out:
        yield "You are knocked out. The podium follows here when the tournament is over."
    elif status.out:
        yield "You are sitting out. To be paired again, run the same command again."
    elif status.phase == "entry":
        yield f"You are in the tournament as {own.name}. Waiting for the organiser to start it."
    elif status.game:
        yield f"Round {status.round} begins."
    elif status.phase == "break":
        place = f"place {own.place} of {len(standings)}"
        yield f"After round {status.round} you have {_points(own.points)}, and {place}."
    else:
        yield f"Waiting for the other games of round {status.round}."


def _points(points: float) -> str:
    return f"{points:g} {'point' if points == 1 else 'points'}"
