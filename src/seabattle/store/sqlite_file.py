"""An SQLite file: whose it is, how to connect to it, and bringing it up to date."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from seabattle.core.errors import Refusal
from seabattle.store import schema

_APPLICATION_ID = int.from_bytes(b"SeaB")
_LOCK_WAIT = 2.0
_PADDING = 256 * 1024

# Closing any descriptor of a file drops every POSIX lock that the process has on it, so no
# store may connect while another has the file open for padding.
_connecting = threading.RLock()


def is_full(error: BaseException) -> bool:
    # SQLite reports a quota or a limit on the size of files as a failed write.
    return _name(error) in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", "SQLITE_IOERR_WRITE")


def is_damage(error: BaseException) -> bool:
    return _name(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def cause(error: BaseException) -> str:
    if _name(error) == "SQLITE_IOERR_SHMSIZE":
        return "database or disk is full"
    return getattr(error, "strerror", None) or str(error) or type(error).__name__


def _name(error: BaseException) -> str:
    return getattr(error, "sqlite_errorname", "")


class SqliteFile:
    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self.path = path.absolute()
        self._only_read = False

    def prepare(self, create: bool) -> int:
        """Make the file ready and return its version, or refuse it unchanged."""
        if sqlite3.sqlite_version_info < (3, 35):
            raise Refusal("bad_store.old_sqlite", version=sqlite3.sqlite_version)
        if self.path.is_dir():
            raise Refusal("bad_store.folder", name=self.name)
        if not self.path.exists():
            if not create:
                raise Refusal("bad_store.missing", name=self.name)
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
        version = self._inspect()
        if version == 0:
            if not create:
                raise self._not_ours()
            with suppress(OSError):  # some file systems have no permissions
                self.path.chmod(0o600)  # the journal files copy this
        self._only_read = not create
        try:
            self._update()
        except sqlite3.Error as error:
            if not is_full(error) or version == 0:
                raise
            if create:
                self._unpad()
                try:
                    self._update()
                except sqlite3.OperationalError:
                    if version < len(schema.SQLITE):  # otherwise it can still be read
                        raise
        return len(schema.SQLITE) if create else version

    def connect(self) -> sqlite3.Connection:
        return self._connect("mode=rw", lenient=self._only_read)

    @contextmanager
    def alone(self) -> Iterator[sqlite3.Connection]:
        """A connection that locks all others out, and so needs no room for a `-shm` file."""
        with _connecting:
            db = self._connect("mode=rw", lenient=self._only_read, exclusive=True)
            with closing(db):
                yield db

    def pad(self, used: int) -> None:
        """Leave zeros after the last page, to be given up if the next start finds the disk full.

        SQLite ignores them, and cuts them off at its next checkpoint.
        """
        with _connecting, suppress(OSError):
            missing = min(_PADDING, used + _PADDING - self.path.stat().st_size)
            if missing > 0 and not self._has("wal"):  # or someone still has it open
                with self.path.open("ab") as file:
                    file.write(bytes(missing))

    def _unpad(self) -> None:
        with self.alone() as db:
            if (used := bytes_used(db)) < self.path.stat().st_size:
                os.truncate(self.path, used)

    def _has(self, ending: str) -> bool:
        return Path(f"{self.path.resolve()}-{ending}").exists()

    def _connect(self, how: str, *, lenient: bool, exclusive: bool = False) -> sqlite3.Connection:
        uri = f"{self.path.as_uri()}?{how}"
        if not uri.startswith("file:///"):  # SQLite wants a Windows share in the path
            uri = uri.replace("file:", "file://", 1)
        with _connecting:
            db = sqlite3.connect(uri, uri=True, timeout=_LOCK_WAIT, isolation_level=None)
            db.text_factory = lambda data: data.decode(errors="replace")
            try:
                if lenient:  # read what is left of a file that has been cut short
                    db.execute("PRAGMA writable_schema = ON")
                if exclusive:
                    db.execute("PRAGMA locking_mode = EXCLUSIVE")
                db.execute("PRAGMA cell_size_check = ON")  # or a bad page can seem to end a game
                db.execute("PRAGMA synchronous = FULL")
                db.execute("PRAGMA fullfsync = ON")  # macOS's plain fsync stops short of the disk
                db.execute("PRAGMA wal_autocheckpoint = 0")  # see `Writer._checkpoint`
                db.execute("PRAGMA user_version")  # opens the WAL, or fails now
            except sqlite3.Error as error:
                db.close()
                raise self._not_ours() if _name(error) == "SQLITE_NOTADB" else error from None
        return db

    def _inspect(self) -> int:
        """The file's version, found without changing it."""
        # A connection that may write would fold a leftover journal into a stranger's file.
        leftover = (self._has("wal") or self._has("journal")) and self.path.stat().st_size
        try:
            with closing(self._connect("mode=ro" if leftover else "mode=rw", lenient=True)) as db:
                return self._version(db)
        except sqlite3.Error as error:
            if not (is_full(error) or _name(error) == "SQLITE_READONLY_ROLLBACK"):
                raise
            # Its journal can't be read without writing, so go by the file alone.
            with closing(self._connect("immutable=1", lenient=True)) as db:
                version = self._version(db)
            if version == 0 and is_full(error):
                raise  # a stranger's tables may all be in the WAL
            return version

    def _version(self, db: sqlite3.Connection) -> int:
        owner, version, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        # SQLite takes a file of a single byte for an empty database.
        if (owner != _APPLICATION_ID and (owner or version or tables)) or (
            self.path.stat().st_size == 1
        ):
            raise self._not_ours()
        schema.refuse_newer(self.name, version, len(schema.SQLITE))
        return int(version)

    def _update(self) -> None:
        with closing(self.connect()) as db, db:  # this rolls back a commit that was cut short
            version = self._version(db)
            if self._only_read:
                return
            _use_wal(db)  # a backup by VACUUM INTO has a rollback journal
            if version < len(schema.SQLITE):
                db.execute("BEGIN IMMEDIATE")
                for migration in schema.SQLITE[self._version(db) :]:
                    for statement in migration:
                        db.execute(statement)
                db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                db.execute(f"PRAGMA user_version = {len(schema.SQLITE)}")

    def _not_ours(self) -> Refusal:
        return Refusal("bad_store.not_ours", name=self.name)


def bytes_used(db: sqlite3.Connection) -> int:
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    return int(db.execute(query).fetchone()[0])


def _use_wal(db: sqlite3.Connection) -> None:
    # If two servers switch at once, SQLite fails one of them without waiting.
    deadline = time.monotonic() + _LOCK_WAIT
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL").fetchall()
            return
        except sqlite3.OperationalError as error:
            if is_full(error) or time.monotonic() > deadline:
                raise
        time.sleep(0.05)
