"""An MP4 or GIF of one episode, or of several side by side on the same tick."""

import contextlib
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import numpy as np
from PIL import Image

from carryon.conventions import Bytes
from carryon.episodes.reader import Episode
from carryon.episodes.replay.encoder import GIF, encode, mp4
from carryon.episodes.replay.panel import Panel
from carryon.episodes.replay.story import Story
from carryon.episodes.replay.views import CamerasView, SceneView
from carryon.errors import CarryOnError

View = Literal["scene", "cameras"]

RATE = 10
MAX_EPISODES = 9
MAX_GIF_PANELS = 1200
"""ffmpeg holds all frames of a GIF in memory, to choose its colours."""
_GAP, _LAST_FRAME_S = 4, 1


def write_video(
    episodes: Sequence[Episode], file: Path, view: View | None = None, speed: float = 1.0, quality: int = 23
) -> None:
    """The view is by default the scene if all episodes are simulated, and else the cameras."""
    if len(episodes) > MAX_EPISODES:
        raise CarryOnError(f"A video shows at most {MAX_EPISODES} episodes, not {len(episodes)}.")
    stories, is_gif = [Story(episode) for episode in episodes], file.suffix.lower() == ".gif"
    if len(periods := {episode.period for episode in episodes}) > 1:
        raise CarryOnError("Episodes of different rates cannot play side by side. Replay each by itself.")
    length = max(story.length for story in stories)
    ticks = [*np.arange(0, length - 1, speed / (RATE * periods.pop())).astype(int).tolist(), length - 1]
    if is_gif and (excess := len(ticks) * len(stories) / MAX_GIF_PANELS) > 1:
        raise CarryOnError(
            f"That is too long for a GIF: make an MP4, or add --speed {math.ceil(speed * excess)}."
        )
    view = view or ("scene" if all("truth" in episode for episode in episodes) else "cameras")
    with contextlib.ExitStack() as stack:
        panels = []
        for story in stories:
            drawn = SceneView(story) if view == "scene" else CamerasView(story)
            stack.callback(drawn.close)
            panels.append(Panel(story, drawn, length))
        # A looping player would otherwise show the outcome for a tenth of a second.
        ticks += ticks[-1:] * (RATE * _LAST_FRAME_S)
        frames = (_tiled([panel.draw(tick) for panel in panels]) for tick in ticks)
        encode(frames, file, RATE, GIF if is_gif else mp4(quality))


def _tiled(pictures: Sequence[Image.Image]) -> Bytes:
    columns = 2 if len(pictures) == 4 else min(len(pictures), 3)
    width, height = (side + _GAP for side in pictures[0].size)
    sheet = Image.new("RGB", (columns * width - _GAP, math.ceil(len(pictures) / columns) * height - _GAP))
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % columns * width, index // columns * height))
    return np.asarray(sheet)
