"""`seabattle join`: take a seat in a network game or a tournament, or watch, from the terminal."""

from dataclasses import replace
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
    watch,
)
from seabattle.core.errors import Refusal
from seabattle.core.levels import LEVELS
from seabattle.files.loading import load_rules

if TYPE_CHECKING:
    from seabattle.client.server import Pace, Server
    from seabattle.client.url import GameUrl

_FOR_PLAYERS = ("name", "fleet", "bot", "once", "rules", "opponent", "clock", "no-hurry")


@click.command("join")
@click.argument("link")
@seat_options
@click.option("--once", is_flag=True, help="With --bot, leave after the game and take no rematch.")
@click.option("--watch", "watching", is_flag=True, help="Watch the game, and take no seat.")
@click.option("--rules", metavar="RULES", help="In a new game, a preset or a rule file.")
@click.option(
    "--opponent",
    type=click.Choice(("friend", *LEVELS), case_sensitive=False),
    help="In a new game, a friend (the default) or the server's computer at this level.",
)
@pace_options
def command(
    link: str, watching: bool, once: bool, rules: str | None, opponent: str | None, **options: Any
) -> None:
    """Play or watch a network game in the terminal.

    LINK is an invite link, or a tournament's. The same command resumes your seat later. Given a
    server's address alone, this starts a new game there.
    """
    if watching:
        given = click.get_current_context().params
        for name in _FOR_PLAYERS:
            if given[name.replace("-", "_")]:
                raise click.UsageError(f"--watch takes no seat, so it can't go with --{name}.")
        run(_watch(link, seat_options_from(options)))
    else:
        seating = replace(seat_options_from(options), once=once)
        if once and seating.bot is None:
            raise click.UsageError("--once goes with --bot.")
        run(_join(link, seating, rules, opponent, pace_from(options)))


async def _watch(text: str, seating: SeatOptions) -> int:
    from seabattle.client.server import reaching
    from seabattle.client.url import parse_game_url

    address, game = parse_game_url(text)
    async with reaching(address) as server:
        return await watch(server, game, seating)


async def _join(
    text: str, seating: SeatOptions, source: str | None, opponent: str | None, pace: "Pace"
) -> int:
    from seabattle.client.saved_seats import SavedSeats
    from seabattle.client.seating import rules_at, start_game, take_seat
    from seabattle.client.server import reaching
    from seabattle.client.url import GameUrl, parse_url

    link = parse_url(text)
    if (link.game or link.tournament) and (source or opponent or pace.clock or not pace.hurry):
        raise Refusal("bad_link.options", server=link.server)
    if link.tournament and seating.once:
        raise click.UsageError("--once is for one game. In a tournament, a bot plays to the end.")
    seats, name, bot = SavedSeats(), seating.name, seating.bot is not None
    async with reaching(link.server) as server:
        if link.tournament:
            return await _join_tournament(server, link, link.tournament, seating)
        # All that can be refused comes before a seat is taken.
        if link.game is None:
            rules = load_rules(source or "classic")
            fleet = seating.fleet(rules)
            held = await start_game(server, seats, rules, opponent or "friend", pace, name, bot=bot)
        else:
            fleet = seating.fleet(await rules_at(server, seats, link.game))
            try:
                held = await take_seat(server, seats, link, name, bot)
            except Refusal as refusal:
                if refusal.code != "game_full":
                    raise
                advice = f"To watch: seabattle join --watch {link}"
                raise click.ClickException(f"{refusal} {advice}") from None
        resume = f"seabattle join {GameUrl(link.server, link.game or held.saved.games[0])}"
        status, _ = await play_seat(server, held, seating, fleet, resume)
        return status


async def _join_tournament(
    server: "Server", link: "GameUrl", code: str, seating: SeatOptions
) -> int:
    from seabattle.client.saved_seats import SavedSeats
    from seabattle.client.tournament import RemoteTournament
    from seabattle.terminal.tournament import Follower

    tournament, say = RemoteTournament(server, code), seating.console.say
    fleet = seating.fleet((await tournament.overview()).rules) if seating.fleet_file else None
    bot = seating.bot is not None
    held = await tournament.take_place(SavedSeats(), seating.name, bot, link.seat_pass)
    follower = Follower(tournament, say)
    if (game := await follower.first_game()) is None:
        return 0
    held.follow(game)
    first = await tournament.game_view(game)
    resume = f"seabattle join {link}"
    status, _ = await play_seat(server, held, seating, fleet, resume, follower.follow, first)
    if follower.failure:
        raise follower.failure
    if not (seating.plain or bot):
        for line in follower.last_words:
            say(line)
    return status
