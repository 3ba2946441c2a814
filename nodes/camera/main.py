"""Ports: the simulated world's state in, frames out."""

from carryon.graph.join import Join
from carryon.graph.ports import Ports, run_node
from carryon.graph.simulation_streams import TRUTH
from carryon.graph.streams import FRAMES
from carryon.settings import Settings
from carryon.sim.rendering import Cameras
from carryon.sim.world import World, load_world


def main(settings: Settings) -> None:
    cameras, trial = Cameras(load_world(settings.scene, settings.seed), settings.seed), 0
    join = Join(TRUTH, {}, settings.lockstep)
    ports = Ports(*join.streams)
    for step in ports.steps(join):
        truth = step.lead
        if truth.trial != trial:
            cameras.close()
            cameras, trial = Cameras(World.model_validate_json(truth.world), truth.seed), truth.trial
        ports.send(FRAMES, cameras.capture(truth))


if __name__ == "__main__":
    run_node("camera", main)
