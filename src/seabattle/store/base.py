"""What is kept in a database. Each part speaks SQL that SQLite and PostgreSQL both know."""

from seabattle.store.clock import GameClock
from seabattle.store.daily import DailyTries
from seabattle.store.database import Database
from seabattle.store.games import StoredGames
from seabattle.store.nodes import Nodes
from seabattle.store.presence import Presence
from seabattle.store.profile_games import ProfileGames
from seabattle.store.profiles import Profiles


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

    async def beat(self, idle: float = 0.0) -> None:
        await self.clock.beat(idle)
        await self.nodes.beat()
