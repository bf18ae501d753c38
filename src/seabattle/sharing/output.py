"""Reads what a provider prints: first for the address, and then only to notice its end."""

import asyncio
import re
from collections.abc import Awaitable, Callable

from seabattle.core.text import printable
from seabattle.sharing.failure import TunnelError

_KEPT_BYTES = 16_384
_QUOTED = 300
_PAUSE_SECONDS = 1.0
_ESCAPES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")


class Output:
    def __init__(
        self, read: Callable[[int], Awaitable[bytes]], closed: Callable[[], Awaitable[object]]
    ) -> None:
        """`read` gives b"" at the end of the output, and `closed` waits for the tunnel's end."""
        self._read = read
        self._closed = closed
        self._kept = b""

    @property
    def last_words(self) -> str:
        """To quote in a failure. Empty if the provider has said nothing."""
        lines = [line for line in map(printable, self._text.splitlines()) if line]
        return " ".join(lines[-2:])[-_QUOTED:]

    async def address(self, pattern: str) -> str:
        while True:
            try:
                async with asyncio.timeout(_PAUSE_SECONDS):
                    more = await self._take()
            except TimeoutError:
                more = None
            # While output is coming, its last word may be half an address.
            text = self._text
            if more:
                text = text[: max(map(text.rfind, " \n")) + 1]
            if found := re.search(pattern, text):
                return found[0].lower()
            if more is False:
                raise TunnelError("ended", said=self.last_words)

    async def end(self) -> None:
        while await self._take():
            pass
        await self._closed()

    async def _take(self) -> bool:
        data = await self._read(_KEPT_BYTES // 4)
        self._kept = (self._kept + data)[-_KEPT_BYTES:]
        await asyncio.sleep(0)  # a flood of output must not hold up the games
        return bool(data)

    @property
    def _text(self) -> str:
        return _ESCAPES.sub("", self._kept.decode(errors="replace"))
