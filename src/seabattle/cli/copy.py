"""`seabattle copy`."""

from typing import TYPE_CHECKING

import click

from seabattle.core.errors import Refusal
from seabattle.core.text import counted

if TYPE_CHECKING:
    from seabattle.store.copying import CopyReport


@click.command()
@click.argument("source")
@click.argument("target")
def command(source: str, target: str) -> None:
    """Copy games, profiles and tournaments to another database, to back up or to move.

    SOURCE and TARGET are each an SQLite file or a postgresql:// URL. The source may be in use.
    No move in the target is replaced, so copying again adds only what is new.
    """
    import asyncio
    import logging

    logging.getLogger("seabattle").setLevel(logging.ERROR)  # the report names the damage
    report = asyncio.run(_copy(source, target))
    click.echo(f"Copied {counted(report.copied, 'game')}; {report.unchanged} were up to date.")
    if report.clock_lost:
        click.echo("The source's clock table is damaged. The time was taken from the games.")
    lines = [f"  {game}: {report.causes[game]}." for game in report.left]
    if lines:
        lines.insert(0, "These games were not copied in full:")
    if report.unnamed:
        lines.append(f"Other games may be lost, whose codes are not known: {report.unnamed}.")
    lines += (f"The {name} table is damaged, and was copied in part." for name in report.cut_short)
    for code in report.tournaments_left:
        lines.append(f"Tournament {code} was not copied: it went differently in the target.")
    if lines:
        raise click.ClickException("\n".join(lines))


async def _copy(source: str, target: str) -> "CopyReport":
    from seabattle.store.copying import copy_games
    from seabattle.store.opening import is_same_store, open_store

    if is_same_store(source, target):
        raise Refusal("bad_store.same")
    async with open_store(source, create=False) as origin, open_store(target) as destination:
        return await copy_games(origin, destination)
