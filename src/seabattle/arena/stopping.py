"""Lets a process that is told to stop clean up first, as it does after Ctrl-C."""

import asyncio
import signal
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")

_SIGNALS = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]


class Terminated(Exception):
    """The work was cancelled before its end."""


def run_until_stopped(work: Coroutine[Any, Any, T]) -> T:
    """`asyncio.run`, except that SIGTERM or a closed terminal cancels `work`."""
    try:
        return asyncio.run(_listening(work))
    except asyncio.CancelledError:
        raise Terminated from None


async def _listening(work: Coroutine[Any, Any, T]) -> T:
    task = asyncio.current_task()
    assert task is not None

    def cancel_once() -> None:
        if not task.cancelling():  # a second signal must not cut the cleaning short
            task.cancel()

    def stop(*_: object) -> None:
        task.get_loop().call_soon_threadsafe(cancel_once)

    # An ignored signal stays ignored: that is how `nohup` works.
    heard = [number for number in _SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, stop) for number in heard}
    try:
        return await work
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
