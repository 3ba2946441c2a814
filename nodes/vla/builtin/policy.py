"""A small learned pick-and-place policy that stands in for a VLA. It knows nothing of obstacles."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from carryon.clients.vision.network import WEIGHTS, VisionNetwork
from carryon.clients.vision.sessions import open_session
from carryon.conventions import PERIOD_S, Floats
from carryon.errors import CarryOnError
from carryon.messages.rig import Frames, State

from ..chunks import Chunk, resampled
from .grounding import ground
from .object_locator import ObjectLocator
from .situation import HeadInput, features, to_chunk

HEAD_WEIGHTS = Path(__file__).with_name("head.onnx")


class ActionHead:
    def __init__(self, weights: Path) -> None:
        self._session = open_session(weights)

    def __call__(self, situation: HeadInput) -> Floats:
        """(N, HORIZON, 5) actions."""
        actions: Floats = self._session.run(None, {"features": features(situation)})[0].astype(float)
        return actions


class BuiltInPolicy:
    def __init__(self) -> None:
        self._network, self._head = VisionNetwork(WEIGHTS), ActionHead(HEAD_WEIGHTS)
        self._observer: ObjectLocator | None = None
        # Each on cores of its own, or the kernel may wake both on one.
        cores = sorted(os.sched_getaffinity(0))
        shares = iter([cores[::2], cores[1::2] or cores])
        self._readers = ThreadPoolExecutor(2, initializer=lambda: os.sched_setaffinity(0, next(shares)))

    def reset(self, instruction: str) -> None:
        self._observer = None
        self._observer = ObjectLocator(self._network, *ground(instruction), self._readers.map)

    def act(self, frames: Frames, state: State) -> tuple[Floats, Floats]:
        """Absolute tool targets (H, 4, 4), one a period from now, and gripper commands (H,)."""
        if self._observer is None:
            raise CarryOnError("The built-in policy has no instruction.")
        situation = self._observer.observe(frames.with_depth(), state)
        chunk = Chunk(*to_chunk(situation, self._head(situation)[0]))
        return resampled(
            chunk, state.T_base_tool, 0, state.period / PERIOD_S
        )  # it learned at the default rate
