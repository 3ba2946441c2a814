"""Changes that a person makes to memory by hand. `source` says where, for the history."""

from carryon.errors import CarryOnError, unknown_choice
from carryon.memory.database import Database
from carryon.memory.entries import Change, Fact
from carryon.memory.foods import known_foods, usual_name
from carryon.memory.users import UserMemory
from carryon.world.catalogue import plain

ORIGIN = "edited"
MAX_SUBJECT_LENGTH = 200
MAX_VALUE_LENGTH = 4000


def users(database: Database) -> list[str]:
    """Everyone who has, or once had, an entry."""
    return [user for (user,) in database.run("SELECT DISTINCT user FROM history ORDER BY user")]


def add(memory: UserMemory, fact: Fact, image: bytes | None, source: str) -> None:
    memory.apply([_addition(fact, image)], source, ORIGIN)


def edit(memory: UserMemory, entry_id: int, subject: str | None, value: str | None, source: str) -> None:
    """None leaves that part as it is."""
    with memory.transaction():
        old = memory.fact(entry_id)
        new = old._replace(
            subject=old.subject if subject is None else subject, value=old.value if value is None else value
        )
        memory.apply([Change(old, forget=True), _addition(new, memory.image(old))], source, ORIGIN)


def forget(memory: UserMemory, entry_id: int, source: str) -> None:
    memory.apply([Change(memory.fact(entry_id), forget=True)], source, ORIGIN)


def roll_back(memory: UserMemory, version: int, source: str) -> None:
    """Makes the entries what they were after the first `version` rows of the history, by adding to it.

    The history keeps no pictures. So a rollback deletes none, and brings back none that is gone.
    """
    with memory.transaction():
        history = memory.history()
        if not 0 <= version <= len(history):
            raise CarryOnError(f"{memory.user}'s memory has the versions 0 to {len(history)}, not {version}.")
        then, now = (_replayed(rows) for rows in (history[:version], history))
        changes = [Change(fact, forget=True) for slot, fact in now.items() if slot not in then]
        for change in changes:
            if memory.image(change.fact):
                raise CarryOnError(
                    f"That would delete the picture of {change.fact.subject!r} for good. "
                    "Forget or rename that entry first."
                )
        changes += [
            Change(fact, image=memory.image(fact))
            for slot, fact in then.items()
            if fact != now.get(slot) and (fact.value or fact.kind != "thing" or slot in now)
        ]
        memory.apply(changes, source, ORIGIN)


def checked_fact(fact: Fact) -> Fact:
    """A fact from a person's or a model's hand, under the names that the checks look for."""
    subject = usual_name(plain(fact.subject))
    if not 0 < len(subject) <= MAX_SUBJECT_LENGTH:
        raise CarryOnError(f"A subject has 1 to {MAX_SUBJECT_LENGTH} characters.")
    if fact.kind == "diet" and subject not in known_foods().diets:
        raise CarryOnError(f"{unknown_choice('diet', subject, known_foods().diets)} For others, use 'avoid'.")
    if len(fact.value) > MAX_VALUE_LENGTH:
        raise CarryOnError(f"A value has at most {MAX_VALUE_LENGTH:,} characters.")
    value = ", ".join(filter(None, map(plain, fact.value.split(","))))
    return fact._replace(subject=subject, value="" if fact.kind in ("diet", "allergy", "avoid") else value)


def _addition(fact: Fact, image: bytes | None) -> Change:
    if fact.kind in ("place", "habit", "thing", "note") and not (fact.value.strip() or image):
        raise CarryOnError(f"An entry of the kind {fact.kind!r} needs a value.")
    return Change(checked_fact(fact), image=image)


def _replayed(history: list[dict[str, str]]) -> dict[Fact, Fact]:
    """The facts that stand after these changes, by their slots."""
    standing: dict[Fact, Fact] = {}
    for row in history:
        fact = Fact.from_row(row)
        standing.pop(fact.slot, None)
        if row["action"] != "forgotten":
            standing[fact.slot] = fact
    return standing
