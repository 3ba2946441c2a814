"""The durable record of every task: its request, what happened, who intervened, and the result."""

import contextlib
import hashlib
import json
import math
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import psutil

from carryon.config.storage import OWNER_FILE, make_private, private_folder
from carryon.episodes.redaction import without_words
from carryon.errors import CarryOnError

VERSION = 1
FILE_NAME = "audit.sqlite"
Kind = Literal["request", "candidates", "event", "last_safe", "command", "result", "erased"]
Body = dict[str, Any]

_BROKEN = "broken"
"""In place of a digest that was already wrong when its entry was rewritten."""


class Entry(NamedTuple):
    written: float
    """Unix time."""
    kind: Kind
    body: Body


class AuditLog:
    """Each entry's digest covers the one before it in its task, so a gap or an edit shows."""

    def __init__(self, home: Path) -> None:
        self._path = home / FILE_NAME
        with self._explained("open"):
            private_folder(home)
            if not self._path.exists():
                self._path.touch(OWNER_FILE)
            make_private(self._path)
            self._db = sqlite3.connect(self._path, timeout=10, check_same_thread=False)
            if (version := self._db.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
                raise CarryOnError(f"{self._path} has format {version}; this version reads {VERSION}.")
            self._db.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
            if version == 0:
                self._db.executescript(
                    f"""
                    CREATE TABLE IF NOT EXISTS entries (
                        task_id TEXT, number INTEGER, written REAL, kind TEXT, body TEXT, sha256 TEXT,
                        PRIMARY KEY (task_id, number));
                    PRAGMA user_version = {VERSION};
                    """
                )

    def close(self) -> None:
        self._db.close()

    def append(self, task_id: str, entries: Sequence[tuple[Kind, Any]]) -> None:
        """Returns once the entries are on disk. Erased words that a graph still knows stay out."""
        with self._transaction():
            if task_id and self.is_erased(task_id):
                entries = [(kind, without_words(body)) for kind, body in entries]
            self._insert(task_id, entries)

    def erase(self, task_id: str, redact: Callable[[list[Body]], list[Body]]) -> bool:
        """Rewrites a task's bodies, chains them anew, and notes that in an entry. False if none changed.

        A chain that was broken stays so. The old digests go, since guessed words could be tried on them.
        """
        with self._transaction():
            rows = self._rows(task_id)
            bodies = [json.loads(row[4]) for row in rows]
            if (redacted := redact(bodies)) == bodies:
                return False
            digest, sound = "", _sound_rows(rows)
            for index, (row, body) in enumerate(zip(rows, redacted, strict=True)):
                text = json.dumps(body)
                digest = _digest(digest, (*row[:4], text)) if index < sound else _BROKEN
                self._db.execute(
                    "UPDATE entries SET body = ?, sha256 = ? WHERE task_id = ? AND number = ?",
                    (text, digest, *row[:2]),
                )
            if not self.is_erased(task_id):
                self._insert(task_id, [("erased", {})])
            return True

    def compact(self) -> None:
        """Rebuilds the file, whose unused space may hold copies of rows from before they were rewritten."""
        with self._explained("compact"):
            self._db.execute("VACUUM")

    def task_ids(self) -> list[str]:
        """Commands that came while no task was open have the empty id."""
        return [task_id for (task_id,) in self._select("DISTINCT task_id FROM entries")]

    def requested(self, limit: int, before: float | None = None) -> list[tuple[float, str]]:
        """When tasks were asked for, and their ids, from the newest."""
        return self._select(
            "written, task_id FROM entries WHERE number = 1 AND kind = 'request' AND written < ? "
            "ORDER BY written DESC LIMIT ?",
            math.inf if before is None else before,
            limit,
        )

    def entries(self, task_id: str) -> list[Entry]:
        rows = self._rows(task_id)
        with self._explained("read"):
            return [Entry(written, kind, json.loads(body)) for _, _, written, kind, body, _ in rows]

    def is_intact(self, task_id: str) -> bool:
        return _sound_rows(rows := self._rows(task_id)) == len(rows)

    def is_erased(self, task_id: str) -> bool:
        return bool(self._select("1 FROM entries WHERE task_id = ? AND kind = 'erased'", task_id))

    def _insert(self, task_id: str, entries: Sequence[tuple[Kind, Any]]) -> None:
        last = self._select(
            "number, sha256 FROM entries WHERE task_id = ? ORDER BY number DESC LIMIT 1", task_id
        )
        number, digest = last[0] if last else (0, "")
        for kind, body in entries:
            number += 1
            row = (task_id, number, time.time(), kind, json.dumps(body))
            digest = _digest(digest, row)
            self._db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", (*row, digest))

    def _rows(self, task_id: str) -> list[Any]:
        return self._select("* FROM entries WHERE task_id = ? ORDER BY number", task_id)

    def _select(self, query: str, *values: object) -> list[Any]:
        with self._explained("read"):
            return self._db.execute(f"SELECT {query}", values).fetchall()

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._explained("write"), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    @contextlib.contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, json.JSONDecodeError) as error:
            raise CarryOnError(f"Cannot {verb} the audit log {self._path}: {error}.") from error


def this_server() -> Body:
    """For a request's entry: the process that serves the task."""
    process = psutil.Process()
    return {"pid": process.pid, "started": process.create_time()}


def is_running(entries: Sequence[Entry]) -> bool:
    """The task has no result, and the process that serves it is alive."""
    if not entries or entries[0].kind != "request" or any(entry.kind == "result" for entry in entries):
        return False
    try:
        server = psutil.Process(entries[0].body["pid"])
        return server.create_time() == entries[0].body["started"] and server.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _sound_rows(rows: Sequence[Any]) -> int:
    """How many rows, from the first, match their digests."""
    digest = ""
    for count, (*row, recorded) in enumerate(rows):
        digest = _digest(digest, row)
        if digest != recorded:
            return count
    return len(rows)


def _digest(previous: str, row: Sequence[Any]) -> str:
    return hashlib.sha256(json.dumps([previous, *row]).encode()).hexdigest()
