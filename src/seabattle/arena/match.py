"""What a match is, and what each of its games comes to.

A match is cut into series. Each has fresh players and random numbers of its own, so its games
depend on the seed alone, and not on which core plays it, or when.
"""

from random import Random

from msgspec import Struct

from seabattle.arena.entrants import Entrant
from seabattle.arena.names import numbered
from seabattle.core.rules import Rules


class Match(Struct, frozen=True, kw_only=True):
    entrants: tuple[Entrant, ...]  # two, or one that shoots alone
    against: str | None = None  # the style of the fleets that a lone player shoots at
    rules: Rules
    games: int
    series: int  # the games that one pair of players plays in a row
    strangers: bool = False
    seed: int
    time_limit: float
    recorded: bool = False  # each result comes with the game's record
    number: int = 0  # in a contest

    @property
    def names(self) -> list[str]:
        """Each player's name. They differ, so that a player never learns its own habits."""
        return numbered([entrant.name for entrant in self.entrants])

    @property
    def series_starts(self) -> range:
        return range(0, self.games, self.series)

    def series_from(self, start: int) -> range:
        return range(start, min(start + self.series, self.games))

    def rng(self, purpose: str, game: int) -> Random:
        return Random(f"{self.seed} {purpose} {game}")


class Forfeit(Struct, frozen=True):
    seat: int
    reason: str  # completes a sentence about the player
    errors: tuple[str, ...] = ()  # the end of its error output
    stalled: bool = False


class Result(Struct, frozen=True):
    game: int  # from 0
    winner: int | None
    shots: int | None = None  # the winner's, if it sank the whole fleet
    forfeits: tuple[Forfeit, ...] = ()
    match: int = 0  # its number
    record: bytes | None = None

    @property
    def stalled(self) -> set[int]:
        """The seats that ran out of time."""
        return {forfeit.seat for forfeit in self.forfeits if forfeit.stalled}


def winner_after(forfeits: tuple[Forfeit, ...], players: int) -> int | None:
    """The player who is left, if there is one."""
    left = set(range(players)) - {forfeit.seat for forfeit in forfeits}
    return min(left, default=None)
