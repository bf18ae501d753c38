"""What is kept in a database. Each part speaks SQL that SQLite and PostgreSQL both know."""

from contextlib import suppress

from seabattle.store.clock import GameClock
from seabattle.store.copying_profiles import TABLES, pages_of
from seabattle.store.daily import DailyTries
from seabattle.store.database import Database
from seabattle.store.failures import Damaged
from seabattle.store.games import StoredGames
from seabattle.store.nodes import Nodes
from seabattle.store.presence import Presence
from seabattle.store.profile_games import ProfileGames
from seabattle.store.profiles import Profiles
from seabattle.store.tournaments import StoredTournaments


class Store:
    def __init__(self, db: Database) -> None:
        self.db = db
        self.clock = GameClock(db)
        self.nodes = Nodes(db)
        self.presence = Presence(db, self.nodes.own)
        self.log = StoredGames(db, self.presence)
        self.profiles = Profiles(db)
        self.profile_games = ProfileGames(db)
        self.daily = DailyTries(db)
        self.tournaments = StoredTournaments(db)

    async def beat(self, idle: float = 0.0) -> None:
        await self.clock.beat(idle)
        await self.nodes.beat()

    async def check(self) -> None:
        """Read everything in small steps, so that any damage is noted."""
        await self.log.check()
        for table in TABLES:
            with suppress(Damaged):
                async for _ in pages_of(self.db, table):
                    pass
        with suppress(Damaged):
            async for code in self.tournaments.codes():
                await self.tournaments.rows(code)
