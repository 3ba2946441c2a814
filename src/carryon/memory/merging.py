"""Migrates a file of version 1, in which "Ana" and "ana" were two users, to one user for each name."""

import sqlite3
from collections import defaultdict
from typing import NamedTuple

from carryon.memory.entries import RESTRICTIONS, Fact, replayed
from carryon.memory.user_names import user_key

_FACT = ", ".join(Fact._fields)


class _Row(NamedTuple):
    id: int
    spelling: str
    fact: Fact
    image: bytes | None


def merge_users(connection: sqlite3.Connection) -> None:
    """Every restriction of every spelling holds afterwards. Run it inside a transaction."""
    connection.create_function("user_key", 1, user_key, deterministic=True)
    rows: dict[str, list[_Row]] = defaultdict(list)
    query = f"SELECT id, user, image, {_FACT} FROM facts ORDER BY id DESC"
    for number, spelling, image, *fact in connection.execute(query).fetchall():
        rows[user_key(spelling)].append(_Row(number, spelling, Fact(*fact), image))
    for table in ("history", "turns"):
        connection.execute(f"UPDATE {table} SET user = user_key(user)")
    for user, own in rows.items():
        kept = _merged(own)
        connection.executemany("DELETE FROM facts WHERE id = ?", [(r.id,) for r in own if r.id not in kept])
        connection.executemany(
            "UPDATE facts SET user = ?, subject = ?, value = ? WHERE id = ?",
            [(user, fact.subject, fact.value, number) for number, fact in reversed(kept.items())],
        )
        _complete_history(connection, user, {fact.slot: fact for fact in kept.values()})


def _merged(newest_first: list[_Row]) -> dict[int, Fact]:
    """The facts that stay, by their ids."""
    restricted = {row.spelling for row in newest_first if row.fact.kind in RESTRICTIONS}
    stated = {(row.spelling, row.fact) for row in newest_first}
    kept: dict[Fact, _Row] = {}
    for row in newest_first:
        fact, newer = row.fact, kept.get(row.fact.slot)
        if fact.kind == "allowed" and any((spelling, fact) not in stated for spelling in restricted):
            continue  # one spelling's exception must not loosen another's diet
        if newer is None:
            kept[fact.slot] = row
        elif fact.kind == "unclear":  # without values, it doubts all food
            foods = dict.fromkeys(newer.fact.values + fact.values) if newer.fact.value and fact.value else ()
            kept[fact.slot] = newer._replace(fact=fact._replace(value=", ".join(foods)))
        elif (fact, row.image) != (newer.fact, newer.image):
            renamed = fact._replace(subject=f"{fact.subject} (entry {row.id})")
            kept[renamed.slot] = row._replace(fact=renamed)
    return {row.id: row.fact for row in kept.values()}


def _complete_history(connection: sqlite3.Connection, user: str, facts: dict[Fact, Fact]) -> None:
    """Adds the rows that make the joined history end in `facts`, which a rollback relies on."""
    history = connection.execute(f"SELECT action, {_FACT} FROM history WHERE user = ? ORDER BY rowid", [user])
    told = replayed((action, Fact(*fact)) for action, *fact in history)
    changes = [("forgotten", *fact) for slot, fact in told.items() if slot not in facts]
    changes += [("added", *fact) for slot, fact in facts.items() if told.get(slot) != fact]
    connection.executemany(
        f"INSERT INTO history (user, action, {_FACT}, source, origin) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, 'spellings of this name were merged', 'edited')",
        [(user, *change) for change in changes],
    )
