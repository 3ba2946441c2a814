"""Reads the masks off the simulated world."""

from carryon.config.cameras import CamerasConfig
from carryon.graph.simulation_streams import TRUTH
from carryon.messages.perception import Masks
from carryon.messages.rig import Frames
from carryon.messages.simulation import Truth
from carryon.sim.masks import TrueMasks
from carryon.sim.rendering import Cameras
from carryon.sim.world import World


class SimulatorSegmenter:
    stream = TRUTH

    def __init__(self, names: tuple[str, ...], config: CamerasConfig) -> None:
        self._names, self._config = names, config
        self._drawn: tuple[str, int] | None = None

    def segment(self, frames: Frames, truth: Truth) -> Masks | None:
        if truth.step != frames.step:
            return None
        if (truth.world, truth.seed) != self._drawn:
            if self._drawn:
                self._cameras.close()
            self._cameras: Cameras = Cameras(World.model_validate_json(truth.world), truth.seed, self._config)
            self._masks, self._drawn = TrueMasks(self._cameras, self._names), (truth.world, truth.seed)
        return self._masks.at(truth, list(frames.cameras))
