"""Says why the shield intervenes: the part, the thing, the place and the distance."""

import numpy as np

from carryon.conventions import Floats32
from carryon.messages.base import no_points
from carryon.robot.body import FINGER, LOAD, Body, nearest_parts

from .map.depth import FARTHEST
from .map.perception import Perception
from .proposers.outlook import Outlook
from .verifier import margins
from .verifier.verifier import Breach

_NAMES = {
    margins.UNRECOGNISED: "an obstacle",
    margins.MOVING: "a moving obstacle",
    margins.UNKNOWN: "space that no camera has seen",
}
_SHOWN = 64
"""Points of an obstacle that a release carries."""


def part_name(body: Body, part: int) -> str:
    of_hand = {FINGER: "a finger", LOAD: "the load"}.get(body.roles[part], "the hand")
    return of_hand if margins.is_hand(body)[part] else f"link {body.frames[part]}"


def place_name(point: Floats32) -> str:
    return "({:.2f}, {:.2f}, {:.2f})".format(*point)


def explain(perception: Perception, outlook: Outlook, breach: Breach) -> tuple[str, Floats32]:
    """The sentence, and some points of the obstacle."""
    if breach.part < 0:
        what = {margins.ITSELF: "touch itself", margins.UNKNOWN: "outrun the cameras"}
        return f"the arm would {what.get(breach.kind, 'break a limit of its joints')}", no_points()
    body, (points, starts, _, _, blocks, boxes) = outlook.scene.body, outlook.scene.obstacles
    pose = outlook.verifier.here[breach.part : breach.part + 1]
    if (box := breach.obstacle - blocks.shape[1]) >= 0:
        centre, half = boxes[box]
        near = pose[:, :, 3].clip(centre - half, centre + half).astype(np.float32)
        thing = f"the keep-out zone {perception.zones[box - 1]!r}" if box else "the table"
    else:
        near = np.ascontiguousarray(points[:, starts[breach.obstacle] : starts[breach.obstacle + 1]].T)
    gaps = nearest_parts(body.only(slice(breach.part, breach.part + 1)), pose, near, FARTHEST)[0]
    place = near[gaps.argmin()]
    if box < 0:
        thing = _NAMES.get(breach.kind) or _name_at(perception, place)
        for others, name in (
            (perception.presumed, "what no camera can see into, such as glass,"),
            (perception.touches.points, "what the arm has touched"),
        ):
            thing = name if breach.kind == margins.UNRECOGNISED and (others == place).all(1).any() else thing
    gap, part = 1000 * max(gaps.min(), 0), part_name(body, breach.part)
    return f"{thing} at {place_name(place)} is {gap:.0f} mm from {part}", near[:_SHOWN]


def _name_at(perception: Perception, place: Floats32) -> str:
    voxels = perception.map.voxels
    labels = voxels["label"][(voxels["point"] == place).all(1)]
    return f"the {perception.labels.names[labels[0]] or 'support'}" if len(labels) else "a thing"
