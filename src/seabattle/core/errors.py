"""The one way in which Seabattle says no."""

from string import Formatter
from typing import Any

from seabattle.core.refusals import CODES, Code
from seabattle.core.text import counted, printable, quoted

_LONGEST_VALUE = 2_000  # characters
_UNKNOWN = Code()


class Refusal(Exception):
    """Input that changes nothing. `code` and `values` are for programs, and `message` for people.

    `Refusal("bad_fleet.touches", ship=..., other=...)` takes its words from `refusals.CODES`.
    A `message` is given only for a refusal that another program has worded.
    """

    def __init__(self, code: str, message: str | None = None, **values: object) -> None:
        self.reason = code
        self.values = {name: _plain(value) for name, value in values.items()}
        if message is None:
            code, _, cause = code.partition(".")
            message = _Words().vformat(CODES[code].words[cause], (), self.values)
            if code == "context":
                code = self.values["cause"].code
        super().__init__(code, message)
        self.code, self.message = code, message
        entry = CODES.get(code, _UNKNOWN)
        self.status, self.exit_status = entry.status, entry.exit_status
        self.retry, self.overtaken = entry.retry, entry.overtaken

    def __str__(self) -> str:
        return self.message

    def again(self) -> "Refusal":
        """A copy with no traceback, which would keep its frames and all that they hold alive."""
        copy = Refusal(self.code, self.message)
        vars(copy).update(vars(self))
        return copy


def _plain(value: object) -> Any:
    """Values come from users, and go to terminals and into JSON."""
    if isinstance(value, Refusal):
        return value.again()
    if isinstance(value, tuple | list):
        return tuple(map(_plain, value))
    if value is None or isinstance(value, int):
        return value
    return printable(str(value)[:_LONGEST_VALUE])


class _Words(Formatter):
    def convert_field(self, value: Any, conversion: str | None) -> Any:
        return quoted(value) if conversion == "q" else value

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, tuple):
            return ", ".join(value)
        return counted(value, format_spec) if format_spec.isalpha() else format(value, format_spec)
