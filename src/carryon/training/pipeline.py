"""The whole recipe: pictures, the vision network, demonstrations, and the action head."""

import logging
import shutil
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from carryon.clients.vision.network import WEIGHTS
from carryon.nodes.vla.public import HEAD_WEIGHTS
from carryon.sim.rendering import check_rendering
from carryon.sim.scenarios import FIRST_TRAINING_SEED
from carryon.training.examples import label_nearby
from carryon.training.fit_head import fit_head
from carryon.training.fit_vision import fit_vision, gather
from carryon.training.pictures import PICTURES_PER_SEED, draw_pictures
from carryon.training.rollouts import TrainingEpisode, joined, roll_out, summarise
from carryon.training.workers import worker_pool

_log = logging.getLogger(__name__)
_DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def train(effort: float | None, keep_vision: bool, folder: Path | None) -> None:
    """Writes the models to `folder`, or else over the installed ones, once they are both trained."""
    effort = effort or (1.0 if _DEVICE == "cuda" else 0.2)
    check_rendering()
    torch.manual_seed(0)
    torch.backends.cudnn.benchmark = True
    torch.set_float32_matmul_precision("high")
    with worker_pool() as workers, TemporaryDirectory() as scratch:
        (work := folder or Path(scratch)).mkdir(parents=True, exist_ok=True)
        vision, head = work / WEIGHTS.name, work / HEAD_WEIGHTS.name
        if keep_vision:
            shutil.copyfile(WEIGHTS, vision)
        else:
            _train_vision(workers, effort, vision)
        _train_head(workers, effort, vision, head)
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
    steps, batch_size = (14_000, 256) if _DEVICE == "cuda" else (75_000, 16)
    fit_vision(pictures, max(round(steps * effort), 20), batch_size, path)


def _train_head(workers: Executor, effort: float, vision: Path, head: Path) -> None:
    """Imitates the expert, then adds the situations that the first head gets itself into (DAgger)."""
    first = head.with_name("first_head.onnx")
    rollouts: list[TrainingEpisode] = []
    for stage, driver, result, steps in ((1, None, first, 1_200), (2, first, head, 8_000)):
        run = partial(roll_out, vision=vision, head=driver, shoved=True)
        new = list(workers.map(run, _seeds(stage, 440 * effort)))
        _log.info("%s: %s", "learner" if driver else "expert", summarise(new))
        rollouts += new
        situations = joined(rollout.situations for rollout in rollouts)
        examples = workers.map(partial(label_nearby, situations), range(100 * stage))
        fit_head(examples, max(round(steps * effort * (1 if _DEVICE == "cuda" else 4)), 20), _DEVICE, result)
    first.unlink()
