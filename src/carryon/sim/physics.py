"""An arm and its world in MuJoCo. Objects are held by contact and friction alone."""

from math import ceil
from typing import Any

import mujoco
import numpy as np

from carryon.conventions import PERIOD_S, Floats
from carryon.errors import CarryOnError
from carryon.messages.rig import State
from carryon.messages.simulation import Truth
from carryon.robot.description import load_robot
from carryon.robot.files import TOOL
from carryon.robot.grasping import EMPTY_WIDTH
from carryon.sim.assembly import home_data, world_spec
from carryon.sim.events import Events
from carryon.sim.layout import Circle
from carryon.sim.servos import FINGER_SPEED
from carryon.sim.world import Disturbance, World

TICK_S = 0.002
"""At most. A period is a whole number of checks for events."""

_TICKS_PER_CHECK = 5
_SETTLING_TICKS = 150
GRIP_FORCE = 40.0
"""Of both fingers together."""


class Simulation:
    """The same world, seed and commands give the same trajectory, however `advance` slices the time."""

    def __init__(self, world: World, seed: int, trial: int = 0, period: float = PERIOD_S) -> None:
        world, self.robot = world.arranged(seed), load_robot(world.robot)
        self._json, self._seed, self._trial = world.model_dump_json(), seed, trial
        self.period, self._ticks_per_period = (
            period,
            _TICKS_PER_CHECK * ceil(period / TICK_S / _TICKS_PER_CHECK - 1e-6),
        )
        self._tick = period / self._ticks_per_period
        self.model = model = _compile(world, self._tick)
        self.data = data = home_data(model, self.robot)
        self._hand = count = len(self.robot.joints)
        """The gripper's actuator, and its first joint."""
        self._arm, self._fingers = slice(count), slice(count, count + len(self.robot.gripper.joints))
        self.set_grip_force(min(GRIP_FORCE, self.robot.file.grip_forces[1]))
        self._closed = bool(world.start and world.start.gripper_closed)
        if world.start:
            if len(world.start.qpos) != model.nq:
                raise CarryOnError(
                    f"start.qpos needs {model.nq} numbers: {self._fingers.stop}, and 7 for each object."
                )
            data.qpos[:] = world.start.qpos
        data.ctrl[: count + 1] = [*data.qpos[self._arm], -FINGER_SPEED if self._closed else FINGER_SPEED]
        mujoco.mj_step(model, data, _SETTLING_TICKS)
        mujoco.mj_forward(model, data)
        self._events = Events(world, seed, model, data)
        self._tool = model.site(TOOL).id
        self._ticks, self._closed_at = 0, -_SETTLING_TICKS
        self._ramp: list[Floats] = []

    @property
    def time(self) -> float:
        return round(self._ticks * self._tick, 9)

    def command(self, joints: Floats, gripper: float) -> None:
        """Ramps the joints' set point to `joints` over one period, and opens or closes the gripper."""
        if np.shape(joints) != (self._hand,) or not np.isfinite([*joints, gripper]).all():
            raise CarryOnError(
                f"A command is {self._hand} finite angles and a gripper value, not {joints}, {gripper}."
            )
        self._ramp = list(
            np.linspace(joints, self.data.ctrl[self._arm], self._ticks_per_period, endpoint=False)
        )
        if (closed := bool(gripper > 0.5)) != self._closed:
            self._closed, self._closed_at = closed, self._ticks
            self.data.ctrl[self._hand] = -FINGER_SPEED if closed else FINGER_SPEED

    def set_grip_force(self, newtons: float) -> None:
        if not 0 < newtons <= (most := self.robot.file.grip_forces[1]):
            raise CarryOnError(f"The grip force must be above 0 and at most {most:g} N, not {newtons}.")
        # A speed servo: the fingers travel at a steady rate, and press with a steady force once stalled.
        gain = newtons / FINGER_SPEED
        self.model.actuator_gainprm[self._hand, 0] = gain
        self.model.actuator_biasprm[self._hand, :3] = 0, 0, -gain

    def disturb(self, disturbance: Disturbance, keep_clear: tuple[Circle, ...] = ()) -> None:
        """It strikes as soon as its trigger has fired, and sends its object to land outside `keep_clear`."""
        self._events.add(disturbance, keep_clear)

    def hold(self) -> None:
        """Stops the set point where it is, so the arm comes to rest on its path. The grip stays."""
        self._ramp = []

    def advance(self, seconds: float) -> None:
        model, data, events, set_point = self.model, self.data, self._events, self.data.ctrl[self._arm]
        for _ in range(round(seconds / self._tick)):
            if self._ramp:
                set_point[:] = self._ramp.pop()
            if self._ticks % _TICKS_PER_CHECK == 0:
                events.update(self.time)
            events.push()
            mujoco.mj_step(model, data)
            self._ticks += 1

    def state(self, step: int) -> State:
        data, pose, twist = self.data, np.eye(4), np.empty(6)
        pose[:3, :3], pose[:3, 3] = data.site_xmat[self._tool].reshape(3, 3), data.site_xpos[self._tool]
        mujoco.mj_objectVelocity(self.model, data, mujoco.mjtObj.mjOBJ_SITE, self._tool, twist, 0)
        width = self.robot.gripper.width(data.qpos[self._fingers])
        # Just after the command the fingers are still at rest, with nothing between them.
        started = self._closed and self._ticks - self._closed_at >= 10
        return State(
            trial=self._trial,
            step=step,
            time=self.time,
            period=self.period,
            joints=data.qpos[self._arm].copy(),
            joint_velocities=data.qvel[self._arm].copy(),
            T_base_tool=pose,
            tool_velocity=np.roll(twist, 3),
            gripper_width=width,
            gripper_closed=self._closed,
            grasping=bool(
                started and width > EMPTY_WIDTH and abs(2 * data.actuator_velocity[self._hand]) < 0.03
            ),
        )

    def truth(self, step: int) -> Truth:
        """Its `collisions` are those since the last call."""
        return Truth(
            trial=self._trial,
            step=step,
            time=self.time,
            world=self._json,
            seed=self._seed,
            qpos=self.data.qpos.copy(),
            obstacle_poses=np.hstack([self.data.mocap_pos, self.data.mocap_quat]),
            collisions=self._events.take_collisions(),
        )


def _compile(world: World, tick: float) -> Any:
    spec = world_spec(world)
    spec.option = mujoco.MjSpec().option  # whatever the robot's file had
    spec.option.timestep, spec.option.integrator = tick, mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    spec.option.cone, spec.option.impratio = mujoco.mjtCone.mjCONE_ELLIPTIC, 10
    spec.option.noslip_iterations, spec.option.noslip_tolerance = 5, 1e-10
    spec.option.tolerance = 1e-6
    spec.option.enableflags |= mujoco.mjtEnableBit.mjENBL_SLEEP
    spec.memory = 8 << 20
    for geom in spec.geoms:
        geom.solref, geom.solimp = (0.008, 1), (0.95, 0.99, 0.001, 0.5, 2)
    return spec.compile()
