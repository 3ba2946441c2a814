"""Ports: the simulated world's state in, frames out."""

from collections.abc import Callable

from carryon.graph.join import Join
from carryon.graph.ports import Ports, run_node
from carryon.graph.simulation_streams import TRUTH
from carryon.graph.streams import FRAMES
from carryon.messages.rig import Frames
from carryon.settings import Settings
from carryon.sim.rendering import Cameras
from carryon.sim.world import World, load_world


def main(settings: Settings, link: Callable[[Frames], list[Frames]] = lambda frames: [frames]) -> None:
    """`link` lets a benchmark disturb the frames on their way out."""
    world = load_world(settings.scene, settings.seed)
    cameras, drawn = Cameras(world, settings.seed), (world.model_dump_json(), settings.seed)
    join = Join(TRUTH, {}, settings.lockstep)
    ports = Ports(*join.streams)
    for step in ports.steps(join):
        truth = step.lead
        if (truth.world, truth.seed) != drawn:
            cameras.close()
            cameras, drawn = (
                Cameras(World.model_validate_json(truth.world), truth.seed),
                (truth.world, truth.seed),
            )
        for frames in link(cameras.capture(truth)):
            ports.send(FRAMES, frames)


if __name__ == "__main__":
    run_node("camera", main)
