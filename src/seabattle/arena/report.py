"""A match's figures as text for a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from textwrap import wrap

from seabattle.arena.figures import Forfeits, Shots, Summary
from seabattle.arena.layout import WIDTH, columns, paragraphs
from seabattle.core.text import counted

_BAR_WIDTH = 26
_MOST_BARS = 16
_MOST_REASONS = 4  # for each player


def report(summary: Summary, block: str) -> str:
    """`block` is the character that bars are drawn with."""
    parts = [_heading(summary), _table(summary), _histogram(summary, block)]
    parts += [_forfeits(summary, seat) for seat in range(len(summary.players))]
    return paragraphs(parts)


def _heading(summary: Summary) -> Iterator[str]:
    opponent = f"{summary.against} fleets" if summary.against else summary.players[1]
    yield f"{summary.players[0]} against {opponent}"
    games = f"{counted(summary.games, 'game')} of {summary.rules}"
    if summary.strangers:
        games += " as strangers"
    elif summary.games > summary.series:
        games += f" in series of {summary.series}"
    yield f"{games}, seed {summary.seed}"


def _table(summary: Summary) -> Iterator[str]:
    alone = summary.against is not None
    rows = [["", *(["sunk"] if alone else ["wins", "share"]), "mean shots", "median"]]
    for seat, name in enumerate(summary.players):
        wins, (low, high) = summary.wins[seat], summary.win_intervals[seat]
        share = [] if alone else [f"{wins / summary.games:6.1%} ({low:.1%} to {high:.1%})"]
        shots = summary.shots[seat]
        rows.append([name, str(wins), *share, _mean(shots), f"{shots.median:g}" if shots else "-"])
    yield from columns(rows)
    yield ""
    if not alone and (drawn := summary.games - sum(summary.wins)):
        yield f"{counted(drawn, 'game')} had no winner."
    yield "Ranges are 95% confidence intervals."
    if not alone and any(summary.shots):
        yield "Shots count only the games that the player won by sinking the fleet, which"
        yield "flatters it. To measure its shooting over every game, use --against uniform."


def _mean(shots: Shots | None) -> str:
    if shots is None:
        return "-"
    span = " ({:.1f} to {:.1f})".format(*shots.interval) if shots.interval else ""
    return f"{shots.mean:.1f}{span}"


def _histogram(summary: Summary, block: str) -> Iterator[str]:
    players = {
        name: shots.histogram
        for name, shots in zip(summary.players, summary.shots, strict=True)
        if shots
    }
    if not players:
        return
    least = min(min(histogram) for histogram in players.values())
    most = max(max(histogram) for histogram in players.values())
    step = next(size for size in _round_sizes() if most // size - least // size < _MOST_BARS)
    counts = [Counter[int]() for _ in players]
    for count, histogram in zip(counts, players.values(), strict=True):
        for shots, games in histogram.items():
            count[shots // step] += games
    tallest = max(max(count.values()) for count in counts)
    rows = [["shots", *players]]
    for index in range(least // step, most // step + 1):
        label = f"{index * step}-{index * step + step - 1}" if step > 1 else str(index)
        sizes = [count[index] for count in counts]
        bars = [f"{block * ceil(_BAR_WIDTH * n / tallest)} {n}" if n else "" for n in sizes]
        rows.append([label, *bars])
    yield from columns(rows)


def _round_sizes() -> Iterator[int]:
    return (digit * 10**power for power in range(5) for digit in (1, 2, 5))


def _forfeits(summary: Summary, seat: int) -> Iterator[str]:
    groups = [group for group in summary.forfeits if group.player == seat]
    if not groups:
        return
    yield f"{summary.players[seat]} forfeited {counted(_games_in(groups), 'game')}:"
    groups.sort(key=lambda group: -len(group.games))
    for group in sorted(groups[:_MOST_REASONS], key=lambda group: group.games):
        more = f" and {len(group.games) - 1} more" if len(group.games) > 1 else ""
        line = f"  Game {group.games[0]}{more}: it {group.reason}."
        yield from wrap(line, WIDTH, subsequent_indent="    ")
        yield from (f"    | {line}" for line in group.errors)
    if others := groups[_MOST_REASONS:]:
        yield f"  And {counted(_games_in(others), 'game')} for other reasons, which --json lists."


def _games_in(groups: Sequence[Forfeits]) -> int:
    return sum(len(group.games) for group in groups)
