"""Builds the MuJoCo model of a world. Physics and pictures share it, so their joints agree."""

from itertools import pairwise
from typing import Any

import mujoco
import numpy as np

from carryon.conventions import Floats
from carryon.robot.description import Robot, load_robot
from carryon.robot.files import HULL, TOOL, VISUAL, read_model
from carryon.sim.layout import TABLE_X, TABLE_Y
from carryon.sim.objects import KINDS, Turned
from carryon.sim.servos import add_servos
from carryon.sim.shapes import Colour, Part, Vector, rotation
from carryon.sim.world import World
from carryon.world.catalogue import plain

DRAWN, ARM_VISUAL, ARM_HULL, HIDDEN = 0, VISUAL, HULL, 4
"""Geom groups."""

ARM_ROOT = 1
"""The body that is the robot's base. Its joints and fingers come first in `qpos`, then the objects."""
GRIP = "robot/grip"
"""A body at the grip frame: see `Gripper.T_tool_grip`."""
FLOOR_DEPTH = 0.75
"""Below the table's top."""

_ARM, _OBJECT, _SCENERY = 1, 2, 4


def quaternion(matrix: Floats) -> Floats:
    """In MuJoCo's order, wxyz."""
    result = np.empty(4)
    mujoco.mju_mat2Quat(result, matrix.ravel())
    return result


def world_spec(world: World, visual: bool = False) -> Any:
    """An editable `MjSpec` of an arranged world. Bodies are named `object/NAME` and `obstacle/NAME`."""
    robot = load_robot(world.robot)
    spec = robot.spec(visual)
    _fit_arm(spec, robot)
    _add_room(spec, world.table_height)
    for name, item in zip(world.names, world.objects, strict=True):
        kind, upright = KINDS[item.name], quaternion(rotation((0, 0, item.yaw or 0)))
        body = spec.worldbody.add_body(name=f"object/{name}", pos=item.centre, quat=upright)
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
    if world.mjcf:
        _add_furniture(spec, read_model(world.mjcf))
    return spec


def thing_bodies(model: Any) -> dict[str, int]:
    """The objects and the named bodies of the scene's MJCF. A second cup is `cup 2`."""
    names = {model.body(body).name: body for body in range(model.nbody)}
    return {
        plain(name.removeprefix("object/")): body
        for name, body in names.items()
        if name.startswith("object/") and name != "object/"
    }


def home_data(model: Any, robot: Robot) -> Any:
    """The state with the arm at home and the gripper open."""
    data, own = mujoco.MjData(model), [*robot.home, *robot.gripper.opened]
    data.qpos[: len(own)] = own
    return data


def _fit_arm(spec: Any, robot: Robot) -> None:
    gripper = robot.gripper
    add_servos(spec, robot)
    for a, b in sorted(robot.self_collision.exempt):
        spec.add_exclude(bodyname1=a, bodyname2=b)
    grip = gripper.T_tool_grip
    spec.body(TOOL).add_body(name=GRIP, pos=grip[:3, 3], quat=quaternion(grip[:3, :3]))
    hulls = [geom for geom in spec.geoms if geom.group == ARM_HULL]
    for geom in hulls:
        geom.contype, geom.conaffinity, geom.material = _ARM, _ARM | _OBJECT | _SCENERY, ""
        geom.rgba = (0.3, 0.3, 0.32, 1) if geom.parent.name in gripper.links else (0.9, 0.9, 0.92, 1)
    for jaw in gripper.jaws:  # its pads are rubber; a model marks them by their priority, if at all
        geoms = [geom for geom in hulls if geom.parent.name in jaw]
        for geom in [geom for geom in geoms if geom.priority] or geoms:
            geom.condim, geom.friction, geom.priority = 4, (1.0, 0.02, 0.002), 1
            geom.rgba = (0.1, 0.1, 0.1, 1)


def _add_furniture(spec: Any, own: Any) -> None:
    """Its solid geoms meet each other as the file says, and everything else in any case."""
    for key in list(own.keys):
        own.delete(key)
    for geom in own.geoms:
        geom.group = DRAWN if geom.group < 3 else HIDDEN
        if geom.contype or geom.conaffinity:
            geom.contype, geom.conaffinity = geom.contype << 3 | _OBJECT, geom.conaffinity << 3 | _SCENERY
    own.option = spec.option
    spec.attach(own, prefix="object/", frame=spec.worldbody.add_frame())


def _add_room(spec: Any, table: float) -> None:
    floor = spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_PLANE, size=(1, 1, 1), group=HIDDEN)
    floor.pos[2], floor.contype, floor.conaffinity = table - FLOOR_DEPTH, _SCENERY, 0
    middle, half = sum(TABLE_X) / 2, (TABLE_X[1] - TABLE_X[0]) / 2
    top = Part(shape="box", size=(half, TABLE_Y[1], 0.02), offset=(middle, 0, table - 0.02))
    _add_part(spec.worldbody, top, (0.8, 0.74, 0.64), _SCENERY)
    wall, ground = (0.72, 0.77, 0.8), table - FLOOR_DEPTH
    slabs: list[tuple[Vector, Vector, Colour]] = [
        ((2, 2, 0.01), (1, 0, ground - 0.01), (0.42, 0.44, 0.47)),
        ((0.01, 2, 1.5), (-1, 0, ground + 1.5), wall),
        *(((2, 0.01, 1.5), (1, y, ground + 1.5), wall) for y in (-2, 2)),
    ]
    for size, offset, colour in slabs:
        _add_part(spec.worldbody, Part(shape="box", size=size, offset=offset), colour, 0)


def _add_part(body: Any, part: Part, colour: Colour | None, contact: int) -> Any:
    meets = _OBJECT | _SCENERY if contact == _OBJECT else 0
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
