"""Decides which of a record's texts can hold a person's words, and blanks them."""

import dataclasses
from collections.abc import Collection, Iterator
from typing import Any, Literal, get_args, get_origin, get_type_hints

from carryon.memory.user_names import user_key
from carryon.messages.control import Directive, Release, Verdict
from carryon.messages.recovery import RecoveryReport
from carryon.messages.tasks import Command, Status, Supervision

ERASED = "[erased]"


def _fields_with_fixed_choices(hint: Any, name: str = "") -> Iterator[str]:
    if get_origin(hint) is Literal:
        yield name
    elif get_origin(hint) is tuple:
        yield from _fields_with_fixed_choices(get_args(hint)[0], name)
    elif dataclasses.is_dataclass(hint):
        for field, inner in get_type_hints(hint).items():
            yield from _fields_with_fixed_choices(inner, field)


_RECORDED = (Status, Command, Directive, Release, Verdict, Supervision, RecoveryReport)
KEPT_FIELDS = frozenset(
    {name for message in _RECORDED for name in _fields_with_fixed_choices(message)}
    | {"task_id", "source", "stage", "shape", "jog_to", "labelled_at"}
    | {"episode", "episodes", "episode_sha256", "episode_warning"}
)
"""Only the program fills these. Any other text is erased, so a field that a message gains is covered."""
_OPERATOR_FIELDS = ("operator", "operator_id")


def without_words(record: Any, user: str | None = None, names: Collection[str] = (), field: str = "") -> Any:
    """A JSON value with `ERASED` for each free text, but for `names` and for operators other than `user`."""
    if isinstance(record, dict):
        return {key: without_words(value, user, names, key) for key, value in record.items()}
    if isinstance(record, list | tuple):
        return [without_words(value, user, names, field) for value in record]
    if not (isinstance(record, str) and record) or field in KEPT_FIELDS:
        return record
    if field in _OPERATOR_FIELDS:
        return ERASED if user in (None, user_key(record)) else record
    return record if record in names and field not in ("user", "text") else ERASED


def without_operator(record: Any, user: str) -> Any:
    """Another user's task, less what `user` did in it as an operator and the texts that quote that."""
    own = list(_acts_of(record, user))
    phrases = {str(text) for act in own for key in ("text", "reason", "note") if (text := act.get(key))}

    def cleaned(value: Any, field: str = "") -> Any:
        if isinstance(value, dict):
            if field == "request":
                return value
            if _is_act_of(value, user):
                return without_words(value, user)
            return {key: cleaned(inner, key) for key, inner in value.items()}
        if isinstance(value, list):
            return [cleaned(inner, field) for inner in value]
        quotes = field in ("text", "reason") and any(phrase in str(value) for phrase in phrases)
        if quotes or field in _OPERATOR_FIELDS:
            return without_words(value, user, field=field)
        return value

    return cleaned(record) if own else record


def same_but_for_erasure(one: Any, other: Any) -> bool:
    """Whether two JSON values are equal wherever neither is erased."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same_but_for_erasure(one[k], other[k]) for k in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same_but_for_erasure, one, other))
    return bool(one == other or ERASED in (one, other))


def _is_act_of(record: dict[str, Any], user: str) -> bool:
    return user_key(str(record.get("operator", ""))) == user


def _acts_of(record: Any, user: str) -> Iterator[dict[str, Any]]:
    if isinstance(record, dict) and _is_act_of(record, user):
        yield record
    elif isinstance(record, dict | list):
        for value in record.values() if isinstance(record, dict) else record:
            yield from _acts_of(value, user)
