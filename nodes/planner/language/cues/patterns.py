"""Builds cues, and gathers their words."""

import re

VOCABULARY: set[str] = set()
"""Every word of every cue. Misspellings are corrected toward these."""


def words(*lines: str) -> frozenset[str]:
    found = frozenset(" ".join(lines).split())
    VOCABULARY.update(found)
    return found


def cue(*choices: str) -> re.Pattern[str]:
    """Matches any choice as whole words. Clauses have single spaces."""
    pattern = "|".join(choices)
    VOCABULARY.update(re.findall(r"(?<![\\<a-z_])[a-z]{3,}(?![\\>a-z_])", pattern))
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")
