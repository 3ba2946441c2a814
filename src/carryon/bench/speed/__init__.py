"""How fast the shield is: against Open3D from a frame to a verdict, and for its whole step.

Times are those of the processor, on one thread, so that other work on the machine counts for little.
"""

import time
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from carryon.bench.real_frames import load_real_scenes
from carryon.bench.speed.steps import drive, timed_world
from carryon.bench.speed.verdicts import Coal, Kernels, Open3D, Workload
from carryon.evaluation.suite import Options, Row, progress
from carryon.sim.world import World

VARIANTS: dict[str, type[Open3D | Coal | Kernels]] = {"open3d": Open3D, "coal": Coal, "carryon": Kernels}
DEFAULT_SCENES = 6
WHOLE_STEPS = {
    "whole_step": (256, 256, 1),
    "whole_step_clutter_x10": (256, 256, 10),
    "whole_step_640x480": (640, 480, 1),
    "whole_step_1280x720": (1280, 720, 1),
    "whole_step_1280x720_clutter_x10": (1280, 720, 10),
}
_JOB_EVERY, _REPEATS = 6, 3


def run(options: Options) -> list[Row]:
    seeds, variants = options.seeds(DEFAULT_SCENES), options.chosen(VARIANTS)
    rows = list(_verdict_rows(variants, [job for seed in seeds for job in _jobs(seed)]))
    if "carryon" in variants:
        for condition, size in progress(list(WHOLE_STEPS.items()), "speed"):
            rows.append(
                _step_row(
                    condition, [step[:2] for seed in seeds for step in drive(*timed_world(seed, *size), seed)]
                )
            )
        if options.data is not None:
            ends = np.array([[0.5, -0.25, 0.08], [0.5, 0.25, 0.08]])
            frames = [
                f
                for scene in load_real_scenes(options.data / "rgbd")
                for f in (scene.opaque, scene.glass)
                if f
            ]
            rows.append(
                _step_row(
                    "whole_step_real",
                    [step[:2] for frame in frames for step in drive(World(), ends, 0, frame)],
                )
            )
    # Only the job that all variants do can stand for all.
    return rows + [row | {"condition": "all"} for row in rows if row["condition"] == "frame_to_verdict"]


def _jobs(seed: int) -> Iterator[Workload]:
    """With exact calibration, since neither variant corrects it here."""
    world, ends = timed_world(seed, 640, 480)
    sensors = world.sensors.model_copy(update={"calibration_shift": 0.0, "calibration_turn": 0.0})
    steps = drive(world.model_copy(update={"sensors": sensors}), ends, seed)
    return (job for *_, job in islice(steps, 0, None, _JOB_EVERY))


def _verdict_rows(variants: Sequence[str], jobs: Sequence[Workload]) -> Iterator[Row]:
    for variant in variants:
        checker, seconds, verdicts = VARIANTS[variant](), [], []
        checker.is_clear(jobs[0])
        for job in progress([*jobs] * _REPEATS, f"speed {variant}"):
            started = time.thread_time()
            verdicts.append(checker.is_clear(job))
            seconds.append(time.thread_time() - started)
        yield _row(variant, "frame_to_verdict", seconds) | {"clear": float(np.mean(verdicts))}


def _step_row(condition: str, steps: Sequence[tuple[float, str]]) -> Row:
    seconds, actions = zip(*steps, strict=True)
    return _row("carryon", condition, seconds) | {"clear": actions.count("pass") / len(actions)}


def _row(variant: str, condition: str, seconds: Sequence[float]) -> Row:
    p50, p99, worst = (1e3 * np.percentile(seconds, [50, 99, 100])).tolist()
    return {
        "variant": variant,
        "condition": condition,
        "n": len(seconds),
        "p50_ms": p50,
        "p99_ms": p99,
        "max_ms": worst,
    }
