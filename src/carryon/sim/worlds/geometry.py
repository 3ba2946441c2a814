"""Reads a MuJoCo world: the arm, the things, and the distances between them. It never changes the physics."""

import contextlib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import mujoco
import numpy as np

from .interface import ArmLayout, Floats, Ids, WorldError

TOUCH = 0.001
"""Metres between shapes that count as touching."""
_PLANE, _CAPSULE = int(mujoco.mjtGeom.mjGEOM_PLANE), int(mujoco.mjtGeom.mjGEOM_CAPSULE)


class Capsule(NamedTuple):
    start: Floats
    end: Floats
    radius: float


@contextlib.contextmanager
def restored(*arrays: Any) -> Iterator[None]:
    """Undoes the block's changes to these arrays."""
    saved = [array.copy() for array in arrays]
    try:
        yield
    finally:
        for array, values in zip(arrays, saved, strict=True):
            array[:] = values


def pose_of(item: Any) -> Floats:
    """Of a body, a site or a camera."""
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = item.xmat.reshape(3, 3), item.xpos
    return pose


class Shapes:
    """A thing is a child of the world's body, with all that hangs on it, and is known by that body's id."""

    def __init__(self, model: Any, data: Any) -> None:
        self.model, self.data = model, data
        self.thing_of: Ids = model.body_rootid[model.geom_bodyid]
        self.solid = (model.geom_contype | model.geom_conaffinity) > 0

    def body(self, name: str) -> int:
        """A site's name stands for its body."""
        if (body := mujoco.mj_name2id(self.model, mujoco.mjtObj.mjOBJ_BODY, name)) >= 0:
            return int(body)
        if (site := mujoco.mj_name2id(self.model, mujoco.mjtObj.mjOBJ_SITE, name)) >= 0:
            return int(self.model.site_bodyid[site])
        raise WorldError(f"The world's model has no body or site named {name!r}.")

    def things(self, names: Iterable[str]) -> list[int]:
        return list(dict.fromkeys(int(self.model.body_rootid[self.body(name)]) for name in names))

    def below(self, body: int) -> list[int]:
        """A body and all that hang on it."""
        bodies = [body]
        for other in range(body + 1, self.model.nbody):
            if self.model.body_parentid[other] in bodies:
                bodies.append(other)
        return bodies

    def geoms(self, body: int) -> Ids:
        """The solid ones of a body and of all that hang on it."""
        return np.flatnonzero(self.solid & np.isin(self.model.geom_bodyid, self.below(body)))

    def is_loose(self, thing: int) -> bool:
        return bool(self.model.body_dofnum[thing] == 6)

    def boxes(self, geoms: Ids) -> tuple[Floats, Floats]:
        """The low and the high corner of the upright box round each geom."""
        turns, own = self.data.geom_xmat[geoms].reshape(-1, 3, 3), self.model.geom_aabb[geoms]
        middles = self.data.geom_xpos[geoms] + np.einsum("gij,gj->gi", turns, own[:, :3])
        halves = np.einsum("gij,gj->gi", np.abs(turns), own[:, 3:])
        return middles - halves, middles + halves

    def near(self, first: Ids, second: Ids, within: float = TOUCH) -> set[int]:
        """Those geoms of `second` that lie this near any of `first`."""
        (low, high), (other_low, other_high) = self.boxes(first), self.boxes(second)
        close = ((low[:, None] - abs(within) < other_high) & (high[:, None] + abs(within) > other_low)).all(2)
        found: set[int] = set()
        for row, column in zip(*np.nonzero(close), strict=True):
            other = int(second[column])
            if other not in found and self._distance(first[row], other, abs(within)) < within:
                found.add(other)
        return found

    def meets(self, capsule: Capsule, geoms: Ids, within: float = TOUCH) -> bool:
        """MuJoCo measures only between geoms of a model, so another geom stands in for the capsule."""
        model, data, axis = self.model, self.data, capsule.end - capsule.start
        spare = next(geom for geom in range(model.ngeom) if geom not in geoms)
        half, radius = np.linalg.norm(axis) / 2, capsule.radius
        quaternion, own = np.empty(4), slice(spare, spare + 1)
        fields = model.geom_type, model.geom_size, model.geom_aabb, data.geom_xpos, data.geom_xmat
        with restored(*(field[own] for field in fields)):
            model.geom_type[spare], model.geom_size[spare] = _CAPSULE, (radius, half, 0)
            model.geom_aabb[spare] = (0, 0, 0, radius, radius, half + radius)
            data.geom_xpos[spare] = capsule.start + axis / 2
            mujoco.mju_quatZ2Vec(quaternion, axis)
            mujoco.mju_quat2Mat(data.geom_xmat[spare], quaternion)
            return bool(self.near(np.array([spare]), geoms, within))

    def _distance(self, first: int, second: int, limit: float) -> float:
        if self.model.geom_type[first] == self.model.geom_type[second] == _PLANE:
            return limit
        return float(mujoco.mj_geomDistance(self.model, self.data, first, second, limit, None))


class ArmGeometry(Shapes):
    """The tool's frame has z along the fingers, which close along y."""

    def __init__(self, model: Any, data: Any, layout: ArmLayout) -> None:
        super().__init__(model, data)
        self.layout, self.base, self.site = layout, self.body(layout.base), model.site(layout.tool).id
        self.T_base_world = np.linalg.inv(pose_of(data.body(self.base)))
        self.links = self.below(self.base)
        joints = np.flatnonzero(np.isin(model.jnt_bodyid, self.links))
        of_arm = np.array([model.site_bodyid[self.site] in self.below(model.jnt_bodyid[j]) for j in joints])
        self.joints, self.finger_joints = joints[of_arm], joints[~of_arm]
        # Some worlds let links pass through things. Such a link counts with the shape that it is drawn with.
        has_solid = np.isin(model.geom_bodyid, model.geom_bodyid[self.solid])
        self.shaped = np.where(has_solid, self.solid, model.geom_rgba[:, 3] > 0)
        moves = model.body_weldid[model.geom_bodyid] != model.body_weldid[self.base]
        self.arm = np.flatnonzero(self.shaped & moves & np.isin(model.geom_bodyid, self.links))
        last_link = self.below(model.jnt_bodyid[self.joints[-1]])
        self.hand = self.arm[np.isin(model.geom_bodyid[self.arm], last_link)]
        self.others = np.flatnonzero(self.solid & (self.thing_of != model.body_rootid[self.base]))
        self.pads = np.array([model.geom(name).id for name in layout.pads])
        welded = model.body_weldid[model.geom_bodyid]
        self._jaws = [self.arm[welded[self.arm] == welded[pad]] for pad in self.pads]
        site = data.site_xmat[self.site].reshape(3, 3)
        across, z = np.subtract(*data.geom_xpos[self.pads]) @ site, np.array(layout.approach, np.float64)
        across -= z * (across @ z)
        y = np.eye(3)[np.abs(across).argmax()]
        y *= np.sign((site @ np.cross(y, z)) @ self.T_base_world[0, :3]) or 1
        self.T_site_tool = np.eye(4)
        self.T_site_tool[:3, :3] = np.column_stack([np.cross(y, z), y, z])

    def tool(self) -> Floats:
        return pose_of(self.data.site(self.site)) @ self.T_site_tool

    def twist(self) -> Floats:
        """The tool's linear, then angular velocity."""
        twist = np.empty(6)
        mujoco.mj_objectVelocity(self.model, self.data, mujoco.mjtObj.mjOBJ_SITE, self.site, twist, 0)
        return np.roll(twist, 3)

    def positions(self, joints: Ids) -> Floats:
        return np.array(self.data.qpos[self.model.jnt_qposadr[joints]])

    def velocities(self, joints: Ids) -> Floats:
        return np.array(self.data.qvel[self.model.jnt_dofadr[joints]])

    def width(self) -> float:
        across = self.tool()[:3, 1]
        turns = self.data.geom_xmat[self.pads].reshape(2, 3, 3)
        thickness = (np.abs(across @ turns) * self.model.geom_aabb[self.pads, 3:]).sum()
        return max(float(abs(np.subtract(*self.data.geom_xpos[self.pads]) @ across) - thickness), 0.0)

    def holds(self, geoms: Ids) -> bool:
        return all(self.near(jaw, geoms, 2 * TOUCH) for jaw in self._jaws)
