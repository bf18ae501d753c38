"""Serves the daily fleet. A try lives in the database alone, so any node can take its next shot."""

import asyncio
import re
from statistics import fmean

import msgspec
from msgspec import Struct

from seabattle.core.commands import Fire
from seabattle.core.errors import Refusal
from seabattle.core.grid import Cell
from seabattle.core.view import View
from seabattle.daily.days import Streak, day_at, seconds_to_midnight, streak_of
from seabattle.daily.puzzle import PAR_GAMES, RULES, Puzzle, admiral_takes, view_of
from seabattle.daily.results import Results, results_for
from seabattle.server.costs.payer import PAYER
from seabattle.server.costs.rates import Rate
from seabattle.server.costs.resources import Resources
from seabattle.server.profiles.links import LINK_BYTES, as_text
from seabattle.store.daily import DailyTries, StoredTry
from seabattle.store.failures import Damaged
from seabattle.table.dealer import Dealer
from seabattle.table.solo import Solo


class State(Struct, frozen=True, kw_only=True):
    day: str
    next_in: int
    today: bool
    par: int
    view: View
    unfinished: str | None
    streak: Streak
    results: Results | None


class DailyFleet:
    def __init__(
        self, store: DailyTries, resources: Resources, dealer: Dealer, games: Rate
    ) -> None:
        self._store = store
        self._resources = resources
        self._dealer = dealer
        self._games = games  # a try counts as a new game
        self._dealing = asyncio.Lock()

    async def state(self, profile: str, day: str | None) -> State:
        now = await self._store.now()
        day = day_at(now) if day is None else day
        stored = await self._stored(profile, day) or await self._unbegun(day, now, 0)
        puzzle, cells = await self._read(stored)
        return await self._state(profile, day, now, puzzle, puzzle.after(cells))

    async def fire(self, profile: str, day: str, turn: int, cell: Cell, utc_offset: int) -> State:
        while True:  # again, if another tab's shot got there first
            now = await self._store.now()
            begun = await self._stored(profile, day)
            old = begun or await self._unbegun(day, now, utc_offset)
            puzzle, cells = await self._read(old)
            solo = puzzle.after(cells)
            if 1 <= turn <= len(cells) and cells[turn - 1] == cell:
                break  # a repeat
            solo.send(Fire(turn, (cell,)))
            score = solo.shots if solo.over else None
            new = old._replace(at=now, cells=as_text([*cells, cell]), score=score)
            if await (self._advance(profile, old, new) if begun else self._begin(profile, new)):
                break
        return await self._state(profile, day, now, puzzle, solo)

    async def finished(self, profile: str, day: str) -> tuple[View, int]:
        """The last view of a try, and its par."""
        stored = await self._stored(profile, day)
        if stored is None or stored.score is None:
            raise Refusal("not_over.review")
        puzzle, cells = await self._read(stored)
        return view_of(puzzle.after(cells)), puzzle.par

    async def _stored(self, profile: str, day: str) -> StoredTry | None:
        if not re.fullmatch(r"\d{4}-\d\d-\d\d", day, re.ASCII):
            raise Refusal("no_such_day", typed=day)
        return await self._store.try_on(profile, day)

    async def _unbegun(self, day: str, now: float, utc_offset: int) -> StoredTry:
        if day != day_at(now):
            raise Refusal("no_such_day", typed=day)
        while (puzzle := await self._store.puzzle(day)) is None:
            async with self._dealing:  # many visitors, one deal
                if await self._store.puzzle(day) is None:
                    await self._deal(day)
        return StoredTry(day, now, day_at(now, utc_offset), utc_offset, puzzle, "[]", None, None)

    async def _deal(self, day: str) -> None:
        fleet, workers = await self._dealer.fleet(RULES), self._resources.pools.quick
        par = round(fmean([await workers.run(admiral_takes, fleet) for _ in range(PAR_GAMES)]))
        await self._store.offer_puzzle(day, as_text(Puzzle(fleet, par)))

    async def _read(self, stored: StoredTry) -> tuple[Puzzle, list[Cell]]:
        """Wait for a turn of the loop, in which the caller replays the shots."""
        await self._resources.loop.turn("request")
        try:
            puzzle = msgspec.json.decode(stored.puzzle, type=Puzzle)
            return puzzle, msgspec.json.decode(stored.cells, type=list[Cell])
        except msgspec.DecodeError:
            raise Damaged("daily_tries") from None

    async def _begin(self, profile: str, first: StoredTry) -> bool:
        self._games.spend(PAYER.get().address)
        async with self._resources.disk.writing(LINK_BYTES + len(first.puzzle)):
            return await self._store.begin(profile, first)

    async def _advance(self, profile: str, old: StoredTry, new: StoredTry) -> bool:
        async with self._resources.disk.writing(len(new.cells) - len(old.cells)):
            return await self._store.advance(profile, old, new)

    async def _state(self, profile: str, day: str, now: float, puzzle: Puzzle, solo: Solo) -> State:
        tries = await self._store.tries(profile)
        earlier = [each.day for each in tries if each.score is None and each.day < day]
        return State(
            day=day,
            next_in=seconds_to_midnight(now),
            today=day == day_at(now),
            par=puzzle.par,
            view=view_of(solo),
            unfinished=max(earlier, default=None),
            streak=streak_of(tries, now),
            results=results_for(solo.shots, await self._store.scores(day)) if solo.over else None,
        )
