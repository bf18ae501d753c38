"""Rate limits: so many at once, and so many more each minute."""

import time
from collections.abc import Callable, Hashable

from seabattle.core.errors import Refusal


class Rate:
    """A token bucket for each key, kept as the time at which it will be full again."""

    def __init__(
        self, per_minute: int, what: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._cost = 60 / per_minute
        self._message = f"Too many {what}: the limit is {per_minute:,} a minute. Wait a moment."
        self._clock = clock
        self._full_at: dict[Hashable, float] = {}

    def check(self, key: Hashable) -> None:
        if self._wait(key):
            raise Refusal("too_fast", self._message)

    def spend(self, key: Hashable) -> None:
        """Count one for `key`, or refuse."""
        self.check(key)
        self.book(key)

    def allows(self, key: Hashable) -> bool:
        """`spend`, with False in place of the refusal."""
        return not self._wait(key) and not self.book(key)

    def book(self, key: Hashable) -> float:
        """Count one for `key` in any case, and return the seconds that it must wait."""
        wait = self._wait(key)
        self._full_at[key] = max(self._full_at.get(key, 0.0), self._clock()) + self._cost
        return wait

    def forget_the_idle(self) -> None:
        now = self._clock()
        self._full_at = {key: full for key, full in self._full_at.items() if full > now}

    def _wait(self, key: Hashable) -> float:
        return max(0.0, self._full_at.get(key, 0.0) + self._cost - 60.001 - self._clock())
