"""One connection to an FR3, through franky. Any call may block or raise, so one thread owns it."""

from typing import Any, NamedTuple

import numpy as np

from carryon.config.arm import ArmConfig
from carryon.conventions import Floats
from carryon.errors import CarryOnError
from carryon.robot.model import SERVO_LAG_S

_PAYLOAD_RADIUS = 0.05
"""The robot wants an inertia. That of a ball is near enough for something as light as a camera."""
_HINTS = {
    "RealtimeException": "It needs a PREEMPT_RT kernel and leave to use it; `carryon doctor` has the steps.",
    "NetworkException": "Check the cable and the address, activate FCI in Desk, and close its other clients.",
    "IncompatibleVersionException": "Install the franky-control wheel for this robot's server version.",
    "CommandException": "In Desk, unlock the joints, release the user stop and choose execution mode.",
}
_REFLEX_HINT = (
    "It is still in an earlier reflex. Free the arm, press and release the user stop, and try again."
)
_MODES = {
    "UserStopped": "the user stop is pressed",
    "Guiding": "the arm is being guided by hand",
    "Other": "the robot is not ready: unlock its joints in Desk",
}


class ArmReading(NamedTuple):
    time: float
    """On the robot's clock."""
    joints: Floats
    velocities: Floats
    mode: str
    reflex: str
    """The errors of a robot that is in its reflex mode."""

    @property
    def unready(self) -> str:
        """Why the robot cannot take a controller now, or nothing."""
        return "" if self.mode == "Idle" else _MODES.get(self.mode, f"the robot is in its mode {self.mode}")


def load_franky() -> Any:
    try:
        import franky
    except ImportError as error:
        raise CarryOnError(
            f"An FR3 needs franky-control ({error}). In CarryOn's folder: pip install '.[hardware]'"
        ) from error
    return franky


def reason(error: Exception) -> str:
    """The driver's own words, on one line."""
    words = " ".join(str(error).split()).rstrip(".")
    return f"the connection is lost ({words})" if is_network(error) else words


def is_network(error: Exception) -> bool:
    return type(error).__name__ == "NetworkException"


def why_unconnected(config: ArmConfig, error: Exception) -> tuple[str, str]:
    """The cause, and what to do about it."""
    cause = f"Cannot connect to the FR3 at {config.address}: {' '.join(str(error).split()).rstrip('.')}."
    if '("Reflex")' in cause:  # franky's constructor sets the thresholds, which the robot then refuses
        return cause, _REFLEX_HINT
    return cause, _HINTS.get(type(error).__name__, "")


class RobotLink:
    def __init__(self, config: ArmConfig) -> None:
        self._franky = franky = load_franky()
        self._stiffness, self._payload = np.array(config.stiffness), config.payload
        self._tracker: Any = None
        strict = config.require_realtime_kernel and not config.on_loopback
        # libfranka gives this thread real-time priority, which franky's 1 kHz thread inherits from it.
        self.robot = franky.Robot(
            config.address,
            default_torque_threshold=config.collision_torque,
            default_force_threshold=config.collision_force,
            realtime_config=franky.RealtimeConfig.Enforce if strict else franky.RealtimeConfig.Ignore,
        )

    @property
    def in_control(self) -> bool:
        return bool(self.robot.is_in_control)

    def read(self) -> ArmReading:
        """Raises what ended the controller, if anything did."""
        if self._tracker and not self.in_control:
            self._tracker = None
            self.robot.join_motion()
        state = self.robot.state
        mode = state.robot_mode.name
        reflex = f"reflex {state.current_errors}" if mode == "Reflex" else ""
        return ArmReading(state.time.to_sec(), np.array(state.q), np.array(state.dq), mode, reflex)

    def set_payload(self) -> None:
        """Only while the robot is idle."""
        inertia = 0.4 * self._payload.mass * _PAYLOAD_RADIUS**2 * np.eye(3)
        self.robot.set_load(self._payload.mass, self._payload.centre, inertia.ravel().tolist())

    def engage(self) -> None:
        """Starts the impedance controller, which holds the arm where it is."""
        self.set_payload()
        self._tracker = self._franky.JointImpedanceTracker(
            self.robot, stiffness=self._stiffness, damping=SERVO_LAG_S * self._stiffness
        )

    def follow(self, joints: Floats) -> None:
        """No velocity goes with it, so a set point that is never renewed is a stop on the path."""
        if self._tracker:
            self._tracker.set_target(joints)

    def disengage(self) -> None:
        """Begins to hand the arm back to the robot's own hold."""
        if self.in_control:
            self.robot.move(
                self._franky.TorqueStopMotion(damping=SERVO_LAG_S * self._stiffness), asynchronous=True
            )

    def recover(self) -> None:
        self.robot.recover_from_errors()
