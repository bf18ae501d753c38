"""The results so far, and the withdrawal of bots that hang.

Results arrive in any order, and are judged in the order of the schedule. So who is withdrawn, and
when, does not depend on the number of cores.
"""

from collections.abc import Iterator

from seabattle.arena.contest import Contest
from seabattle.arena.match import Forfeit, Match, Result, winner_after

MAX_STALLS = 3  # in a row
# A bot that hangs in every other game never does so three times in a row.
_MANY_STALLS = 10
_IN_A_ROW = f"was withdrawn after running out of time in {MAX_STALLS} games in a row"


class Scorecard:
    """For one match."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.cut_short = False  # a bot has been withdrawn, and the other games need no playing
        self._results: dict[int, Result] = {}
        self._judged = 0
        self._stalls = [0, 0]

    def __len__(self) -> int:
        return len(self._results)

    @property
    def results(self) -> list[Result]:
        return [self._results[game] for game in sorted(self._results)]

    def series(self) -> Iterator[tuple[Match, int]]:
        return ((self.match, start) for start in self.match.series_starts)

    def wants(self, match: Match) -> bool:
        return not self.cut_short

    def in_vain(self, number: int, game: int) -> bool:
        """Did this game come after a withdrawal, so that one core would never have played it?"""
        return self.cut_short and game >= self._judged

    def enter(self, result: Result) -> None:
        self._results.setdefault(result.game, result)
        while not self.cut_short and (next_result := self._results.get(self._judged)):
            self._judged += 1
            stalled = next_result.stalled
            self._stalls = [self._stalls[seat] + 1 if seat in stalled else 0 for seat in (0, 1)]
            if MAX_STALLS in self._stalls:
                self._forfeit_the_rest()

    def _forfeit_the_rest(self) -> None:
        """Waiting out the time limit in each of a thousand games would take hours."""
        forfeits = tuple(Forfeit(s, _IN_A_ROW) for s in (0, 1) if self._stalls[s] == MAX_STALLS)
        winner = winner_after(forfeits, len(self.match.entrants))
        for game in range(self._judged, self.match.games):
            self._results[game] = Result(game, winner, forfeits=forfeits)
        self.cut_short = True


class _Conduct:
    """How often one player has run out of time."""

    def __init__(self) -> None:
        self._games = self._stalls = self._in_a_row = 0

    def judge(self, stalled: bool) -> str | None:
        """Count one more game, and give the reason to withdraw the player, if there is one."""
        self._games += 1
        self._stalls += stalled
        self._in_a_row = self._in_a_row + 1 if stalled else 0
        if self._in_a_row == MAX_STALLS:
            return _IN_A_ROW
        if self._stalls >= max(_MANY_STALLS, self._games / _MANY_STALLS):
            return (
                f"was withdrawn after running out of time in {self._stalls} of {self._games} games"
            )
        return None


class ContestCard:
    """For a round robin. A bot that is withdrawn forfeits all its games, even those that it had
    won, or its later opponents would gain on its earlier ones.
    """

    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self.withdrawn: dict[int, str] = {}  # the reason, for each such player
        self._results: list[dict[int, Result]] = [{} for _ in contest.matches]
        self._judged = [0] * len(contest.matches)  # games
        self._decided = 0
        self._conduct = [_Conduct() for _ in contest.terms.entrants]
        self._schedule = (
            (match, game) for match, start in contest.series() for game in match.series_from(start)
        )
        self._due = next(self._schedule, None)

    def __len__(self) -> int:
        return self._decided

    @property
    def cut_short(self) -> bool:
        return len(self._conduct) - len(self.withdrawn) < 2

    def series(self) -> Iterator[tuple[Match, int]]:
        return self.contest.series()

    def wants(self, match: Match) -> bool:
        return self.withdrawn.keys().isdisjoint(self.contest.pairs[match.number])

    def in_vain(self, number: int, game: int) -> bool:
        return not self.wants(self.contest.matches[number]) and game >= self._judged[number]

    def results_of(self, match: Match) -> list[Result]:
        played = self._results[match.number]
        if self.wants(match):
            return [played[game] for game in sorted(played)]
        return [self._forfeited(match, game) for game in range(match.games)]

    def enter(self, result: Result) -> None:
        if not self.wants(self.contest.matches[result.match]):
            return
        self._results[result.match][result.game] = result
        self._decided += 1
        while self._due:
            match, game = self._due
            if self.wants(match):
                if game not in self._results[match.number]:
                    return
                self._judge(self._results[match.number][game])
            self._due = next(self._schedule, None)

    def _judge(self, result: Result) -> None:
        self._judged[result.match] += 1
        for seat, player in enumerate(self.contest.pairs[result.match]):
            if reason := self._conduct[player].judge(seat in result.stalled):
                self.withdrawn[player] = reason
                self._decided = sum(
                    len(played) if self.wants(match) else match.games
                    for match, played in zip(self.contest.matches, self._results, strict=True)
                )

    def _forfeited(self, match: Match, game: int) -> Result:
        """A withdrawn bot's game. Its own faults are kept, since they say what to mend."""
        judged = game < self._judged[match.number]
        faults = self._results[match.number][game].forfeits if judged else ()
        forfeits = tuple(
            next((fault for fault in faults if fault.seat == seat), Forfeit(seat, reason))
            for seat, player in enumerate(self.contest.pairs[match.number])
            if (reason := self.withdrawn.get(player))
        )
        return Result(game, winner_after(forfeits, 2), forfeits=forfeits, match=match.number)


Card = Scorecard | ContestCard
