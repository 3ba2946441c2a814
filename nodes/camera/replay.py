"""Plays a recorded episode's pictures, a row for each step, with the poses that they had then."""

from dataclasses import replace

from carryon.config.cameras import CamerasConfig
from carryon.episodes.reader import Episode
from carryon.errors import CarryOnError
from carryon.messages.rig import Frame, Frames, State

ENDED = "the replayed episode has ended"


class ReplayedCameras:
    def __init__(self, config: CamerasConfig) -> None:
        self._episode = episode = Episode(config.episode or "")
        episode.verify()
        if not episode.picture_steps:
            raise CarryOnError(f"{episode.path} holds no pictures to replay.")
        self._ages = {name: episode["time"] - episode[f"{name}/captured"] for name in episode.cameras}
        self._intrinsics = {name: episode[f"{name}/intrinsics"] for name in episode.cameras}
        self._poses = {name: episode[f"{name}/T_base_camera"] for name in episode.cameras}
        self._last: Frames | None = None

    def hear(self, stream: str, message: object) -> None:
        """Only the step's number counts."""

    def answer(self, state: State) -> Frames:
        row = min(state.step, self._episode.picture_steps - 1)
        if row == state.step or not self._last:
            self._last = Frames(cameras={name: self._frame(name, row, state.time) for name in self._ages})
        return replace(self._last, **state.stamp, fault="" if row == state.step else ENDED)

    def _frame(self, name: str, row: int, now: float) -> Frame:
        return Frame(
            rgb=self._episode.row(f"{name}/rgb", row),
            depth=self._episode.depth(name, row),
            intrinsics=self._intrinsics[name][row],
            T_base_camera=self._poses[name][row],
            captured=now - float(self._ages[name][row]),
        )
