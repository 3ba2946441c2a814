"""Episodes as a recording for Rerun's viewer: cameras, depth, the arm, its paths, signals and events."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from PIL.ImageColor import getrgb

from carryon.episodes.format import DEPTH_UNIT
from carryon.episodes.reader import Episode
from carryon.episodes.replay.story import COLOURS, Story
from carryon.errors import CarryOnError
from carryon.robot.kinematics import link_poses

_SIGNALS = ("state/gripper_width", "released/clearance", "gate/grasp_error", "gate/height")
_NO_TELEMETRY = {"CI": "1", "TELEMETRY_ENABLED": "false"}
"""Rerun's usage statistics have no switch of their own in the environment, but are off under CI."""


def write_recording(episodes: Sequence[Episode], file: Path) -> None:
    """All episodes share the timelines `tick` and `time`, which count from each one's start."""
    stories = {f"{number}-{episode.path.stem}": Story(episode) for number, episode in enumerate(episodes, 1)}
    with patch.dict(os.environ, _NO_TELEMETRY):
        try:
            import rerun
        except ModuleNotFoundError as error:
            raise CarryOnError('A Rerun recording needs an extra: pip install ".[rerun]"') from error
        roots = [rerun.escape_entity_path_part(name) for name in stories]
        with rerun.RecordingStream("carryon") as stream:
            stream.save(file, default_blueprint=_layout(rerun.blueprint, roots, episodes))
            for root, story in zip(roots, stories.values(), strict=True):
                _log(rerun, stream, root, story)
            stream.flush()
            stream.disconnect()


def _layout(views: Any, roots: Sequence[str], episodes: Sequence[Episode]) -> Any:
    columns = [
        views.Vertical(
            views.Spatial3DView(origin=f"{root}/world", name=root),
            views.Horizontal(
                *(
                    views.Spatial2DView(origin=f"{root}/world/{c}", contents="$origin/rgb")
                    for c in episode.cameras
                )
            ),
            views.TimeSeriesView(origin=f"{root}/signals"),
            views.TextLogView(origin=f"{root}/events"),
            row_shares=[4, 2, 1.5, 1.5],
        )
        for root, episode in zip(roots, episodes, strict=True)
    ]
    return views.Blueprint(views.Horizontal(*columns))


def _log(rr: Any, stream: Any, root: str, story: Story) -> None:
    def at(tick: int) -> None:
        stream.set_time("tick", sequence=tick)
        stream.set_time("time", duration=tick * story.episode.period)

    episode, world = story.episode, f"{root}/world"
    stream.log(world, rr.ViewCoordinates.RIGHT_HAND_Z_UP, static=True)
    lenses = {
        camera: (episode[f"{camera}/intrinsics"], episode[f"{camera}/T_base_camera"])
        for camera in episode.cameras
    }
    signals, joints = {key: episode[key] for key in _SIGNALS}, episode["state/joints"]
    for row, tick in enumerate(story.ticks.tolist()):
        at(tick)
        for camera, (intrinsics, poses) in lenses.items() if row < episode.picture_steps else ():
            rgb, entity = episode.row(f"{camera}/rgb", row), f"{world}/{camera}"
            stream.log(entity, rr.Transform3D(translation=poses[row, :3, 3], mat3x3=poses[row, :3, :3]))
            stream.log(
                entity,
                rr.Pinhole(
                    image_from_camera=intrinsics[row], resolution=rgb.shape[1::-1], image_plane_distance=0.08
                ),
            )
            stream.log(f"{entity}/rgb", rr.Image(rgb).compress(90))
            if episode.has_depth(camera):
                counts = episode.row(f"{camera}/depth", row)
                stream.log(f"{entity}/depth", rr.DepthImage(counts, meter=1 / DEPTH_UNIT))
            if f"{camera}/mask" in episode:
                stream.log(f"{entity}/mask", rr.SegmentationImage(episode.row(f"{camera}/mask", row)))
        red = getrgb(COLOURS["collision"])
        stream.log(f"{world}/blocker", rr.Points3D(story.blocker(row), colors=red, radii=0.005))
        proposed, released = story.paths(row)
        for name, points, colour, radius in (
            ("arm", link_poses(episode.chain, joints[row])[:, :3, 3], COLOURS[story.owner[row]], 0.012),
            ("proposed", proposed, COLOURS["policy"], 0.003),
            ("released", released, COLOURS["shield"], 0.005),
        ):
            stream.log(f"{world}/{name}", rr.LineStrips3D([points], colors=getrgb(colour), radii=radius))
        for key, values in signals.items():
            if np.isfinite(values[row]):
                stream.log(f"{root}/signals/{key.partition('/')[2]}", rr.Scalars(values[row]))
    for event in story.events:
        at(max(event.step - story.first_step, 0))
        stream.log(f"{root}/events", rr.TextLog(f"{event.source}: {event.text}"))
