"""The arm's section of the rig's configuration."""

from contextlib import suppress
from ipaddress import IPv4Address
from math import hypot
from typing import Annotated, Any, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from carryon.config.classes import is_class, located
from carryon.config.workspace import Point
from carryon.config.yaml_files import Strict
from carryon.errors import CarryOnError, unknown_choice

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


class ArmConfig(Strict):
    backend: str = "mujoco"
    """`mujoco`, `fr3`, or a class of the user's own as `FILE.py:Class`."""
    options: dict[str, Any] = Field(default_factory=dict)
    """Keyword arguments of that class."""
    address: str | None = None
    """The IPv4 address of the robot's control box. It has no default, so that nothing connects by chance."""
    payload: Payload = Payload()
    max_speed: float = Field(0.25, ge=START_SPEED, le=0.5)
    slow_start_s: float = Field(5.0, ge=1, le=600)
    """Seconds of motion after arming, over which the speed limit rises to `max_speed`."""
    collision_force: float = Field(30.0, ge=5, le=100)
    """Newtons at the tool, and newton-metres at a joint, beyond which the robot raises a reflex."""
    collision_torque: float = Field(20.0, ge=2, le=87)
    stiffness: tuple[Annotated[float, Field(ge=20, le=1000)], ...] = Field(
        (600.0, 600.0, 600.0, 600.0, 250.0, 150.0, 50.0), min_length=7, max_length=7
    )
    """Of each joint, in newton-metres a radian."""
    watchdog_s: float = Field(0.1, ge=0.02, le=0.9)
    """How long the robot's state may fail to come. libfranka itself gives up after a second."""
    require_realtime_kernel: bool = True

    @field_validator("backend")
    @classmethod
    def _check_backend(cls, backend: str, info: ValidationInfo) -> str:
        if backend not in ("mujoco", "fr3") and not is_class(backend):
            raise ValueError(unknown_choice("back end", backend, ("mujoco", "fr3", "FILE.py:Class")))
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
