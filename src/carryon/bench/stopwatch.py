"""Times a feature, as a call or as a whole command."""

import math
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

from carryon.config.settings import Settings
from carryon.errors import CarryOnError

_REPEATS, _ENOUGH_S = 9, 1.5


class Timed(NamedTuple):
    interface: str
    feature: str
    size: str
    ms: float


def timed(interface: str, feature: str, size: str, work: Callable[[], object]) -> Timed:
    """The median of several runs. Slow work runs once."""
    return Timed(interface, feature, size, 1e3 * median_s(work, _REPEATS, _ENOUGH_S))


def median_s(work: Callable[[], object], repeats: int, enough_s: float = math.inf) -> float:
    """Of so many runs, or of fewer once they have taken `enough_s` in all."""
    seconds: list[float] = []
    while len(seconds) < repeats and sum(seconds) < enough_s:
        started = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - started)
    return median(seconds)


def command(settings: Settings, *arguments: object) -> str:
    """Runs the whole command, with Python's start, and gives its output."""
    words = [str(word) for word in (Path(sys.executable).with_name("carryon"), *arguments)]
    done = subprocess.run(words, env=os.environ | settings.as_environment(), capture_output=True, text=True)
    if done.returncode:
        raise CarryOnError(f"`carryon {arguments[0]}` failed: {done.stderr.strip()}")
    return done.stdout
