"""Grades one side of a game in short jobs, for a server's workers. It needs NumPy."""

import pickle
import time

import msgspec

from seabattle.core.view import View
from seabattle.files.record import record_of
from seabattle.profiles.summary import Grade
from seabattle.review.work import Grading

_SECONDS = 0.08  # about the longest that a computer's move waits behind it


def grade_on(work: View | bytes, seat: int) -> Grade | bytes:
    """The grade, or else the work to hand in again. That pickle never comes from a client."""
    grading = Grading(record_of(work)) if isinstance(work, View) else pickle.loads(work)
    deadline = time.monotonic() + _SECONDS
    while grading.progress < 1:  # the moves alone: it needs no exercises or verdict
        if time.monotonic() >= deadline:
            return pickle.dumps(grading)
        grading.step()
    return msgspec.convert(grading.review().sides[seat], Grade, from_attributes=True)
