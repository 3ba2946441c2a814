"""Draws the simulated world."""

from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING

from carryon.config.rig import Rig
from carryon.config.settings import Settings
from carryon.messages.rig import Frames
from carryon.messages.simulation import Truth
from carryon.sim.physics import Simulation
from carryon.sim.rendering import Cameras, check_rendering
from carryon.sim.world import World, load_world

if TYPE_CHECKING:
    from .bump_detector import BumpDetector


__all__ = ["SimulatedCameras", "check_rendering", "first_frames"]


def first_frames(settings: Settings, rig: Rig) -> Frames:
    world = load_world(settings.scene, settings.seed, rig.robot)
    with closing(Cameras(world, settings.seed, rig.cameras)) as cameras:
        return cameras.capture(Simulation(world, settings.seed).truth(0))


class SimulatedCameras:
    def __init__(self, settings: Settings, rig: Rig) -> None:
        config, self._robot = rig.cameras, rig.description
        world, self._config = load_world(settings.scene, settings.seed, rig.robot), config
        self._cameras = Cameras(world, settings.seed, self._config)
        self._drawn = (world.model_dump_json(), settings.seed)
        self._watch: BumpDetector | None = None
        if config.watched:
            from carryon.world.calibration.arm_model import arm_model

            from . import bump_detector

            self._watch = bump_detector.BumpDetector(arm_model(False, rig.robot), config)

    def hear(self, stream: str, message: object) -> None:
        """Each truth is whole in itself."""

    def answer(self, truth: Truth) -> Frames:
        if (truth.world, truth.seed) != self._drawn:
            self._cameras.close()
            self._cameras = Cameras(World.model_validate_json(truth.world), truth.seed, self._config)
            self._drawn = (truth.world, truth.seed)
        frames = self._cameras.capture(truth)
        if self._watch:
            return replace(
                frames, fault=self._watch.check(frames, lambda _: truth.qpos[: len(self._robot.joints)])
            )
        return frames
