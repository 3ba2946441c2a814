"""Answers each step with the newest pictures of cameras that keep their own time."""

import time
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, Self

import numpy as np

from carryon.config.cameras import CamerasConfig
from carryon.config.settings import Settings
from carryon.conventions import PERIOD_S, Floats
from carryon.messages.rig import CAMERAS, Frame, Frames, State
from carryon.robot.model import HOME
from carryon.world.calibration.arm_model import flange_pose
from carryon.world.calibration.stored import load_calibration, missing_calibration

from .bump_detector import BumpDetector
from .hub import HubCamera
from .pictures import ClockOffset, Picture, Source

SILENT_S = 0.5
"""After this long without a picture the task pauses. The arm has stopped well before, on stale frames."""
_KEPT_STATES = 40


class _Shown(NamedTuple):
    picture: Picture
    frame: Frame


class FreeRunningCameras:
    def __init__(
        self,
        sources: Mapping[str, Source],
        settings: Settings,
        config: CamerasConfig,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._sources, self._live, self._clock = sources, config.live, clock
        self.inputs = {
            name: source
            for source in sources.values()
            if isinstance(source, HubCamera)
            for name in source.inputs
        }
        # Without a calibration the pictures still flow, as `carryon calibrate` needs them.
        self._uncalibrated = missing_calibration(settings, config)
        self._mounts, self._watch = dict.fromkeys(CAMERAS, np.eye(4)), None
        if not self._uncalibrated:
            stored = load_calibration(settings, config).by_name
            self._mounts = {name: camera.pose.matrix() for name, camera in stored.items()}
            self._watch = BumpDetector(visual=True) if config.watched else None
        self._states: deque[State] = deque(maxlen=_KEPT_STATES)
        self._offset = ClockOffset(memory=10)
        self._shown: dict[str, _Shown] = {}
        self._awake_since = np.inf
        flange_pose(HOME)  # compiled now, and not at the first step

    @classmethod
    def open(cls, settings: Settings, config: CamerasConfig) -> Self:
        if config.backend == "hub":
            return cls({name: HubCamera(name, config) for name in CAMERAS}, settings, config)
        from .depth_device import DepthDevice, open_context

        context = open_context()
        return cls({name: DepthDevice(name, config, context).start() for name in CAMERAS}, settings, config)

    def hear(self, stream: str, message: Any) -> None:
        if stream in self.inputs:
            self.inputs[stream].hear(stream, message)
            return
        self._awake_since = min(self._awake_since, self._clock())
        if self._states and message.trial > self._states[-1].trial:
            self._states.clear()
            self._offset, self._shown = ClockOffset(memory=10), {}
        if not self._states or message.time > self._states[-1].time:
            self._states.append(message)
            self._offset.observe(message.time, self._clock())

    def answer(self, state: State) -> Frames | None:
        """None until each camera has given a picture."""
        offset = self._offset.seconds
        for name, source in self._sources.items():
            picture, shown = source.newest(before=state.time + offset), self._shown.get(name)
            # A picture is dated once, so that a hung camera never looks fresh.
            if picture and (not shown or picture.captured > shown.picture.captured):
                self._shown[name] = _Shown(picture, self._place(name, picture, picture.captured - offset))
        if len(self._shown) < len(CAMERAS):
            return None
        frames = Frames(
            **state.stamp,
            cameras={"external": self._shown["external"].frame, "wrist": self._shown["wrist"].frame},
        )
        # dora stalls the readers' threads until the whole graph is up, which is no camera's fault.
        awake_s = state.time + offset - self._awake_since
        for name, shown in self._shown.items():
            if min(state.time - shown.frame.captured, awake_s) > SILENT_S:
                return replace(frames, fault=f"the {name} camera sends no pictures: check its cable")
        fault = self._uncalibrated
        if self._watch:
            then = frames.external.captured
            fault = self._watch.check(frames, self._joints_at(then), self._joints_at(then - PERIOD_S))
        return replace(frames, live=self._live and (not self._watch or self._watch.settled), fault=fault)

    def _place(self, name: str, picture: Picture, captured: float) -> Frame:
        pose = self._mounts[name]
        return Frame(
            rgb=picture.rgb,
            depth=picture.depth,
            intrinsics=picture.intrinsics,
            T_base_camera=flange_pose(self._joints_at(captured)) @ pose if name == "wrist" else pose,
            captured=captured,
        )

    def _joints_at(self, moment: float) -> Floats:
        times, joints = [state.time for state in self._states], np.array([s.joints for s in self._states])
        return np.array([np.interp(moment, times, joint) for joint in joints.T])
