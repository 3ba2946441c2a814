"""The FR3 and its world in MuJoCo. Objects are held by contact and friction alone."""

from typing import Any

import mujoco
import numpy as np

from carryon.conventions import PERIOD_S, Floats
from carryon.errors import CarryOnError
from carryon.messages.rig import State
from carryon.messages.simulation import Truth
from carryon.robot.model import MAX_WIDTH, SERVO_LAG_S
from carryon.sim.assembly import home_data, world_spec
from carryon.sim.events import Events
from carryon.sim.layout import Circle
from carryon.sim.world import Disturbance, World

TICK_S = 0.002

_TICKS_PER_PERIOD = round(PERIOD_S / TICK_S)
_TICKS_PER_CHECK = 5
_SETTLING_TICKS = 150
_FINGER_SPEED = 0.1
"""Of each finger."""
GRIP_FORCE, MAX_GRIP_FORCE = 40.0, 70.0
"""Of both fingers together."""


class Simulation:
    """The same world, seed and commands give the same trajectory, however `advance` slices the time."""

    def __init__(self, world: World, seed: int, trial: int = 0) -> None:
        world = world.arranged(seed)
        self._json, self._seed, self._trial = world.model_dump_json(), seed, trial
        self.model = model = _compile(world)
        self.data = data = home_data(model)
        self.set_grip_force(GRIP_FORCE)
        self._closed = bool(world.start and world.start.gripper_closed)
        if world.start:
            data.qpos[:] = world.start.qpos
        data.ctrl[:] = [*data.qpos[:7], -_FINGER_SPEED if self._closed else _FINGER_SPEED]
        mujoco.mj_step(model, data, _SETTLING_TICKS)
        mujoco.mj_forward(model, data)
        self._events = Events(world, seed, model, data)
        self._tool = model.site("tool").id
        self._ticks, self._closed_at = 0, -_SETTLING_TICKS
        self._ramp: list[Floats] = []

    @property
    def time(self) -> float:
        return round(self._ticks * TICK_S, 6)

    def command(self, joints: Floats, gripper: float) -> None:
        """Ramps the joints' set point to `joints` over one period, and opens or closes the gripper."""
        if np.shape(joints) != (7,) or not np.isfinite([*joints, gripper]).all():
            raise CarryOnError(
                f"A command is seven finite angles and a gripper value, not {joints}, {gripper}."
            )
        self._ramp = list(np.linspace(joints, self.data.ctrl[:7], _TICKS_PER_PERIOD, endpoint=False))
        if (closed := bool(gripper > 0.5)) != self._closed:
            self._closed, self._closed_at = closed, self._ticks
            self.data.ctrl[7] = -_FINGER_SPEED if closed else _FINGER_SPEED

    def set_grip_force(self, newtons: float) -> None:
        if not 0 < newtons <= MAX_GRIP_FORCE:
            raise CarryOnError(
                f"The grip force must be above 0 and at most {MAX_GRIP_FORCE:g} N, not {newtons}."
            )
        # A speed servo: the fingers travel at a steady rate, and press with a steady force once stalled.
        gain = newtons / _FINGER_SPEED
        self.model.actuator_gainprm[7, 0], self.model.actuator_biasprm[7, :3] = gain, (0, 0, -gain)

    def disturb(self, disturbance: Disturbance, keep_clear: tuple[Circle, ...] = ()) -> None:
        """It strikes as soon as its trigger has fired, and sends its object to land outside `keep_clear`."""
        self._events.add(disturbance, keep_clear)

    def hold(self) -> None:
        """Stops the set point where it is, so the arm comes to rest on its path. The grip stays."""
        self._ramp = []

    def advance(self, seconds: float) -> None:
        model, data, events, set_point = self.model, self.data, self._events, self.data.ctrl[:7]
        for _ in range(round(seconds / TICK_S)):
            if self._ramp:
                set_point[:] = self._ramp.pop()
            if events.any:
                if self._ticks % _TICKS_PER_CHECK == 0:
                    events.update(self.time)
                events.push()
            mujoco.mj_step(model, data)
            self._ticks += 1

    def state(self, step: int) -> State:
        data, pose, twist = self.data, np.eye(4), np.empty(6)
        pose[:3, :3], pose[:3, 3] = data.site_xmat[self._tool].reshape(3, 3), data.site_xpos[self._tool]
        mujoco.mj_objectVelocity(self.model, data, mujoco.mjtObj.mjOBJ_SITE, self._tool, twist, 0)
        width = float(np.clip(data.qpos[7] + data.qpos[8], 0, MAX_WIDTH))
        # Just after the command the fingers are still at rest, with nothing between them.
        started = self._closed and self._ticks - self._closed_at >= 10
        return State(
            trial=self._trial,
            step=step,
            time=self.time,
            joints=data.qpos[:7].copy(),
            joint_velocities=data.qvel[:7].copy(),
            T_base_tool=pose,
            tool_velocity=np.roll(twist, 3),
            gripper_width=width,
            gripper_closed=self._closed,
            grasping=bool(started and width > 0.004 and abs(data.qvel[7] + data.qvel[8]) < 0.03),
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


def _compile(world: World) -> Any:
    spec = world_spec(world)
    spec.option.timestep = TICK_S
    spec.option.cone, spec.option.impratio = mujoco.mjtCone.mjCONE_ELLIPTIC, 10
    spec.option.noslip_iterations, spec.option.noslip_tolerance = 5, 1e-10
    spec.option.tolerance = 1e-6
    spec.option.enableflags |= mujoco.mjtEnableBit.mjENBL_SLEEP
    spec.memory = 8 << 20
    for geom in spec.geoms:
        geom.solref, geom.solimp = (0.008, 1), (0.95, 0.99, 0.001, 0.5, 2)
    # The real controller cancels gravity and joint friction too.
    for body in spec.body("base").find_all("body"):
        body.gravcomp = 1
    for joint in spec.body("base").find_all("joint"):
        joint.frictionloss = 0
        if joint.name.startswith("finger"):
            joint.armature, joint.solref_limit = 1.0, (0.005, 1)
    *joints, hand = spec.actuators
    for actuator in joints:
        actuator.biasprm[2] = -SERVO_LAG_S * actuator.gainprm[0]
    hand.ctrlrange = (-_FINGER_SPEED, _FINGER_SPEED)
    return spec.compile()
