"""Loads models through transformers, and prepares their pictures without torchvision."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL import Image

from carryon.conventions import Bytes
from carryon.errors import CarryOnError

try:
    import torch
    import transformers
except ModuleNotFoundError as error:
    raise CarryOnError(
        f"The segmenter needs {error.name} for text prompts and for the catalogue's reference images. In "
        "CarryOn's folder: pip install '.[models]'."
    ) from error

__all__ = ["device_for", "load", "load_model", "mask_from", "pixel_values", "torch"]

IMAGENET = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
_SPARE = 0.05
"""The share of a model's weights that a checkpoint may leave out, such as tied ones."""


def device_for(wish: str) -> Any:
    device = torch.device(wish.replace("auto", "cuda" if torch.cuda.is_available() else "cpu"))
    if device.type == "cuda" and (device.index or 0) >= (count := torch.cuda.device_count()):
        raise CarryOnError(f"segmenter.device is {wish}, but torch finds {count} CUDA devices.")
    return device


def load(kind: str, name: str, **options: Any) -> Any:
    """`kind` is a class of transformers, which is imported only now."""
    transformers.logging.disable_progress_bar()
    try:
        return getattr(transformers, kind).from_pretrained(name, **options)
    except Exception as error:  # The hub, the file formats and each model fail in ways of their own.
        raise CarryOnError(f"The segmenter cannot load {name}: {str(error).strip()[:400]}") from error


def load_model(kind: str, name: str, device: str) -> Any:
    """transformers would fill in what a checkpoint of another model lacks with random weights."""
    model, report = load(kind, name, output_loading_info=True, dtype=torch.float32)
    if len(missing := report["missing_keys"]) > _SPARE * len(model.state_dict()):
        raise CarryOnError(f"{name} is no checkpoint of a {kind}: it lacks {len(missing)} of its weights.")
    return model.to(device_for(device)).eval()


def pixel_values(
    pictures: Sequence[Bytes], side: int, device: Any, statistics: tuple[Sequence[float], ...] = IMAGENET
) -> Any:
    """(N, 3, side, side): stretched to a square and normalised."""
    resized = [Image.fromarray(rgb).resize((side, side), Image.Resampling.BILINEAR) for rgb in pictures]
    mean, deviation = np.array(statistics, np.float32)
    values = (np.array(resized, np.float32) / 255 - mean) / deviation
    return torch.from_numpy(values).permute(0, 3, 1, 2).to(device)


def mask_from(logits: Any, shape: tuple[int, ...]) -> Any:
    """A model's small (h, w) logits as a mask of the picture's size."""
    return (
        (torch.nn.functional.interpolate(logits[None, None], shape, mode="bilinear")[0, 0] > 0).cpu().numpy()
    )
