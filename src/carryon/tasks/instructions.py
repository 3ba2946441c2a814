"""Reads from an instruction's text whether it is one pick-and-place, and of what to where."""

import re

from carryon.world.catalogue import mentioned, name_pattern, plain

_THING = r"(?:(?:the|a|an|that|this|my) )?(?:[^\W\d]+ ){0,2}?<(\d+)>"
_ASIDE = re.compile(
    rf"\b(?:between {_THING} and|(?:next|closer?|near(?:er)?|adjacent) to|near|beside|behind|in front of"
    rf"|out of|off(?: of)?|(?:from|(?:that|which)(?: is|'s)) (?:in|on|inside)|from) {_THING}|<\d+> (?=<)"
)
"""Says where a thing is, or qualifies the next name, as "pot" in "pot lid"."""
_PLACE = re.compile(
    rf"\b(?:in|into|inside|inside of|on|onto|on top of|to) (?:{_THING}|the (?:table|counter|floor))"
)
_PLACING = re.compile(
    r"\b(?:put|place|move|set|drop|lay|stack|bring|carry|transfer|take|serve|store|pack|leave|return|goes)\b"
    r"|^(?:please )?(?:the|a|in|into|on|onto|<\d+>) "
)
_MORE = re.compile(r"\b(?:open|close|shut|turn|switch|push|pull|pour|wipe|press|stir|then|both|all)\b")


_AVOIDANCE = re.compile(
    r"\b(?:not|no|never|dont|\w+n['\u2019]t|without|avoid\w*|away from|clear of|except|mind)\b"
)


def handled(text: str, names: tuple[str, ...]) -> tuple[str, ...]:
    """The first thing named, if any. Later names may be landmarks, and what is to be avoided is never one."""
    return tuple(mentioned(_wanted(text), names)[:1])


def _wanted(text: str) -> str:
    return _AVOIDANCE.split(plain(text))[0]


def roles(text: str, names: tuple[str, ...]) -> tuple[str, str]:
    """The target and the destination. Both are empty if the text asks for anything else, or for more."""
    marked = re.sub(r"[<>]|\bcan (?:you|we|i)\b", "", _wanted(text)).strip()
    marked = name_pattern(names).sub(lambda match: f"<{names.index(match[1])}>", marked)
    marked = _ASIDE.sub("", marked)
    places = _PLACE.findall(marked)
    targets = set(re.findall(r"<(\d+)>", _PLACE.sub("", marked)))
    more = _MORE.search(re.sub(r"\bthen (?=put|place)", "", marked))
    if more or not _PLACING.search(marked) or len(targets) != 1 or not places or places[-1] in ("", *targets):
        return "", ""
    return names[int(targets.pop())], names[int(places[-1])]
