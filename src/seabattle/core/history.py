"""A sequence that never changes, yet grows in constant time."""

from seabattle.core.view import Entry


class History:
    """Successive histories share one list, and each sees only its own length of it."""

    __slots__ = ("_entries", "_length")

    def __init__(self, entries: list[Entry]) -> None:
        self._entries = entries
        self._length = len(entries)

    def __len__(self) -> int:
        return self._length

    def plus(self, *new: Entry) -> "History":
        entries = self._entries
        if len(entries) != self._length:  # another history has appended to it, so copy
            entries = entries[: self._length]
        entries.extend(new)
        return History(entries)

    def since(self, start: int) -> list[Entry]:
        return self._entries[start : self._length]
