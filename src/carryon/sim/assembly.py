"""Builds the MuJoCo model of a world. Physics and pictures share it, so their joints agree."""

from itertools import pairwise
from typing import Any

import mujoco
import numpy as np

from carryon.conventions import Floats
from carryon.robot.model import HOME, MAX_WIDTH, robot_spec
from carryon.sim.layout import TABLE_X, TABLE_Y
from carryon.sim.objects import KINDS, Turned
from carryon.sim.shapes import Colour, Part, Vector, rotation
from carryon.sim.world import ROBOT_DOFS, World

DRAWN, ARM_VISUAL, ARM_HULL, HIDDEN = 0, 2, 3, 4
"""Geom groups."""

_ARM, _OBJECT, _SCENERY = 1, 2, 4
_TABLE_HEIGHT = 0.75


def quaternion(matrix: Floats) -> Floats:
    """In MuJoCo's order, wxyz."""
    result = np.empty(4)
    mujoco.mju_mat2Quat(result, matrix.ravel())
    return result


def world_spec(world: World, visual: bool = False) -> Any:
    """An editable `MjSpec` of an arranged world. Bodies are named `object/NAME` and `obstacle/NAME`."""
    spec = robot_spec(visual)
    _fit_arm(spec)
    _add_room(spec)
    for item in world.objects:
        kind, upright = KINDS[item.name], quaternion(rotation((0, 0, item.yaw or 0)))
        body = spec.worldbody.add_body(name=f"object/{item.name}", pos=item.centre, quat=upright)
        body.add_freejoint()
        for part in kind.solid:
            geom = _add_part(body, part, part.colour, _OBJECT)
            geom.mass = kind.mass / len(kind.solid)
            if part.shape != "box":
                # Real fruit, tins and bowls are not perfectly round, and stop rolling.
                geom.condim, geom.friction = 6, (1.0, 0.005, 0.002)
        for trim in kind.trim:
            if isinstance(trim, Turned):
                _add_turned(spec, body, trim, 48 if visual else 20)
            else:
                _add_part(body, trim, trim.colour, 0)
    for obstacle in world.obstacles:
        body = spec.worldbody.add_body(name=f"obstacle/{obstacle.name}", mocap=True, pos=obstacle.position)
        body.quat = quaternion(rotation(obstacle.rpy))
        for part in obstacle.parts:
            _add_part(body, part, part.colour or obstacle.colour, _SCENERY)
    return spec


def home_data(model: Any) -> Any:
    """The state with the arm at home and the gripper open."""
    data = mujoco.MjData(model)
    data.qpos[:ROBOT_DOFS] = [*HOME, MAX_WIDTH / 2, MAX_WIDTH / 2]
    return data


def _fit_arm(spec: Any) -> None:
    for geom in list(spec.geoms):
        if geom.group != ARM_HULL:
            continue
        if geom.type == mujoco.mjtGeom.mjGEOM_BOX:
            spec.delete(geom)
        else:
            geom.contype, geom.conaffinity = _ARM, _OBJECT | _SCENERY
            geom.rgba = (0.3, 0.3, 0.32, 1) if geom.meshname == "finger_0" else (0.9, 0.9, 0.92, 1)
    # One rubber pad in place of five halves the cost of a grasp.
    for finger in ("left_finger", "right_finger"):
        pad = Part(shape="box", size=(0.0085, 0.004, 0.0085), offset=(0, 0.004, 0.0445))
        geom = _add_part(spec.body(finger), pad, (0.1, 0.1, 0.1), _ARM)
        geom.group, geom.condim, geom.friction, geom.priority = ARM_HULL, 4, (1.0, 0.02, 0.002), 1


def _add_room(spec: Any) -> None:
    # A plane is the cheapest and steadiest contact. It has no edge, so nothing falls off the table.
    spec.worldbody.add_geom(
        type=mujoco.mjtGeom.mjGEOM_PLANE, size=(1, 1, 1), group=HIDDEN, contype=_SCENERY, conaffinity=0
    )
    middle, half = sum(TABLE_X) / 2, (TABLE_X[1] - TABLE_X[0]) / 2
    wall = (0.72, 0.77, 0.8)
    slabs: list[tuple[Vector, Vector, Colour]] = [
        ((half, TABLE_Y[1], 0.02), (middle, 0, -0.02), (0.8, 0.74, 0.64)),
        ((2, 2, 0.01), (1, 0, -_TABLE_HEIGHT), (0.42, 0.44, 0.47)),
        ((0.01, 2, 1.5), (-1, 0, 1.5 - _TABLE_HEIGHT), wall),
        *(((2, 0.01, 1.5), (1, y, 1.5 - _TABLE_HEIGHT), wall) for y in (-2, 2)),
    ]
    for size, offset, colour in slabs:
        _add_part(spec.worldbody, Part(shape="box", size=size, offset=offset), colour, 0)


def _add_part(body: Any, part: Part, colour: Colour | None, contact: int) -> Any:
    meets = {0: 0, _ARM: _OBJECT | _SCENERY, _OBJECT: _OBJECT | _SCENERY, _SCENERY: 0}[contact]
    return body.add_geom(
        type=getattr(mujoco.mjtGeom, f"mjGEOM_{part.shape.upper()}"),
        size=[*part.size, 0, 0][:3],
        pos=part.offset,
        quat=quaternion(rotation(part.rpy)),
        rgba=(*(colour or (0, 0, 0)), 1),
        group=DRAWN if colour else HIDDEN,
        contype=contact,
        conaffinity=meets,
        mass=0,
    )


def _add_turned(spec: Any, body: Any, turned: Turned, sides: int) -> None:
    """Each band of the profile has vertices of its own, so that its edges shade sharply."""
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    around, up = np.stack([np.cos(angles), np.sin(angles), 0 * angles], 1), np.array([0, 0, 1])
    here, beside = np.arange(sides), np.roll(np.arange(sides), -1)
    vertices, normals, faces = [], [], []
    for band, ((r0, z0), (r1, z1)) in enumerate(pairwise(turned.profile)):
        vertices += [r0 * around + z0 * up, r1 * around + z1 * up]
        normals += 2 * [(z1 - z0) * around + (r0 - r1) * up]
        if r0:
            faces.append(np.stack([here, beside, here + sides], 1) + 2 * sides * band)
        if r1:
            faces.append(np.stack([beside, beside + sides, here + sides], 1) + 2 * sides * band)
    mesh = spec.add_mesh(
        name=f"turned/{len(spec.meshes)}", inertia=mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL
    )
    mesh.uservert, mesh.usernormal = np.ravel(vertices), np.ravel(normals)
    mesh.userface = np.ravel(faces)
    geom = body.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=mesh.name, rgba=(*turned.colour, 1))
    geom.contype = geom.conaffinity = geom.mass = 0
