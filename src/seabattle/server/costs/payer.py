"""Whoever the running task works for: a connection, or a game whose computer is thinking.

The payer is a context variable, so whatever costs something can charge for it wherever it is
called from, and a new route has nothing to remember.
"""

from asyncio import Future
from contextvars import ContextVar
from typing import Any, TypeVar

from seabattle.core.errors import Refusal

T = TypeVar("T")


class Payer:
    __slots__ = ("__weakref__", "_waits", "address", "credit", "refusal")

    def __init__(self, address: str) -> None:
        self.address = address
        self.credit = 0  # bytes of the database for which it has already waited
        self.refusal: tuple[str, str] | None = None  # a code and a message, once it is stopped
        self._waits: tuple[Future[Any], ...] = ()

    def hold(self, size: int) -> None:
        """Count `size` more bytes of memory as this payer's, until `let_go`."""

    def let_go(self) -> None:
        pass

    def stop(self, code: str, message: str) -> None:
        """Refuse whatever it waits for, now and from now on."""
        self.refusal = (code, message)
        for wait in self._waits:
            if not wait.done():
                wait.set_exception(Refusal(code, message))

    def check(self) -> None:
        if self.refusal:
            raise Refusal(*self.refusal)

    async def wait(self, future: Future[T]) -> T:
        """`future`'s result, unless the payer is stopped first."""
        self._waits += (future,)
        try:
            self.check()
            return await future
        finally:
            future.cancel()
            self._waits = tuple(wait for wait in self._waits if wait is not future)
            del future  # or an exception's traceback would make a cycle with it


PAYER: ContextVar[Payer] = ContextVar("payer", default=Payer("server"))  # noqa: B039 (shared)
