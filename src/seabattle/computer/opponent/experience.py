"""What finished games have shown of one opponent. It is plain data, so it needs no NumPy."""

from msgspec import Struct

from seabattle.core.rules import Rules


class Experience(Struct, frozen=True, cache_hash=True):
    """With no arguments, a stranger. It holds for one rule set, and lists the oldest game first."""

    rules: Rules | None = None
    fleets: tuple[tuple[int, ...], ...] = ()  # where they hid: a place for each ship
    searches: tuple[tuple[int, ...], ...] = ()  # where they shot: cells, in order
    belief: tuple[float, ...] = ()  # in each habit, as the one behind their last fleet
    shares: tuple[float, ...] = ()  # of each habit, over their recent fleets


STRANGER = Experience()
