"""The simulator's own masks, for scenes whose things no model knows."""

import re
from typing import Any

import numpy as np

from carryon.conventions import Bytes
from carryon.errors import CarryOnError
from carryon.messages.perception import Masks
from carryon.messages.simulation import Truth
from carryon.sim.rendering import Cameras
from carryon.world.catalogue import plain

_NUMBERED = re.compile(r"[\s#.-]*\d+$")


class TrueMasks:
    """A thing is a body with one of the catalogue's names, perhaps numbered, and all unnamed bodies on it."""

    def __init__(self, cameras: Cameras, names: tuple[str, ...]) -> None:
        self._canvas = cameras.canvas
        self._names, self._label_of_geom = _label_geoms(cameras.canvas.model, names)

    def at(self, truth: Truth, cameras: list[str]) -> Masks:
        self._canvas.pose(truth)
        views = tuple(self._label_of_geom[self._canvas.geoms(name)] for name in cameras)
        return Masks(**truth.stamp, names=self._names, views=views, ids=tuple(range(1, len(self._names) + 1)))


def _label_geoms(model: Any, catalogue: tuple[str, ...]) -> tuple[tuple[str, ...], Bytes]:
    names, label_of_body = list[str](), np.zeros(model.nbody, int)
    for body in range(1, model.nbody):  # parents come first
        kind, _, name = plain(model.body(body).name).rpartition("/")
        name = name if name in catalogue else _NUMBERED.sub("", name)
        if name in catalogue and kind != "obstacle":
            names.append(name)
            label_of_body[body] = len(names)
        else:
            label_of_body[body] = label_of_body[model.body_parentid[body]]
    if len(names) > np.iinfo(np.uint8).max:
        raise CarryOnError(
            f"The world holds {len(names)} of the catalogue's things, and masks have room for 255."
        )
    return tuple(names), np.append(label_of_body[model.geom_bodyid], 0).astype(np.uint8)
