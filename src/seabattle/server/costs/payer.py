"""Whoever the running task works for: a connection, or a game whose computer is thinking.

The payer is a context variable, so whatever costs something can charge for it wherever it is
called from, and a new route has nothing to remember.
"""

from asyncio import Future
from contextvars import ContextVar

from seabattle.core.errors import Refusal

TUNNEL_ADDRESS = "tunnel"  # all of its visitors


class Payer:
    __slots__ = ("__weakref__", "_waits", "address", "credit", "refusal")

    def __init__(self, address: str) -> None:
        self.address = address
        self.credit = 0  # bytes of the database for which it has already waited
        self.refusal: Refusal | None = None  # once it is stopped
        self._waits: tuple[Future[None], ...] = ()

    def hold(self, size: int) -> None:
        """Count `size` more bytes of memory as this payer's, until `let_go`."""

    def let_go(self) -> None:
        pass

    def stop(self, refusal: Refusal) -> None:
        """Refuse whatever it waits for, now and from now on."""
        self.refusal = refusal
        for signal in self._waits:
            if not signal.done():
                signal.set_result(None)

    def check(self) -> None:
        if self.refusal:
            raise self.refusal.again()

    async def wait(self, signal: Future[None]) -> None:
        """Wait for `signal`, unless the payer is stopped first. Either way it is then done."""
        self._waits += (signal,)
        try:
            if not self.refusal:
                await signal
        finally:
            signal.cancel()
            self._waits = tuple(other for other in self._waits if other is not signal)
        # Not set on the future: its traceback would make a cycle of all that the callers hold.
        self.check()


PAYER: ContextVar[Payer] = ContextVar("payer", default=Payer("server"))  # noqa: B039 (shared)
