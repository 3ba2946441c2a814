"""`--episodes` is the minutes of `stream`, the number of `kills`, and the episodes of `listing`."""

import json
import shutil
import tempfile
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from carryon.bench.recording.pictures import Moment, save_moments
from carryon.bench.recording.rig_node import RATE_HZ
from carryon.bench.recording.testbed import RecordingRun, recording, wait_for
from carryon.bench.stopwatch import command, median_s
from carryon.config.settings import Settings
from carryon.episodes.audit import Report, check_data
from carryon.episodes.reader import Episode
from carryon.errors import CarryOnError
from carryon.evaluation.suite import Journal, Options, Row, Sample, progress, rates
from carryon.messages.rig import CAMERAS

VARIANTS = ("stream", "kills", "listing")
SIZE = 640, 480
DEFAULT_MINUTES, DEFAULT_KILLS, DEFAULT_LISTED = 1, 20, 1000
KILL_S = 0.0, 3.0
"""When a kill comes, from the task's start, though never before the episode's folder exists."""
_CHECKED_STEPS, _LISTINGS = 200, 5
_ROOM_A_MINUTE = 3e9


def run_experiments(options: Options) -> list[Row]:
    chosen, home, rows = options.chosen(VARIANTS), options.settings.home / "bench", []
    home.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="carryon-bench-") as scratch:
        file = Path(scratch) / "moments.pickle"
        moments = save_moments(file, options.seed, *SIZE)
        if "stream" in chosen:
            rows.append(stream(home, file, moments, 60 * (options.episodes or DEFAULT_MINUTES)))
        if "kills" in chosen:
            journal = Journal("recording", options)
            for _, seed in progress(journal.missing("kills", ["all"], options.seeds(DEFAULT_KILLS)), "kills"):
                journal.add("kills", "all", seed, kill(home, file, seed))
            samples = journal.finish()
            losses = [sample["lost_s"] for sample in samples]
            rows.append(
                {"variant": "kills", "condition": "all", "n": len(samples)}
                | rates(samples, "opens", "marked_incomplete", "intact")
                | {"mean_lost_s": float(np.mean(losses)), "max_lost_s": max(losses)}
            )
        if "listing" in chosen:
            rows.append(listing(options.settings, home, file, options.episodes or DEFAULT_LISTED))
    return rows


def stream(home: Path, moments_file: Path, moments: Sequence[Moment], seconds: int) -> Row:
    if shutil.disk_usage(home).free < (room := _ROOM_A_MINUTE * seconds / 60):
        raise CarryOnError(f"A recording of {seconds} s needs {room / 1e9:.0f} GB free in {home}.")
    memory, steps = [], seconds * RATE_HZ
    with recording(home, moments_file, steps) as run:
        cpu_before = sum(run.recorder.cpu_times()[:2])
        for second in progress(range(1, seconds + 1), "stream"):
            _sleep_until(run, second)
            memory.append(run.recorder.memory_info().rss / 1e6)
        result = json.loads(wait_for(run.folder / "result.json"))
        cpu_s, episode = sum(run.recorder.cpu_times()[:2]) - cpu_before, Episode(run.episode)
        size = sum(path.stat().st_blocks * 512 for path in run.episode.rglob("*"))
        tenth = max(seconds // 10, 1)
        return {
            "variant": "stream",
            "condition": "all",
            "n": steps,
            "missing_steps": steps - len(set(episode["step"])),
            "missing_frames": int((episode["frames/step"] != episode["step"]).sum()),
            "reported_drops": episode.attributes["dropped_steps"] + episode.attributes["dropped_frames"],
            **_errors(episode, moments),
            "gb_a_minute": size / 1e9 / (seconds / 60),
            "memory_first_tenth_mb": median(memory[:tenth]),
            "memory_last_tenth_mb": median(memory[-tenth:]),
            "memory_peak_mb": max(memory),
            "recorder_cores": cpu_s / seconds,
            "send_p50_ms": 1e3 * median(result["sending_s"]),
            "send_p99_ms": 1e3 * float(np.percentile(result["sending_s"], 99)),
        }


def _errors(episode: Episode, moments: Sequence[Moment]) -> Row:
    """Against what was sent, on steps spread over the episode."""
    depth, colour, sent_at = 0.0, [], episode["frames/step"]
    for row in np.unique(np.linspace(0, episode.steps - 1, _CHECKED_STEPS, dtype=int)).tolist():
        *_, frames = moments[sent_at[row] % len(moments)]
        for camera, sent in zip(CAMERAS, frames.views, strict=True):
            depth = max(depth, float(np.abs(episode.depth(camera, row) - sent.depth).max()))
            colour.append(np.mean((episode.row(f"{camera}/rgb", row) - sent.rgb.astype(np.float32)) ** 2))
    return {"max_depth_error_mm": 1e3 * depth, "colour_rms_error": float(np.sqrt(np.mean(colour)))}


def kill(home: Path, moments_file: Path, seed: int) -> Sample:
    """SIGKILL, after which every array is read back and compared with its digest."""
    with recording(home, moments_file, 600 * RATE_HZ) as run:
        _sleep_until(run, np.random.default_rng(seed).uniform(*KILL_S))
        wait_for(run.episode / ".zgroup")
        run.recorder.kill()
        killed_s = time.monotonic() - run.started
        while run.recorder.is_running() and run.recorder.num_threads() > 1:
            time.sleep(0.01)
        try:
            episode, report = Episode(run.episode), Report()
        except CarryOnError:
            return {"opens": False, "marked_incomplete": False, "intact": False, "lost_s": killed_s}
        check_data(episode, report)
        return {
            "opens": True,
            "marked_incomplete": not episode.complete,
            "intact": report.facts["intact"],
            "lost_s": killed_s - (float(episode.row("time", -1)) if episode.steps else 0.0),
        }


def listing(settings: Settings, home: Path, moments_file: Path, count: int) -> Row:
    """Whole commands, with Python's start. Only what listing reads of an episode is copied."""
    with recording(home, moments_file, RATE_HZ) as run:
        wait_for(run.folder / "result.json")
        (folder := run.folder / "many").mkdir()
        for number in range(count):
            (copy := folder / f"{number:06}.zarr").mkdir()
            shutil.copy(run.episode / ".zattrs", copy)
        table = partial(command, settings, "episodes", folder)
        return {
            "variant": "listing",
            "condition": "all",
            "n": len(json.loads(table("--json"))["episodes"]),
            "listing_s": median_s(table, _LISTINGS),
            "listing_json_s": median_s(partial(table, "--json"), _LISTINGS),
            "help_s": median_s(partial(command, settings, "--help"), _LISTINGS),
        }


def _sleep_until(run: RecordingRun, second: float) -> None:
    time.sleep(max(run.started + second - time.monotonic(), 0))
