"""`seabattle arena`: a match between two players, a contest among more, or one's shots alone."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import comb, isnan
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING

import click

from seabattle.arena.styles import STYLE_SUMMARIES
from seabattle.core.text import counted, printable
from seabattle.core.wire import encode
from seabattle.files.loading import load_rules

if TYPE_CHECKING:
    from seabattle.arena.entrants import Entrant
    from seabattle.arena.records import RecordFolder
    from seabattle.arena.scorecard import Card

MAX_GAMES = 1_000_000
GAMES = 200
SERIES = 50
# Strangers have nothing to remember, and short series share out better among many cores.
STRANGERS_SERIES = 10

_STYLES = "\n".join(f"  {name:14}{summary}" for name, summary in STYLE_SUMMARIES.items())


@click.command("arena", epilog=f"\b\nStyles of fleet:\n{_STYLES}")
@click.argument("players", metavar="PLAYER...", nargs=-1)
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
    metavar="N",
    help=f"Games for each pair.  [default: {GAMES}, and fewer for over three players]",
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
@click.option("--records", metavar="DIR", help="Keep each game's record in this folder.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(
    players: tuple[str, ...],
    source: str,
    games: int | None,
    seed: int | None,
    against: str | None,
    series: int | None,
    strangers: bool,
    time_limit: float,
    jobs: int | None,
    records: str | None,
    as_json: bool,
) -> None:
    """Play a match between two levels or bots, or a round robin among more.

    A PLAYER is a level (random, cadet, sailor, captain or admiral), a bot's file, its command line
    in quotes, or a folder of bots. NAME=PLAYER gives one a name.

    \b
        seabattle arena admiral captain
        seabattle arena "python examples/bot.py" sailor --rules salvo
        seabattle arena admiral --against rim --strangers
        seabattle arena class/ Teacher=captain --records games
    """
    from seabattle.arena.contest import round_robin, usual_games
    from seabattle.arena.match import Match
    from seabattle.arena.records import RecordFolder
    from seabattle.arena.scorecard import ContestCard, Scorecard

    if isnan(time_limit):
        raise click.BadParameter("nan is not a number of seconds.", param_hint="'--time-limit'")
    if records is not None and against:
        raise click.UsageError("--records needs two players: --against plays only half a game.")
    if records == "":
        raise click.BadParameter("give a folder's name.", param_hint="'--records'")
    entrants = _entrants(players)
    if len(entrants) != 1 if against else len(entrants) < 2:
        advice = " Put each bot's command line in quotes." if len(players) > 1 else ""
        raise click.UsageError(f"Give two players or more, or one with --against STYLE.{advice}")
    is_contest = len(entrants) > 2
    terms = Match(
        entrants=entrants,
        against=against,
        rules=load_rules(source),
        games=games or (usual_games(len(entrants)) if is_contest else GAMES),
        series=series or (STRANGERS_SERIES if strangers else SERIES),
        strangers=strangers,
        seed=SystemRandom().randrange(1_000_000) if seed is None else seed,
        time_limit=time_limit,
        recorded=records is not None,
    )
    pairs = comb(len(entrants), 2) or 1
    if (total := pairs * terms.games) > MAX_GAMES:
        most = f"{pairs:,} pairs may play {MAX_GAMES // pairs:,} each, for {MAX_GAMES:,} in all."
        raise click.BadParameter(most, param_hint="'--games'")
    folder = None if records is None else RecordFolder(Path(records), terms.names)
    card = ContestCard(round_robin(terms)) if is_contest else Scorecard(terms)
    try:
        _play(card, total, jobs, folder)
    finally:
        # The games that were played are worth having, however the match ended.
        if len(card):
            click.echo(_figures(card, as_json))
        if folder and not as_json:
            _say_where(folder)
        if len(card) < total:
            click.echo(f"Stopped after {len(card)} of {counted(total, 'game')}.", err=True)


def _entrants(players: Sequence[str]) -> "tuple[Entrant, ...]":
    from seabattle.arena.layout import wrapped
    from seabattle.arena.lineup import lineup

    left_out = defaultdict(list)
    try:
        return lineup(players, lambda path, reason: left_out[reason].append(path.name))
    finally:
        for reason, names in left_out.items():
            note = printable(f"Left out {', '.join(names)}: {reason}.")
            click.echo("\n".join(wrapped(note, indent="  ")), err=True)


def _play(card: "Card", games: int, jobs: int | None, folder: "RecordFolder | None") -> None:
    from seabattle.arena.match import Match, Result
    from seabattle.arena.pool import WorkerLost, play_out
    from seabattle.arena.processes import usable_cores
    from seabattle.arena.stopping import Terminated, run_until_stopped

    def on_result(match: Match, result: Result) -> None:
        if folder is not None and result.record:
            folder.save(match, result, result.record)
        advance(len(card))

    try:
        with _progress_bar(games) as advance:
            run_until_stopped(play_out(card, jobs or usable_cores(), on_result))
    except Terminated:
        raise click.ClickException("The match was stopped by a signal.") from None
    except WorkerLost:
        raise click.ClickException("A process that was playing the match has died.") from None
    finally:
        if folder:
            folder.discard(card.in_vain)


def _figures(card: "Card", as_json: bool) -> str | bytes:
    from seabattle.arena.figures import summarise
    from seabattle.arena.report import report
    from seabattle.arena.scorecard import Scorecard

    if isinstance(card, Scorecard):
        summary = summarise(card.match, card.results)
        return encode(summary) if as_json else _encodable(report(summary, _block()))

    # These load NumPy, which a match has no need of.
    from seabattle.arena.contest_report import contest_report
    from seabattle.arena.standings import summarise_contest

    contest = summarise_contest(card)
    if as_json:
        return encode(contest)
    text = contest_report(contest)
    return _encodable(text if _encodable("±") == "±" else text.replace("±", " "))


def _say_where(folder: "RecordFolder") -> None:
    ending = f", with names that end in -run{folder.run}.json" if folder.run > 1 else ""
    where = printable(f"Kept {counted(len(folder), 'record')} in {folder.path}{ending}.")
    click.echo(_encodable(f"\n{where}\nTo see a game: seabattle review FILE"))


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
