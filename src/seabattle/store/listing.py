"""Lists a store's games, including those that lie after a damaged page."""

import string
from bisect import bisect_left
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from seabattle.store.failures import Damaged

Query = Callable[..., Awaitable[Sequence[Sequence[Any]]]]
Note = Callable[[str, str], None]

_DIGITS = string.digits + string.ascii_uppercase
_PLACES = 5
_END = "\U0010ffff"

# A garbled code is out of order, so that looking it up fails.
_PAGE = """
    SELECT game, EXISTS (SELECT 1 FROM seabattle_events WHERE game = page.game)
    FROM (SELECT DISTINCT game FROM seabattle_events WHERE game > $1 ORDER BY game LIMIT $2) page
"""
# DISTINCT reads on to the end of each game, and this stops at its first row.
_NEXT = "SELECT game, TRUE FROM seabattle_events WHERE game > $1 ORDER BY game LIMIT $2"
_PREVIOUS = "SELECT game FROM seabattle_events WHERE game < $1 ORDER BY game DESC LIMIT 1"


async def page(query: Query, note_damage: Note, after: str, most: int) -> list[str]:
    """Up to `most` of the codes that follow `after`, in order; none only if there are none."""
    while True:
        try:
            rows = await query(_PAGE if most > 1 else _NEXT, after, most)
        except Damaged:
            if most > 1:
                most //= 2  # to come as close to the bad page as possible
                continue
        else:
            if (games := _sound_codes(rows, note_damage, after)) or len(rows) < most:
                return games
        beyond = await _readable_key(query, after)
        first = await _first_game(query, after, beyond)
        ends = f"{after or 'the start'} and {first or beyond.replace(_END, 'the end')}"
        note_damage("", f"the codes between {ends} can't be read")
        if first or beyond == _END:
            return [first] if first else []
        after = beyond


def _sound_codes(rows: Sequence[Sequence[Any]], note_damage: Note, after: str) -> list[str]:
    games: set[str] = set()
    previous = after or "the start"
    for game, found in rows:
        if game in games:
            note_damage(game, "one of its moves has a garbled code")
        elif found and _is_between(after, game, _END):
            games.add(game)
            previous = game
        else:
            named = game if _is_between("", game, _END) else ""
            note_damage(named, f"a row after {previous} has a code that is out of order")
    return sorted(games)


async def _readable_key(query: Query, after: str) -> str:
    """A key beyond the damage that follows `after`. SQL can only get there by trying keys."""
    for key in _keys(after):
        with suppress(Damaged):
            await query(_NEXT, key, 1)
            return key
    return _END


async def _first_game(query: Query, after: str, beyond: str) -> str | None:
    """Walk back from `beyond` to the damage."""
    first = None
    with suppress(Damaged):
        while rows := await query(_PREVIOUS, first or beyond):
            if not _is_between(after, rows[0][0], first or beyond):
                break
            first = rows[0][0]
    return first


def _keys(after: str) -> Iterator[str]:
    """Keys above `after`, in steps that grow slowly, so as not to skip to a second bad page."""
    base, start = len(_DIGITS), 0
    for character in after[:_PLACES].ljust(_PLACES, "0"):
        start = start * base + min(bisect_left(_DIGITS, character), base - 1)
    number = start
    while number < base**_PLACES:
        key = "".join(_DIGITS[number // base**place % base] for place in reversed(range(_PLACES)))
        if key > after:
            yield key
        number += 1 + (number - start) // 32


def _is_between(low: str, game: object, high: str) -> bool:
    """Is `game` in this range, and not too garbled to be shown or looked up?"""
    return isinstance(game, str) and game.isascii() and game.isprintable() and low < game < high
