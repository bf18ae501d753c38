"""One tunnel's life: it connects, gives an address, answers there, and at last drops."""

import asyncio
from collections.abc import Awaitable
from contextlib import AsyncExitStack, suppress

from msgspec.structs import replace

from seabattle.sharing.failure import TunnelError
from seabattle.sharing.folder import Folder
from seabattle.sharing.probe import wait_for_answer
from seabattle.sharing.program import program_tunnel
from seabattle.sharing.providers import Program, Provider
from seabattle.sharing.sharer import Sharer
from seabattle.sharing.ssh import ssh_tunnel
from seabattle.sharing.status import Failure, Status

ADDRESS_SECONDS = 15  # for a provider to give an address
ANSWER_SECONDS = 15  # for that address to answer
# A connection can stay up while its address is dead, so the address is checked again and again.
CHECK_SECONDS = 30
SILENCE_SECONDS = 60


async def run_tunnel(
    sharer: Sharer, provider: Provider, port: int, folder: Folder, failures: tuple[Failure, ...]
) -> None:
    """It raises if the tunnel never comes up, and returns when it drops."""

    def progress(step: Status) -> None:
        if sharer.status.state != "failed":  # the causes stay on show during later tries
            sharer.report(replace(step, failures=failures, dropped=sharer.status.dropped))

    async def serve(address: str) -> None:
        await asyncio.sleep(provider.dns_seconds)
        await wait_for_answer(address, sharer.mark, ANSWER_SECONDS)
        moved = folder.last_address not in (None, address)
        folder.remember(address)
        sharer.report(Status("on", provider.name, address, moved=moved))
        with suppress(TunnelError):
            while True:
                await asyncio.sleep(CHECK_SECONDS)
                await wait_for_answer(address, sharer.mark, SILENCE_SECONDS)

    progress(Status("connecting", provider.name))
    if isinstance(provider.via, Program):
        tunnel = program_tunnel(provider.via, port, folder)
    else:
        tunnel = ssh_tunnel(provider.via, port, folder)
    async with AsyncExitStack() as stack:
        output = None
        try:
            async with asyncio.timeout(ADDRESS_SECONDS):
                output = await stack.enter_async_context(tunnel)
                sharer.entrance = await output.address(provider.address)
        except TimeoutError:
            said = output.last_words if output else ""
            raise TunnelError("no_address", seconds=ADDRESS_SECONDS, said=said) from None
        progress(Status("checking", provider.name))
        await _first(serve(sharer.entrance), output.end())
        if sharer.status.state != "on":
            raise TunnelError("ended_early")
        sharer.report(Status("connecting", provider.name, dropped=True))


async def _first(*jobs: Awaitable[None]) -> None:
    """Run `jobs` until one of them ends, and raise its error if it has one."""
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
