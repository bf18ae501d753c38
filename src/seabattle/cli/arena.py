"""`seabattle arena`: a match between two players, or one player's shots alone."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import isnan
from random import SystemRandom

import click

from seabattle.arena.styles import STYLE_SUMMARIES
from seabattle.core.text import counted
from seabattle.core.wire import encode
from seabattle.files.loading import load_rules

MAX_GAMES = 1_000_000
SERIES = 50
# Strangers have nothing to remember, and short series share out better among many cores.
STRANGERS_SERIES = 10

_STYLES = "\n".join(f"  {name:14}{summary}" for name, summary in STYLE_SUMMARIES.items())


@click.command("arena", epilog=f"\b\nStyles of fleet:\n{_STYLES}")
@click.argument("players", metavar="PLAYER [PLAYER]", nargs=-1)
@click.option(
    "--rules",
    "source",
    default="classic",
    show_default=True,
    metavar="RULES",
    help="A preset or a rule file.",
)
@click.option(
    "--games",
    type=click.IntRange(1, MAX_GAMES),
    default=200,
    show_default=True,
    metavar="N",
    help="How many games to play.",
)
@click.option(
    "--seed",
    type=int,
    metavar="N",
    help="Repeat a match, on any number of cores.",
)
@click.option(
    "--against",
    type=click.Choice(list(STYLE_SUMMARIES), case_sensitive=False),
    metavar="STYLE",
    help="Count one player's shots against fleets of this style, which never fire back.",
)
@click.option(
    "--series",
    type=click.IntRange(1, MAX_GAMES),
    metavar="N",
    help=f"Games in a row on one core, before both players start afresh.  [default: {SERIES}]",
)
@click.option("--strangers", is_flag=True, help="Change names each game, so that no one learns.")
@click.option(
    "--time-limit",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=5,
    show_default=True,
    metavar="SECONDS",
    help="How long a bot may take over a move.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Series to play at once.  [default: one for each core]",
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(
    players: tuple[str, ...],
    source: str,
    games: int,
    seed: int | None,
    against: str | None,
    series: int | None,
    strangers: bool,
    time_limit: float,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Play a match between levels or bots.

    A PLAYER is a level (random, cadet, sailor, captain or admiral) or a bot's command line, in
    quotes.

    \b
        seabattle arena admiral captain
        seabattle arena "python examples/bot.py" sailor --rules salvo
        seabattle arena admiral --against rim --strangers
    """
    from seabattle.arena.entrants import parse_entrant
    from seabattle.arena.figures import summarise
    from seabattle.arena.match import Match
    from seabattle.arena.pool import Scorecard, WorkerLost, play_match
    from seabattle.arena.processes import usable_cores
    from seabattle.arena.report import report
    from seabattle.arena.stopping import Terminated, run_until_stopped

    if len(players) != (1 if against else 2):
        advice = " Put each bot's command line in quotes." if len(players) > 2 else ""
        raise click.UsageError(f"Give two players, or one with --against STYLE.{advice}")
    if isnan(time_limit):
        raise click.BadParameter("nan is not a number of seconds.", param_hint="'--time-limit'")
    match = Match(
        entrants=tuple(map(parse_entrant, players)),
        against=against,
        rules=load_rules(source),
        games=games,
        series=series or (STRANGERS_SERIES if strangers else SERIES),
        strangers=strangers,
        seed=SystemRandom().randrange(1_000_000) if seed is None else seed,
        time_limit=time_limit,
    )
    card = Scorecard(match)
    try:
        with _progress_bar(games) as advance:
            run_until_stopped(play_match(card, jobs or usable_cores(), advance))
    except Terminated:
        raise click.ClickException("The match was stopped by a signal.") from None
    except WorkerLost:
        raise click.ClickException("A process that was playing the match has died.") from None
    finally:
        # The games that were played are worth having, however the match ended.
        if results := card.results:
            summary = summarise(match, results)
            click.echo(encode(summary) if as_json else _encodable(report(summary, _block())))
        if len(results) < games:
            click.echo(f"Stopped after {len(results)} of {counted(games, 'game')}.", err=True)


@contextmanager
def _progress_bar(games: int) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    with progress.Progress(
        "Playing", *columns, console=Console(stderr=True), transient=True
    ) as bar:
        task = bar.add_task("", total=games)
        yield lambda played: bar.update(task, completed=played)


def _block() -> str:
    return "█" if _encodable("█") == "█" else "#"


def _encodable(text: str) -> str:
    return text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding)
