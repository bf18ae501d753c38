"""A host's server outlasts the game, so that the opponent sees how it ended."""

import asyncio
import time

from seabattle.terminal import news
from seabattle.terminal.console import Console
from seabattle.terminal.remote.api import Server
from seabattle.terminal.remote.tickets import Ticket

# Seconds to wait for an opponent who may be reconnecting, or whom nobody is there to wait for.
GRACE = 10.0
_POLL = 0.5


async def see_off(server: Server, ticket: Ticket, console: Console, saw_the_end: bool) -> None:
    """Return once the opponent of a finished game has been shown its end, and has left."""
    deadline = time.monotonic() + GRACE
    announced = False
    while (view := await server.view(ticket.games[-1], ticket.token)).outcome is not None:
        other = news.opponent(view)
        present = other is not None and bool(other.present)
        saw_the_end |= present
        late = time.monotonic() > deadline
        if (late and not console.interactive) if present else (saw_the_end or late):
            return
        if not announced:
            announced = True
            name = news.opponent_name(view)
            console.say(f"Keeping the server up so that {name} sees the end. Ctrl-C stops it.")
        await asyncio.sleep(_POLL)
