"""Rate limits: so many at once, and so many more each minute."""

import time
from collections.abc import Callable, Hashable

from seabattle.core.errors import Refusal


class Rate:
    """A token bucket for each key, kept as the time at which it will be full again."""

    def __init__(
        self,
        per_minute: int,
        reason: str = "",  # for `check` and `spend` to refuse with
        clock: Callable[[], float] = time.monotonic,
        burst_seconds: float = 60,
    ) -> None:
        self._cost = 60 / per_minute
        self._burst = burst_seconds + 0.001  # or rounding could refuse the last of a burst
        self._per_minute, self._reason = per_minute, reason
        self._clock = clock
        self._full_at: dict[Hashable, float] = {}

    def check(self, key: Hashable) -> None:
        now = self._clock()
        if self._after(key, 1, now) > now + self._burst:
            raise Refusal(self._reason, most=self._per_minute)

    def spend(self, key: Hashable) -> None:
        """Count one for `key`, or refuse."""
        if not self.allows(key):
            raise Refusal(self._reason, most=self._per_minute)

    def allows(self, key: Hashable, count: int = 1) -> bool:
        """`spend`, with False in place of the refusal."""
        now = self._clock()
        if (full_at := self._after(key, count, now)) > now + self._burst:
            return False
        self._full_at[key] = full_at
        return True

    def book(self, key: Hashable, count: int = 1) -> float:
        """Count for `key` in any case, and return the seconds that it must wait."""
        now = self._clock()
        self._full_at[key] = full_at = self._after(key, count, now)
        return max(0.0, full_at - now - self._burst)

    def refund(self, key: Hashable) -> None:
        if key in self._full_at:
            self._full_at[key] -= self._cost

    def forget_the_idle(self) -> None:
        now = self._clock()
        self._full_at = {key: full for key, full in self._full_at.items() if full > now}

    def _after(self, key: Hashable, count: int, now: float) -> float:
        return max(self._full_at.get(key, now), now) + count * self._cost
