"""A segmenter whose models are too slow for every frame: it asks them now and then, and tracks between."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from carryon.messages.perception import Masks
from carryon.messages.rig import Frames, State
from carryon.robot.body import Body
from carryon.robot.kinematics import Chain

from ..builtin import BuiltInSegmenter
from ..detectors.detection import Detection, Detector, Look, TextDetector, corroborated
from ..detectors.surfaces import Surface, surfaces_of
from .tracks import Tracks


class _Question(NamedTuple):
    surfaces: tuple[Surface, ...]
    extra_names: tuple[str, ...]
    answer: Future[list[list[Detection]]]


class TrackingSegmenter:
    """With `wait`, as in lock-step, a detection takes effect on its own frame; else whenever it is ready."""

    def __init__(
        self,
        names: tuple[str, ...],
        detectors: Sequence[Detector],
        chain: Chain,
        body: Body,
        every_s: float,
        wait: bool,
        beside: BuiltInSegmenter | None = None,
    ) -> None:
        self._names, self._detectors, self._arm = names, detectors, (chain, body)
        self._every_s, self._wait, self._beside = every_s, wait, beside
        self._worker = ThreadPoolExecutor(1)
        self._wanted: tuple[str, ...] = ()
        self._prompted: tuple[str, ...] = ()
        self._begin(trial=0)

    def _begin(self, trial: int) -> None:
        self._trial, self._tracks = trial, Tracks(self._names)
        self._question: _Question | None = None
        self._due, self._has_looked = -np.inf, False
        self.looked_for: tuple[str, ...] = ()
        """The names beyond the catalogue that the latest masks cover."""

    def look_for(self, names: tuple[str, ...]) -> None:
        """Has the text models look for these too, at once and from now on."""
        self._wanted, self._due = names, -np.inf

    def segment(self, frames: Frames, state: State) -> Masks | None:
        """None until the models have looked once: an empty answer would say that nothing is there."""
        if frames.trial != self._trial:
            self._begin(frames.trial)
        self._tracks.follow(state)
        surfaces = surfaces_of(frames, state, *self._arm)
        self._tracks.follow_fall(surfaces)
        known = (
            self._beside.segment(frames).views if self._beside else [np.zeros(1, np.uint8)] * len(surfaces)
        )

        def look() -> list[Look]:
            views = zip(surfaces, map(self._tracks.labels, surfaces), known, strict=True)
            return [Look(s, np.where(carried, carried, k), self._tracks.settled) for s, carried, k in views]

        looks = look()
        if self._question is None and frames.time >= self._due:
            self._due = frames.time + self._every_s - 1e-6
            answer = self._worker.submit(self._detect, looks, self._wanted)
            self._question = _Question(surfaces, self._wanted, answer)
        if self._question and (self._wait or self._question.answer.done()):
            self.looked_for = self._question.extra_names
            self._tracks.rename((*self._names, *self.looked_for))
            self._tracks.take(self._question.surfaces, self._question.answer.result())
            self._question, self._has_looked, looks = None, True, look()
        if not self._has_looked:
            return None
        names = (*self._names, *self.looked_for)
        return Masks(**frames.stamp, names=names, views=tuple(each.labels for each in looks))

    def _detect(self, looks: list[Look], extra_names: tuple[str, ...]) -> list[list[Detection]]:
        for detector in self._detectors if extra_names != self._prompted else ():
            if isinstance(detector, TextDetector):
                detector.ask_also(extra_names)
        self._prompted = extra_names
        found = [[one for detector in self._detectors for one in detector.detect(look)] for look in looks]
        return corroborated([look.surface for look in looks], found)
