"""`seabattle play`: a game against the computer or a friend, line by line, with no server."""

from pathlib import Path
from random import Random

import click
from click.core import ParameterSource

from seabattle.computer.levels import SUMMARIES
from seabattle.core.commands import Place
from seabattle.core.errors import Refusal
from seabattle.core.levels import LEVELS, Level
from seabattle.core.limits import MAX_SHIPS
from seabattle.core.rules import Rules
from seabattle.core.text import printable
from seabattle.core.view import View
from seabattle.files.loading import load_fleet, load_rules
from seabattle.files.rule_options import adjusted
from seabattle.files.saving import beside, check_replaceable, rescue, unwritable
from seabattle.terminal.console import NEVER_ENDS, Console, PlayerLeft
from seabattle.terminal.person import Person

_LEVELS = "\b\nLevels:\n" + "\n".join(f"  {level:9}{line}" for level, line in SUMMARIES.items())
_FAREWELLS = {
    "quit": "You left the game.",
    "end of input": "The input ended before the game did.",
    "endless line": NEVER_ENDS,
    "interrupt": "The game was interrupted.",
}


@click.command("play", epilog=_LEVELS)
@click.argument("source", metavar="[RULES]", default="classic")
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    help="The computer's level. By default the rules choose it.",
)
@click.option("--seed", type=int, metavar="N", help="The same seed and input give the same game.")
@click.option("--fleet", metavar="FILE", help="Place your ships as this fleet file says.")
@click.option("--auto", is_flag=True, help="Play your side at random too.")
@click.option("--save", metavar="FILE", help="Write the game's record, for seabattle review.")
@click.option("--size", metavar="N|RxC", help="Change the grid, as in 12 or 8x12.")
@click.option(
    "--ships",
    type=click.IntRange(1, MAX_SHIPS),
    metavar="N",
    help="Change the number of ships, where they are all alike, as in fog.",
)
@click.option("--two", is_flag=True, help="Two people take turns at this console.")
@click.option("--names", nargs=2, metavar="NAME NAME", help="With --two: the players' names.")
@click.option(
    "--quick", is_flag=True, help="With --two: show no fleet once placed, and hand nothing over."
)
@click.option("--resume", is_flag=True, help="With --two: go on with the last unfinished game.")
def command(
    source: str,
    level: Level | None,
    seed: int | None,
    fleet: str | None,
    auto: bool,
    save: str | None,
    size: str | None,
    ships: int | None,
    two: bool,
    names: tuple[str, str] | None,
    quick: bool,
    resume: bool,
) -> None:
    """Play against the computer or a friend, line by line.

    RULES is a preset's name or a rule file's path, and classic if left out.
    """
    if two:
        _refuse("bad_option.not_with_two", level=level, fleet=fleet, auto=auto)
    else:
        _refuse("bad_option.only_with_two", names=names, quick=quick, resume=resume)
    if resume:
        _refuse("bad_option.not_with_resume", names=names, quick=quick, size=size, ships=ships)
        if click.get_current_context().get_parameter_source("source") != ParameterSource.DEFAULT:
            raise Refusal("bad_option.not_with_resume", option="RULES")
    rules = adjusted(load_rules(source), level, size, ships)
    placed = None if fleet is None else load_fleet(fleet, rules)
    if save is not None:
        check_replaceable(Path(save), inputs=[Path(name) for name in (source, fleet) if name])
    console = Console()
    try:
        if two:
            _play_two(None if resume else rules, Random(seed), names, quick, save)
        else:
            _play_computer(console, rules, Random(seed), placed, auto, save)
    except (PlayerLeft, KeyboardInterrupt) as error:
        left = error if isinstance(error, PlayerLeft) else PlayerLeft("interrupt")
        console.say(_FAREWELLS[left.how])
        raise click.exceptions.Exit(left.status) from None


def _refuse(reason: str, **options: object) -> None:
    for name, value in options.items():
        if value not in (None, False):
            raise Refusal(reason, option=f"--{name}")


def _play_computer(
    console: Console,
    rules: Rules,
    chance: Random,
    placed: Place | None,
    auto: bool,
    save: str | None,
) -> None:
    person = Person(console, rules, Random(chance.getrandbits(128)), placed, auto)

    def keep(view: View) -> None:
        if save is not None:
            _save(view, Path(save))

    person.prepare()
    person.explain_battle()
    # asyncio is the slowest import of all, and the opening questions don't need it.
    import asyncio

    from seabattle.terminal.local_game import play_computer

    asyncio.run(play_computer(rules, person, chance, keep))


def _play_two(
    rules: Rules | None,
    chance: Random,
    given: tuple[str, str] | None,
    quick: bool,
    save: str | None,
) -> None:
    """With no `rules`, it resumes."""
    import asyncio

    from seabattle.terminal.local_series import ask_names, resume_series, start_series, with_name
    from seabattle.terminal.shared_console import SharedConsole

    names: list[str] = []
    for name in given or ():
        names = with_name(names, name)
    console = SharedConsole()
    console.check_clearing()

    kept: list[View] = []

    def keep(view: View) -> None:
        if save is not None:
            _save(view, beside(Path(save)) if kept else Path(save))
        kept.append(view)

    if rules is None:
        asyncio.run(resume_series(console, chance, keep))
    else:
        asyncio.run(start_series(console, rules, names or ask_names(console), quick, chance, keep))


def _save(view: View, path: Path) -> None:
    """It replaces the file, and in place: scripts read that very path, which may be a pipe."""
    from seabattle.files.record import encode_record, record_of

    record = encode_record(record_of(view))
    try:
        path.write_bytes(record)
    except OSError as error:
        message = unwritable(path, error).message
        if rescued := rescue(record):
            message += f" The record is in {rescued} instead."
        raise click.ClickException(printable(message)) from None
    click.echo(printable(f"Saved the game in {path}"), err=True)
