"""`seabattle copy`."""

from typing import TYPE_CHECKING

import click

from seabattle.core.text import counted

if TYPE_CHECKING:
    from seabattle.store.copying import CopyReport


@click.command()
@click.argument("source")
@click.argument("target")
def command(source: str, target: str) -> None:
    """Copy all games to another database, to back them up or to move.

    SOURCE and TARGET are each an SQLite file or a postgresql:// URL. The source may be in use.
    Nothing in the target is replaced, so copying again adds only what is new.
    """
    import asyncio

    report = asyncio.run(_copy(source, target))
    click.echo(f"Copied {counted(report.copied, 'game')}; {report.unchanged} were up to date.")
    if report.left:
        raise click.ClickException(
            "These games were not copied, as they have gaps or went differently in the target: "
            + ", ".join(sorted(report.left))
        )


async def _copy(source: str, target: str) -> "CopyReport":
    from seabattle.store.copying import copy_games
    from seabattle.store.opening import open_store

    async with open_store(source, create=False) as origin, open_store(target) as destination:
        return await copy_games(origin, destination)
