"""A server's background tasks. If one fails, the server reports itself broken."""

import asyncio
import logging
from collections.abc import Coroutine
from contextvars import Context
from typing import Any

from seabattle.server.costs.payer import PAYER, Payer

log = logging.getLogger("seabattle")


class Tasks:
    def __init__(self) -> None:
        self.broken = False
        self._running: set[asyncio.Task[None]] = set()

    def start(
        self, job: Coroutine[Any, Any, None], payer: Payer | None = None
    ) -> asyncio.Task[None]:
        """Run `job` until it ends or is cancelled. With no `payer` it is the server's own."""
        context = Context()
        if payer is not None:
            context.run(PAYER.set, payer)
        task = asyncio.create_task(job, context=context)
        self._running.add(task)
        task.add_done_callback(self._finished, context=context)
        return task

    async def cancel(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.broken = True
            log.error("Part of the server has stopped. Restart it.", exc_info=error)
