"""The shield in a loop of your own, without dora. A policy that sees nothing drives straight at a carton."""

import numpy as np

from carryon import Camera, Shield
from carryon.geometry import pointing_down
from carryon.sim.physics import Simulation
from carryon.sim.rendering import Cameras
from carryon.sim.world import World

CARTON = {
    "name": "carton",
    "position": [0.45, 0.2, 0.2],
    "parts": [{"shape": "box", "size": [0.06, 0.03, 0.2]}],
}
GOAL = np.array([0.45, 0.45, 0.25])


def policy(position: np.ndarray) -> tuple[list[np.ndarray], np.ndarray]:
    """Twelve tool poses along the straight line to the goal, with the gripper open."""
    shares = np.minimum(0.015 * np.arange(1, 13) / max(np.linalg.norm(GOAL - position), 1e-6), 1)
    return [pointing_down(position + share * (GOAL - position)) for share in shares], np.zeros(12)


world = World.model_validate({"obstacles": [CARTON]})
robot, cameras = Simulation(world, seed=0), Cameras(world, seed=0)
contacts = 0

shield = Shield()
for step in range(120):
    state, truth = robot.state(step), robot.truth(step)
    frames = cameras.capture(truth).for_shield()  # all four, as the arm creeps where no camera sees
    seen = [Camera(f.depth, f.intrinsics, f.T_base_camera) for f in frames.views]
    poses, gripper = policy(state.T_base_tool[:3, 3])
    command = shield.filter(poses, gripper, state.joints, state.gripper_width, *seen)
    robot.command(command.joints, command.gripper)
    robot.advance(0.05)
    contacts += len(truth.collisions)

cameras.close()
print(f"{np.linalg.norm(state.T_base_tool[:3, 3] - GOAL) * 100:.0f} cm from the goal, {contacts} contacts")
