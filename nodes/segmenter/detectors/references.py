"""Finds objects from their reference pictures. Depth proposes, and DINOv2 and the colours decide."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

import numpy as np
from PIL import Image

from carryon.config.segmenter import SegmenterConfig
from carryon.conventions import Bytes, Floats

from .cutouts import Cutout, colour_signature, cut_out, foreground, from_afar
from .detection import Detection, Look, above
from .pretrained import load_model, pixel_values, torch
from .surfaces import Mask, regions

_SIDE = 112
_SIZES = np.array([12, 20, 36, 64])
"""Pixels across. A thing is compared with its references shrunk to about the size at which it is seen."""
_LIGHTS = [gain * np.array([1 + w, 1, 1 - w]) for gain in (0.7, 1.0, 1.4) for w in (-0.1, 0.0, 0.1)]
_MIN_PIXELS, _MAX_PROPOSALS = 40, 32
_RIM = 0.15
"""A remainder smaller than this share of a cluster is the rim of what is named in it."""
_CUT_OFF = 0.1
"""What the picture's edge cuts off must score this much higher."""
_DOUBT = 0.1
"""What scores up to this much too low is reported as a doubt."""
MARGIN = 0.08
"""By which the best name must beat the next. Else each is a doubt."""


class ReferenceDetector:
    def __init__(self, pictures: Mapping[str, Sequence[Image.Image]], config: SegmenterConfig) -> None:
        self._threshold = config.reference_threshold
        self._model = load_model("Dinov2Model", config.models.dinov2, config.device)
        self._names = [name for name, own in pictures.items() for _ in own]
        cut = [(np.asarray(picture), foreground(picture)) for own in pictures.values() for picture in own]
        self._cutouts = [[from_afar(rgb, mask, side) for rgb, mask in cut] for side in _SIZES]
        self._colours = np.array(
            [[[colour_signature(c.pixels, light) for light in _LIGHTS] for c in row] for row in self._cutouts]
        )
        self._guises = lru_cache(maxsize=None)(self._embed_reference)
        self._embedding = lru_cache(maxsize=4 * _MAX_PROPOSALS)(self._embed_square)

    def detect(self, look: Look) -> list[Detection]:
        rgb, found = look.surface.frame.rgb, []
        for whole, parts in _proposals(look):
            named = [detection for part in parts for detection in self._name(rgb, part)]
            # An object with its once hidden side looks more like itself; with a hand on it, less.
            joined = self._name(rgb, whole) if whole is not None else []
            found += joined if joined and all(joined[0].score > part.score for part in named) else named
        return found

    def _name(self, rgb: Bytes, mask: Mask) -> list[Detection]:
        """One name, or as doubts all that come into question."""
        cut_off = mask[[0, -1]].any() or mask[:, [0, -1]].any()
        threshold = self._threshold + _CUT_OFF * cut_off
        scores = self._scores(cut_out(rgb, mask), threshold - _DOUBT)
        best = max(scores.values(), default=0.0)
        if best < threshold - _DOUBT:
            return []
        names = [name for name, score in scores.items() if best - score < MARGIN]
        score = best if len(names) == 1 else threshold - _DOUBT
        return [Detection(name, above(score, threshold), mask) for name in names]

    def _scores(self, cutout: Cutout, threshold: float) -> dict[str, float]:
        """DINOv2 cares little for colour. The colours bound the score, which spares most pairs the model."""
        size = int(np.abs(np.log(_SIZES / len(cutout.rgb))).argmin())
        bounds = (self._colours[size] @ colour_signature(cutout.pixels)).max(axis=1) ** 2
        scores: dict[str, float] = {}
        for index in np.argsort(-bounds).tolist():
            best = max(scores.values(), default=0.0)
            if bounds[index] < (threshold if best < threshold else best - MARGIN):
                break
            likeness = self._guises(size, index) @ self._embedding(cutout.rgb.tobytes(), len(cutout.rgb))
            name = self._names[index]
            scores[name] = max(scores.get(name, 0.0), float(bounds[index] * likeness.max()))
        return scores

    def _embed_reference(self, size: int, index: int) -> Floats:
        """In four turns, as a camera may see it from any side."""
        return self._embed([np.rot90(self._cutouts[size][index].rgb, turns) for turns in range(4)])

    def _embed_square(self, rgb: bytes, side: int) -> Floats:
        return np.asarray(self._embed([np.frombuffer(rgb, np.uint8).reshape(side, side, 3)])[0])

    def _embed(self, pictures: Sequence[Bytes]) -> Floats:
        with torch.inference_mode():
            output = self._model(pixel_values=pixel_values(pictures, _SIDE, self._model.device))
        return np.asarray(torch.nn.functional.normalize(output.pooler_output).cpu(), np.float64)


def _proposals(look: Look) -> Iterator[tuple[Mask | None, list[Mask]]]:
    """The largest clusters, each whole and parted by what is named in it. A mere rim makes no whole."""
    clusters, pieces = regions(look.surface, np.zeros_like(look.labels)), regions(look.surface, look.labels)
    for cluster in _largest(clusters):
        whole = clusters == cluster
        parts = [pieces == piece for piece in _largest(pieces[whole])[:4]]
        mixed = not parts or parts[0].sum() < (1 - _RIM) * whole.sum()
        yield whole if mixed else None, [p for p in parts if mixed or look.labels[p][0] not in look.settled]


def _largest(numbers: np.ndarray) -> list[int]:
    sizes = np.bincount(numbers.ravel())
    sizes[0] = 0
    return [n for n in np.argsort(-sizes, kind="stable")[:_MAX_PROPOSALS].tolist() if sizes[n] >= _MIN_PIXELS]
