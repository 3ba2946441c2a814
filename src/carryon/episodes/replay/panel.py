"""One episode's part of a video: a heading, its view, the timeline, and the latest events."""

from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from carryon.episodes.replay.story import COLOURS, Story
from carryon.episodes.replay.views import WIDTH, CamerasView, SceneView

_BACK, _DIM, _TRACK = "#14181f", "#8b94a3", "#222833"
_HEADING, _TIMELINE, _CAPTIONS = 44, 48, 64
_LEFT, _RIGHT = 58, WIDTH - 10
"""Of the timeline's lanes."""
_LANES = {"arm": 6, "shield": 20, "events": 34}


class Panel:
    """`length` is the timeline's, in ticks. An episode that has ended by then keeps its last picture."""

    def __init__(self, story: Story, view: CamerasView | SceneView, length: int) -> None:
        self._story, self._view, self._length = story, view, length
        self._timeline_top = _HEADING + view.height
        self._base = Image.new("RGB", (WIDTH, self._timeline_top + _TIMELINE + _CAPTIONS), _BACK)
        self._shown = -1
        self._draw_title()
        self._draw_lanes()

    def draw(self, tick: int) -> Image.Image:
        story, row = self._story, self._story.row_at(tick)
        if row != self._shown:
            self._base.paste(self._view.draw(row), (0, _HEADING))
            self._draw_legend()
            self._shown = row
        picture = self._base.copy()
        _write(picture, (10, 24), f"tick {min(tick, story.length - 1)}", _DIM)
        left = 84
        for text, colour in self._notes(tick, row):
            left += _write(picture, (left, 24), text, colour) + 14
        x, top = self._x(tick), self._timeline_top
        ImageDraw.Draw(picture).line((x, top + 3, x, top + _TIMELINE - 2), "white", 2)
        step = story.first_step + tick
        events = [event for event in story.events if event.step <= step or tick >= story.length - 1][-3:]
        for line, event in enumerate(events, 1):
            y, colour = top + _TIMELINE + 19 * line - 16, "white" if line == len(events) else _DIM
            _write(picture, (10, y), f"{event.time - story.time[0]:.1f} s", _DIM)
            _write(picture, (_LEFT, y), event.source, COLOURS.get(event.source, _DIM))
            _write(picture, (130, y), event.text, colour, _RIGHT - 130)
        return picture

    def _notes(self, tick: int, row: int) -> list[tuple[str, str]]:
        story, owner = self._story, str(self._story.owner[row])
        if tick >= story.length:
            return [("ended", _DIM)]
        doing = story.skill[row] or story.phase[row]
        notes = [("at rest", _DIM) if owner == "nobody" else (f"{owner}: {doing}", COLOURS[owner])]
        if story.intervened[row]:
            notes.append((f"shield: {story.action[row]}", COLOURS["shield"]))
        if story.collided[max(row - 5, 0) : row + 1].any():
            notes.append(("collision", COLOURS["collision"]))
        if story.ticks[row] != tick:
            notes.append(("not recorded", COLOURS["collision"]))
        elif row >= story.episode.picture_steps:
            notes.append(("no pictures", COLOURS["collision"]))
        return notes

    def _draw_title(self) -> None:
        summary, settings = self._story.summary, self._story.episode.attributes.get("settings", {})
        colour = COLOURS["recovery" if summary.outcome == "succeeded" else "collision"]
        _write(self._base, (10, 5), summary.text or summary.task_id, "white", WIDTH - 120)
        _write(self._base, (_RIGHT - _text(summary.outcome).width, 5), summary.outcome, colour)
        shield = str(settings.get("shield", "?")).rpartition(":")[2]
        setup = f"shield {shield}, recovery {'on' if settings.get('recovery') else 'off'}"
        _write(self._base, (_RIGHT - _text(setup).width, 24), setup, _DIM)

    def _draw_legend(self) -> None:
        top, left = self._timeline_top - 19, 10
        self._base.paste(_BACK, (0, top, 148, self._timeline_top))
        for text, colour in (("proposed", "policy"), ("released", "shield")):
            left += _write(self._base, (left, top), text, COLOURS[colour]) + 12

    def _draw_lanes(self) -> None:
        story, pen = self._story, ImageDraw.Draw(self._base)

        def mark(lane: str, first: int, last: int, colour: str) -> None:
            top = self._timeline_top + _LANES[lane]
            pen.rectangle((self._x(first), top, max(self._x(last + 1), self._x(first) + 1), top + 9), colour)

        for lane, top in _LANES.items():
            mark(lane, 0, self._length - 1, _TRACK)
            pen.text((10, self._timeline_top + top - 2), lane, _DIM, _font(11))
        for tick, owner in zip(story.ticks.tolist(), story.owner, strict=True):
            mark("arm", tick, tick, COLOURS[owner])
        for flags, colour in ((story.intervened, "shield"), (story.collided, "collision")):
            for tick in story.ticks[flags].tolist():
                mark("shield", tick, tick, COLOURS[colour])
        for event in story.events:
            tick = int(np.clip(event.step - story.first_step, 0, story.length - 1))
            mark("events", tick, tick - 1, COLOURS.get(event.source, _DIM))

    def _x(self, tick: int) -> int:
        return _LEFT + (_RIGHT - _LEFT) * tick // self._length


def _write(picture: Image.Image, at: tuple[int, int], text: str, colour: str, room: int = WIDTH) -> int:
    """Returns the width that it took."""
    mask = _text(text, room)
    picture.paste(colour, at, mask)
    return mask.width


@lru_cache(maxsize=256)
def _text(text: str, room: int = WIDTH) -> Image.Image:
    """One line, cut to fit. Setting type costs more than all else in a frame, so it is kept."""
    font, line = _font(14), " ".join(text.split())[:200]
    while font.getlength(line) > room:
        line = line[:-4] + "..."
    mask = Image.new("L", (int(font.getlength(line)) + 1, 19))
    ImageDraw.Draw(mask).text((0, 0), line, 255, font)
    return mask


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
