"""`seabattle host`: a server and its first seat, in one command."""

from functools import partial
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
from seabattle.cli.server_options import server_options, settings_from
from seabattle.core.rules import Rules
from seabattle.files.loading import load_rules

if TYPE_CHECKING:
    from seabattle.client.server import Pace
    from seabattle.server.settings import Settings

_REACH = {
    "computer": "Only this computer can reach it.",
    "network": "It works for anyone on this network. For a friend somewhere else, add --share.",
}


@click.command("host")
@click.argument("source", metavar="[RULES]", default="classic")
@seat_options
@pace_options
@click.option("--new", is_flag=True, help="Start a new game, even if your last one is unfinished.")
@server_options
def command(source: str, new: bool, **options: Any) -> None:
    """Start a server, invite a friend, and play in the terminal.

    RULES is a preset's name or a rule file's path, and classic if left out. The same command
    resumes an unfinished game.
    """
    seating, pace = seat_options_from(options), pace_from(options)
    run(_host(load_rules(source), pace, new, seating, settings_from(options)))


async def _host(
    rules: Rules, pace: "Pace", new: bool, seating: SeatOptions, settings: "Settings"
) -> int:
    import logging

    from seabattle.cli.host_sharing import keep_informed, share
    from seabattle.client.saved_seats import SavedSeats
    from seabattle.client.seating import hosted_game, start_game
    from seabattle.client.server import reaching
    from seabattle.client.url import GameUrl
    from seabattle.server.running import serving
    from seabattle.terminal.hosting import wait_for_opponent

    if not (seating.plain or seating.bot):
        logging.getLogger().addHandler(logging.NullHandler())  # a warning would tear the screen
    say = seating.console.say
    fleet, seats = seating.fleet(rules), SavedSeats()
    async with serving(settings) as running, reaching(running.url, direct=True) as server:
        if settings.share:
            await share(running.sharer, say)
        invite = await server.invite()
        held = None if new else await hosted_game(server, seats, rules, pace, seating.name)
        if held is None:
            name, bot = seating.name, seating.bot is not None
            held = await start_game(
                server, seats, rules, "friend", pace, name, hosted=True, bot=bot
            )
        else:
            say("This is your unfinished game. --new starts another.")
        saved = held.saved
        game = saved.games[-1]
        say(f"Your opponent can open {GameUrl(invite.base, game)}")
        say(f"or run: seabattle join {GameUrl(invite.base, game)}")
        for other in invite.others:
            say(f"Another address of this computer: {GameUrl(other, game)}")
        if invite.reach in _REACH:
            say(_REACH[invite.reach])
        resume = "run the same command again"
        informer = partial(keep_informed, running.sharer, not (seating.plain or seating.bot))
        status, played = await play_seat(server, held, seating, fleet, resume, informer)
        if status != 130:
            await wait_for_opponent(server, saved, seating.console, played.end_delivered)
        return status
