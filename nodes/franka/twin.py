"""A simulated world round a driver's arm, for simulated cameras to draw."""

from dataclasses import replace

from carryon.config.rig import Rig
from carryon.config.settings import Settings
from carryon.messages.rig import State
from carryon.messages.simulation import Truth
from carryon.robot.model import SERVO_LAG_S
from carryon.sim.physics import Simulation
from carryon.sim.world import load_world


class Twin:
    """Its arm copies the measured one, and moves its objects. Nothing of it reaches the arm's state."""

    def __init__(self, rig: Rig, settings: Settings) -> None:
        world = load_world(settings.scene, settings.seed, rig.robot)
        self._simulation = Simulation(world, settings.seed, period=rig.period)

    def follow(self, state: State) -> Truth:
        simulation, arm = self._simulation, slice(len(state.joints))
        if state.step == 0:
            simulation.data.qpos[arm] = simulation.data.ctrl[arm] = state.joints
        simulation.command(state.joints + SERVO_LAG_S * state.joint_velocities, float(state.gripper_closed))
        simulation.advance(state.period)
        truth = simulation.truth(state.step)
        # The shield takes the measured arm out of the depth, so the pictures must show just that one.
        truth.qpos[arm] = state.joints
        return replace(truth, time=state.time)
