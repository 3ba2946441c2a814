"""Answers each step with the newest pictures of cameras that keep their own time."""

import time
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, Self

import numpy as np

from carryon.config.cameras import CamerasConfig
from carryon.config.settings import Settings
from carryon.conventions import Floats
from carryon.messages.rig import Frame, Frames, State
from carryon.world.calibration.arm_model import ArmModel
from carryon.world.calibration.stored import Calibration, camera_mounts, load_calibration, missing_calibration

from .bump_detector import BumpDetector
from .devices.hub import HubCamera
from .devices.own_camera import OwnCamera
from .devices.pictures import ClockOffset, Picture, Source

SILENT_S = 0.5
"""After this long without a picture the task pauses. The arm has stopped well before, on stale frames."""
_KEPT_STATES = 160


class _Shown(NamedTuple):
    picture: Picture
    frame: Frame


class FreeRunningCameras:
    def __init__(
        self,
        sources: Mapping[str, Source],
        settings: Settings,
        config: CamerasConfig,
        model: ArmModel,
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
        stored = Calibration({}) if self._uncalibrated else load_calibration(settings, config)
        self._cameras, self._model, self._mounts = config.by_name, model, camera_mounts(config, stored)
        scales = {name: each.depth_scale for name, each in stored.root.items() if name in config.to_calibrate}
        self._scales = {name: np.float32(scales.get(name, 1)) for name in config.by_name}
        self._watch = BumpDetector(model, config) if config.watched and not self._uncalibrated else None
        self._states: deque[State] = deque(maxlen=_KEPT_STATES)
        self._offset = ClockOffset(memory=10)
        self._shown: dict[str, _Shown] = {}
        self._awake_since = np.inf

    @classmethod
    def open(cls, settings: Settings, config: CamerasConfig, model: ArmModel) -> Self:
        sources: dict[str, Source] = {}
        context = None
        for name in config.by_name:
            if config.backend_of(name) == "realsense":
                from .devices.depth_device import DepthDevice, open_context

                context = context or open_context()
                sources[name] = DepthDevice(name, config, context).start()
            else:
                sources[name] = (HubCamera if config.backend_of(name) == "hub" else OwnCamera)(name, config)
        return cls(sources, settings, config, model)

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
        if len(self._shown) < len(self._sources):
            return None
        frames = Frames(**state.stamp, cameras={name: self._shown[name].frame for name in self._sources})
        # dora stalls the readers' threads until the whole graph is up, which is no camera's fault.
        awake_s = state.time + offset - self._awake_since
        for name, shown in self._shown.items():
            if min(state.time - shown.frame.captured, awake_s) > SILENT_S:
                return replace(frames, fault=f"the {name} camera sends no pictures: check its cable")
        fault = self._watch.check(frames, self._joints_at) if self._watch else self._uncalibrated
        return replace(frames, live=self._live and (not self._watch or self._watch.settled), fault=fault)

    def _place(self, name: str, picture: Picture, captured: float) -> Frame:
        camera = self._cameras[name]
        return Frame(
            rgb=picture.rgb,
            depth=picture.depth * self._scales[name] if camera.depth else picture.depth[:0, :0],
            intrinsics=picture.intrinsics,
            T_base_camera=self._model.link_pose(camera.link, self._joints_at(captured)) @ self._mounts[name],
            captured=captured,
        )

    def _joints_at(self, moment: float) -> Floats:
        times, joints = [state.time for state in self._states], np.array([s.joints for s in self._states])
        return np.array([np.interp(moment, times, joint) for joint in joints.T])
