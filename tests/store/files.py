"""SQLite files with many games, and ways to damage them."""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from itertools import chain
from pathlib import Path
from random import Random

from seabattle.core.codes import new_code
from seabattle.store import schema
from tests.support.server import SEABATTLE

SAMPLE = Path(__file__).parent / "samples" / "schema-1.sqlite"
PAGE = 4096
_CLASSIC = "6VR9GFNS"


def sql(path, statement, *args):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, args).fetchall()


def make_games(path, count, version=None):
    """A database of so many finished games, all long ago."""
    shutil.copy(SAMPLE, path)
    rng = Random(1)
    with closing(sqlite3.connect(path)) as db, db:
        for statement in chain(*schema.SQLITE[1:version]):
            db.execute(statement)
        db.execute(f"PRAGMA user_version = {version or len(schema.SQLITE)}")
        query = "SELECT seq, event FROM seabattle_events WHERE game = ?"
        rows = db.execute(query, [_CLASSIC]).fetchall()
        db.execute("DELETE FROM seabattle_events")
        for game in (new_code(rng) for _ in range(count)):
            db.executemany(
                "INSERT INTO seabattle_events VALUES (?, ?, 1.5, ?)",
                [(game, seq, event.replace(_CLASSIC, game)) for seq, event in rows],
            )
    return path


def games_in(path):
    games = {}
    for game, event in sql(path, "SELECT game, event FROM seabattle_events ORDER BY game, seq"):
        games.setdefault(game, []).append(event)
    return games


def pages_of(path, table, kind):
    """The table's leaf or interior pages, in the order of their keys."""
    query = "SELECT pageno FROM dbstat WHERE name = ? AND pagetype = ? ORDER BY path"
    return [page for (page,) in sql(path, query, f"seabattle_{table}", kind)]


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def zero(path, *pages):
    for page in pages:
        overwrite(path, (page - 1) * PAGE, bytes(PAGE))


def copy(source, target):
    """The exit status and the output of `seabattle copy`."""
    done = subprocess.run([*SEABATTLE, "copy", source, target], capture_output=True, text=True)
    assert "Traceback" not in done.stderr, done.stderr
    return done.returncode, done.stdout + done.stderr
