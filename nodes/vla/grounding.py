"""Finds the target and the destination in an instruction."""

import re

from carryon.catalogue import mentioned, plain
from carryon.errors import CarryOnError
from carryon.vision.encoding import ITEMS, NAMES, VESSELS

_VESSEL = rf"(?:the |a |that |this |my )?(?:\w+ )??(?:{'|'.join(VESSELS.names)})\b"
_SOURCE = re.compile(
    rf"\b(?:from|out of|off|off of|(?:that|which)(?: is|'s) (?:in|on)) (?:inside )?{_VESSEL}"
)
_GOAL = re.compile(rf"\b(?:in|into|inside|inside of|on|onto|on top of|to|over) {_VESSEL}")
_NEGATION = re.compile(r"\b(?:not|never|dont)\b|n['\u2019]t\b")


def ground(instruction: str) -> tuple[str, str]:
    """The one item named, and the last vessel that something goes in or on."""
    text = plain(instruction)
    targets = [name for name in mentioned(text, NAMES) if name in ITEMS.names]
    goals = _GOAL.findall(_SOURCE.sub("", text))
    if _NEGATION.search(text):
        problem = "it does not understand negation"
    elif len(targets) != 1:
        problem = f"it must name exactly one of {', '.join(ITEMS.names)}"
    elif not goals:
        problem = f"it must say to put the {targets[0]} in or on one of {', '.join(VESSELS.names)}"
    else:
        return targets[0], mentioned(goals[-1], VESSELS.names)[-1]
    raise CarryOnError(
        f"The built-in policy cannot follow {instruction[:200]!r}: {problem}. "
        "An example: 'put the carrot in the bowl'."
    )
