"""A contest's figures as text for a terminal."""

from collections.abc import Iterator, Sequence
from math import ceil

from rich.cells import cell_len, set_cell_size

from seabattle.arena.layout import WIDTH, columns, paragraphs, wrapped
from seabattle.arena.ratings import AVERAGE
from seabattle.arena.standings import ContestSummary, Standing
from seabattle.core.text import counted

_NAME_WIDTH = 26  # in a table. Only a name in a wide script has more.
_ERROR_LINES = 4


def contest_report(summary: ContestSummary) -> str:
    standings = summary.standings
    parts = [_heading(summary), _table(standings), _notes(summary), *_cross_table(standings)]
    return paragraphs([*parts, *map(_forfeits, standings)])


def _heading(summary: ContestSummary) -> Iterator[str]:
    yield f"A round robin of {len(summary.standings)} players"
    games = f"{counted(summary.games, 'game')} of {summary.rules}"
    games += " as strangers" if summary.strangers else ""
    yield from wrapped(f"{games}, {summary.games_per_pair} a pair, seed {summary.seed}")


def _table(standings: Sequence[Standing]) -> Iterator[str]:
    rows = [["", "", "rating", "margin", "games", "wins", "share", "forfeits"]]
    for each in standings:
        rating = ["-", "-"] if each.rating is None else [str(each.rating), f"±{each.margin}"]
        share = f"{each.wins / each.games:.1%}" if each.games else "-"
        figures = [str(each.games), str(each.wins), share, str(_forfeited(each) or "")]
        rows.append([str(each.place), _name(each), *rating, *figures])
    if not any(each.forfeits for each in standings):
        rows = [row[:-1] for row in rows]
    return columns(rows, right=(0, *range(2, 8)))


def _notes(summary: ContestSummary) -> Iterator[str]:
    yield f"{AVERAGE} is average, and a lead of 200 wins 3 games in 4. Margins are at 95%."
    standings = summary.standings
    rated = [each for each in standings if each.rating is not None]
    if unbeaten := ", ".join(each.name for each in rated if not each.losses):
        yield from wrapped(f"Never lost, so may be stronger by any amount: {unbeaten}")
    if winless := ", ".join(each.name for each in rated if not each.wins):
        yield from wrapped(f"Never won, so may be weaker by any amount: {winless}")
    if drawn := summary.games - sum(each.wins for each in standings):
        yield f"{counted(drawn, 'game')} had no winner."


def _cross_table(standings: Sequence[Standing]) -> Iterator[Iterator[str]]:
    """In as few parts as fit the width. A column is headed by its player's row number."""
    numbers = [str(number) for number in range(1, len(standings) + 1)]
    cells = [[_wins(row, column) for column in standings] for row in standings]
    size = max(len(text) for row in [numbers, *cells] for text in row)
    room = WIDTH - len(numbers[-1]) - 1 - max(cell_len(_name(each)) for each in standings)
    gap = "  " if len(standings) * (size + 2) < room else " "
    parts = ceil(len(standings) / (room // (size + len(gap))))
    step = ceil(len(standings) / parts)
    labels = [["", ""], *([n, _name(each)] for n, each in zip(numbers, standings, strict=True))]
    for start in range(0, len(standings), step):
        rows = [
            [*label, *(text.rjust(size) for text in row[start : start + step])]
            for label, row in zip(labels, [numbers, *cells], strict=True)
        ]
        title = (
            [] if start else ["Each row's wins against the player whose number heads the column"]
        )
        yield iter([*title, *columns(rows, right=(0,), gap=gap)])


def _wins(player: Standing, opponent: Standing) -> str:
    return "-" if player is opponent else str(player.wins_against.get(opponent.name, "."))


def _forfeits(player: Standing) -> Iterator[str]:
    """One reason for each player, since a whole class may have faults."""
    if not player.forfeits:
        return
    heading = f"{player.withdrawn}, and so " if player.withdrawn else ""
    heading += f"forfeited {counted(_forfeited(player), 'game')}"
    yield from wrapped(f"{player.name} {heading}:")
    fault, *others = (fault for fault in player.forfeits if fault.reason != player.withdrawn)
    more = f" and {fault.games - 1} more" if fault.games > 1 else ""
    line = f"  Game {fault.game} against {fault.opponent}{more}: it {fault.reason}."
    yield from wrapped(line, indent="    ")
    yield from (f"    | {line}" for line in fault.errors[-_ERROR_LINES:])
    if games := sum(other.games for other in others):
        yield f"  And {counted(games, 'game')} for other reasons, which --json lists."


def _forfeited(player: Standing) -> int:
    return sum(fault.games for fault in player.forfeits)


def _name(player: Standing) -> str:
    if cell_len(player.name) <= _NAME_WIDTH:
        return player.name
    return set_cell_size(player.name, _NAME_WIDTH - 3) + "..."
