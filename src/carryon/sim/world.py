"""The part of a scene that only the simulator knows. It loads MuJoCo only for `mjcf`."""

from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field, model_validator

from carryon.config.scene_files import find_scene, read_section
from carryon.config.yaml_files import FilePath, Strict
from carryon.errors import CarryOnError, unknown_choice
from carryon.robot.description import DEFAULT_ROBOT
from carryon.sim.layout import Placement, arrange, numbered
from carryon.sim.shapes import Colour, Fraction, Part, Vector
from carryon.world.catalogue import Name

if TYPE_CHECKING:
    from carryon.sim.furniture import Furniture

Seconds = Annotated[float, Field(ge=0, le=86_400)]


class Trigger(Strict):
    """Fires once, `delay` after all of its conditions first hold. Without conditions, that is a time."""

    lifted: Name | None = None
    """This object is in the gripper, 3 cm or more above where it began."""
    tool_near: Name | None = None
    """The tool is no farther than `within` from this object's centre."""
    within: float = Field(0.1, gt=0)
    delay: Seconds = 0.0


class Keyframe(Strict):
    time: Seconds
    """Since the obstacle's trigger fired."""
    position: Vector


class Obstacle(Strict):
    """A rigid body that reacts to nothing. It goes in straight lines from `position` via its keyframes."""

    name: Name
    parts: tuple[Part, ...] = Field(min_length=1, max_length=64)
    position: Vector
    rpy: Vector = (0, 0, 0)
    colour: Colour = (0.5, 0.5, 0.5)
    keyframes: tuple[Keyframe, ...] = Field((), max_length=10_000)
    when: Trigger = Trigger()

    @model_validator(mode="after")
    def _check_times(self) -> Self:
        if any(a >= b for a, b in pairwise([0.0, *(keyframe.time for keyframe in self.keyframes)])):
            raise ValueError("the keyframes' times must be above zero and rise")
        return self


class Disturbance(Strict):
    """`knock` pushes an object out of the gripper, `displace` sets it down elsewhere, `remove` takes it."""

    kind: Literal["knock", "displace", "remove"]
    object: Name
    when: Trigger
    heading: float | None = None
    """The direction in the table's plane, from +x toward +y. By default a random one with room."""
    distance: float = Field(0.12, ge=0, le=0.3)
    """How far a displaced object is moved. A knocked one lands about this far away."""


class Sensors(Strict):
    """The simulated cameras."""

    width: int = Field(256, ge=64, le=1920)
    height: int = Field(256, ge=64, le=1080)
    depth_noise: float = Field(0.0015, ge=0, le=0.1)
    """The standard deviation at 1 m. A quarter of it is constant; the rest grows with the range squared."""
    edge_holes: Fraction = 0.3
    """The share of pixels lost at a jump in depth."""
    flying_pixels: Fraction = 0.05
    """The share of pixels at a jump in depth that float somewhere between its two sides."""
    correlated_noise: Fraction = 0.5
    """The share of the noise's variance that neighbours have in common, as from a stereo matcher's window."""
    speckle_holes: Fraction = 0.005
    """The share of pixels lost anywhere."""
    patch_holes: int = Field(2, ge=0, le=100)
    """Patches lost in each picture, up to 4% of its height across."""
    min_range: float = Field(0.07, ge=0.02, le=1)
    """Anything nearer is a hole."""
    calibration_shift: float = Field(0.0, ge=0, le=0.5)
    """How far each camera's reported position is from its true one."""
    calibration_turn: float = Field(0.0, ge=0, le=0.5)
    """The same for its orientation, in radians."""
    external_position: Vector = (1.2, 0.0, 0.85)
    external_look_at: Vector = (0.46, 0.0, 0.1)

    @model_validator(mode="after")
    def _check_view(self) -> Self:
        if self.external_position[:2] == self.external_look_at[:2]:
            raise ValueError("external_look_at must not be straight below or above external_position")
        return self


class Snapshot(Strict):
    """A saved moment, from which a world starts with everything at rest."""

    qpos: tuple[Annotated[float, Field(ge=-100, le=100)], ...]
    """The arm's joints, the fingers', then each object's position and wxyz quaternion."""
    gripper_closed: bool = False


class World(Strict):
    robot: str = DEFAULT_ROBOT
    """A running graph sets this to its rig's."""
    mjcf: FilePath | None = None
    """The scene's own bodies, meshes and joints, in the base's frame."""
    table_height: float = Field(0.0, ge=-0.4, le=0)
    """In the base's frame: below zero, the arm stands on a pedestal."""
    objects: tuple[Placement, ...] = Field((), max_length=64)
    obstacles: tuple[Obstacle, ...] = Field((), max_length=64)
    disturbances: tuple[Disturbance, ...] = Field((), max_length=64)
    sensors: Sensors = Sensors()
    start: Snapshot | None = None

    @property
    def names(self) -> tuple[str, ...]:
        """Of the objects. The second of a kind is `cup 2`."""
        return numbered(self.objects)

    @property
    def furniture(self) -> "Furniture | None":
        if self.mjcf is None:
            return None
        from carryon.sim.furniture import read_furniture

        return read_furniture(self.mjcf)

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        things = [*self.names, *(self.furniture.bodies if self.furniture else ())]
        names = [*things, *(obstacle.name for obstacle in self.obstacles)]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"{repeated[0]!r} is there twice")
        used = [placement.inside for placement in self.objects] + [d.object for d in self.disturbances]
        for trigger in [o.when for o in self.obstacles] + [d.when for d in self.disturbances]:
            used += [trigger.lifted, trigger.tool_near]
        for name in used:
            if name is not None and name not in things:
                raise ValueError(unknown_choice("object of this world", name, things))
        for name in {disturbance.object for disturbance in self.disturbances} - set(self.names):
            if self.furniture and not self.furniture.is_loose(name):
                raise ValueError(f"the {name} has no free joint, so it cannot be disturbed")
        return self

    def arranged(self, seed: int) -> "World":
        """This world with a pose for every object. Poses that it has already are checked and kept."""
        objects = arrange(self.objects, self.obstacle_footprints(), seed, self.table_height, self.furniture)
        return self.model_copy(update={"objects": objects})

    def obstacle_footprints(self) -> list[tuple[float, float, float]]:
        """Circles (x, y, radius) round the parts of obstacles and of furniture that begin near the table."""
        return (self.furniture.footprints(self.table_height) if self.furniture else []) + [
            circle
            for obstacle in self.obstacles
            for part in obstacle.parts
            if (circle := part.footprint(obstacle.position, obstacle.rpy, self.table_height))
        ]


def load_world(scene: str, seed: int, robot: str = DEFAULT_ROBOT) -> World:
    """A scene's world, with every random choice made."""
    world = read_section(scene, "world", World).model_copy(update={"robot": robot})
    try:
        return world.arranged(seed)
    except CarryOnError as error:
        raise CarryOnError(f"{find_scene(scene)}: {error}") from error
