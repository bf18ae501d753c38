"""A review as lines of JSON, worked out in short jobs for a server's other processes.

Between jobs the work is a pickle. The server only carries it, so even the longest game costs its
event loop nothing. It is made here and never comes from a client.
"""

import pickle
import time
import zlib

from seabattle.core.wire import encode
from seabattle.files.record import Record
from seabattle.review.hiding import trials_for
from seabattle.review.work import Grading, Hunting

_SECONDS = 0.08  # about the longest that a computer's move waits behind a review
_SHOWN_EARLY = (0, 0.25)  # shares of the moves


def begin(record: Record, par: int | None = None) -> bytes:
    return _saved(Grading(record, par))


def carry_on(saved: bytes) -> tuple[bytes, bytes | None]:
    """The next line, and the work that is left. The shots come first, since hunts take longer."""
    work: Grading | Hunting = pickle.loads(zlib.decompress(saved))
    before, deadline = work.progress, time.monotonic() + _SECONDS
    while not work.finished:
        work.step()
        if time.monotonic() >= deadline:
            break
    if not work.finished:
        # The first moves can be looked at while the rest are graded.
        due = any(before <= share < work.progress for share in _SHOWN_EARLY)
        early = {"so_far": work.review()} if due and isinstance(work, Grading) else {}
        done = round(work.progress, 3)
        return _line("progress", stage=work.stage, done=done, **early), _saved(work)
    if isinstance(work, Grading):
        # Nobody waits for these while they step through the shots, so there is time for more.
        hunting = Hunting(work.record, 2 * trials_for(work.record.rules))
        return _line("review", review=work.review()), _saved(hunting)
    return _line("hiding", hiding=work.hiding()), None


def _saved(work: Grading | Hunting) -> bytes:
    # Compressed, since the server holds it for each of a whole class's reviews.
    return zlib.compress(pickle.dumps(work), 1)


def _line(kind: str, **fields: object) -> bytes:
    return encode({"type": kind, **fields}) + b"\n"
