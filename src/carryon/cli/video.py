"""Draws a simulated episode from its saved state, with its events as captions."""

import contextlib
import textwrap
from collections.abc import Sequence
from pathlib import Path

import imageio_ffmpeg
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from carryon.conventions import PERIOD_S, Bytes
from carryon.episodes.reader import Episode
from carryon.episodes.truth import read_truth
from carryon.messages.tasks import Event
from carryon.sim.replay import ReplayCamera
from carryon.sim.world import World

WIDTH, HEIGHT, CAPTION_HEIGHT = 640, 416, 64
STEPS_A_FRAME = 2


def draw_video(path: Path) -> Path:
    """Writes an MP4 beside the episode."""
    episode, video = Episode(path), path.with_suffix(".mp4")
    truths, events = read_truth(episode), episode.status.events if episode.status else ()
    camera = ReplayCamera(World.model_validate_json(truths[0].world), WIDTH, HEIGHT)
    size, rate = (WIDTH, HEIGHT + CAPTION_HEIGHT), 1 / (PERIOD_S * STEPS_A_FRAME)
    with contextlib.closing(imageio_ffmpeg.write_frames(video, size, fps=rate, quality=7)) as encoder:
        encoder.send(None)
        for truth in truths[::-STEPS_A_FRAME][::-1]:
            caption = _caption([event for event in events if event.step <= truth.step])
            encoder.send(np.vstack([camera.draw(truth), caption]))
    return video


def _caption(events: Sequence[Event]) -> Bytes:
    strip = Image.new("RGB", (WIDTH, CAPTION_HEIGHT), "#14181f")
    pen, font = ImageDraw.Draw(strip), ImageFont.load_default(14)
    for line, event in enumerate(events[-3:]):
        colour = "white" if event is events[-1] else "#8b94a3"
        cells = (f"{event.time:.1f} s", event.source, textwrap.shorten(event.text, 78, placeholder="..."))
        for x, cell in zip((10, 58, 130), cells, strict=True):
            pen.text((x, 4 + 19 * line), cell, fill=colour, font=font)
    return np.asarray(strip)
