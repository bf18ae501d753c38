"""`seabattle join`: take a seat in a network game from the terminal."""

from typing import TYPE_CHECKING, Any

import click

from seabattle.cli.seating import (
    SeatOptions,
    pace_from,
    pace_options,
    play_seat,
    run,
    seat_options,
    seat_options_from,
)
from seabattle.core.errors import Refusal
from seabattle.core.rules import LEVELS
from seabattle.files.loading import load_rules

if TYPE_CHECKING:
    from seabattle.client.server import Pace


@click.command("join")
@click.argument("link")
@seat_options
@click.option("--rules", metavar="RULES", help="In a new game, a preset or a rule file.")
@click.option(
    "--opponent",
    type=click.Choice(("friend", *LEVELS), case_sensitive=False),
    help="In a new game, a friend (the default) or the server's computer at this level.",
)
@pace_options
def command(link: str, rules: str | None, opponent: str | None, **options: Any) -> None:
    """Play a network game in the terminal.

    LINK is an invite link. The same command resumes your seat later. Given a server's address
    alone, this starts a new game there.
    """
    run(_join(link, seat_options_from(options), rules, opponent, pace_from(options)))


async def _join(
    text: str, seating: SeatOptions, source: str | None, opponent: str | None, pace: "Pace"
) -> int:
    from seabattle.client.saved_seats import SavedSeats
    from seabattle.client.seating import start_game, take_seat
    from seabattle.client.server import reaching
    from seabattle.client.url import GameUrl, parse_url

    link = parse_url(text)
    if link.game is not None and (source or opponent or pace.clock or not pace.hurry):
        raise Refusal("bad_link.options", server=link.server)
    seats = SavedSeats()
    async with reaching(link.server) as server:
        # All that can be refused comes before a seat is taken.
        if link.game is None:
            rules = load_rules(source or "classic")
            fleet = seating.fleet(rules)
            held = await start_game(server, seats, rules, opponent or "friend", pace, seating.name)
        else:
            fleet = seating.fleet((await server.view(link.game)).rules)
            held = await take_seat(server, seats, link, seating.name)
        resume = f"seabattle join {GameUrl(link.server, link.game or held.saved.games[0])}"
        status, _ = await play_seat(server, held, seating, fleet, resume)
        return status
