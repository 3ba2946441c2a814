"""The poses that a person guides the arm through. None needs to be exact."""

from typing import NamedTuple


class GuidedPose(NamedTuple):
    where: str
    x: float
    y: float
    height: float
    """Of the fingertips."""
    toward: str
    heading_deg: float
    """The way in which the fingers lean, from the base's x axis toward its y axis."""
    tilt_deg: float

    def __str__(self) -> str:
        lean = f"leaning {self.tilt_deg:g}° {self.toward}" if self.tilt_deg else "straight down"
        return f"Fingertips {self.where}, {100 * self.height:.0f} cm above the table; fingers {lean}."


_AWAY, _BACK, _LEFT, _RIGHT = (
    ("away from the base", 0),
    ("toward the base", 180),
    ("to the robot's left", 90),
    ("to the robot's right", 270),
)
STEPS = (
    GuidedPose("in the middle", 0.45, 0.0, 0.25, "", 0, 0),
    GuidedPose("on the robot's left", 0.45, 0.3, 0.25, *_RIGHT, 45),
    GuidedPose("on the robot's right", 0.45, -0.3, 0.25, *_LEFT, 45),
    GuidedPose("near the base", 0.35, 0.0, 0.2, *_AWAY, 45),
    GuidedPose("far out", 0.6, 0.0, 0.25, *_BACK, 30),
    GuidedPose("in the middle", 0.45, 0.0, 0.45, "", 0, 0),
    GuidedPose("on the robot's left", 0.4, 0.3, 0.35, *_AWAY, 30),
    GuidedPose("on the robot's right", 0.4, -0.3, 0.35, *_AWAY, 30),
    GuidedPose("on the robot's left", 0.5, 0.25, 0.15, "", 0, 0),
    GuidedPose("in the middle", 0.5, 0.0, 0.2, *_RIGHT, 45),
    GuidedPose("in the middle", 0.5, 0.0, 0.2, *_LEFT, 45),
    GuidedPose("on the robot's right", 0.5, -0.25, 0.15, "", 0, 0),
)
