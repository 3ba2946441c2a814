"""How much, and how often, a client may send."""

import re
import threading
import time

from fastapi import HTTPException, Request

from carryon.errors import CarryOnError

MAX_TEXT, MAX_NAME = 4000, 200
READS_PER_S, CHANGES_PER_S, BURST_S = 500, 50, 4


def check_text(limit: int, **texts: str) -> None:
    for key, text in texts.items():
        if len(text) > limit:
            raise CarryOnError(f"The {key} has {len(text):,} characters; the limit is {limit:,}.")
        if re.search(r"[\ud800-\udfff]", text):
            raise CarryOnError(f"The {key} is not valid Unicode.")


def cut_to_fit(name: str) -> str:
    """For what stops the arm, which no name is a reason to refuse."""
    return name[:MAX_NAME].encode(errors="replace").decode()


class Rate:
    """A token bucket."""

    def __init__(self, per_s: int, what: str) -> None:
        self._per_s, self._what = per_s, what
        self._left, self._counted = float(per_s * BURST_S), time.monotonic()
        self._exclusive = threading.Lock()

    def spend(self) -> None:
        with self._exclusive:
            now = time.monotonic()
            self._left = min(self._left + (now - self._counted) * self._per_s, self._per_s * BURST_S)
            self._counted = now
            if self._left < 1:
                detail = f"The limit is {self._per_s} {self._what} a second."
                raise HTTPException(429, detail, {"Retry-After": "1"})
            self._left -= 1


class Rates:
    """All clients share them. Whatever brings the arm to rest is never counted."""

    def __init__(self) -> None:
        self.reads, self.changes = Rate(READS_PER_S, "reads"), Rate(CHANGES_PER_S, "changes")

    async def count(self, request: Request) -> None:
        (self.reads if request.method == "GET" else self.changes).spend()
