"""Drives any robot's model as the FR3's controller drives it: stiff joints, and fingers at a steady speed."""

from typing import Any

import mujoco

from carryon.robot.description import Robot
from carryon.robot.model import SERVO_LAG_S

FINGER_SPEED = 0.1
"""Of each finger."""
_STIFFNESS, _WRIST_STIFFNESS = 4000.0, 2000.0
_LEAST_ARMATURE, _MOST_DAMPING, _DEFAULT_FORCE = 0.07, 1.0, 150.0
_FINGER_MASS = 1.0
"""What a finger's gears add to it."""


def add_servos(spec: Any, robot: Robot) -> None:
    """The first actuators are then the arm's joints, and the next is the gripper."""
    # A real controller cancels gravity and joint friction too.
    for body in spec.bodies[1:]:
        body.gravcomp = 1
    for number, name in enumerate(robot.joints):
        joint = spec.joint(name)
        joint.armature, joint.range = max(joint.armature, _LEAST_ARMATURE), robot.limits[number]
        _unload(joint, min(joint.damping[0], _MOST_DAMPING))
        force = robot.file.forces[number] if robot.file.forces else joint.actfrcrange[1] or _DEFAULT_FORCE
        joint.actfrcrange = -force, force
        stiffness = _STIFFNESS if number < len(robot.joints) - 3 else _WRIST_STIFFNESS
        servo = spec.add_actuator(trntype=mujoco.mjtTrn.mjTRN_JOINT, target=name)
        servo.set_to_position(kp=stiffness, kv=SERVO_LAG_S * stiffness)
    _drive_fingers(spec, robot)


def _unload(joint: Any, damping: float) -> None:
    joint.frictionloss, joint.stiffness[0], joint.damping[0] = 0, 0, damping
    joint.limited = mujoco.mjtLimited.mjLIMITED_TRUE


def _drive_fingers(spec: Any, robot: Robot) -> None:
    """Every joint follows the first, and a tendon as long as half the width drives them all."""
    gripper, tendon = robot.gripper, spec.add_tendon(name="fingers")
    ends = dict(zip(gripper.joints, zip(gripper.closed, gripper.opened, strict=True), strict=True))
    moving = {name: (shut, wide) for name, (shut, wide) in ends.items() if abs(wide - shut) > 1e-6}
    leader, (leader_shut, leader_wide) = next(iter(moving.items()))
    for name, (shut, wide) in ends.items():
        joint, lever = spec.joint(name), gripper.max_width / 2 / (wide - shut) if name in moving else 0.05
        _unload(joint, 0.0)
        joint.armature, joint.solref_limit = _FINGER_MASS * lever**2, (0.005, 1)
        joint.range = sorted((shut, wide)) if name in moving else (shut - 1, shut + 1)
        joint.actfrcrange, joint.actfrclimited = (0, 0), mujoco.mjtLimited.mjLIMITED_FALSE
        if name in moving:
            tendon.wrap_joint(name, lever / len(moving))
        if name != leader:
            ratio = (wide - shut) / (leader_wide - leader_shut)
            link = spec.add_equality(type=mujoco.mjtEq.mjEQ_JOINT, name1=name, name2=leader)
            link.objtype, link.solref, link.solimp[:3] = (
                mujoco.mjtObj.mjOBJ_JOINT,
                (0.005, 1),
                (0.95, 0.99, 0.001),
            )
            link.data[:5] = shut - joint.ref - ratio * (leader_shut - spec.joint(leader).ref), ratio, 0, 0, 0
    spec.add_actuator(trntype=mujoco.mjtTrn.mjTRN_TENDON, target="fingers").set_to_velocity(kv=1.0)
