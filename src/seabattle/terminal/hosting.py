"""A host's server outlasts the game, so that the opponent sees how it ended."""

import asyncio
import time

from seabattle.client.saved_seats import SavedSeat
from seabattle.client.server import Server
from seabattle.terminal import narration
from seabattle.terminal.console import Console

# Seconds to wait for an opponent who may be reconnecting, or whom nobody is there to wait for.
GRACE = 10.0
_POLL = 0.5


async def wait_for_opponent(
    server: Server, saved: SavedSeat, console: Console, saw_the_end: bool
) -> None:
    """Return once the opponent of a finished game has been shown its end, and has left."""
    deadline = time.monotonic() + GRACE
    announced = False
    while (view := await server.view(saved.games[-1], saved.token)).outcome is not None:
        if view.next is not None:
            console.say("The rematch has begun. To play it, run the same command again.")
            return
        other = narration.opponent(view)
        present = other is not None and bool(other.present)
        saw_the_end |= present
        late = time.monotonic() > deadline
        if (late and not console.interactive) if present else (saw_the_end or late):
            return
        if not announced:
            announced = True
            name = narration.opponent_name(view)
            console.say(f"Keeping the server up so that {name} sees the end. Ctrl-C stops it.")
        await asyncio.sleep(_POLL)
