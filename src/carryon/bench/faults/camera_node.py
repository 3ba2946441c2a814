"""The camera node, with a link that can delay, repeat or reorder its frames."""

import json
import sys
from collections import deque
from dataclasses import replace
from pathlib import Path

from carryon.graph.launcher import Swap
from carryon.messages.rig import Frames

DELAY_STEPS = 8


def swap(schedule_file: Path) -> Swap:
    return Swap(Path(__file__), schedule_file)


def schedule(file: Path, kind: str, start: float, duration: float) -> None:
    """Times are the rig's."""
    draft = file.with_suffix(".draft")
    draft.write_text(json.dumps([kind, start, start + duration]))
    draft.replace(file)


class FaultyLink:
    def __init__(self, schedule_file: Path) -> None:
        self._file = schedule_file
        self._recent: deque[Frames] = deque(maxlen=DELAY_STEPS + 1)

    def __call__(self, frames: Frames) -> list[Frames]:
        """What arrives when `frames` is sent."""
        kind, start, end = json.loads(self._file.read_text()) if self._file.exists() else ("", 0, 0)
        if not (self._recent and start <= frames.time < end):
            self._recent.append(frames)
            return [frames]
        if kind == "repeated":  # old pictures under a new number, as from a driver that has hung
            return [replace(self._recent[-1], **frames.stamp)]
        self._recent.append(frames)
        if kind == "delayed":
            return [self._recent[0]]
        return [frames, self._recent[-2]] if frames.step % 2 else []


if __name__ == "__main__":
    from carryon.graph.ports import run_node
    from carryon.nodes.camera.main import main

    run_node("camera", lambda settings: main(settings, FaultyLink(Path(sys.argv[1]))))
