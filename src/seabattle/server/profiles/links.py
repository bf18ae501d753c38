"""Ties games to profiles, from outside: no game knows of it.

Nothing is told when a game ends. Whoever needs a profile's results settles its open games first.
"""

import msgspec

from seabattle.computer.opponent.experience import sighting_in
from seabattle.core.codes import parse_code
from seabattle.core.errors import Refusal
from seabattle.profiles.summary import result_of
from seabattle.server import tokens
from seabattle.server.costs.disk import Disk
from seabattle.server.costs.payer import PAYER
from seabattle.store.base import Store
from seabattle.store.profile_games import NO_GRADE, Ending, Link
from seabattle.table.dealer import Dealer
from seabattle.table.log import Log
from seabattle.table.table import Table

LINK_BYTES = 300  # a row that names a profile, with its entries in the indexes


def as_text(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Links:
    def __init__(self, store: Store, log: Log, dealer: Dealer, disk: Disk) -> None:
        self.games = store.profile_games
        self._store = store
        self._log = log
        self._dealer = dealer
        self._disk = disk

    async def add(self, profile: str, game: str, seat: int) -> None:
        async with self._disk.writing(LINK_BYTES):
            await self.games.add(profile, game, seat)

    async def add_rematch(self, game: str, rematch: str) -> None:
        if await self.games.owner(game):
            async with self._disk.writing(2 * LINK_BYTES):
                await self.games.add_rematch(game, rematch)

    async def take(self, profile: str, typed: str, token: str) -> bool:
        """Add a game whose seat `token` holds. A wrong token is treated just as a missing game."""
        game = parse_code(typed)
        if not (game and await self._store.log.mentions(game, tokens.digest(token))):
            return False
        if (table := await self.load(game)) is None:
            return False
        try:
            seat = tokens.seat_of(table.game, token)
        except Refusal:
            return False
        await self.add(profile, game, seat)
        return True

    async def settle(self, profile: str) -> None:
        """Give their results to the profile's games that have ended."""
        seen: set[str] = set()
        # A finished game may bring its rematch for the next round.
        while links := [
            one for one in await self.games.open_links(profile) if one.game not in seen
        ]:
            lengths = await self._store.log.lengths([link.game for link in links])
            for link in links:
                if link.length == 0 or lengths[link.game] != link.length:
                    await self._look_at(profile, link)
            seen.update(lengths)
        await self.games.trim(profile)

    async def load(self, game: str) -> Table | None:
        """None if it is deleted or damaged. It takes the place of whatever the payer held."""
        PAYER.get().let_go()
        try:
            return await Table.load(self._log, self._dealer, game)
        except Refusal as refusal:
            if refusal.code not in ("no_such_game", "unreadable_game"):
                raise
        return None

    async def _look_at(self, profile: str, link: Link) -> None:
        table = await self.load(link.game)
        if table and table.game.phase == "over":
            await self._finish(profile, table, link.seat)
            return
        async with self._disk.writing():
            if table:
                await self.games.note_length(profile, link.game, table.length)
            else:
                await self.games.remove(profile, link.game)

    async def _finish(self, profile: str, table: Table, seat: int) -> None:
        if table.game.next:
            await self.add_rematch(table.code, table.game.next)
        for last in await self._store.log.rows(table.code, table.length - 1, 1):  # unless deleted
            await self._dealer.pause()
            view = table.view(None)
            result = result_of(view, seat, last.at)
            ending = Ending(
                rules=as_text(view.rules),
                result=as_text(result),
                sighting=as_text(sighting_in(view, seat)) if result.level == "admiral" else None,
                grade=None if result.worth_grading else NO_GRADE,
            )
            async with self._disk.writing(sum(len(text.encode()) for text in ending if text)):
                await self.games.finish(profile, table.code, last.at, ending)
