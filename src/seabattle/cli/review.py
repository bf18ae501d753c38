"""`seabattle review`: check a saved game and grade its shots."""

from pathlib import Path

import click


@click.command("review")
@click.argument("path", metavar="RECORD", type=click.Path(path_type=Path))
@click.option("--all", "every_shot", is_flag=True, help="List every shot, not only the worst.")
@click.option(
    "--hunts",
    type=click.IntRange(0, 1000),
    metavar="N",
    help="Games that admiral plays against each fleet. More give a surer verdict on its hiding.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the whole review as JSON.")
def command(path: Path, every_shot: bool, hunts: int | None, as_json: bool) -> None:
    """Check a saved game and grade its shots.

    RECORD is a file from `seabattle play --save`, or downloaded from the page. Every answer and
    both seals are checked first.
    """
    from seabattle.core.wire import encode
    from seabattle.files.record import MAX_RECORD_BYTES, parse_record
    from seabattle.files.text import read_bytes

    record = parse_record(read_bytes(path, MAX_RECORD_BYTES), str(path))

    from seabattle.terminal.review import print_review, review_with_progress

    review = review_with_progress(record, hunts)
    if as_json:
        click.echo(encode(review))
    else:
        print_review(review, every_shot)
