"""What `join` and `host` share: the options of a seat, and playing it with the right client."""

import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

import click

from seabattle.core.commands import Place
from seabattle.core.errors import Refusal
from seabattle.core.limits import MAX_CLOCK, MIN_CLOCK
from seabattle.core.rules import Rules
from seabattle.core.text import printable
from seabattle.files.loading import load_fleet
from seabattle.terminal.console import Console, PlayerLeft

if TYPE_CHECKING:
    from seabattle.arena.entrants import Entrant
    from seabattle.client.saved_seats import HeldSeat
    from seabattle.client.server import Pace, Server
    from seabattle.core.view import View
    from seabattle.terminal.network_game import NetworkGame

F = TypeVar("F", bound=Callable[..., Any])


def pace_options(function: F) -> F:
    clock = click.option(
        "--clock",
        type=click.IntRange(MIN_CLOCK, MAX_CLOCK),
        metavar="SECONDS",
        help="In a new game, the time allowed for each turn.",
    )
    no_hurry = click.option(
        "--no-hurry", is_flag=True, help="In a new game, let nobody claim the win."
    )
    return clock(no_hurry(function))


def pace_from(options: dict[str, Any]) -> "Pace":
    """Takes the options of a new game's pace out of `options`."""
    from seabattle.client.server import Pace
    from seabattle.core.referee import check_pace

    pace = Pace(options.pop("clock"), not options.pop("no_hurry"))
    check_pace(*pace)
    return pace


def seat_options(function: F) -> F:
    options = [
        click.option("--name", metavar="NAME", help="The name that your opponent sees."),
        click.option(
            "--fleet", metavar="FILE", help="Place this fleet file's ships, and be ready."
        ),
        click.option("--plain", is_flag=True, help="Play line by line, as through a pipe."),
        click.option("--bot", metavar="PLAYER", help="Let a level or a bot's command play."),
        click.option("--save", metavar="FILE", help="Write each game's record when it ends."),
    ]
    for option in reversed(options):
        function = option(function)
    return function


@dataclass(frozen=True)
class SeatOptions:
    """Who plays the seat, and how."""

    name: str | None
    fleet_file: str | None
    plain: bool
    bot: "Entrant | None"
    save_as: str | None
    console: Console
    once: bool = True  # a bot leaves after one game

    def fleet(self, rules: Rules) -> Place | None:
        return None if self.fleet_file is None else load_fleet(self.fleet_file, rules)


def seat_options_from(options: dict[str, Any]) -> SeatOptions:
    """Takes the seat's own options out of `options`."""
    from seabattle.arena.entrants import parse_entrant
    from seabattle.core.referee import player_name
    from seabattle.terminal.saving import check_writable

    name, fleet, plain, bot = (options.pop(key) for key in ("name", "fleet", "plain", "bot"))
    entrant = None if bot is None else parse_entrant(bot)
    name = player_name(name or (entrant.name if entrant else "")) or None
    if (save_as := options.pop("save")) is not None:
        check_writable(save_as)
    console = Console()
    return SeatOptions(name, fleet, plain or not console.full_screen, entrant, save_as, console)


def run(work: Coroutine[Any, Any, int]) -> None:
    """Run `work`, and exit with the status that it returns."""
    from seabattle.arena import stopping

    try:
        sys.exit(stopping.run_until_stopped(work))
    except stopping.Terminated:
        sys.exit(1)


async def play_seat(
    server: "Server",
    held: "HeldSeat",
    seating: SeatOptions,
    fleet: Place | None,
    resume: str,
    alongside: Callable[["NetworkGame"], Coroutine[Any, Any, None]] | None = None,
    first: "View | None" = None,
) -> tuple[int, "NetworkGame"]:
    """Play until the player leaves, and give the exit status. `resume` tells how to come back."""
    import asyncio

    from seabattle.client.seat import RemoteSeat
    from seabattle.client.url import GameUrl
    from seabattle.terminal.network_game import NetworkGame

    saved = held.saved
    seat = RemoteSeat(server, saved.games[-1], saved.token)
    seat.on_rematch = held.follow
    invite = GameUrl(saved.servers[0], seat.game)
    first = first or await server.view(seat.game, saved.token)
    game = NetworkGame(seat, invite, first, seating.save_as)
    game.muted = held.muted
    companion = asyncio.create_task(alongside(game)) if alongside else None
    try:
        status = await _attend(game, seating, fleet)
    except asyncio.CancelledError:
        with suppress(OSError):  # the terminal may be gone
            seating.console.say(f"\nTo resume your seat: {resume}")
        raise
    finally:
        if companion:
            companion.cancel()
        held.release()
    if game.view.outcome is None:
        seating.console.say(f"The game is not over. To resume your seat: {resume}")
    elif (own := game.view.players[game.view.you or 0]) and own.rematch:
        seating.console.say(f"Your offer of a rematch stands. If it is accepted: {resume}")
    return status, game


async def watch(server: "Server", code: str, seating: SeatOptions) -> int:
    """Follow a game and its rematches until the spectator leaves, and give the exit status."""
    from seabattle.client.seat import RemoteSeat
    from seabattle.client.url import GameUrl
    from seabattle.terminal.network_game import NetworkGame

    first = await server.view((await server.linked_games(code, "next"))[-1])
    seat, link = RemoteSeat(server, first.game, None), GameUrl(server.address, code)
    return await _attend(NetworkGame(seat, link, first, seating.save_as), seating, None)


async def _attend(game: "NetworkGame", seating: SeatOptions, fleet: Place | None) -> int:
    """Run the client until it is left, say what outlasts its screen, and give the exit status."""
    from seabattle.terminal import narration

    say, status = seating.console.say, 0
    seating.console.check_letters(game.view.rules)
    try:
        await _play(game, seating, fleet)
    except PlayerLeft as left:
        over = game.finished if game.view.you is None else game.view.outcome
        status = 0 if over and left.how == "end of input" else left.status
    if not (seating.plain or seating.bot):
        if game.view.outcome is not None:
            say(narration.ending(game.view))
        for result in game.saves:
            say(printable(str(result)))
    if seating.save_as is not None and game.view.outcome is None:
        say("This game is not saved: it has a record once it is over.")
    unsaved = any(isinstance(result, Refusal) for result in game.saves)
    return status or int(unsaved)


async def _play(game: "NetworkGame", seating: SeatOptions, fleet: Place | None) -> None:
    from seabattle.arena.entrants import open_player
    from seabattle.arena.outside_bot import BotFailure
    from seabattle.terminal.bot_seat import play_with_bot
    from seabattle.terminal.plain import PlainClient

    if seating.bot is not None:
        try:
            async with open_player(seating.bot) as player:
                await play_with_bot(game, seating.console, player, fleet, seating.once)
        except BotFailure as failure:
            lines = [str(failure), *failure.errors]
            raise click.ClickException("\n".join(lines)) from None
    elif seating.plain:
        client = PlainClient(game, seating.console, fleet)
        with _owning_up(client.unsent, seating.console):
            await client.run()
    else:
        from seabattle.terminal.screen.app import BattleApp

        app = BattleApp(game, fleet)
        with _owning_up(app.unsent, seating.console):
            # Textual has shown the cause itself when it ends with no reason.
            raise await app.run_async() or click.exceptions.Exit(1)


@contextmanager
def _owning_up(unsent: Callable[[], list[str]], console: Console) -> Iterator[None]:
    """However a client ends, name what the player entered and the server never confirmed."""
    try:
        yield
    finally:
        with suppress(OSError):  # the terminal may be gone
            if lost := unsent():
                console.say(f"Not sent, or not confirmed, before you left: {'; '.join(lost)}.")
