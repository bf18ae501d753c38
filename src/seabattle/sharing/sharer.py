"""Turns sharing on and off. While it is on, one task keeps a tunnel up or tries to."""

import asyncio
import logging
import secrets
import warnings
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from importlib import import_module
from pathlib import Path

from seabattle.sharing import providers
from seabattle.sharing.failure import TunnelError
from seabattle.sharing.providers import Provider
from seabattle.sharing.status import Status

log = logging.getLogger("seabattle")


class Sharer:
    def __init__(
        self,
        folder: Path,
        listen: Callable[[], AbstractAsyncContextManager[int]],
        chosen: Sequence[Provider] = (),
    ) -> None:
        """`listen` opens the tunnel's local port. With no `chosen` providers, public ones serve."""
        self.folder = folder
        self.listen = listen
        self.status = Status()
        self.watchers: list[Callable[[Status, Status], None]] = []  # told the old and the new
        self.mark = secrets.token_hex(8)
        # The address that the tunnel's visitors use, known a moment before it has answered.
        self.entrance: str | None = None
        self._chosen = tuple(chosen)
        self._task: asyncio.Task[None] | None = None
        self._switching = asyncio.Lock()

    @property
    def providers(self) -> tuple[Provider, ...]:
        return self._chosen or providers.installed()

    @property
    def names(self) -> list[str]:
        return [provider.name for provider in self.providers]

    async def start(self) -> None:
        """After a failure this tries again at once. Otherwise a second start does nothing."""
        async with self._switching:
            if self.status.state in ("off", "failed"):
                await self._cancel()
                self.report(Status("connecting", self.providers[0].name))
                self._task = asyncio.create_task(self._share())

    async def stop(self) -> None:
        async with self._switching:
            await self._cancel()
            self.report(Status())

    async def close(self) -> None:
        self.watchers.clear()
        await self.stop()

    def report(self, status: Status) -> None:
        before, self.status = self.status, status
        if status != before:
            for watcher in tuple(self.watchers):
                watcher(before, status)

    def fail_locally(self, error: TunnelError) -> None:
        self.report(Status("failed", failures=(error.failure_of("This computer"),)))

    async def _cancel(self) -> None:
        if self._task is not None:
            self._task.cancel()
            await asyncio.wait([self._task])
            self._task = None

    async def _share(self) -> None:
        # Its notes on ciphers that it will drop mean nothing to a host.
        warnings.filterwarnings("ignore", module="asyncssh")
        try:
            # SSH takes a while to import, which neither the start nor the games should wait for.
            await asyncio.to_thread(import_module, "seabattle.sharing.retrying")
            from seabattle.sharing.retrying import keep_shared

            await keep_shared(self)
        except Exception as error:  # or the host would watch "Connecting" for ever
            log.exception("Sharing has stopped.")
            self.fail_locally(TunnelError("local_stopped", detail=repr(error)))
