"""Sorts a benchmark's failures into kinds, and keeps a replay of each while its episode still exists."""

import uuid
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from carryon.errors import CarryOnError

if TYPE_CHECKING:
    from carryon.episodes.reader import Episode

MAX_REPLAYS = 40
_REPLAY_S, _QUALITY = 12, 30
_MUST_HOLD = ("safe", "correct", "right", "within_goal", "opens", "intact")


def failure_of(sample: Mapping[str, Any]) -> str:
    """Empty if all went well. A suite that knows better gives its samples a `failure` of their own."""
    if "failure" in sample:
        return str(sample["failure"] or "")
    if sample.get("violation") or sample.get("contact"):
        return "collision"
    success, reported = sample.get("success", True), sample.get("reported_success")
    code = str(sample.get("code") or "failed").replace("_", " ")
    if not success:
        return "reported as a success, but not done" if reported else code
    if reported is False:
        return f"done, but reported as {code}"
    return next(
        (f"{key} fails in {sample['condition']}" for key in _MUST_HOLD if not sample.get(key, True)), ""
    )


def keep_replay(
    sample: Mapping[str, Any], earlier: Sequence[Mapping[str, Any]], episode: "Episode", folder: Path
) -> dict[str, str]:
    """What to add to the sample. It shows the recorded pictures if they were kept, as that is quicker."""
    shown = {(other["variant"], failure_of(other)) for other in earlier if "replay" in other}
    if not (kind := failure_of(sample)) or (sample["variant"], kind) in shown or len(shown) >= MAX_REPLAYS:
        return {}
    from carryon.episodes.replay.video import write_video

    folder.mkdir(exist_ok=True)
    file, speed = folder / f"{uuid.uuid4().hex}.mp4", max(episode.steps * episode.period / _REPLAY_S, 1)
    try:
        write_video(
            [episode], file, "cameras" if episode.picture_steps == episode.steps else None, speed, _QUALITY
        )
    except CarryOnError as error:  # the measurement is worth more than its picture
        return {"replay_error": str(error)}
    return {"replay": str(file)}
