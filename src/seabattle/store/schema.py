"""The tables. A database's version is the number of migrations that it has had.

To change the schema, add a migration to the end of both lists. Never edit an old one.
"""

from seabattle.core.errors import Refusal

_SHARED_TABLES = (
    "CREATE TABLE seabattle_clock "
    "(seen DOUBLE PRECISION NOT NULL, played DOUBLE PRECISION NOT NULL)",
    "INSERT INTO seabattle_clock VALUES (0, 0)",
    "CREATE TABLE seabattle_nodes (node TEXT PRIMARY KEY, seen DOUBLE PRECISION NOT NULL)",
    """CREATE TABLE seabattle_attendance (
        node TEXT NOT NULL, game TEXT NOT NULL,
        seat0 INTEGER NOT NULL, seat1 INTEGER NOT NULL, spectators INTEGER NOT NULL, listing TEXT,
        PRIMARY KEY (game, node))""",
)

_EVENTS = """CREATE TABLE seabattle_events (
    game TEXT NOT NULL, seq INTEGER NOT NULL, at DOUBLE PRECISION NOT NULL, event TEXT NOT NULL,
    PRIMARY KEY (game, seq))"""

# A profile has no row of its own: it exists as long as any of these tables names it.
_PROFILES = (
    """CREATE TABLE seabattle_profile_devices (
        device TEXT PRIMARY KEY, profile TEXT NOT NULL, at DOUBLE PRECISION NOT NULL)""",
    "CREATE INDEX seabattle_devices_by_profile ON seabattle_profile_devices (profile)",
    """CREATE TABLE seabattle_profile_passes (
        profile TEXT PRIMARY KEY, at DOUBLE PRECISION NOT NULL,
        pass TEXT NOT NULL, used_by TEXT)""",
    "CREATE INDEX seabattle_passes_by_pass ON seabattle_profile_passes (pass)",
    """CREATE TABLE seabattle_profile_games (
        profile TEXT NOT NULL, game TEXT NOT NULL, seat INTEGER NOT NULL,
        at DOUBLE PRECISION NOT NULL, length INTEGER NOT NULL DEFAULT 0,
        rules_hash TEXT, grade TEXT, sighting TEXT, result TEXT, rules TEXT,
        PRIMARY KEY (profile, game))""",
    "CREATE INDEX seabattle_games_by_game ON seabattle_profile_games (game)",
    "CREATE INDEX seabattle_games_by_rules ON seabattle_profile_games (profile, rules_hash, at)",
    "CREATE TABLE seabattle_daily_fleets (day TEXT PRIMARY KEY, puzzle TEXT NOT NULL)",
    """CREATE TABLE seabattle_daily_tries (
        profile TEXT NOT NULL, day TEXT NOT NULL, at DOUBLE PRECISION NOT NULL,
        local_day TEXT NOT NULL, utc_offset INTEGER NOT NULL,
        puzzle TEXT NOT NULL, cells TEXT NOT NULL, score INTEGER, grade TEXT,
        PRIMARY KEY (profile, day))""",
    "CREATE INDEX seabattle_tries_by_day ON seabattle_daily_tries (day, score)",
)
WITH_PROFILES = 2  # the first version that has them

# A row holds all the events of one change, so that one insert stores all or none.
_TOURNAMENTS = (
    """CREATE TABLE seabattle_tournaments (
        code TEXT NOT NULL, seq INTEGER NOT NULL,
        at DOUBLE PRECISION NOT NULL, events TEXT NOT NULL,
        PRIMARY KEY (code, seq))""",
)
WITH_TOURNAMENTS = 3

SQLITE: list[tuple[str, ...]] = [
    (
        _EVENTS + " WITHOUT ROWID",
        """CREATE TRIGGER seabattle_no_gaps BEFORE INSERT ON seabattle_events
        WHEN new.seq > 0 AND NOT EXISTS
            (SELECT 1 FROM seabattle_events WHERE game = new.game AND seq = new.seq - 1)
        BEGIN SELECT raise(ABORT, 'gap in a game'); END""",
        *_SHARED_TABLES,
    ),
    _PROFILES,
    _TOURNAMENTS,
]

POSTGRES: list[tuple[str, ...]] = [
    (
        "CREATE TABLE seabattle_schema (version INTEGER NOT NULL)",
        "INSERT INTO seabattle_schema VALUES (0)",
        _EVENTS,
        *_SHARED_TABLES,
    ),
    _PROFILES,
    _TOURNAMENTS,
]


def refuse_newer(name: str, version: int, known: int) -> None:
    if version > known:
        raise Refusal("bad_store.newer", name=name, version=version, known=known)
