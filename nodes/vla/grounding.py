"""Finds the target and the destination in an instruction."""

import re

from carryon.catalogue import mentioned, plain
from carryon.errors import CarryOnError
from carryon.vision.encoding import ITEMS, VESSELS

_IRRELEVANT = re.compile(
    r"\bcan (?:you|we|i)\b"
    r"|\b(?:from|(?:that|which)(?: is|'s)) (?:in|on|inside)\b"
    r"|\b(?:next|close|near|adjacent) to\b"
)
_PLACE = re.compile(
    r"\b(?:in|into|inside|inside of|on|onto|on top of|to) "
    rf"(?:(?:the|a|that|this|my) (?:\w+ )?)?({'|'.join(VESSELS.names)}|table|counter|floor)\b"
)
_NEGATION = re.compile(r"\b(?:not|never|dont)\b|n['\u2019]t\b")


def ground(instruction: str) -> tuple[str, str]:
    """The one item named, and the last place that something goes in or on, which must be a vessel."""
    text = _IRRELEVANT.sub("-", plain(instruction))
    targets, places = mentioned(text, ITEMS.names), _PLACE.findall(text)
    if _NEGATION.search(text):
        problem = "it does not understand negation"
    elif len(targets) != 1:
        problem = f"it must name exactly one of {', '.join(ITEMS.names)}"
    elif not places or places[-1] not in VESSELS.names:
        problem = f"it must say to put the {targets[0]} in or on one of {', '.join(VESSELS.names)}"
    else:
        return targets[0], places[-1]
    raise CarryOnError(
        f"The built-in policy cannot follow {instruction[:200]!r}: {problem}. "
        "An example: 'put the carrot in the bowl'."
    )
