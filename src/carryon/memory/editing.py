"""Changes that a person makes to memory by hand. `source` says where, for the history."""

from contextlib import suppress

from carryon.errors import CarryOnError, unknown_choice
from carryon.memory.database import Database
from carryon.memory.entries import Change, Fact, replayed
from carryon.memory.foods import known_foods, phrases, read_foods, usual_name
from carryon.memory.users import UserMemory
from carryon.world.catalogue import Catalogue, plain

ORIGIN = "edited"
MAX_SUBJECT_LENGTH = 200
MAX_VALUE_LENGTH = 4000


def users(database: Database) -> list[str]:
    """Everyone who has, or once had, an entry."""
    return [user for (user,) in database.run("SELECT DISTINCT user FROM history ORDER BY user")]


def add(
    memory: UserMemory, fact: Fact, image: bytes | None, source: str, catalogue: Catalogue | None = None
) -> None:
    """A list of foods makes an entry each. The names and tags of `catalogue` count as known foods."""
    memory.apply(_additions(fact, image, _words_of(catalogue)), source, ORIGIN)


def edit(
    memory: UserMemory,
    entry_id: int,
    subject: str | None,
    value: str | None,
    source: str,
    catalogue: Catalogue | None = None,
) -> None:
    """None leaves that part as it is."""
    with memory.transaction():
        old = memory.fact(entry_id)
        new = old._replace(
            subject=old.subject if subject is None else subject, value=old.value if value is None else value
        )
        additions = _additions(new, memory.image(old), [old.subject, *_words_of(catalogue)])
        taken = {fact.slot for fact in memory.facts(old.conversation) if fact.value or memory.image(fact)}
        if any(change.fact.slot in taken - {old.slot} for change in additions):
            raise CarryOnError(f"There already is an entry for {new.subject!r}. Edit or forget that one.")
        memory.apply([Change(old, forget=True), *additions], source, ORIGIN)


def forget(memory: UserMemory, entry_id: int, source: str) -> None:
    memory.apply([Change(memory.fact(entry_id), forget=True)], source, ORIGIN)


def roll_back(memory: UserMemory, version: int, source: str) -> list[str]:
    """Makes the entries what they were after the first `version` rows of the history, by adding to it.

    The history keeps no pictures. So a rollback deletes none, and it returns a message for each entry
    that cannot come back because it was nothing but a picture.
    """
    with memory.transaction():
        history = memory.history()
        if not 0 <= version <= len(history):
            raise CarryOnError(f"{memory.user}'s memory has the versions 0 to {len(history)}, not {version}.")
        then, now = (
            replayed((row["action"], Fact.from_row(row)) for row in rows)
            for rows in (history[:version], history)
        )
        changes = [Change(fact, forget=True) for slot, fact in now.items() if slot not in then]
        for change in changes:
            if memory.image(change.fact):
                raise CarryOnError(
                    f"That would delete the picture of {change.fact.subject!r} for good. "
                    "Forget or rename that entry first."
                )
        gone = []
        for slot, fact in then.items():
            if fact == now.get(slot):
                continue
            if (image := memory.image(fact)) or fact.value or fact.kind != "thing":
                changes.append(Change(fact, image=image))
            else:
                gone.append(f"The picture of {fact.subject!r} is gone, so that entry cannot come back.")
        if gone and not changes:
            raise CarryOnError(" ".join(gone))
        memory.apply(changes, source, ORIGIN)
    return gone


def checked_fact(fact: Fact) -> Fact:
    """A fact from a person or a model, under the names that the checks look for. Prose stays as typed."""
    is_prose = fact.kind in ("note", "unclear")
    subject = fact.subject.strip() if is_prose else usual_name(plain(fact.subject))
    if not 0 < len(subject) <= MAX_SUBJECT_LENGTH:
        raise CarryOnError(f"A subject has 1 to {MAX_SUBJECT_LENGTH} characters.")
    if fact.kind == "diet" and subject not in known_foods().diets:
        raise CarryOnError(f"{unknown_choice('diet', subject, known_foods().diets)} For others, use 'avoid'.")
    if len(fact.value) > MAX_VALUE_LENGTH:
        raise CarryOnError(f"A value has at most {MAX_VALUE_LENGTH:,} characters.")
    names = ", ".join(filter(None, map(plain, fact.value.split(","))))
    value = "" if fact.kind in ("diet", "allergy", "avoid") else fact.value if fact.kind == "note" else names
    return fact._replace(subject=subject, value=value)


def _additions(fact: Fact, image: bytes | None, known: list[str]) -> list[Change]:
    if fact.kind in ("place", "habit", "thing", "note"):
        if not (fact.value.strip() or image):
            raise CarryOnError(f"An entry of the kind {fact.kind!r} needs a value.")
        return [Change(checked_fact(fact), image=image)]
    if len(fact.subject) + len(fact.value) > MAX_VALUE_LENGTH:
        raise CarryOnError(f"An entry has at most {MAX_VALUE_LENGTH:,} characters.")
    if fact.kind == "unclear":
        foods = ", ".join(read_foods(fact.value, known))
        return [Change(checked_fact(fact._replace(value=foods)), image=image)]
    # These kinds have no value, so what was typed there is more of the subject.
    names = [name for text in (fact.subject, fact.value) for name in _names(fact, text, known)]
    if not names:
        raise CarryOnError(f"An entry of the kind {fact.kind!r} needs a name.")
    subjects = [", ".join(names)] if fact.kind == "only" else dict.fromkeys(names)
    return [Change(checked_fact(fact._replace(subject=name, value="")), image=image) for name in subjects]


def _names(fact: Fact, text: str, known: list[str]) -> list[str]:
    if fact.kind == "diet":
        return phrases(text)
    if fact.kind in ("like", "dislike"):  # of anything, and no check rests on them
        with suppress(CarryOnError):
            return read_foods(text, known, forbidden=False)
        return [text]
    diets = known_foods().diets if fact.kind == "allowed" else ()
    return read_foods(text, [*known, *diets], forbidden=fact.kind in ("allergy", "avoid"))


def _words_of(catalogue: Catalogue | None) -> list[str]:
    """Without claims such as "gluten free" and "vegan": to avoid those is never what a person means."""
    words = [word for item in (catalogue.objects if catalogue else ()) for word in (item.name, *item.tags)]
    return [word for word in words if not word.endswith("free") and word not in known_foods().diets]
