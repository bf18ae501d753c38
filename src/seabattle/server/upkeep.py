"""What a server does to its store in the background."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress

from seabattle.core.errors import Refusal
from seabattle.core.text import counted
from seabattle.store.base import Store

log = logging.getLogger("seabattle")

_HOUR = 3_600
_DAY = 86_400
_RETRY = 10


async def tidy(store: Store, days: float | None, is_failing: Callable[[], bool]) -> None:
    """Delete what is old each hour, and sooner while writes fail, since the disk may be full."""
    while True:
        if days is not None:
            with suppress(Refusal):
                if deleted := await store.log.delete_idle(days * _DAY):
                    log.info("Deleted %s.", counted(deleted, "old game"))
            with suppress(Refusal):
                if deleted := await store.profiles.delete_idle(days * _DAY):
                    log.info("Deleted %s.", counted(deleted, "old profile"))
            with suppress(Refusal):
                if deleted := await store.tournaments.delete_idle(days * _DAY):
                    log.info("Deleted %s.", counted(deleted, "old tournament"))
        with suppress(Refusal):
            await store.nodes.forget_dead()
            await store.profiles.delete_passes(_HOUR)
        due = time.monotonic() + _HOUR
        await asyncio.sleep(_RETRY)
        while not is_failing() and time.monotonic() < due:  # noqa: ASYNC110 (a slow poll will do)
            await asyncio.sleep(1)


async def look_for_damage(store: Store) -> None:
    while True:
        try:
            await store.check()
        except Refusal:
            await asyncio.sleep(_HOUR)
        else:
            await asyncio.sleep(_DAY)
