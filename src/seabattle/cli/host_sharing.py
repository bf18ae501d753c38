"""Sharing, as `seabattle host` tells of it: before the game, and in the communication box."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from seabattle.client.url import GameUrl
from seabattle.core.errors import Refusal
from seabattle.sharing.sharer import Sharer
from seabattle.sharing.status import Status, changes
from seabattle.terminal import narration
from seabattle.terminal.network_game import NetworkGame

_POLL = 0.25


async def share(sharer: Sharer, say: Callable[[str], None]) -> None:
    """Start sharing, and tell its progress until there is an address or every provider failed."""
    settled = asyncio.Event()

    def tell(before: Status, now: Status) -> None:
        for line in changes(before, now, sharer.names):
            say(line)
        if now.state in ("on", "failed"):
            settled.set()

    sharer.watchers.append(tell)
    try:
        await sharer.start()
        await settled.wait()
    finally:
        sharer.watchers.remove(tell)


async def keep_informed(sharer: Sharer, full_screen: bool, game: NetworkGame) -> None:
    """Tell the host what becomes of the tunnel, and which link to send when its address changes."""
    told = sharer.status
    if full_screen and told.state == "failed":
        told = Status("connecting")  # the screen has covered the causes, so give them again
    linked = None  # the game and the address for which a return link has been made
    while True:
        await asyncio.sleep(_POLL)
        status, view = sharer.status, game.view
        if status != told:
            for line in changes(told, status, sharer.names):
                game.note(line)
            told = status
        if status.address is None:
            continue
        other = narration.opponent(view)
        if game.invite.server != status.address:
            game.invite = GameUrl(status.address, view.game)
            if other is None:
                game.note(f"Invite your opponent with this link: {game.invite}")
        if other and other.cut_off and linked != (view.game, status.address):
            with suppress(Refusal):
                # The view may be a moment behind a tunnel that is back at its old address.
                await asyncio.sleep(_POLL)
                if (other := narration.opponent(game.view)) and other.cut_off:
                    linked = (view.game, status.address)
                    await game.make_return_link()
