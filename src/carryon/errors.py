"""Errors whose message is meant for the user."""

from collections.abc import Iterable
from difflib import get_close_matches


class CarryOnError(Exception):
    """The command line prints these as one message, without a traceback."""


class BusyError(CarryOnError):
    """An open task is in the way. The same call can succeed once that has ended."""


def unknown_choice(kind: str, name: str, choices: Iterable[str]) -> str:
    """The message for a name that is not among the valid ones."""
    return f"Unknown {kind} {name!r}. {suggestions(name, choices)}"


def suggestions(name: str, choices: Iterable[str]) -> str:
    valid = sorted(choices)
    hint = "".join(f"Did you mean {match!r}? " for match in get_close_matches(name, valid, n=1))
    return f"{hint}Valid choices: {', '.join(valid) or 'none'}."
