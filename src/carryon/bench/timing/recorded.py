"""The features that work on episodes."""

import json
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import get_args

from carryon.bench import recovery
from carryon.bench.stopwatch import Timed, command, timed
from carryon.clients.station import new_task_id
from carryon.config.settings import Settings
from carryon.episodes.audit import audit
from carryon.episodes.export import Format, Recipe, export_episodes
from carryon.episodes.labels import add_label
from carryon.episodes.listing import Filter, find_episodes
from carryon.episodes.reader import Episode
from carryon.episodes.replay.video import write_video
from carryon.evaluation.closed_loop import play
from carryon.graph.launcher import running_graph
from carryon.messages.planning import Request
from carryon.skills.library import Library
from carryon.skills.reflection.cases import read_cases, unresolved

_POLICY = "carryon.bench.timing.swaying:Swaying"


def one_episode(settings: Settings, seed: int, scale: int) -> Iterator[Timed]:
    request = Request(task_id=new_task_id(), text="sway", mode="instruction", timeout_s=3.0 * scale)
    with running_graph(settings.model_copy(update={"policy": _POLICY, "seed": seed})) as graph:
        path = Path(graph.serve(request).episode)
    add_label(path, "benchmark", success=True)
    size, video = f"{3 * scale} s", settings.home / "replay.mp4"
    yield timed("python", "replay", size, lambda: write_video([Episode(path)], video, None, 1.0))
    yield timed("cli", "replay", size, partial(command, settings, "replay", path, "-o", video, "--overwrite"))
    yield timed("python", "audit", size, partial(audit, path, settings.home))
    yield timed("cli", "audit", size, partial(command, settings, "audit", path))
    for layout in get_args(Format):
        yield timed("python", f"export {layout}", size, partial(_export, settings, path, layout, False))
        yield timed("cli", f"export {layout}", size, partial(_export, settings, path, layout, True))


def many_episodes(settings: Settings, seed: int, scale: int) -> Iterator[Timed]:
    """Copies of one recovery, labelled a failure. As on hardware, they have no truth to replay."""
    with running_graph(settings.model_copy(update={"scene": "household"})) as graph:
        episode, _ = play(graph, recovery.make_trial("displaced", seed), seed)
    folder, size = settings.home / "copies", f"{100 * scale:,} episodes"
    digests = {key: digest for key, digest in episode.digests.items() if not key.startswith("truth/")}
    for number in range(100 * scale):
        (copy := folder / f"{number}.zarr").mkdir(parents=True)
        for part in episode.path.iterdir():
            if part.name not in ("truth", ".zattrs"):
                (copy / part.name).symlink_to(part)
        (copy / ".zattrs").write_text(json.dumps(episode.attributes | {"sha256": digests}))
        add_label(copy, "benchmark", success=False)
    library = Library(settings.home)
    yield timed("python", "list episodes", size, partial(find_episodes, [folder], print))
    yield timed("cli", "list episodes", size, partial(command, settings, "episodes", folder))
    yield timed(
        "python",
        "reflect without replays",
        size,
        lambda: unresolved(read_cases([folder], print), library),
    )
    yield timed("cli", "reflect without replays", size, partial(command, settings, "reflect", folder))


def _export(settings: Settings, path: Path, layout: Format, by_command: bool) -> None:
    with tempfile.TemporaryDirectory(dir=settings.home) as name:
        if by_command:
            command(settings, "export", path, "--format", layout, "-o", Path(name, "out"))
        else:
            export_episodes(find_episodes([path], print), Filter(), Path(name, "out"), Recipe(layout), print)
