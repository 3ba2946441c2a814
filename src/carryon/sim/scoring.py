"""Reads outcomes from the simulator's truth."""

from functools import lru_cache

import mujoco
import numpy as np

from carryon.conventions import Floats
from carryon.errors import CarryOnError, unknown_choice
from carryon.messages.simulation import Truth
from carryon.sim.assembly import world_spec
from carryon.sim.objects import KINDS
from carryon.sim.world import ROBOT_DOFS, World


@lru_cache(maxsize=4)
def world_of(world_json: str) -> World:
    return World.model_validate_json(world_json)


def pose(truth: Truth, name: str) -> Floats:
    """`T_base_object`, whose origin is the centre of the object's bounding box."""
    names = world_of(truth.world).names
    if name not in names:
        raise CarryOnError(unknown_choice("object of this world", name, names))
    values = truth.qpos[ROBOT_DOFS:].reshape(-1, 7)[names.index(name)]
    result, matrix = np.eye(4), np.empty(9)
    mujoco.mju_quat2Mat(matrix, values[3:].copy())
    result[:3, :3], result[:3, 3] = matrix.reshape(3, 3), values[:3]
    return result


def position(truth: Truth, name: str) -> Floats:
    return pose(truth, name)[:3, 3]


def placed(truth: Truth, target: str, destination: str) -> bool:
    """Whether the target lies in or on the upright destination, touching neither the arm nor the table."""
    holder, T_base_holder = KINDS[destination], pose(truth, destination)
    x, y, z = T_base_holder[:3, :3].T @ (position(truth, target) - T_base_holder[:3, 3])
    within = np.hypot(x, y) < holder.radius and abs(x) < holder.half[0] and abs(y) < holder.half[1]
    if not (within and z > -holder.half[2] and T_base_holder[2, 2] > 0.9):
        return False
    touched = touching(truth, target)
    # It may lie on something else that is in the destination.
    supports = touched.union(*(touching(truth, name) for name in touched & KINDS.keys()))
    return destination in supports and touched.isdisjoint({"base", "world"})


def touching(truth: Truth, name: str) -> set[str]:
    """What lies within 2 mm of an object: other objects, `base` for the arm, and `world` for the table."""
    model, data = _contact_model(truth.world)
    data.qpos[:] = truth.qpos
    mujoco.mj_kinematics(model, data)
    mujoco.mj_collision(model, data)
    body = model.body(f"object/{name}").id
    pairs = model.body_rootid[model.geom_bodyid[data.contact.geom]].tolist()
    return {model.body(a + b - body).name.removeprefix("object/") for a, b in pairs if body in (a, b)}


@lru_cache(maxsize=1)
def _contact_model(world_json: str) -> tuple[mujoco.MjModel, mujoco.MjData]:
    spec = world_spec(world_of(world_json).model_copy(update={"obstacles": ()}))
    for geom in spec.geoms:
        geom.margin = 0.001
    model = spec.compile()
    return model, mujoco.MjData(model)
