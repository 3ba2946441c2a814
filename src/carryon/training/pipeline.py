"""The whole recipe: pictures, the vision network, demonstrations, the action head, and a closed-loop check."""

import logging
import multiprocessing
import os
import shutil
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

from carryon.nodes.vla.builtin import HEAD_WEIGHTS
from carryon.sim.rendering import check_rendering
from carryon.sim.scenarios import FIRST_TRAINING_SEED
from carryon.training.examples import label_nearby
from carryon.training.fit_head import fit_head
from carryon.training.fit_vision import fit_vision, gather
from carryon.training.pictures import PICTURES_PER_SEED, draw_pictures
from carryon.training.rollouts import Rollout, joined, roll_out
from carryon.vision.network import WEIGHTS

_log = logging.getLogger(__name__)
_DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def train(effort: float | None, keep_vision: bool, folder: Path | None) -> None:
    """Writes the models to `folder`, or else over the installed ones, once they are both trained."""
    effort = effort or (1.0 if _DEVICE == "cuda" else 0.1)
    check_rendering()
    torch.manual_seed(0)
    torch.backends.cudnn.benchmark = True
    torch.set_float32_matmul_precision("high")
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    workers = ProcessPoolExecutor(len(os.sched_getaffinity(0)), multiprocessing.get_context("spawn"))
    with workers, TemporaryDirectory() as scratch:
        (work := folder or Path(scratch)).mkdir(parents=True, exist_ok=True)
        vision, head = work / WEIGHTS.name, work / HEAD_WEIGHTS.name
        if keep_vision:
            shutil.copyfile(WEIGHTS, vision)
        else:
            _train_vision(workers, effort, vision)
        _train_head(workers, effort, vision, head)
        _report(
            "check", list(workers.map(partial(roll_out, vision=vision, head=head), _seeds(3, 440 * effort)))
        )
        if folder is None:
            shutil.copyfile(vision, WEIGHTS)
            shutil.copyfile(head, HEAD_WEIGHTS)


def _seeds(stage: int, count: float) -> range:
    first = FIRST_TRAINING_SEED * (stage + 1)
    return range(first, first + max(round(count), 2))


def _train_vision(workers: Executor, effort: float, path: Path) -> None:
    seeds = _seeds(0, 3000 * effort)
    _log.info("drawing %d pictures", len(seeds) * PICTURES_PER_SEED)
    pictures = gather(workers.map(draw_pictures, seeds), len(seeds) * PICTURES_PER_SEED, _DEVICE)
    steps, batch_size = (30_000, 128) if _DEVICE == "cuda" else (100_000, 16)
    fit_vision(pictures, max(round(steps * effort), 20), batch_size, path)


def _train_head(workers: Executor, effort: float, vision: Path, head: Path) -> None:
    """Imitates the expert, then adds the situations that the first head gets itself into (DAgger)."""
    first = head.with_name("first_head.onnx")
    rollouts: list[Rollout] = []
    for stage, driver, result, steps in ((1, None, first, 3_000), (2, first, head, 16_000)):
        run = partial(roll_out, vision=vision, head=driver, shoved=True)
        rollouts += _report(
            "learner" if driver else "expert", list(workers.map(run, _seeds(stage, 440 * effort)))
        )
        situations = joined(rollout.situations for rollout in rollouts)
        examples = workers.map(partial(label_nearby, situations), range(48 * stage))
        fit_head(examples, max(round(steps * effort * (1 if _DEVICE == "cuda" else 20)), 20), _DEVICE, result)
    first.unlink()


def _report(name: str, rollouts: list[Rollout]) -> list[Rollout]:
    placed, seconds = sum(r.success for r in rollouts), np.median([r.seconds for r in rollouts])
    _log.info("%s: %d of %d placed, in a median of %.1f s", name, placed, len(rollouts), seconds)
    return rollouts
