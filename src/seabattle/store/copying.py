"""Copies games between stores, row for row, while servers go on using the source."""

import asyncio
from dataclasses import dataclass, field

from seabattle.core.errors import Refusal
from seabattle.store.base import Store
from seabattle.table.log import Conflict

_AT_ONCE = 8


@dataclass
class CopyReport:
    copied: int = 0
    unchanged: int = 0
    left: list[str] = field(default_factory=list)  # damaged, or different in the target


async def copy_games(source: Store, target: Store) -> CopyReport:
    """Add what the target lacks. Nothing in it is replaced, so a copy can be run again."""
    report = CopyReport()
    done: set[str] = set()
    # The second round takes the rematches that games of the first have come to point at.
    for _ in range(2):
        games = sorted(await _all_games(source) - done)
        for start in range(0, len(games), _AT_ONCE):
            batch = games[start : start + _AT_ONCE]
            await asyncio.gather(*(_copy_game(source, target, game, report) for game in batch))
        done.update(games)
    # Deadlines are times on the store's clock. A target that has played games of its own
    # keeps its clock.
    if not await target.was_served() or await _all_games(target) <= done:
        await target.adopt_clock(source)
    return report


async def _all_games(store: Store) -> set[str]:
    games: set[str] = set()
    after = ""
    while page := await store.games(after):
        games.update(page)
        after = page[-1]
    return games


async def _copy_game(source: Store, target: Store, game: str, report: CopyReport) -> None:
    try:
        rows, have = await source.rows(game), await target.rows(game)
    except Refusal as refusal:
        if refusal.code != "unreadable_game":
            raise
        report.left.append(game)
        return
    if any(a.event != b.event for a, b in zip(rows, have, strict=False)):
        report.left.append(game)
    elif len(rows) <= len(have):
        report.unchanged += 1
    else:
        try:
            await target.insert(game, len(have), rows[len(have) :])
            report.copied += 1
        except Conflict:
            report.left.append(game)
