"""Trains the vision network on staged pictures."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from carryon.training.networks import Descent, UNet, export
from carryon.vision.encoding import CELL, ITEMS, MIN_SPREAD, NAMES, VESSELS, VOTE_UNIT, Layer

_log = logging.getLogger(__name__)


def gather(batches: Iterable[dict[str, NDArray[Any]]], count: int, device: str) -> dict[str, Tensor]:
    """All pictures, in the device's memory."""
    pictures: dict[str, Tensor] = {}
    filled = 0
    for batch in batches:
        for key, array in batch.items():
            values = torch.from_numpy(array)
            if key not in pictures:
                pictures[key] = values.new_empty((count, *values.shape[1:]), device=device)
            pictures[key][filled : filled + len(values)] = values
        filled += len(batch["rgb"])
    return pictures


def fit_vision(pictures: dict[str, Tensor], steps: int, batch_size: int, path: Path) -> None:
    device = pictures["rgb"].device
    network = UNet().to(device, memory_format=torch.channels_last)
    descent = Descent(network, network.head, 1e-2, steps)
    halved = device.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
    totals, interval = torch.zeros(4, device=device), max(steps // 20, 1)
    for step in range(1, steps + 1):
        chosen = torch.randint(len(pictures["rgb"]), (batch_size,), device=device)
        batch = {key: values.index_select(0, chosen) for key, values in pictures.items()}
        batch["depth"] = batch["depth"].float()
        gain = 1 + 0.05 * torch.randn(batch_size, 1, 1, 1) + 0.012 * torch.randn(batch_size, 3, 1, 1)
        rgb = batch["rgb"].float().mul_(gain.to(device))
        with torch.autocast(device.type, torch.bfloat16, enabled=halved):
            cells = network.describe(rgb, batch["depth"], batch["projection"]).permute(0, 2, 3, 1)
        losses = _losses(ITEMS, network.head, cells, batch) + 0.5 * _losses(
            VESSELS, network.head, cells, batch
        )
        descent.step(losses.sum())
        totals += losses.detach() / interval
        if step % interval == 0:
            _log.info("vision %d: pixels %.4f, classes %.4f, points %.3f, shape %.4f", step, *totals.tolist())
            totals.zero_()
    example = {"rgb": pictures["rgb"][:1], "depth": pictures["depth"][:1].float()}
    example["projection"] = pictures["projection"][:1]
    export(network, example, {"rgb": {3: "width"}, "depth": {2: "width"}}, path)


def _losses(layer: Layer, head: Any, cells: Tensor, batch: dict[str, Tensor]) -> Tensor:
    """Of the cells that hold an object or nearly claim to. The many others have nothing to teach."""
    first, weight = NAMES.index(layer.names[0]), head.weight.flatten(1)
    labels = batch["labels"] - first  # Unsigned, so the layers below wrap round to the top.
    labels *= labels <= len(layer.names)
    with torch.no_grad():
        claims = functional.linear(cells, *(x[layer.pixels].to(cells.dtype) for x in (weight, head.bias)))
        occupied = labels.unflatten(1, (-1, CELL)).amax(2).view(torch.int32) != 0
        picture, row, column = (occupied | (claims.amax(3) > -4.5)).nonzero(as_tuple=True)
    place = (picture * cells.shape[1] + row) * cells.shape[2] + column
    output = functional.linear(cells.flatten(0, 2).index_select(0, place).float(), weight, head.bias)
    labels, depths = (
        image.unflatten(2, (-1, CELL)).unflatten(1, (-1, CELL))[picture, row, :, column].flatten(1)
        for image in (labels, batch["depth"])
    )
    classes = labels.amax(1).long()

    # A small object counts for nearly as much as a large one.
    instance = picture * (len(layer.names) + 1) + classes
    weights = instance.bincount()[instance].clamp(min=8).float().pow(-0.7) * (classes > 0)
    emphasis = weights + 0.08 * (classes == 0)
    filled = (labels > 0).float()
    pixels = functional.binary_cross_entropy_with_logits(output[:, layer.pixels], filled, reduction="none")
    naming = functional.cross_entropy(output[:, layer.classes], classes, reduction="none")

    truth, votes = batch["key_points"][picture, first + classes - 1], output[:, layer.votes]
    depth = depths.where(depths > 0, torch.inf).amin(1).nan_to_num(posinf=0)
    u, v = column * CELL + (CELL - 1) / 2, row * CELL + (CELL - 1) / 2
    rays = torch.stack([u * depth, v * depth, depth, torch.ones_like(depth)], 1)
    offset = (truth[:, :3] - (batch["projection"][picture] * rays[:, None]).sum(2)) / VOTE_UNIT
    angle = batch["camera_heading"][picture]
    offset[:, :2] = _turned(offset[:, :2], -angle)
    spread = votes[:, 6].clamp(max=4).exp() + MIN_SPREAD
    # Laplace's likelihood, so that the network says which votes to trust.
    points = (votes[:, :3] - offset).abs().mean(1) / spread + (spread / MIN_SPREAD).log()
    shape = (votes[:, 4:6] - _turned(truth[:, 4:], -2 * angle)).abs().mean(1)
    shape = shape + (votes[:, 3] - truth[:, 3] / VOTE_UNIT).abs()
    terms = [4 * pixels.mean(1) * emphasis, 2 * naming * emphasis, 0.4 * points * weights * (depth > 0)]
    return torch.stack([term.sum() for term in (*terms, 1.5 * shape * weights)]) / (weights.sum() + 1)


def _turned(vectors: Tensor, angle: Tensor) -> Tensor:
    x, y = vectors.unbind(1)
    return torch.stack([x * angle.cos() - y * angle.sin(), x * angle.sin() + y * angle.cos()], 1)
