"""The two networks, in torch."""

import warnings
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from carryon.clients.vision.encoding import CELL, CHANNELS, ITEMS, VESSELS
from carryon.nodes.vla.public import HORIZON

_FAR = 10.0


def _conv(inputs: int, outputs: int, kernel: int = 3, stride: int = 1, groups: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(
        inputs, outputs, kernel, stride, (kernel - 1) // 2 * (kernel % 2), 1, groups, False
    )
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def planes(rgb: Tensor, depth: Tensor, projection: Tensor) -> Tensor:
    """Colour, height, depth and validity, (N, 6, H, W). From 0 to 255, so that training can store bytes."""
    depth, up = depth[:, None], projection[:, 2, :, None, None, None]
    rows, columns = (torch.arange(size, device=depth.device).float() for size in depth.shape[2:])
    valid = (depth > 0).float()
    height = depth * (up[:, 0] * columns + (up[:, 1] * rows[:, None] + up[:, 2])) + up[:, 3]
    # Steep near the table, where millimetres tell objects apart.
    level = (torch.tanh(height * 10) * valid * 210 + 45).clamp(min=0)
    return torch.cat([rgb.float(), level, depth.clamp(0, 1.5) * 170, valid * 64], 1)


def cell_depths(depth: Tensor) -> Tensor:
    """(N, 1, rows, columns): the least depth in each cell, or zero where it has none."""
    nearest = _FAR - functional.max_pool2d((_FAR - depth[:, None]) * (depth[:, None] > 0), CELL)
    return nearest * (nearest < _FAR)


class UNet(nn.Module):  # type: ignore[misc]
    """Most of its work is at a sixteenth of the picture's size or less, so that it runs in 2 ms on a CPU."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = _conv(6, 32, CELL, CELL)
        self.down = nn.ModuleList(
            [
                _conv(32, 48, stride=2),
                nn.Sequential(_conv(48, 64, stride=2), _conv(64, 64)),
                nn.Sequential(_conv(64, 96, stride=2), _conv(96, 96), _conv(96, 96)),
            ]
        )
        self.narrow = nn.ModuleList([_conv(96, 64, 1), _conv(64, 48, 1), _conv(48, 32, 1)])
        self.up = nn.ModuleList(
            [
                _conv(64, 64),
                _conv(48, 48),
                nn.Sequential(_conv(32, 32, groups=32), _conv(32, 48, 1)),
            ]
        )
        self.head = nn.Conv2d(48, CHANNELS + 1, 1)  # the spare channel makes it a quicker 64
        with torch.no_grad():  # Most cells are empty.
            for layer in (ITEMS, VESSELS):
                self.head.bias[layer.pixels], self.head.bias[layer.classes.start] = -6, 2

    def forward(self, rgb: Tensor, depth: Tensor, projection: Tensor) -> tuple[Tensor, Tensor]:
        """(N, CHANNELS + 1, rows, columns), as `vision.encoding` lays it out, and each cell's depth."""
        return self.head(self.describe(planes(rgb, depth, projection))), cell_depths(depth)

    def describe(self, x: Tensor) -> Tensor:
        """The features of each cell, from which `head` reads the answer."""
        skips = [self.stem(x)]
        for down in self.down:
            skips.append(down(skips[-1]))
        x = skips.pop()
        for narrow, mix in zip(self.narrow, self.up, strict=True):
            x = mix(functional.interpolate(narrow(x), scale_factor=2.0) + skips.pop())
        return x


def action_head(inputs: int, width: int = 256) -> nn.Sequential:
    layers = [nn.Linear(inputs, width), nn.SiLU()]
    for _ in range(3):
        layers += [nn.Linear(width, width), nn.SiLU()]
    return nn.Sequential(*layers, nn.Linear(width, HORIZON * 5), nn.Unflatten(1, (HORIZON, 5)))


class Descent:
    """Muon for the hidden weights, which needs far fewer steps than AdamW alone, and AdamW for the rest."""

    def __init__(self, network: nn.Module, head: nn.Module, rate: float, steps: int) -> None:
        self._network = network
        self._hidden = [
            p for p in network.parameters() if p.ndim > 1 and p.shape[1] > 1 and p is not head.weight
        ]
        # Muon takes matrices. These share their memory with the kernels, which are stored channels last.
        self._matrices = [_as_matrix(p.detach()) for p in self._hidden]
        others = [p for p in network.parameters() if all(p is not hidden for hidden in self._hidden)]
        self._optimisers = [
            torch.optim.Muon(self._matrices, rate, weight_decay=0.02, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, 2 * rate, weight_decay=0),
        ]
        self._schedules = [
            torch.optim.lr_scheduler.LambdaLR(o, lambda step: min((step + 1) / 100, 1 - step / steps))
            for o in self._optimisers
        ]

    def step(self, loss: Tensor) -> None:
        self._network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self._network.parameters(), 2.0)
        for matrix, weight in zip(self._matrices, self._hidden, strict=True):
            matrix.grad = _as_matrix(weight.grad)
        for part in (*self._optimisers, *self._schedules):
            part.step()


def _as_matrix(weight: Tensor) -> Tensor:
    return weight.movedim(1, -1).view(len(weight), -1)


def export(
    network: nn.Module, example: dict[str, Tensor], free: dict[str, dict[int, str]], path: Path
) -> None:
    network = network.to("cpu", memory_format=torch.contiguous_format).eval()
    inputs = tuple(value.cpu() for value in example.values())
    with warnings.catch_warnings(action="ignore"):
        # The newer exporter needs another package, and writes this machine's paths into the file.
        torch.onnx.export(
            network, inputs, str(path), input_names=list(example), dynamic_axes=free, dynamo=False
        )
