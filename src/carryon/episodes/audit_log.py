"""The durable record of every task: its request, what happened, who intervened, and the result."""

import hashlib
import json
import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from carryon.errors import CarryOnError

VERSION = 1
Kind = Literal["request", "candidates", "event", "last_safe", "command", "result"]


class Entry(NamedTuple):
    written: float
    """Unix time."""
    kind: Kind
    body: dict[str, Any]


class AuditLog:
    """Each entry's digest covers the one before it in its task, so a gap or an edit shows."""

    def __init__(self, home: Path) -> None:
        self._path = home / "audit.sqlite"
        home.mkdir(parents=True, exist_ok=True)
        try:
            self._db = sqlite3.connect(self._path, timeout=10, check_same_thread=False)
            if (version := self._db.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
                raise CarryOnError(f"{self._path} has format {version}; this version reads {VERSION}.")
            self._db.executescript(
                f"""
                PRAGMA synchronous = FULL;
                CREATE TABLE IF NOT EXISTS entries (
                    task_id TEXT, number INTEGER, written REAL, kind TEXT, body TEXT, sha256 TEXT,
                    PRIMARY KEY (task_id, number));
                PRAGMA user_version = {VERSION};
                """
            )
        except sqlite3.Error as error:
            raise CarryOnError(f"Cannot open the audit log {self._path}: {error}.") from error

    def close(self) -> None:
        self._db.close()

    def append(self, task_id: str, entries: Sequence[tuple[Kind, Any]]) -> None:
        """Returns once the entries are on disk."""
        last = "SELECT number, sha256 FROM entries WHERE task_id = ? ORDER BY number DESC LIMIT 1"
        try:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                number, digest = self._db.execute(last, (task_id,)).fetchone() or (0, "")
                for kind, body in entries:
                    number += 1
                    row = (task_id, number, time.time(), kind, json.dumps(body))
                    digest = _digest(digest, row)
                    self._db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", (*row, digest))
        except sqlite3.Error as error:
            raise CarryOnError(f"Cannot write the audit log {self._path}: {error}.") from error

    def entries(self, task_id: str) -> list[Entry]:
        return [
            Entry(written, kind, json.loads(body)) for _, _, written, kind, body, _ in self._rows(task_id)
        ]

    def is_intact(self, task_id: str) -> bool:
        digest = ""
        for *row, recorded in self._rows(task_id):
            digest = _digest(digest, row)
            if digest != recorded:
                return False
        return True

    def _rows(self, task_id: str) -> list[Any]:
        return self._db.execute(
            "SELECT * FROM entries WHERE task_id = ? ORDER BY number", (task_id,)
        ).fetchall()


def _digest(previous: str, row: Sequence[Any]) -> str:
    return hashlib.sha256(json.dumps([previous, *row]).encode()).hexdigest()
