"""One user's memory. Every statement here is bound to that user, so no caller can reach another's."""

import base64
import json
from collections.abc import Iterable
from typing import Any

from carryon.errors import CarryOnError
from carryon.memory.database import Database
from carryon.memory.entries import Change, Fact, Question, Turn
from carryon.memory.user_names import checked_user

_FACT = "kind, subject, value, person, conversation"
_SLOT = "user = ? AND conversation = ? AND person = ? AND kind = ? AND subject = ?"


class UserMemory:
    def __init__(self, database: Database, user: str) -> None:
        self._database = database
        self.user = checked_user(user)
        self.transaction = database.transaction

    @property
    def is_new(self) -> bool:
        """Nothing was ever stored under this name, so it may be a misspelling of another."""
        query = "SELECT 1 FROM history WHERE user = ? UNION ALL SELECT 1 FROM turns WHERE user = ? LIMIT 1"
        return not self._database.run(query, self.user, self.user).fetchall()

    def facts(self, conversation: str = "") -> list[Fact]:
        """The lasting facts and those of one conversation, oldest first."""
        rows = self._database.run(
            f"SELECT {_FACT} FROM facts INDEXED BY facts_of_user "
            "WHERE user = ? AND conversation IN ('', ?) ORDER BY id",
            self.user,
            conversation,
        )
        return list(map(Fact._make, rows))

    def fact(self, entry_id: int) -> Fact:
        query = f"SELECT {_FACT} FROM facts WHERE user = ? AND CAST(id AS TEXT) = ?"
        if row := self._database.run(query, self.user, str(entry_id)).fetchone():
            return Fact._make(row)
        raise CarryOnError(f"{self.user} has no memory entry {entry_id}.")

    def image(self, fact: Fact) -> bytes | None:
        row = self._database.run(f"SELECT image FROM facts WHERE {_SLOT}", *self._slot(fact)).fetchone()
        return row[0] if row else None

    def apply(self, changes: Iterable[Change], source: str, origin: str) -> None:
        """Makes all the changes or none. `source` is the words behind them; `origin` who read those."""
        with self._database.transaction():
            for fact, forget, image in changes:
                existed = self._database.run(f"DELETE FROM facts WHERE {_SLOT}", *self._slot(fact)).rowcount
                if forget and not existed:
                    continue
                row = (self.user, *fact, source, origin)
                action = "forgotten" if forget else "replaced" if existed else "added"
                self._insert("history", "action", *row, action)
                if not forget:
                    self._insert("facts", "image", *row, image)

    def turns(self, conversation: str, last: int) -> list[Turn]:
        rows = self._database.run(
            "SELECT said, reply, question FROM turns WHERE user = ? AND conversation = ? "
            "ORDER BY rowid DESC LIMIT ?",
            self.user,
            conversation,
            last,
        ).fetchall()
        return [
            Turn(said, reply, Question(*fields) if (fields := json.loads(question)) else None)
            for said, reply, question in reversed(rows)
        ]

    def add_turn(self, conversation: str, turn: Turn) -> None:
        with self._database.transaction():
            self._database.run(
                "INSERT INTO turns (user, conversation, said, reply, question) VALUES (?, ?, ?, ?, ?)",
                *(self.user, conversation, turn.said, turn.reply, json.dumps(turn.question)),
            )

    def entries(self) -> list[dict[str, Any]]:
        """Every fact with its id and source. A picture is in base64."""
        entries = self._rows("facts", f"id, {_FACT}, source, origin, time, image")
        return [{**e, "image": e["image"] and base64.b64encode(e["image"]).decode()} for e in entries]

    def history(self) -> list[dict[str, Any]]:
        return self._rows("history", f"action, {_FACT}, source, origin, time")

    def export(self) -> dict[str, Any]:
        """All that is kept about this user."""
        with self._database.transaction():
            turns = self._rows("turns", "conversation, said, reply, time")
            return {"user": self.user, "entries": self.entries(), "history": self.history(), "turns": turns}

    def erase(self) -> int:
        """Removes the user's facts, history and conversations, and returns how many facts there were."""
        with self._database.transaction():
            counts = [
                self._database.run(f"DELETE FROM {table} WHERE user = ?", self.user).rowcount
                for table in ("facts", "history", "turns")
            ]
        self._database.scrub()
        return counts[0]

    def _slot(self, fact: Fact) -> tuple[str, ...]:
        return self.user, fact.conversation, fact.person, fact.kind, fact.subject

    def _insert(self, table: str, last_column: str, *values: object) -> None:
        marks = ", ".join("?" * len(values))
        columns = f"user, {_FACT}, source, origin, {last_column}"
        self._database.run(f"INSERT INTO {table} ({columns}) VALUES ({marks})", *values)

    def _rows(self, table: str, columns: str) -> list[dict[str, Any]]:
        rows = self._database.run(f"SELECT {columns} FROM {table} WHERE user = ? ORDER BY rowid", self.user)
        return [dict(zip(columns.split(", "), row, strict=True)) for row in rows]
