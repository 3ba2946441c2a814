"""Turns a view into what a browser can draw."""

import base64
import io
from dataclasses import dataclass

import numpy as np
from PIL import Image

from carryon.conventions import Bytes, Floats32
from carryon.messages.control import Owner, ShieldAction
from carryon.messages.view import LabelledPicture, View

_COLOURS = np.array(
    [
        (244, 114, 182),
        (167, 139, 250),
        (250, 204, 21),
        (45, 212, 191),
        (56, 189, 248),
        (163, 230, 53),
        (232, 121, 249),
        (253, 186, 116),
    ],
    np.uint8,
)
_FILL, _EDGE = 50, 235
_PALETTE = bytes(4) + b"".join(bytes([*c, alpha]) for alpha in (_FILL, _EDGE) for c in _COLOURS.tolist())
_LEAST_PIXELS = 12

Points = list[tuple[float, float, float]]


@dataclass(frozen=True)
class Label:
    name: str
    colour: str
    x: float
    y: float


@dataclass(frozen=True)
class CameraView:
    name: str
    picture: str
    """A JPEG in base64."""
    masks: str
    """A transparent PNG in base64, to lay over it."""
    labels: list[Label]
    projection: list[list[float]]
    age_s: float


@dataclass(frozen=True)
class ArmView:
    stopped: bool
    armed: bool
    refusal: str
    fault: str
    tool: tuple[float, float, float]
    gripper_width: float
    grasping: bool
    joints: list[float]


@dataclass(frozen=True)
class ShieldView:
    action: ShieldAction
    reason: str
    clearance: float | None


@dataclass(frozen=True)
class Scene:
    time: float
    arm: ArmView
    shield: ShieldView
    owner: Owner
    target: str
    destination: str
    directive_age_s: float
    cameras: list[CameraView]
    links: Points
    proposed: Points
    released: Points
    obstacles: Points
    things: Points
    unknown: Points


def draw(view: View, stopped: bool) -> Scene:
    state, release, directive = view.state, view.release, view.directive
    x, y, z = state.T_base_tool[:3, 3].tolist()
    clearance = release.clearance if np.isfinite(release.clearance) else None
    return Scene(
        time=view.time,
        arm=ArmView(
            stopped,
            state.armed,
            state.refusal,
            state.fault,
            (x, y, z),
            state.gripper_width,
            state.grasping,
            state.joints.tolist(),
        ),
        shield=ShieldView(release.action, release.camera_fault or release.reason, clearance),
        owner=directive.owner,
        target=directive.target,
        destination=directive.destination,
        directive_age_s=view.time - directive.time,
        cameras=[_camera(picture, view) for picture in view.pictures],
        links=_listed(view.links),
        proposed=_listed(view.proposed),
        released=_listed(view.released),
        obstacles=_listed(view.obstacles),
        things=_listed(view.things),
        unknown=_listed(view.unknown),
    )


def _camera(picture: LabelledPicture, view: View) -> CameraView:
    return CameraView(
        name=picture.camera,
        picture=_encoded(Image.fromarray(picture.rgb), "JPEG", quality=88),
        masks=_encoded(_tinted(picture.labels), "PNG", compress_level=1),
        labels=_labels(picture.labels, view.names),
        projection=picture.projection.tolist(),
        age_s=min(view.time - picture.captured, 1e6),
    )


def _tinted(labels: Bytes) -> Image.Image:
    """Each mask has a faint fill and a strong edge."""
    edge, rows, columns = (
        np.zeros(labels.shape, bool),
        labels[1:] != labels[:-1],
        labels[:, 1:] != labels[:, :-1],
    )
    edge[1:] |= rows
    edge[:-1] |= rows
    edge[:, 1:] |= columns
    edge[:, :-1] |= columns
    count = np.uint8(len(_COLOURS))
    image = Image.fromarray(((labels - 1) % count + 1 + edge * count) * (labels > 0))
    image.putpalette(_PALETTE, "RGBA")
    return image


def _labels(labels: Bytes, names: tuple[str, ...]) -> list[Label]:
    """Each stands at the middle of its mask's top."""
    rows, columns = np.divmod(where := np.flatnonzero(labels), labels.shape[1])
    numbers, found = labels.ravel()[where], []
    for number in np.flatnonzero(np.bincount(numbers)[: len(names) + 1] >= _LEAST_PIXELS):
        own = np.flatnonzero(numbers == number)
        colour = f"#{_COLOURS[(number - 1) % len(_COLOURS)].tobytes().hex()}"
        found.append(
            Label(names[number - 1], colour, float(columns[own].mean()), float(rows[own[len(own) // 20]]))
        )
    return found


def _encoded(image: Image.Image, kind: str, **options: int) -> str:
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return base64.b64encode(buffer.getbuffer()).decode()


def _listed(points: Floats32) -> Points:
    return list(zip(*points[np.isfinite(points).all(1)].astype(float).round(3).T.tolist(), strict=True))
