"""Tells the second half of a double click or press from a new one.

The first half changes what is under the pointer or what Enter means, so the second would do
something that nobody asked for.
"""

from math import inf

_GAP = 0.5  # seconds; the usual limit of a double click


class Presses:
    def __init__(self) -> None:
        self._target: object = None
        self._time = -inf

    def repeats(self, target: object, time: float) -> bool:
        """Note a press. True if the last one had the same target, and was only just now."""
        again = target == self._target and time - self._time < _GAP
        self._target, self._time = target, time
        return again
