"""Gathers a profile's progress, and grades its games. Workers do whatever needs NumPy."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress

import msgspec
from msgspec import Raw

from seabattle.computer.opponent.experience import GAMES_KEPT
from seabattle.core import wire
from seabattle.core.errors import Refusal
from seabattle.core.rules import Rules
from seabattle.core.view import View
from seabattle.daily.days import streak_of
from seabattle.daily.puzzle import RULES
from seabattle.profiles.summary import Grade, Result
from seabattle.server.costs.payer import PAYER
from seabattle.server.node import Node
from seabattle.server.profiles.links import as_text
from seabattle.store.daily import StoredTry
from seabattle.store.profile_games import NO_GRADE

_RULE_SETS = 20
_GRADING_SECONDS = 1.0


async def progress(node: Node, profile: str) -> dict[str, object]:
    games, tries = node.store.profile_games, await node.store.daily.tries(profile)
    await node.rooms.links.settle(profile)
    last_played = await games.rule_sets(profile, _RULE_SETS)
    daily_rules = as_text(RULES)
    daily = [(as_text(_result_of(each)), each.grade) for each in tries if each.score]
    if daily:
        times = (each.at for each in tries if each.score)
        last_played[daily_rules] = max(last_played.get(daily_rules, 0), *times)
    sections = []
    for text in sorted(last_played, key=last_played.__getitem__, reverse=True)[:_RULE_SETS]:
        stored = await games.results(profile, text) + (daily if text == daily_rules else [])
        with suppress(msgspec.DecodeError):  # a garbled row spoils no other rule set
            sections.append(await _section(node, text, stored))
    return {
        "pending": len(await _ungraded(node, profile)),
        "remembered": sum(min(count, GAMES_KEPT) for count in await games.count_sightings(profile)),
        "streak": streak_of(tries, await node.store.daily.now()),
        "rules": sections,
    }


async def grade_some(node: Node, profile: str) -> int:
    """Grade the newest games that wait for it, and return how many are left."""
    await node.rooms.links.settle(profile)
    waiting = await _ungraded(node, profile)
    deadline = time.monotonic() + _GRADING_SECONDS
    while waiting and time.monotonic() < deadline:
        _, name, seat = waiting.pop()
        # Each request loads its own copy of a game, so only one at a time may have that game.
        async with node.grading.setdefault(profile if seat is None else name, asyncio.Lock()):
            grade = await _grade(node, profile, name, seat)
        store = node.store.daily if seat is None else node.store.profile_games
        async with node.resources.disk.writing(len(grade)):
            await store.set_grade(profile, name, grade)
    return len(waiting)


async def _ungraded(node: Node, profile: str) -> list[tuple[float, str, int | None]]:
    """Oldest first: the time, and then a game's code and seat, or a day and None."""
    tries = await node.store.daily.tries(profile)
    days = [(each.at, each.day, None) for each in tries if each.score and each.grade is None]
    return sorted([*days, *await node.store.profile_games.ungraded(profile)])


async def _view_of(node: Node, profile: str, name: str, seat: int | None) -> View | None:
    if seat is None:
        view, _ = await node.daily.finished(profile, name)
        return view
    table = await node.rooms.links.load(name)
    return table.view(None) if table else None


async def _grade(node: Node, profile: str, name: str, seat: int | None) -> str:
    if (view := await _view_of(node, profile, name, seat)) is None:
        return NO_GRADE
    workers, payer = node.resources.pools.for_game(view.rules, len(view.log)), PAYER.get()
    try:
        work = await workers.run(_grade_on, view, seat or 0)
        del view  # from here on the payer is charged for the work alone
        while isinstance(work, bytes):
            payer.let_go()
            payer.hold(len(work))
            work = await workers.run(_grade_on, work, seat or 0)
    except Refusal as refusal:
        if refusal.retry or payer.refusal:
            raise
        return NO_GRADE  # the review can't take it, and it must not hold up the others
    return as_text(work)


async def _section(node: Node, text: str, stored: Sequence[tuple[str, str | None]]) -> Raw:
    payer, size = PAYER.get(), sum(len(result) + len(grade or "") for result, grade in stored)
    payer.let_go()
    payer.hold(size)
    await node.turn(size + len(text))
    rules = msgspec.json.decode(text, type=Rules)
    return Raw(await node.resources.pools.for_game(rules).run(_progress_of, rules, stored))


def _result_of(stored: StoredTry) -> Result:
    return Result(day=stored.day, at=stored.at, sank=True, shots=stored.score or 0)


# These two run in a worker. They import there, so that the server itself never loads NumPy.


def _grade_on(work: View | bytes, seat: int) -> Grade | bytes:
    from seabattle.profiles.grading import grade_on

    return grade_on(work, seat)


def _progress_of(rules: Rules, stored: Sequence[tuple[str, str | None]]) -> bytes:
    from seabattle.profiles.progress import progress_of

    return wire.encode(progress_of(rules, stored))
