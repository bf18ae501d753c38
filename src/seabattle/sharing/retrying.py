"""Which provider to try next, and when. It never gives up: only the host turns sharing off."""

import asyncio
import time

from seabattle.core.errors import Refusal
from seabattle.sharing.failure import TunnelError, explained
from seabattle.sharing.folder import Folder, open_folder
from seabattle.sharing.providers import Provider
from seabattle.sharing.sharer import Sharer
from seabattle.sharing.status import Failure, Status
from seabattle.sharing.tunnel import run_tunnel

# After a drop, a provider that keeps the address is waited for before the others are tried.
RETURN_SECONDS = 30
FIRST_PAUSE, LONGEST_PAUSE = 0.5, 60.0


async def keep_shared(sharer: Sharer) -> None:
    while True:
        try:
            with open_folder(sharer.folder) as folder:
                async with sharer.listen() as port:
                    await _keep_up(sharer, port, folder)
        except Refusal as refusal:
            sharer.fail_locally(TunnelError("local_port", message=refusal.message))
        except OSError as error:
            path = error.filename or sharer.folder
            sharer.fail_locally(TunnelError("local_file", path=str(path), **explained(error)))
        await asyncio.sleep(LONGEST_PAUSE)


async def _keep_up(sharer: Sharer, port: int, folder: Folder) -> None:
    favourite: Provider | None = None  # it can bring back the address that friends have
    wait_until, pause = 0.0, FIRST_PAUSE
    while True:
        waiting = time.monotonic() < wait_until
        order = sorted(sharer.providers, key=lambda provider: provider != favourite)
        failures: tuple[Failure, ...] = ()
        for provider in order[:1] if waiting else order:
            began = time.monotonic()
            try:
                await run_tunnel(sharer, provider, port, folder, failures)
            except TunnelError as error:
                failures += (error.failure_of(provider.name),)
                continue
            favourite = provider if provider.keeps_address else None
            wait_until = time.monotonic() + RETURN_SECONDS if favourite else 0.0
            if time.monotonic() - began > LONGEST_PAUSE:  # one that keeps dropping is not hurried
                pause = FIRST_PAUSE
            break
        else:
            if not waiting:
                sharer.report(Status("failed", failures=failures, dropped=sharer.status.dropped))
                pause = max(pause, 16 * FIRST_PAUSE)
        await asyncio.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE)
