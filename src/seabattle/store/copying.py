"""Copies all that is stored, row for row, while servers go on using the source."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from seabattle.core.errors import Refusal
from seabattle.core.events import Created
from seabattle.core.game import Game, begin, evolve
from seabattle.core.viewing import view
from seabattle.store import schema
from seabattle.store.base import Store
from seabattle.store.copying_profiles import TABLES, pages_of, store_rows
from seabattle.store.database import Row
from seabattle.store.failures import Damaged, StoreFailed
from seabattle.table.log import Conflict
from seabattle.table.table import Contradiction

_AT_ONCE = 8


@dataclass
class CopyReport:
    copied: int = 0
    unchanged: int = 0
    causes: dict[str, str] = field(default_factory=dict)  # of each game not copied in full
    unnamed: str | None = None  # damage that hides games' codes
    cut_short: list[str] = field(default_factory=list)  # damaged tables, other than the games'
    tournaments_left: list[str] = field(default_factory=list)  # they went another way in the target
    clock_lost: bool = False
    last_move: float = 0.0  # the time of the last move against a clock

    @property
    def left(self) -> list[str]:
        return sorted(self.causes)


async def copy_games(source: Store, target: Store) -> CopyReport:
    """Add what the target lacks. No move in it is replaced, so a copy can be run again."""
    report = CopyReport()
    done: set[str] = set()
    source.db.damage.clear()
    with _naming(source, "read"):
        if source.db.version >= schema.WITH_TOURNAMENTS:  # first, so that none lacks a game
            await _copy_tournaments(source, target, report)
            source.db.damage.clear()
        # The second round takes the rematches that games of the first have come to point at.
        for _ in range(2):
            games = sorted(await _all_games(source) - done)
            if not done:  # what the listing found, before the games add theirs
                report.causes = dict(source.db.damage)
                report.unnamed = report.causes.pop("", None)
            for start in range(0, len(games), _AT_ONCE):
                await _copy_batch(source, target, games[start : start + _AT_ONCE], report)
            done.update(games)
        if source.db.version >= schema.WITH_PROFILES:
            await _copy_profiles(source, target, report)
        try:
            time = await source.clock.stored_time()
        except Damaged:
            time, report.clock_lost = report.last_move, True
    # Deadlines are times on the store's clock. A target that has played games of its own
    # keeps its clock.
    with _naming(target, "written"):
        if not await target.clock.was_served() or await _all_games(target) <= done:
            await target.clock.adopt_time(time)
    return report


@contextmanager
def _naming(store: Store, use: str) -> Iterator[None]:
    """Say which of the two databases failed."""
    try:
        yield
    except StoreFailed as failure:
        raise Refusal(
            "store_failed.copy", name=store.db.name, use=use, detail=failure.cause
        ) from failure


async def _copy_profiles(source: Store, target: Store, report: CopyReport) -> None:
    for table in TABLES:
        try:
            async for rows in pages_of(source.db, table):
                with _naming(target, "written"):
                    await store_rows(target.db, table, rows)
        except Damaged:
            report.cut_short.append(table.name)


async def _copy_tournaments(source: Store, target: Store, report: CopyReport) -> None:
    try:
        async for code in source.tournaments.codes():
            rows = await source.tournaments.rows(code)
            try:
                with _naming(target, "written"):
                    await target.tournaments.extend_to(code, rows)
            except Conflict:
                report.tournaments_left.append(code)
    except Damaged:
        report.cut_short.append("tournaments")


async def _all_games(store: Store) -> set[str]:
    games: set[str] = set()
    after = ""
    while page := await store.log.games(after):
        games.update(page)
        after = page[-1]
    return games


async def _copy_batch(source: Store, target: Store, games: list[str], report: CopyReport) -> None:
    copies = (_copy_game(source, target, game, report) for game in games)
    for error in await asyncio.gather(*copies, return_exceptions=True):  # leave none running
        if error:
            raise error


async def _copy_game(source: Store, target: Store, game: str, report: CopyReport) -> None:
    rows, state, damage = await _replay(source, game)
    if state and state.deadline and state.since:
        report.last_move = max(report.last_move, state.since)
    if damage := damage or report.causes.get(game):
        report.causes[game] = damage
        # Before the battle, the cut may fall between events that only make sense together.
        if state is None or state.phase == "placing":
            return
    try:
        with _naming(target, "written"):
            added = await _add(target, game, rows)
    except Conflict:
        report.causes.setdefault(game, "it went differently in the target")
    except Refusal as refusal:
        if refusal.code != "unreadable_game":
            raise
        report.causes.setdefault(game, "it is damaged in the target")
    else:
        if damage and state:
            report.causes[game] += f"; the target has it up to turn {state.turn} at least"
        elif added:
            report.copied += 1
        else:
            report.unchanged += 1


async def _replay(source: Store, game: str) -> tuple[list[Row], Game | None, str | None]:
    """The game's sound beginning, the state that it leads to, and any damage that ends it."""
    rows: list[Row] = []
    state, damage = None, None
    try:
        async for row, event in source.log.sound_rows(game):
            if state and event:
                state = evolve(state, event)
            elif isinstance(event, Created) and not rows:
                state = begin(event)
            rows.append(row)
    except Contradiction.SIGNS:
        damage = Contradiction.CAUSE
    except Refusal as refusal:
        if refusal.code != "unreadable_game":
            raise
        damage = source.db.damage.get(game, "it is damaged")
    try:
        if state:
            view(state, None, len(state.shots))
    except Contradiction.SIGNS:
        return [], None, Contradiction.CAUSE
    return rows, state, damage


async def _add(target: Store, game: str, rows: list[Row]) -> bool:
    """Store the rows that the target lacks, and say whether there were any."""
    have = await target.log.rows(game)
    if any(a.event != b.event for a, b in zip(rows, have, strict=False)):
        raise Conflict
    if len(rows) > len(have):
        await target.db.insert(game, len(have), rows[len(have) :])
    return len(rows) > len(have)
