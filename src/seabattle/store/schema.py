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

SQLITE: list[tuple[str, ...]] = [
    (
        _EVENTS + " WITHOUT ROWID",
        """CREATE TRIGGER seabattle_no_gaps BEFORE INSERT ON seabattle_events
        WHEN new.seq > 0 AND NOT EXISTS
            (SELECT 1 FROM seabattle_events WHERE game = new.game AND seq = new.seq - 1)
        BEGIN SELECT raise(ABORT, 'gap in a game'); END""",
        *_SHARED_TABLES,
    ),
]

POSTGRES: list[tuple[str, ...]] = [
    (
        "CREATE TABLE seabattle_schema (version INTEGER NOT NULL)",
        "INSERT INTO seabattle_schema VALUES (0)",
        _EVENTS,
        *_SHARED_TABLES,
    ),
]


def refuse_newer(name: str, version: int, known: int) -> None:
    if version > known:
        raise Refusal("bad_store.newer", name=name, version=version, known=known)
