"""The arm's section of the rig's configuration."""

import sys
from contextlib import suppress
from ipaddress import IPv4Address
from math import hypot
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, JsonValue, ValidationInfo, field_validator, model_validator

from carryon.config.classes import is_class, located
from carryon.config.workspace import Point
from carryon.config.yaml_files import FilePath, Strict
from carryon.errors import CarryOnError, unknown_choice

_BACKENDS = ("mujoco", "fr3", "lerobot")
START_SPEED = 0.05
"""Of the tool, just after arming."""


class Payload(Strict):
    """What is fixed to the hand and not yet in Desk's end effector, such as a camera and its mount."""

    mass: float = Field(0.0, ge=0, le=2.2)
    """The FR3 carries 3 kg, of which the hand takes 0.73."""
    centre: Point = (0.0, 0.0, 0.0)
    """Of mass, in the flange's frame."""

    @model_validator(mode="after")
    def _check_centre(self) -> Self:
        if hypot(*self.centre) > 0.3:
            raise ValueError("`centre` is in metres, and at most 0.3 from the flange")
        return self


class LeRobotConfig(Strict):
    robot: dict[str, JsonValue]
    """LeRobot's own options, such as `type`, `port` and `id`."""
    unit: Literal["degrees", "radians"]
    """Of its joints. It has no default, as the wrong one would make the arm leap."""
    python: FilePath = Path(sys.executable)
    """The interpreter that has LeRobot."""
    motors: tuple[str, ...] = ()
    """LeRobot's name for each joint, from the base. By default the model's."""
    offsets: tuple[Annotated[float, Field(ge=-6.3, le=6.3)], ...] = ()
    """Radians that LeRobot's angles are above the model's."""
    gripper_motor: str = "gripper"
    gripper_open: float
    """LeRobot's value at which the fingers are as open as the model's. The shield knows of no wider."""
    gripper_closed: float = 0.0

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not isinstance(self.robot.get("type"), str):
            raise ValueError("`robot` needs a `type`, such as so101_follower")
        if self.gripper_open == self.gripper_closed:
            raise ValueError("`gripper_open` and `gripper_closed` must differ")
        return self


class ArmConfig(Strict):
    backend: str = "mujoco"
    """`mujoco`, `fr3`, `lerobot`, or a class of the user's own as `FILE.py:Class`."""
    options: dict[str, Any] = Field(default_factory=dict)
    """Keyword arguments of that class."""
    address: str | None = None
    """The IPv4 address of the robot's control box. It has no default, so that nothing connects by chance."""
    gripper_port: str | None = Field(None, min_length=1)
    """The serial port of a Robotiq 2F-85 on an FR3."""
    lerobot: LeRobotConfig | None = None
    payload: Payload = Payload()
    max_speed: float = Field(0.25, ge=START_SPEED, le=0.5)
    """Of the tool, in metres a second."""
    slow_start_s: float = Field(5.0, ge=1, le=600)
    """Seconds of motion after arming, over which the speed limit rises to `max_speed`."""
    collision_force: float = Field(30.0, ge=5, le=100)
    """Newtons at the tool, and newton-metres at a joint, beyond which the robot raises a reflex."""
    collision_torque: float = Field(20.0, ge=2, le=87)
    stiffness: tuple[Annotated[float, Field(ge=20, le=1000)], ...] = Field(
        (600.0, 600.0, 600.0, 600.0, 250.0, 150.0, 50.0), min_length=7, max_length=7
    )
    """Of each joint, in newton-metres a radian. Damping is 0.06 s times this."""
    watchdog_s: float = Field(0.1, ge=0.02, le=0.9)
    """How long the robot's state may fail to come. libfranka itself gives up after a second."""
    require_realtime_kernel: bool = True
    """Without one, expect reflexes for late commands. A robot on loopback needs none."""

    @field_validator("backend")
    @classmethod
    def _check_backend(cls, backend: str, info: ValidationInfo) -> str:
        if backend not in _BACKENDS and not is_class(backend):
            raise ValueError(unknown_choice("back end", backend, (*_BACKENDS, "FILE.py:Class")))
        return located(backend, info.context)

    @field_validator("address")
    @classmethod
    def _check_address(cls, address: str | None) -> str | None:
        with suppress(ValueError):
            if address is None or not IPv4Address(address).is_unspecified:
                return address
        raise ValueError(f"give the control box's IPv4 address, as four numbers with dots, not {address!r}")

    @model_validator(mode="after")
    def _check_complete(self) -> Self:
        if self.backend == "fr3" and not self.address:
            raise ValueError("the back end 'fr3' needs an `address` in the rig's file; there is no default")
        if self.backend == "lerobot" and not self.lerobot:
            raise ValueError("the back end 'lerobot' needs a section `lerobot`, as in docs/lerobot.md")
        if self.address and "backend" not in self.model_fields_set:
            raise ValueError("an `address` needs a `backend`: 'fr3', or 'mujoco' to simulate all the same")
        return self

    @property
    def real(self) -> bool:
        return self.backend != "mujoco"

    @property
    def on_loopback(self) -> bool:
        """Then the FR3 is a simulator on this machine. A class may reach a real arm by a local server."""
        return self.backend == "fr3" and self.address is not None and IPv4Address(self.address).is_loopback

    def require_clock(self, clock: str) -> None:
        if self.real and clock != "realtime":
            raise CarryOnError("A real arm cannot wait for the graph, so it runs only with --clock realtime.")
