"""`seabattle bot`: the computer player on standard input and output."""

import sys
from functools import partial
from random import Random

import click

from seabattle.core.levels import LEVELS, Level


@click.command("bot")
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    default=LEVELS[-1],
    show_default=True,
    help="How well it plays.",
)
@click.option(
    "--seed",
    type=int,
    envvar="SEABATTLE_SEED",
    metavar="N",
    help="Give the same answers to the same input.",
)
def command(level: Level, seed: int | None) -> None:
    """Be a bot: read views and write commands, one JSON object to a line.

    This is the computer player, for programs. It remembers each opponent by name until its input
    ends. To play against it yourself, use `seabattle play`.
    """
    from seabattle.arena.as_bot import serve_as_bot

    warn = partial(click.echo, err=True)
    if sys.stdin is None:  # closed, so the input has already ended
        return
    if sys.stdin.isatty():
        warn("Waiting for views, one JSON object to a line. To play yourself: seabattle play")
    serve_as_bot(level, Random(seed), sys.stdin.buffer, sys.stdout.buffer, warn)
