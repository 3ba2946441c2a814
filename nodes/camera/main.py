"""Ports: the arm's state in, or in simulation the world's; frames out."""

from collections.abc import Callable
from typing import Any, Protocol

from carryon.config.rig import Rig, rig_for
from carryon.config.settings import Settings
from carryon.graph.join import Join
from carryon.graph.ports import Ports, raise_priority, run_node
from carryon.graph.simulation_streams import TRUTH
from carryon.graph.streams import FRAMES, STATE, Stream
from carryon.messages.rig import Frames


class CameraBackend(Protocol):
    def hear(self, stream: str, message: Any) -> None:
        """Every input, as it arrives, even at steps that are then skipped."""

    def answer(self, step: Any) -> Frames | None: ...


def main(settings: Settings, link: Callable[[Frames], list[Frames]] = lambda frames: [frames]) -> None:
    """`link` lets a benchmark disturb the frames on their way out."""
    raise_priority(settings)
    rig = rig_for(settings)
    rig.cameras.require_clock(settings.clock)
    backend, (lead, *others) = _open(settings, rig)
    join = Join(lead, {}, settings.lockstep)
    ports = Ports(lead, *others)
    while True:
        for stream, message in ports.receive():
            backend.hear(stream.name, message)
            if stream is lead:
                join.add(stream, message)
        for step in join.ready():
            frames = backend.answer(step.lead)
            for sent in link(frames) if frames else ():
                ports.send(FRAMES, sent)


def _open(settings: Settings, rig: Rig) -> tuple[CameraBackend, list[Stream[Any]]]:
    """The back end and its inputs, of which the first sets the pace."""
    config = rig.cameras
    if config.backend == "mujoco":
        from carryon.nodes.camera.simulated import SimulatedCameras

        return SimulatedCameras(settings, rig), [TRUTH]
    if config.backend == "replay":
        from carryon.nodes.camera.replay import ReplayedCameras

        return ReplayedCameras(config), [STATE]
    from carryon.nodes.camera.free_running import FreeRunningCameras
    from carryon.world.calibration.arm_model import arm_model

    cameras = FreeRunningCameras.open(settings, config, arm_model(True, rig.robot))
    return cameras, [STATE, *(Stream(name, dict) for name in cameras.inputs)]


if __name__ == "__main__":
    run_node("camera", main)
