"""The refusals of a database that does not work."""

from seabattle.core.errors import Refusal
from seabattle.core.text import printable


class StoreFailed(Refusal):
    def __init__(self, cause: str, advice: str = "Try again.") -> None:
        cause = printable(cause)
        super().__init__("store_failed", f"The server's database failed: {cause}. {advice}")
        self.cause = cause


class Damaged(StoreFailed):
    """A statement met a damaged page. Others may still work."""

    def __init__(self, table: str) -> None:
        super().__init__(
            f"its {table} table has a damaged page",
            "Its host should run `seabattle copy`, and serve the copy.",
        )
