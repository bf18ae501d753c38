"""The refusals of a database that does not work."""

from seabattle.core.errors import Refusal
from seabattle.core.text import printable


class StoreFailed(Refusal):
    def __init__(self, cause: str, reason: str = "store_failed") -> None:
        super().__init__(reason, detail=cause)
        self.cause = printable(cause)


class Damaged(StoreFailed):
    """A statement met a damaged page. Others may still work."""

    def __init__(self, table: str) -> None:
        super().__init__(f"its {table} table has a damaged page", "store_failed.damaged")
