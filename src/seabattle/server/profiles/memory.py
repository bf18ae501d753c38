"""What admiral knows of a player who has a profile.

Only the database holds it, as a sighting for each finished game. A game learns them afresh, and
looks at them again before each move. So what is erased at one node is forgotten at all.
"""

from contextlib import suppress
from typing import Self

import msgspec
from msgspec import msgpack

from seabattle.computer.opponent.experience import GAMES_KEPT, STRANGER, Experience, Sighting
from seabattle.core.rules import Rules
from seabattle.server.costs.payer import PAYER
from seabattle.server.costs.pools import Pools
from seabattle.server.profiles.links import Links, as_text
from seabattle.store.failures import Damaged
from seabattle.table.table import Table


class Memory:
    def __init__(self, profile: str, rules: Rules, links: Links, pools: Pools) -> None:
        self._profile = profile
        self._rules = rules
        self._links = links
        self._workers = pools.for_game(rules)
        self._learnt: list[str] = []
        self._experience = msgpack.encode(STRANGER)

    @classmethod
    async def of(cls, table: Table, links: Links, pools: Pools) -> Self | None:
        """For a game against admiral, if it is any profile's."""
        if (profile := await links.games.owner(table.code)) is None:
            return None
        await links.settle(profile)
        PAYER.get().let_go()
        return cls(profile, table.game.rules, links, pools)

    async def recall(self) -> bytes:
        """The packed `Experience`."""
        sightings = []
        with suppress(Damaged):
            games = self._links.games
            sightings = await games.sightings(self._profile, as_text(self._rules), GAMES_KEPT)
        if sightings != self._learnt:
            experience = msgpack.encode(STRANGER)
            for sighting in sightings:  # a short job each
                experience = await self._workers.run(_learn, experience, self._rules, sighting)
            self._learnt, self._experience = sightings, experience
        return self._experience


def _learn(experience: bytes, rules: Rules, stored: str) -> bytes:
    from seabattle.computer.opponent.learning import with_sighting

    try:
        sighting = msgspec.json.decode(stored, type=Sighting)
    except msgspec.DecodeError:  # a garbled row must not stop the game
        return experience
    known = msgpack.decode(experience, type=Experience)
    return msgpack.encode(with_sighting(known, rules, sighting))
