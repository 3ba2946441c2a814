"""Trains the action head to imitate the expert."""

import logging
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from carryon.conventions import Floats32
from carryon.nodes.vla.public import HORIZON, INFERENCE_STEPS
from carryon.training.networks import Descent, action_head, export

_log = logging.getLogger(__name__)


def fit_head(examples: Iterable[tuple[Floats32, Floats32]], steps: int, device: str, path: Path) -> None:
    features, actions = (
        torch.from_numpy(np.concatenate(part)).to(device) for part in zip(*examples, strict=True)
    )
    network = action_head(features.shape[1]).to(device)
    descent = Descent(network, network[-2], 4e-3, steps)
    # The first steps are executed; the others only tell the shield what is coming.
    weights = torch.where(torch.arange(HORIZON, device=device) < INFERENCE_STEPS, 2.0, 0.5)
    for step in range(steps):
        chosen = torch.randint(len(features), (16_384 if device == "cuda" else 2048,), device=device)
        predicted, wanted = network(features[chosen]), actions[chosen]
        motion = functional.smooth_l1_loss(predicted[..., :4], wanted[..., :4], reduction="none", beta=0.02)
        closing = functional.softplus(-4 * predicted[..., 4] * wanted[..., 4])
        losses = (motion.sum(2) * weights).mean(), (closing * weights).mean()
        if step % max(steps // 5, 1) == 0:
            _log.info("head %d/%d: motion %.4f, gripper %.4f", step, steps, *(x.item() for x in losses))
        descent.step(sum(losses))
    export(network, {"features": features[:1]}, {"features": {0: "batch"}}, path)
