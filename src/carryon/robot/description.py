"""A robot, as its model and its YAML file describe it. It holds nothing of the world.

Everything is worked out on first use, as most nodes need little of it, and MuJoCo and numba are slow to load.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from carryon.conventions import PERIOD_S, Floats
from carryon.errors import CarryOnError, unknown_choice
from carryon.robot.droid import complete_droid, droid_file
from carryon.robot.files import TOOL, RobotFile, compiled, prepare, read_model, read_robot_file, urdf_speeds
from carryon.robot.model import complete_fr3, fr3_file

if TYPE_CHECKING:
    from carryon.robot.body import Body, Hull
    from carryon.robot.gripper import Gripper
    from carryon.robot.kinematics import Chain
    from carryon.robot.self_collision import SelfCollision

DEFAULT_ROBOT = "fr3"
SHIPPED = {"fr3": fr3_file, "droid": droid_file}
_COMPLETIONS = {"fr3": complete_fr3, "droid": complete_droid}
"""What each shipped robot does to its model's `MjSpec`."""
DEFAULT_SPEED = 1.5
"""Radians a second, for a joint whose description gives none. The common arms all do more."""


_BRAKING = (5.0, 0.0)
_BASE_RADIUS = 0.15
"""A first link that stays this near to its axis only turns on the spot."""


class Mount(NamedTuple):
    """Where a link of the model is."""

    frame: int
    """Which of `link_poses` it moves with."""
    T_frame_link: Floats


@cache
def load_robot(name: str = DEFAULT_ROBOT) -> "Robot":
    """`fr3`, `droid`, or the path of an MJCF, URDF or YAML file."""
    if name in SHIPPED:
        return Robot(name, SHIPPED[name](), _COMPLETIONS[name])
    path = Path(name).expanduser().absolute()
    file, base = read_robot_file(path, SHIPPED)
    return Robot(str(path), file, _COMPLETIONS.get(base, lambda spec: None))


class Robot:
    def __init__(self, name: str, file: RobotFile, complete: Callable[[Any], None]) -> None:
        self.name, self.file, self._complete = name, file, complete
        self._specs: dict[bool, Any] = {}

    def check(self) -> "Robot":
        """Raises now whatever is wrong with the description."""
        self.chain, self.body, self.self_collision  # noqa: B018
        return self

    def spec(self, visual: bool = False) -> Any:
        """An editable `MjSpec` without actuators. The visual meshes draw ten times slower."""
        if visual not in self._specs:
            self._complete(spec := read_model(self.file.model))
            prepare(spec, self.file, visual)
            self._specs[visual] = spec
        return self._specs[visual].copy()

    def tool_pose(self, joints: ArrayLike) -> Floats:
        """`T_base_tool`."""
        return self.link_pose(joints, TOOL)

    def link_pose(self, joints: ArrayLike, link: str) -> Floats:
        """`T_base_link`, for a link of the model that is no finger, `flange` or `tool`."""
        from carryon.robot.kinematics import link_poses

        if link not in self.mounts:
            raise CarryOnError(unknown_choice("link", link, self.mounts))
        frame, T_frame_link = self.mounts[link]
        pose: Floats = link_poses(self._bare_chain, np.array(joints, np.float64))[frame] @ T_frame_link
        return pose

    @cached_property
    def joints(self) -> tuple[str, ...]:
        """The names of those between the base and the tool."""
        import mujoco

        model, joints, body = self._model, list[int](), self._model.body(TOOL).id
        while body:
            joints[:0] = range(model.body_jntadr[body], model.body_jntadr[body] + model.body_jntnum[body])
            body = model.body_parentid[body]
        with self._explained():
            for joint in range(model.njnt):
                kind, name = mujoco.mjtJoint(model.jnt_type[joint]).name[6:].lower(), model.joint(joint).name
                if kind != "hinge" and (joint in joints or kind != "slide"):
                    raise CarryOnError(
                        f"{name!r} is a {kind} joint. The base must be fixed, the arm's joints must turn, "
                        "and the tool must not be on a finger"
                    )
            if not 5 <= len(joints) <= 7:
                raise CarryOnError(f"it has {len(joints)} joints between the base and the tool, not 5 to 7")
            for key in ("home", "limits", "speeds", "braking", "forces"):
                if (values := getattr(self.file, key)) is not None and len(values) != len(joints):
                    raise CarryOnError(f"`{key}` has {len(values)} entries, for {len(joints)} joints")
        return tuple(model.joint(joint).name for joint in joints)

    @cached_property
    def limits(self) -> Floats:
        """(joints, 2). A joint without any gets one turn each way."""
        model, count = self._model, len(self.joints)
        own = np.where(model.jnt_limited[:count, None], model.jnt_range[:count], (-2 * np.pi, 2 * np.pi))
        limits = np.array(self.file.limits or own, np.float64)
        with self._explained():
            for name, (low, high) in zip(self.joints, limits, strict=True):
                if not 0.2 < high - low < 40:
                    raise CarryOnError(
                        f"the joint {name!r} ranges from {low:.3f} to {high:.3f} rad. Are degrees and "
                        'radians mixed up? MJCF needs <compiler angle="radian"/>'
                    )
        return limits

    @cached_property
    def speeds(self) -> Floats:
        """The fastest that each joint turns."""
        if self.file.speeds:
            return np.array(self.file.speeds)
        own = urdf_speeds(self.file.model)
        return np.array([own.get(joint) or DEFAULT_SPEED for joint in self.joints])

    @cached_property
    def home(self) -> Floats:
        if self.file.home:
            return np.array(self.file.home)
        from carryon.robot.home import find_home
        from carryon.robot.self_collision import MARGIN

        chain, T_grip_tool, gaps = (
            self._bare_chain,
            self.gripper.T_grip_tool,
            self.self_collision,
        )
        with self._explained():
            return find_home(chain, T_grip_tool, lambda joints: gaps.distance(joints) >= MARGIN)

    @cached_property
    def reach(self) -> float:
        """How far from the base's axis the tool may go."""
        return self.file.reach or self._bare_chain.workspace.reach

    @cached_property
    def gripper(self) -> "Gripper":
        from carryon.robot.gripper import find_gripper

        count = len(self.joints)
        with self._explained():
            return find_gripper(self._model, count, self.file.fingers)

    @cached_property
    def chain(self) -> "Chain":
        chain, home = self._bare_chain, self.home
        with self._explained():
            for name, angle, (low, high) in zip(self.joints, home, self.limits, strict=True):
                if not low <= angle <= high:
                    raise CarryOnError(
                        f"`home` has {name!r} at {angle:g} rad, outside {low:.2f} to {high:.2f}"
                    )
        return chain._replace(posture=home.copy())

    @cached_property
    def body(self) -> "Body":
        from carryon.robot.body import convex_part, join

        return join(*(convex_part(*hull) for hull in self.hulls))

    @cached_property
    def hulls(self) -> list["Hull"]:
        """One for each link that has collision shapes, from the base to the fingers."""
        from carryon.robot.body import ARM, BASE, FINGER, Hull
        from carryon.robot.shapes import body_vertices

        model, gripper, frames, hulls = self._model, self.gripper, self._frames, []
        widths = np.linspace(0, gripper.max_width, 5)
        posed = [self._posed(gripper.positions(width)) for width in widths]
        for body in np.unique(model.geom_bodyid):
            if (name := model.body(body).name) in self.mounts:
                frame = self.mounts[name].frame
                vertices = body_vertices(model, posed[0], body, frames[frame])
                stays = frame == 0 or (frame == 1 and np.hypot(*vertices[:, :2].T).max() < _BASE_RADIUS)
                hulls.append(Hull(vertices, BASE if stays else ARM, frame))
                continue
            # A finger counts as sliding in a straight line, and its hull covers all that it does besides.
            shapes = np.array([body_vertices(model, data, body, frames[-1]) for data in posed])
            slide = (shapes[-1] - shapes[0]).mean(0) / gripper.max_width
            swept = np.unique(np.vstack(shapes - widths[:, None, None] * slide).round(7), axis=0)
            hulls.append(Hull(swept, FINGER, len(frames) - 1, tuple(slide)))
        with self._explained():
            if sum(hull.role == ARM for hull in hulls) < len(self.joints) // 2:
                raise CarryOnError("most of its links have no shapes, or only meshes that are not STL or OBJ")
        return sorted(hulls, key=lambda hull: hull.frame)

    @cached_property
    def self_collision(self) -> "SelfCollision":
        from carryon.robot.self_collision import SelfCollision

        links = [*self.mounts, *self.gripper.links]
        for link in {link for pair in self.file.may_touch for link in pair} - set(links):
            raise CarryOnError(f"{self.name}: `may_touch`: {unknown_choice('link', link, links)}")
        return SelfCollision(self.spec(), self.limits, self.gripper.opened, list(self.file.may_touch))

    @cached_property
    def mounts(self) -> dict[str, Mount]:
        """By name, of every link but the fingers."""
        from carryon.robot.shapes import pose_of

        model, data, count, mounts = self._model, self._posed(), len(self.joints), {}
        for body in range(1, model.nbody):
            carrier = model.body_weldid[body]
            frame = model.body_jntadr[carrier] + model.body_jntnum[carrier] if carrier else 0
            if frame <= count:
                frame += (
                    frame == count and carrier != body
                )  # what is fixed to the last link goes with the tool
                relative = np.linalg.inv(self._frames[frame]) @ pose_of(data.body(body))
                mounts[model.body(body).name] = Mount(int(frame), relative)
        return mounts

    @cached_property
    def _model(self) -> Any:
        return compiled(self.spec(), self.file.model)

    @cached_property
    def _frames(self) -> Floats:
        """`link_poses` with all joints at zero: each joint's frame has its z along the joint's axis."""
        import mujoco

        from carryon.robot.shapes import pose_of

        model, data, frames = self._model, self._posed(), [np.eye(4)]
        for joint in range(len(self.joints)):
            frame, turn, matrix = pose_of(data.body(model.jnt_bodyid[joint])), np.empty(4), np.empty(9)
            mujoco.mju_quatZ2Vec(turn, model.jnt_axis[joint])
            mujoco.mju_quat2Mat(matrix, turn)
            frame[:3, :3], frame[:3, 3] = frame[:3, :3] @ matrix.reshape(3, 3), data.xanchor[joint]
            frames.append(frame)
        return np.array([*frames, pose_of(data.site(TOOL))])

    @cached_property
    def _bare_chain(self) -> "Chain":
        """With the middle of the joints' ranges for a posture."""
        from carryon.robot.kinematics import Chain, Workspace, link_poses

        frames, limits, file = self._frames, self.limits, self.file
        offsets = np.linalg.inv(frames[:-1]) @ frames[1:]
        length = float(np.linalg.norm(offsets[1:, :3, 3], axis=1).sum())
        with self._explained():
            if not 0.2 < length < 3:
                raise CarryOnError(f"its links add up to {length:.2f} m. Is the model in metres?")
            if np.hypot(*frames[1, :2, 3]) > 0.2:
                raise CarryOnError("its base must stand at the model's origin, which is the base frame")
        space = Workspace(0.0, 0.0, 0.0, 0.0, 0.0, length)
        braking, middle = np.array(file.braking or [_BRAKING] * len(limits)), limits.mean(1)
        chain = Chain(offsets, limits, middle, self.speeds, braking, np.zeros(len(limits)), space, PERIOD_S)
        postures = np.random.default_rng(0).uniform(limits[:, 0], limits[:, 1], (500, len(limits)))
        poses = np.array([link_poses(chain, posture) for posture in postures])
        tools = poses[:, -1, :3, 3]
        arms = np.cross(poses[:, 1:-1, :3, 2], tools[:, None] - poses[:, 1:-1, :3, 3])
        reach = file.reach or float(np.hypot(*tools[:, :2].T).max())
        ceiling = file.ceiling or float(tools[:, 2].max())
        rear = reach if file.rear is None else file.rear
        return chain._replace(
            levers=np.maximum(np.percentile(np.linalg.norm(arms, axis=2), 75, axis=0), 0.1),
            workspace=Workspace(min(0.2, reach / 4), reach, rear, float(tools[:, 2].min()), ceiling, length),
        )

    def _posed(self, fingers: Floats | None = None) -> Any:
        import mujoco

        data = mujoco.MjData(self._model)
        data.qpos[: len(self.joints)] = 0
        if fingers is not None:
            data.qpos[len(self.joints) :] = fingers
        mujoco.mj_kinematics(self._model, data)
        return data

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except CarryOnError as error:
            raise CarryOnError(f"The robot {self.name} won't do: {error}.") from error
