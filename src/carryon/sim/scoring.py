"""Reads outcomes from the simulator's truth."""

from functools import lru_cache
from typing import Any

import mujoco
import numpy as np

from carryon.conventions import Floats
from carryon.errors import CarryOnError, unknown_choice
from carryon.messages.simulation import Truth
from carryon.robot.shapes import pose_of
from carryon.sim.assembly import ARM_ROOT, thing_bodies, world_spec
from carryon.sim.layout import kind_of
from carryon.sim.world import World


@lru_cache(maxsize=4)
def world_of(world_json: str) -> World:
    return World.model_validate_json(world_json)


def pose(truth: Truth, name: str) -> Floats:
    """`T_base_thing`. The origin of a built-in object is the centre of its bounding box."""
    _, data, bodies = _posed(truth, name)
    return pose_of(data.body(bodies[name]))


def position(truth: Truth, name: str) -> Floats:
    return pose(truth, name)[:3, 3]


def placed(truth: Truth, target: str, destination: str) -> bool:
    """Whether the target lies in or on the upright destination, touching neither the arm nor the table."""
    world = world_of(truth.world)
    if destination in world.names:
        holder, T_base_holder = kind_of(destination), pose(truth, destination)
        x, y, z = T_base_holder[:3, :3].T @ (position(truth, target) - T_base_holder[:3, 3])
        within = np.hypot(x, y) < holder.radius and abs(x) < holder.half[0] and abs(y) < holder.half[1]
        if not (within and z > -holder.half[2] and T_base_holder[2, 2] > 0.9):
            return False
    touched = touching(truth, target)
    # It may lie on something else that is in the destination.
    supports = touched.union(*(touching(truth, name) for name in touched & set(world.names)))
    return destination in supports and touched.isdisjoint({"base", "world"})


def touching(truth: Truth, name: str) -> set[str]:
    """What lies within 2 mm of a thing: other things, `base` for the arm, and `world` for the table."""
    model, data, bodies = _posed(truth, name)
    mujoco.mj_collision(model, data)
    names = {0: "world", ARM_ROOT: "base"} | {body: thing for thing, body in bodies.items()}

    def owner(body: int) -> str:
        return names[body] if body in names else owner(model.body_parentid[body])

    pairs = [set(map(owner, pair)) for pair in model.geom_bodyid[data.contact.geom].tolist()]
    return set[str]().union(*(pair for pair in pairs if name in pair)) - {name}


def _posed(truth: Truth, name: str) -> tuple[Any, Any, dict[str, int]]:
    model, data, bodies = _contact_model(truth.world)
    if name not in bodies:
        raise CarryOnError(unknown_choice("object of this world", name, bodies))
    data.qpos[:] = truth.qpos
    mujoco.mj_kinematics(model, data)
    return model, data, bodies


@lru_cache(maxsize=1)
def _contact_model(world_json: str) -> tuple[Any, Any, dict[str, int]]:
    spec = world_spec(world_of(world_json).model_copy(update={"obstacles": ()}))
    for geom in spec.geoms:
        geom.margin = 0.001
    model = spec.compile()
    return model, mujoco.MjData(model), thing_bodies(model)
