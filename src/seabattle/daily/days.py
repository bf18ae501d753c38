"""Days and streaks. A day is its date in UTC, as in "2026-12-30"."""

from collections.abc import Iterable
from datetime import date, timedelta
from math import ceil

from msgspec import Struct

from seabattle.store.daily import StoredTry

_DAY = 86_400
_EPOCH = date(1970, 1, 1)


class Streak(Struct, frozen=True):
    now: int
    best: int


def day_at(time: float, utc_offset: int = 0) -> str:
    """`utc_offset` is in minutes to the east."""
    return str(_EPOCH + timedelta((time + 60 * utc_offset) // _DAY))


def seconds_to_midnight(time: float) -> int:
    return ceil(_DAY - time % _DAY)


def streak_of(tries: Iterable[StoredTry], now: float) -> Streak:
    """The runs of finished `tries`, which come oldest first."""
    run, best, last = 0, 0, None
    for each in tries:
        if each.score is not None:
            run = run + 1 if last and _follows(last, each.day, each.local_day) else 1
            best, last = max(best, run), each
    alive = last and _follows(last, day_at(now), day_at(now, last.utc_offset))
    return Streak(run if alive else 0, best)


def _follows(last: StoredTry, day: str, local_day: str) -> bool:
    """Either calendar will do: Monday morning and Tuesday night can be two UTC days apart."""
    return min(_between(last.day, day), _between(last.local_day, local_day)) <= 1


def _between(earlier: str, later: str) -> int:
    return (date.fromisoformat(later) - date.fromisoformat(earlier)).days
