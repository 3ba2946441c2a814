"""Real RGB-D frames, placed in front of the arm by a fit of their table.

The folder holds `cleargrasp` (Sajjan et al.) and `arc` (Zeng et al.). Their masks only choose the sweeps.
"""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import yaml
from PIL import Image

from carryon.conventions import Floats, Floats32
from carryon.errors import CarryOnError
from carryon.geometry import back_project
from carryon.messages.rig import Frame

_DISTANCE = 0.5
"""From the arm's base to the middle of the objects."""


class RealScene(NamedTuple):
    name: str
    opaque: Frame
    glass: Frame | None
    """The same scene, with glass in place of the marked objects."""
    surface: Floats
    """(N, 3): the marked objects' true surface, from the opaque frame."""


def load_real_scenes(folder: Path) -> list[RealScene]:
    try:
        return [*map(_cleargrasp, sorted((folder / "cleargrasp").glob("*-mask.png"))), _arc(folder / "arc")]
    except FileNotFoundError as error:
        raise CarryOnError(f"{folder} lacks the real frames: {error}") from error


def _cleargrasp(mask: Path) -> RealScene:
    import OpenEXR

    lens = yaml.safe_load(mask.with_name("camera_intrinsics.yaml").read_text())
    intrinsics = np.array([[lens["fx"], 0, lens["cx"]], [0, lens["fy"], lens["cy"]], [0, 0, 1.0]])
    opaque, glass = (
        OpenEXR.File(str(mask).replace("mask.png", f"{kind}-depth-img.exr")).channels()["RGB"].pixels[..., 0]
        for kind in ("opaque", "transparent")
    )
    scene = _placed(
        f"cleargrasp {mask.name[6:9]}", opaque, intrinsics, np.array(Image.open(mask).convert("L")) > 0
    )
    return scene._replace(glass=replace(scene.opaque, depth=np.ascontiguousarray(glass, np.float32)))


def _arc(folder: Path) -> RealScene:
    full, empty = (
        np.array(Image.open(folder / f"{kind}-0.depth.png")) * 1e-4 for kind in ("input", "background")
    )
    # The objects are what stands on the bin's floor, which fills the middle of the picture.
    objects = np.zeros(full.shape, bool)
    objects[80:440, 170:430] = (empty - full > 0.015)[80:440, 170:430]
    return _placed("arc", full.astype(np.float32), np.loadtxt(folder / "camera-0.intrinsics.txt"), objects)


def _placed(
    name: str, depth: Floats32, intrinsics: Floats, objects: np.typing.NDArray[np.bool_]
) -> RealScene:
    """The largest plane becomes the table, and the arm stands on the camera's side of the objects."""
    import open3d

    depth = np.ascontiguousarray(depth, np.float32)
    frame = Frame(
        rgb=np.empty((0, 0, 3), np.uint8), depth=depth, intrinsics=intrinsics, T_base_camera=np.eye(4)
    )
    cloud = open3d.geometry.PointCloud(
        open3d.utility.Vector3dVector(back_project(frame, *np.nonzero(depth > 0))[::50])
    )
    open3d.utility.random.seed(0)
    plane = cloud.segment_plane(0.005, 3, 300)[0]
    plane *= np.sign(plane[3])
    forward = np.array([0, 0, 1.0]) - plane[2] * plane[:3]
    forward /= np.linalg.norm(forward)
    pose = np.eye(4)
    pose[:3, :3] = forward, np.cross(plane[:3], forward), plane[:3]
    surface = back_project(frame, *np.nonzero(objects & (depth > 0))) @ pose[:3, :3].T
    pose[:3, 3] = _DISTANCE - np.median(surface[:, 0]), -np.median(surface[:, 1]), plane[3]
    return RealScene(name, replace(frame, T_base_camera=pose), None, surface + pose[:3, 3])
