"""`seabattle review`: check a finished game and grade its shots."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from seabattle.files.record import Record


@click.command("review")
@click.argument("source", metavar="RECORD")
@click.option("--all", "every_shot", is_flag=True, help="List every shot, not only the worst.")
@click.option(
    "--hunts",
    type=click.IntRange(0, 1000),
    metavar="N",
    help="Games that admiral plays against each fleet, to judge its hiding. Try 100.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the whole review as JSON.")
def command(source: str, every_shot: bool, hunts: int | None, as_json: bool) -> None:
    """Check a finished game, and say what to do better.

    RECORD is a game's link, or a file from `--save`, `/save` or the page. Every answer and both
    seals are checked first.
    """
    from seabattle.core.wire import encode

    is_link = re.search(r"(?i)://|/g/[^/.]+\W*($|[#?])", source) and not os.path.lexists(source)
    record = _fetched(source) if is_link else _read(Path(source))

    from seabattle.terminal.review import print_review, review_with_progress

    # A few games say too little about a fleet to be printed, but the JSON has always had them.
    review = review_with_progress(record, hunts if as_json else hunts or 0)
    if as_json:
        click.echo(encode(review))
    else:
        print_review(review, every_shot)


def _read(path: Path) -> "Record":
    from seabattle.files.record import MAX_RECORD_BYTES, parse_record
    from seabattle.files.text import read_bytes

    return parse_record(read_bytes(path, MAX_RECORD_BYTES), str(path))


def _fetched(link: str) -> "Record":
    import asyncio

    from seabattle.client.server import reaching
    from seabattle.client.url import parse_game_url

    async def fetch(address: str, game: str) -> "Record":
        async with reaching(address) as server:
            return await server.record(game)

    return asyncio.run(fetch(*parse_game_url(link)))
