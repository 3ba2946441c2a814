"""The SQLite file and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from carryon.config.storage import private_folder
from carryon.errors import CarryOnError
from carryon.memory.merging import merge_users

FILE_NAME = "memory.sqlite3"
VERSION = 2
"""Version 1 has the same tables, with each spelling of a name as a user of its own."""
LOCK_TIMEOUT_S = 30.0

_NOW = "(strftime('%Y-%m-%dT%H:%M:%SZ'))"
_TABLES = (
    f"""TABLE facts (
        id INTEGER PRIMARY KEY AUTOINCREMENT, user TEXT NOT NULL,
        kind TEXT NOT NULL, subject TEXT NOT NULL, value TEXT NOT NULL, person TEXT NOT NULL,
        conversation TEXT NOT NULL, source TEXT NOT NULL, origin TEXT NOT NULL,
        time TEXT NOT NULL DEFAULT {_NOW}, image BLOB,
        UNIQUE (user, conversation, person, kind, subject))""",
    "INDEX facts_of_user ON facts (user)",
    f"""TABLE history (
        user TEXT NOT NULL, action TEXT NOT NULL,
        kind TEXT NOT NULL, subject TEXT NOT NULL, value TEXT NOT NULL, person TEXT NOT NULL,
        conversation TEXT NOT NULL, source TEXT NOT NULL, origin TEXT NOT NULL,
        time TEXT NOT NULL DEFAULT {_NOW})""",
    "INDEX history_of_user ON history (user)",
    f"""TABLE turns (
        user TEXT NOT NULL, conversation TEXT NOT NULL, said TEXT NOT NULL, reply TEXT NOT NULL,
        question TEXT NOT NULL, time TEXT NOT NULL DEFAULT {_NOW})""",
    "INDEX turns_of_user ON turns (user, conversation)",
    f"TABLE whereabouts (object TEXT PRIMARY KEY, place TEXT NOT NULL, time TEXT NOT NULL DEFAULT {_NOW})",
    "TABLE visited (place TEXT PRIMARY KEY)",
)


class Database:
    """The memory file under a home folder. Several processes may have it open."""

    def __init__(self, home: Path) -> None:
        self.path = home / FILE_NAME
        with self._explained():
            private_folder(home)
            if not self.path.exists():
                self.path.touch(mode=0o600)
            self._connection = sqlite3.connect(
                self.path, timeout=LOCK_TIMEOUT_S, isolation_level=None, check_same_thread=False
            )
            # A commit is on the disk before it is acknowledged, and what is erased is overwritten.
            self._connection.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
            # Of two processes that open a new file together, one is refused here without a wait.
            with suppress(sqlite3.OperationalError):
                self._connection.execute("PRAGMA journal_mode = WAL")
        with self.transaction():
            self._create_tables()

    def close(self) -> None:
        self._connection.close()

    def run(self, statement: str, *values: object) -> sqlite3.Cursor:
        with self._explained():
            return self._connection.execute(statement, values)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. An inner one joins the outer."""
        if self._connection.in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE")
        with self._explained(), self._connection:
            yield
        self._checkpoint()

    def scrub(self) -> None:
        """Rebuilds the file, so that no erased row lingers in a free page."""
        self.run("VACUUM")
        self._checkpoint()

    def _checkpoint(self) -> None:
        """Moves the write-ahead log into the file, so that a copy of the file alone is whole."""
        self.run("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def _create_tables(self) -> None:
        (version,) = self.run("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise CarryOnError(f"{self.path} was written by a newer CarryOn.")
        if version == 0:
            for table in _TABLES:
                self.run(f"CREATE {table}")
        if version == 1:
            merge_users(self._connection)
        if version < VERSION:
            self.run(f"PRAGMA user_version = {VERSION}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise CarryOnError(f"Cannot use the memory in {self.path}: {error}.") from error
        except UnicodeEncodeError as error:
            raise CarryOnError(f"{error.object[:80]!r} is not valid Unicode text.") from error
