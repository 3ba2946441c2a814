"""The picture of a replay, with the proposed and the released path drawn in."""

import math

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from carryon.conventions import Floats
from carryon.episodes.replay.story import COLOURS, Story
from carryon.episodes.truth import read_truth
from carryon.errors import CarryOnError

WIDTH = 640
_SCENE_HEIGHT, _INSET = 416, (128, 112)
_NEAREST = 0.03


class CamerasView:
    """What the cameras recorded, whatever their sizes: side by side, and in two rows if over two."""

    height = 320

    def __init__(self, story: Story) -> None:
        self._story = story
        self._lenses = {
            camera: (story.episode[f"{camera}/intrinsics"], story.episode[f"{camera}/T_base_camera"])
            for camera in story.episode.cameras
        }

    def draw(self, row: int) -> Image.Image:
        view = Image.new("RGB", (WIDTH, self.height))
        columns, rows = min(len(self._lenses), 2), math.ceil(len(self._lenses) / 2)
        width, height = WIDTH // columns, self.height // rows
        for index, camera in enumerate(self._lenses):
            taken = _picture(self._story, camera, row)
            shown = ImageOps.contain(taken, (width, height), Image.Resampling.BILINEAR)
            intrinsics, pose = (values[row] for values in self._lenses[camera])
            scale = shown.width / taken.width
            _draw_motion(shown, self._story, row, np.diag([scale, scale, 1]) @ intrinsics, pose)
            left, top = index % columns * width, index // columns * height
            view.paste(shown, (left + (width - shown.width) // 2, top + (height - shown.height) // 2))
        return view

    def close(self) -> None:
        pass


class SceneView:
    """The simulated world from the side, posed from its saved state, with the cameras inset."""

    height = _SCENE_HEIGHT

    def __init__(self, story: Story) -> None:
        from carryon.sim.replay import ReplayCamera
        from carryon.sim.scoring import world_of

        if "truth" not in story.episode:
            raise CarryOnError(f"{story.episode.path} is not from the simulator: use --view cameras.")
        self._story, self._truths = story, read_truth(story.episode)
        self._camera = ReplayCamera(world_of(self._truths[0].world), WIDTH, self.height)

    def draw(self, row: int) -> Image.Image:
        view, top = Image.fromarray(self._camera.draw(self._truths[row])), 6
        _draw_motion(view, self._story, row, *self._camera.lens())
        cameras = self._story.episode.cameras
        size = _INSET[0], min(_INSET[1], self.height // len(cameras) - 10)
        for camera in cameras:
            inset = ImageOps.expand(ImageOps.contain(_picture(self._story, camera, row), size), 1, "#14181f")
            view.paste(inset, (WIDTH - inset.width - 6, top))
            top += inset.height + 6
        return view

    def close(self) -> None:
        self._camera.close()


def _picture(story: Story, camera: str, row: int) -> Image.Image:
    return Image.fromarray(story.episode.picture(camera, row))


def _draw_motion(
    picture: Image.Image, story: Story, row: int, intrinsics: Floats, T_base_camera: Floats
) -> None:
    """The proposed and the released path, and what was in the way."""

    def pixels(points: Floats) -> Floats:
        seen = (points - T_base_camera[:3, 3]) @ T_base_camera[:3, :3]
        rays = seen[seen[:, 2] > _NEAREST] @ intrinsics.T
        return np.clip(rays[:, :2] / rays[:, 2:], -4 * WIDTH, 4 * WIDTH)

    pen = ImageDraw.Draw(picture)
    for points, owner, width in zip(story.paths(row), ("policy", "shield"), (6, 3), strict=True):
        if len(line := pixels(points)) > 1:
            pen.line(line.ravel().tolist(), fill=COLOURS[owner], width=width, joint="curve")
    for centre in pixels(story.blocker(row)).tolist():
        pen.circle(centre, 2, COLOURS["collision"])
