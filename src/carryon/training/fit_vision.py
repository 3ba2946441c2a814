"""Trains the vision network on staged pictures."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from carryon.clients.vision.encoding import CELL, ITEMS, MIN_SPREAD, NAMES, SIZE, VESSELS, VOTE_UNIT, Layer
from carryon.training.networks import Descent, UNet, cell_depths, export, planes

_log = logging.getLogger(__name__)


def gather(batches: Iterable[dict[str, NDArray[Any]]], count: int, device: str) -> dict[str, Tensor]:
    """All pictures, in the device's memory, channels last, with labels and depth by cell."""
    pictures: dict[str, Tensor] = {}
    filled = 0
    for batch in batches:
        given = {key: torch.from_numpy(array).to(device) for key, array in batch.items()}
        rgb, depth = given.pop("rgb"), given.pop("depth").float()
        given["planes"] = planes(rgb, depth, given["projection"]).round().byte().permute(0, 2, 3, 1)
        given["depth"] = cell_depths(depth)[:, 0]
        given["labels"] = functional.pixel_unshuffle(given["labels"][:, None], CELL).permute(0, 2, 3, 1)
        for key, values in given.items():
            if key not in pictures:
                pictures[key] = values.new_empty((count, *values.shape[1:]))
            pictures[key][filled : filled + len(values)] = values
        filled += len(rgb)
    return pictures


def fit_vision(pictures: dict[str, Tensor], steps: int, batch_size: int, path: Path) -> None:
    device = pictures["planes"].device
    network = UNet().to(device, memory_format=torch.channels_last)
    descent = Descent(network, network.head, 6e-3, steps)
    halved = device.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
    totals, interval = torch.zeros(4, device=device), max(steps // 20, 1)
    for step in range(1, steps + 1):
        chosen = torch.randint(len(pictures["planes"]), (batch_size,), device=device)
        batch = {key: values.index_select(0, chosen) for key, values in pictures.items()}
        x = batch["planes"].to(torch.bfloat16 if halved else torch.float32).permute(0, 3, 1, 2)
        with torch.autocast(device.type, torch.bfloat16, enabled=halved):
            cells = network.describe(x).permute(0, 2, 3, 1)
        losses = _losses(ITEMS, network.head, cells, batch) + 0.5 * _losses(
            VESSELS, network.head, cells, batch
        )
        descent.step(losses.sum())
        totals += losses.detach() / interval
        if step % interval == 0:
            _log.info("vision %d: pixels %.4f, classes %.4f, points %.3f, shape %.4f", step, *totals.tolist())
            totals.zero_()
    example = {"rgb": torch.zeros(1, 3, SIZE, SIZE).byte(), "depth": torch.ones(1, SIZE, SIZE)}
    example["projection"] = torch.ones(1, 3, 4)
    export(network, example, {"rgb": {3: "width"}, "depth": {2: "width"}}, path)


def _losses(layer: Layer, head: Any, cells: Tensor, batch: dict[str, Tensor]) -> Tensor:
    """Of the cells that hold an object or nearly claim to. The many others have nothing to teach."""
    first, weight = NAMES.index(layer.names[0]), head.weight.flatten(1)
    labels = batch["labels"] - first  # Unsigned, so the layers below wrap round to the top.
    labels *= labels <= len(layer.names)
    with torch.no_grad():
        claims = functional.linear(cells, *(x[layer.pixels].to(cells.dtype) for x in (weight, head.bias)))
        # Sixteen flags are two 64-bit words, which is far quicker than reducing them.
        flags = (labels | (claims > -4.5).view(torch.uint8)).view(torch.int64)
        picture, row, column = (flags[..., 0] | flags[..., 1]).nonzero(as_tuple=True)
    place = (picture * cells.shape[1] + row) * cells.shape[2] + column
    output = functional.linear(cells.flatten(0, 2).index_select(0, place).float(), weight, head.bias)
    labels, depth = (x.flatten(0, 2).index_select(0, place) for x in (labels, batch["depth"]))
    classes = labels.amax(1).long()

    # A small object counts for nearly as much as a large one.
    instance = picture * (len(layer.names) + 1) + classes
    weights = instance.bincount()[instance].clamp(min=8).float().pow(-0.7) * (classes > 0)
    emphasis = weights + 0.08 * (classes == 0)
    filled = (labels > 0).float()
    pixels = functional.binary_cross_entropy_with_logits(output[:, layer.pixels], filled, reduction="none")
    naming = functional.cross_entropy(output[:, layer.classes], classes, reduction="none")

    truth, votes = batch["key_points"][picture, first + classes - 1], output[:, layer.votes]
    u, v = column * CELL + (CELL - 1) / 2, row * CELL + (CELL - 1) / 2
    rays = torch.stack([u * depth, v * depth, depth, torch.ones_like(depth)], 1)
    offset = (truth[:, :3] - (batch["projection"][picture] * rays[:, None]).sum(2)) / VOTE_UNIT
    angle = batch["camera_heading"][picture]
    offset[:, :2] = _turned(offset[:, :2], -angle)
    spread = votes[:, 6].clamp(max=4).exp() + MIN_SPREAD
    # Laplace's likelihood, so that the network says which votes to trust.
    points = (votes[:, :3] - offset).abs().mean(1) / spread + (spread / MIN_SPREAD).log()
    shape = (votes[:, 4:6] - _turned(truth[:, 4:], -2 * angle)).norm(dim=1)
    shape = shape + (votes[:, 3] - truth[:, 3] / VOTE_UNIT).abs()
    terms = [3 * pixels.mean(1) * emphasis, 2 * naming * emphasis, points * weights * (depth > 0)]
    return torch.stack([term.sum() for term in (*terms, 2 * shape * weights)]) / (weights.sum() + 1)


def _turned(vectors: Tensor, angle: Tensor) -> Tensor:
    x, y = vectors.unbind(1)
    return torch.stack([x * angle.cos() - y * angle.sin(), x * angle.sin() + y * angle.cos()], 1)
