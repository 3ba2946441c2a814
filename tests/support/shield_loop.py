"""The shield between a blind straight-line policy and the simulated rig."""

from collections import Counter

import numpy as np

from carryon.conventions import PERIOD_S
from carryon.geometry import back_project, pointing_down
from carryon.messages.control import Directive, Proposal
from carryon.messages.perception import Masks
from carryon.nodes.shield.variants import make_shield
from carryon.sim.physics import Simulation
from carryon.sim.rendering import Cameras
from carryon.sim.world import World


def box(name, position, half, **more):
    return {"name": name, "position": position, "parts": [{"shape": "box", "size": half}], **more}


class Loop:
    def __init__(self, *obstacles, shield="full", objects=(), **sensors):
        world = World.model_validate(
            {"obstacles": obstacles, "objects": objects, "sensors": sensors}
        ).arranged(0)
        self.simulation, self.cameras, self.shield = (
            Simulation(world, 0),
            Cameras(world, 0),
            make_shield(shield),
        )
        self.step, self.contacts, self.actions = 0, 0, Counter()
        self.named = {}
        """Name to the corners of a box. Masks give that name to whatever is seen in it."""
        self.spoil = lambda frames: frames
        self._masks = None
        self._sense()

    @property
    def position(self):
        return self.state.T_base_tool[:3, 3]

    def directive(self, **changes):
        usual = {"owner": "policy", "expires": self.state.time + 1, "target": "target", "destination": "dish"}
        return Directive(**self.state.stamp, **usual | changes)

    def proposal(self, goal, gripper=0.0):
        way = np.subtract(goal, self.position)
        shares = np.minimum(0.015 * np.arange(2, 14) / max(np.linalg.norm(way), 1e-6), 1)
        poses = np.array([pointing_down(self.position + share * way) for share in shares])
        return Proposal(**self.state.stamp, poses=poses, gripper=np.full(12, gripper))

    def tick(self, proposal):
        self.release = self.shield.step(self.frames, self._masks, self.state, self.directive(), proposal)
        self.actions[self.release.action] += 1
        if len(self.release.joints):
            self.simulation.command(self.release.joints[0], self.release.gripper[0])
        self.simulation.advance(PERIOD_S)
        self.step += 1
        self._sense()

    def hold(self, steps):
        for _ in range(steps):
            self.tick(None)

    def go(self, goal, gripper=0.0, steps=150):
        """Whether the tool gets there before the shield says `blocked`."""
        for _ in range(steps):
            self.tick(self.proposal(goal, gripper))
            if np.linalg.norm(self.position - goal) < 0.003 or self.release.action == "blocked":
                break
        return bool(np.linalg.norm(self.position - goal) < 0.003)

    def grip(self, gripper):
        here = self.position
        for _ in range(10):
            self.tick(self.proposal(here, gripper))

    def _sense(self):
        self.state, truth = self.simulation.state(self.step), self.simulation.truth(self.step)
        self.contacts += len(truth.collisions)
        self.frames = self.spoil(self.cameras.capture(truth))
        if self.named and self.step % 4 == 0:
            external, wrist = map(self._labels, self.frames.views)
            self._masks = Masks(**self.state.stamp, names=tuple(self.named), views=(external, wrist))

    def _labels(self, frame):
        pixels, labels = np.nonzero(frame.depth > 0), np.zeros(frame.depth.shape, np.uint8)
        points = back_project(frame, *pixels)
        for label, (low, high) in enumerate(self.named.values(), 1):
            inside = ((points > low) & (points < high)).all(1)
            labels[pixels[0][inside], pixels[1][inside]] = label
        return labels
