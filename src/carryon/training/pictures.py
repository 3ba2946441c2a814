"""Draws labelled pictures of staged scenes."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any, NamedTuple

import mujoco
import numpy as np
from numpy.typing import NDArray

from carryon.clients.vision.encoding import (
    NAMES,
    SIZE,
    camera_heading,
    nearest_indices,
    projection,
    standardise,
)
from carryon.conventions import Bytes, Floats
from carryon.messages.rig import CAMERAS, Frames
from carryon.messages.simulation import Truth
from carryon.sim.canvas import Canvas
from carryon.sim.layout import Placement
from carryon.sim.rendering import Cameras
from carryon.sim.world import Sensors, World
from carryon.training.clutter import random_colour, random_obstacle
from carryon.training.staging import stage

PICTURES_PER_SEED = 32

# Any valid layout will do: staging moves everything.
_SPOTS = [(0.25, 0.12 * i - 0.6) for i in range(10)] + [(0.5, -0.3), (0.5, 0.3)]
_SPOTS += [(0.78, y) for y in (-0.45, 0.0, 0.45)]
_OBJECTS = tuple(Placement(name=n, position=spot, yaw=0) for n, spot in zip(NAMES, _SPOTS, strict=True))


class Staged(NamedTuple):
    frames: Frames
    labels: list[Bytes]
    """For each camera, (SIZE, SIZE): i + 1 is `NAMES[i]`."""
    true_poses: list[Floats]
    key_points: Floats


def staged_scenes(seed: int, sensors: Sensors | None = None) -> Iterator[Staged]:
    """Scenes with the same cameras, which are drawn at random unless given."""
    random = np.random.default_rng([seed, 7])
    obstacles = tuple(random_obstacle(f"clutter {i}", random) for i in range(12))
    world = World(objects=_OBJECTS, obstacles=obstacles, sensors=sensors or _sensors(random))
    with closing(Cameras(world, seed)) as cameras:
        model = cameras.canvas.model
        for step in range(PICTURES_PER_SEED // len(CAMERAS)):
            for obstacle in obstacles:
                geoms = model.geom_bodyid == model.body(f"obstacle/{obstacle.name}").id
                model.geom_rgba[geoms, :3] = random_colour(random)
                if random.uniform() < 0.5:
                    model.geom_rgba[np.flatnonzero(geoms)[-1], :3] = random_colour(random)
            qpos, poses, key_points = stage(obstacles, random)
            truth = Truth(step=step, world="", seed=seed, qpos=qpos, obstacle_poses=poses, collisions=())
            frames = cameras.capture(truth)
            labels = [_true_labels(cameras.canvas, camera) for camera in CAMERAS]
            yield Staged(frames, labels, list(map(cameras.true_pose, CAMERAS)), key_points)


def draw_pictures(seed: int) -> dict[str, NDArray[Any]]:
    """`PICTURES_PER_SEED` training examples, from the two cameras in turn."""
    rows = []
    for scene in staged_scenes(seed):
        frames = map(standardise, scene.frames.views)
        for frame, labels, pose in zip(frames, scene.labels, scene.true_poses, strict=True):
            # The table's level betrays a calibration error in height, so the votes learn to correct
            # that. Nothing betrays a sideways error, which would only be noise in the labels.
            exact = projection(replace(frame, T_base_camera=pose))
            rows.append(
                {
                    "rgb": frame.rgb.transpose(2, 0, 1),
                    "depth": frame.depth.astype(np.float16),
                    "projection": np.vstack([exact[:2], projection(frame)[2:]]),
                    "camera_heading": np.float32(camera_heading(frame)),
                    "labels": labels,
                    "key_points": scene.key_points.astype(np.float32),
                }
            )
    return {key: np.array([row[key] for row in rows]) for key in rows[0]}


def _true_labels(canvas: Canvas, camera: str) -> Bytes:
    """The (SIZE, SIZE) labels of the state that the canvas last drew."""
    flags = [int(mujoco.mjtRndFlag.mjRND_SEGMENT), int(mujoco.mjtRndFlag.mjRND_IDCOLOR)]
    canvas.scene.flags[flags] = 1
    colours = canvas.draw(camera)
    canvas.scene.flags[flags] = 0
    model, scene = canvas.model, canvas.scene
    by_body = {f"object/{name}": i + 1 for i, name in enumerate(NAMES)}
    labels = np.array([by_body.get(model.body(i).name, 0) for i in range(model.nbody)], np.uint8)
    drawn = [geom.objid for geom in scene.geoms[: scene.ngeom]]
    # A geom's colour is its place in the scene, plus one.
    image = np.append(np.uint8(0), labels[model.geom_bodyid[drawn]])[
        colours[..., 0] + 256 * colours[..., 1].astype(int)
    ]
    pick = nearest_indices(len(image), SIZE)
    resized: Bytes = image[pick][:, pick]
    return resized


def _sensors(random: np.random.Generator) -> Sensors:
    default, size = Sensors(), int(random.choice([SIZE, 128, 480], p=(0.9, 0.05, 0.05)))
    moved, miscalibrated = random.choice([0, 0.03, 0.12], p=(0.5, 0.3, 0.2)), random.uniform() < 0.3
    faults = random.choice([1, random.uniform(0, 3)])
    return Sensors(
        width=size,
        height=size,
        depth_noise=faults * default.depth_noise,
        edge_holes=faults * default.edge_holes,
        speckle_holes=faults**2 * default.speckle_holes,
        patch_holes=round(faults**2 * default.patch_holes),
        min_range=random.choice([default.min_range, random.uniform(0.05, 0.25)], p=(0.75, 0.25)),
        calibration_shift=miscalibrated * random.uniform(0.004, 0.014),
        calibration_turn=miscalibrated * random.uniform(0, 0.02),
        external_position=tuple(random.normal(default.external_position, (moved, 2 * moved, moved))),
        external_look_at=tuple(random.normal(default.external_look_at, moved / 3)),
    )
