"""The node that takes a shot when asked. It has no output, and so no way to the arm."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from carryon.config.settings import Settings
from carryon.graph.ports import Ports, run_node
from carryon.graph.streams import FRAMES, STATE
from carryon.messages.rig import Frame, Frames, State
from carryon.world.calibration.fits import Shot

WANTED, TAKEN, HEARD = "shot.wanted", "shot.npz", "frames.heard"
"""Files in the run folder."""

_FIELDS = ("rgb", "depth", "intrinsics")
_PICTURES = 5
_STILL = 0.002
"""Radians."""
_SETTLED_S = 0.3


class Shutter:
    """Gathers pictures that were all captured while the arm stood still."""

    def __init__(self) -> None:
        self._rest: State | None = None
        self._frames: deque[Frames] = deque(maxlen=_PICTURES)

    def hear(self, message: State | Frames) -> Shot | None:
        if isinstance(message, State):
            if not self._rest or np.abs(message.joints - self._rest.joints).max() > _STILL:
                self._rest = message
                self._frames.clear()
            # Only a state that is later than the pictures shows that the arm stayed.
            elif len(self._frames) == _PICTURES and message.time >= self._frames[-1].time:
                names = self._frames[-1].with_depth().cameras
                medians = {name: _median([each.cameras[name] for each in self._frames]) for name in names}
                return Shot(np.array(message.joints), medians)
        elif self._rest and message.captured > (
            self._frames[-1].captured if self._frames else self._rest.time + _SETTLED_S
        ):
            self._frames.append(message)
        return None


def _median(frames: Sequence[Frame]) -> Frame:
    """Holes sort first, so a pixel stays one only if it mostly was."""
    depths = np.nan_to_num([frame.depth for frame in frames], posinf=0, neginf=0)
    return replace(frames[-1], depth=np.median(depths, axis=0))


def write_shot(path: Path, shot: Shot) -> None:
    arrays = {f"{name}_{key}": getattr(frame, key) for name, frame in shot.frames.items() for key in _FIELDS}
    np.savez(draft := path.with_name(f".{path.name}"), joints=shot.joints, names=list(shot.frames), **arrays)
    draft.replace(path)


def read_shot(path: Path) -> Shot:
    with np.load(path) as file:
        frames = {
            name: Frame(**{key: file[f"{name}_{key}"] for key in _FIELDS}, T_base_camera=np.eye(4))
            for name in file["names"].tolist()
        }
        return Shot(file["joints"], frames)


def main(settings: Settings) -> None:
    folder, ports, shutter = settings.run_folder, Ports(STATE, FRAMES), Shutter()
    assert folder
    while True:
        for stream, message in ports.receive():
            if stream is FRAMES:
                (folder / HEARD).touch()
            if not (folder / WANTED).exists():
                shutter = Shutter()
            elif shot := shutter.hear(message):
                (folder / WANTED).unlink(missing_ok=True)
                write_shot(folder / TAKEN, shot)


if __name__ == "__main__":
    run_node("listener", main)
